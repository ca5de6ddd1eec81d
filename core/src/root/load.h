// One load in progress, as the core sees it.
#ifndef ETTIN_ROOT_LOAD_H
#define ETTIN_ROOT_LOAD_H

#include "ettin/import.h"
#include "root/reach.h"

typedef struct {
    ettin_import import; // first, so that the importer's pointer leads back here
    ettin_load_desc desc;
    unsigned depth; // how many loads it is nested in
    float done;
    bool cancelled;

    ettin_home home;
    const ettin_home *reach_from; // `home`, or that of the file that named this one
    char *folders[ETTIN_MAX_IMPORT_FOLDERS];
    uint32_t folder_count;
    uint64_t entries_read; // from folders, in search of files whose letter case differs

    ettin_texture **textures; // held until it ends
    uint32_t texture_count, texture_capacity;
} ettin_load;

#endif
