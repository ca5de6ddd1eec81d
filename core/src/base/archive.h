// Paths that may pass through an archive. For any other, these do as the system's own calls do.
#ifndef ETTIN_BASE_ARCHIVE_H
#define ETTIN_BASE_ARCHIVE_H

#include "base/system.h"
#include "ettin/archive.h"

// How this layer borrows formats from the registry, which is above it.
typedef struct ettin_archive_lender {
    // The format that recognises a file's start, or NULL. It stays loaded until it is given back.
    const ettin_archive_format *(*take)(ettin_root *root, const void *start, size_t size);
    void (*give_back)(ettin_root *root, const void *format);
} ettin_archive_lender;

// Where a path leads.
typedef struct {
    ettin_root *root;
    const ettin_archive_format *format; // NULL: to the disk
    ettin_path file;                    // the archive's real path, or else the path on disk
    ettin_path name;                    // inside the archive
} ettin_place;

// An archive's own path leads to the disk, unless it ends with a slash. Always leave the place.
void ettin_place_enter(ettin_place *place, ettin_root *root, const char *path);
void ettin_place_leave(const ettin_place *place);
// These two need a place inside an archive.
ettin_status ettin_place_read(const ettin_place *place, size_t limit, ettin_bytes *bytes);
ettin_status ettin_place_list(const ettin_place *place, ettin_bytes *names);

ettin_path_kind ettin_path_kind_of(ettin_root *root, const char *path);
// Only the part that is on disk need exist, so that reading can tell what is wrong with the rest.
bool ettin_path_resolve(ettin_root *root, ettin_path *resolved, const char *path);
// Whether `path` is that of an archive that some format knows, or leads into one.
bool ettin_path_is_packed(ettin_root *root, const char *path);

#endif
