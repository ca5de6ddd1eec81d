// What one zip archive holds, sorted, so that a name or a folder is found without a search of all.
#ifndef ARCHIVE_ZIP_CATALOGUE_H
#define ARCHIVE_ZIP_CATALOGUE_H

#include <ettin/ettin.h>
#include <zip.h>

typedef struct {
    const char *name; // with forward slashes
    uint64_t index, size, packed_size;
} zip_entry;

// Zero is empty.
typedef struct {
    zip_entry *entries; // and after them their names
    size_t count;
} zip_catalogue;

// ETTIN_BAD_FILE, unreported, if its entries claim more than the archive's `size` between them.
ettin_status catalogue_read(ettin_root *root, zip_t *zip, uint64_t size, zip_catalogue *catalogue);

// NULL if there is no such file.
const zip_entry *catalogue_file(const zip_catalogue *catalogue, const char *name);
// Archives need not list their folders, so one is there if anything is in it.
bool catalogue_has_folder(const zip_catalogue *catalogue, const char *folder);
// Writes the names in a folder, each with a closing zero, unless `names` is NULL. Returns their
// size.
size_t catalogue_list(const zip_catalogue *catalogue, const char *folder, char *names);

#endif
