// Directories.
#include "base/directory.h"

ettin_status ettin_directory_reserve(ettin_root *root, ettin_directory *directory) {
    if (directory->first_free) return ETTIN_OK;
    const ettin_status status =
        ETTIN_RESERVE(root, directory->listings, directory->capacity, directory->count + 2);
    if (status != ETTIN_OK) return status;
    return ettin_table_reserve(root, &directory->by_name, directory->count + 1);
}

uint32_t ettin_directory_add(ettin_directory *directory, const char *name, void *thing) {
    const uint32_t listing = directory->first_free ? directory->first_free : ++directory->count;
    if (directory->first_free) directory->first_free = directory->listings[listing].next_free;
    directory->listings[listing] = (ettin_listing){thing, name};
    ettin_table_add(&directory->by_name, ettin_hash_text(name), listing);
    return listing;
}

void ettin_directory_remove(ettin_directory *directory, uint32_t listing) {
    if (!listing) return;
    ettin_table_remove(&directory->by_name, listing);
    directory->listings[listing].next_free = directory->first_free;
    directory->first_free = listing;
}

void *ettin_directory_find(const ettin_directory *directory, const char *name) {
    const ettin_table *table = &directory->by_name;
    uint32_t listing = name ? ettin_table_first(table, ettin_hash_text(name)) : 0;
    while (listing && strcmp(directory->listings[listing].name, name) != 0)
        listing = ettin_table_next(table, listing);
    return listing ? directory->listings[listing].thing : NULL;
}

void ettin_directory_release(ettin_root *root, ettin_directory *directory) {
    ettin_free(root, directory->listings);
    ettin_table_release(root, &directory->by_name);
}
