// A directory: finding things by name, when they are reached by pointer and have no number.
#ifndef ETTIN_BASE_DIRECTORY_H
#define ETTIN_BASE_DIRECTORY_H

#include "ettin/table.h"

typedef struct {
    void *thing;
    const char *name; // the thing's own
    uint32_t next_free;
} ettin_listing;

// A zeroed directory is empty. Listing 0 is none.
typedef struct {
    ettin_listing *listings;
    ettin_table by_name;
    uint32_t count, capacity, first_free;
} ettin_directory;

// Makes room for one more.
ettin_status ettin_directory_reserve(ettin_root *root, ettin_directory *directory);
// Returns the number of its listing.
uint32_t ettin_directory_add(ettin_directory *directory, const char *name, void *thing);
void ettin_directory_remove(ettin_directory *directory, uint32_t listing);
// The first that was added with this name, or NULL.
void *ettin_directory_find(const ettin_directory *directory, const char *name);
void ettin_directory_release(ettin_root *root, ettin_directory *directory);

#endif
