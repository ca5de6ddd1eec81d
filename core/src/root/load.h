// One load in progress, as the core sees it.
#ifndef ETTIN_ROOT_LOAD_H
#define ETTIN_ROOT_LOAD_H

#include "ettin/import.h"

typedef struct {
    ettin_import import; // first, so that the importer's pointer leads back here
    ettin_load_desc desc;
    float done;
    bool cancelled;
    uint64_t entries_read; // from folders, in search of files whose letter case differs
} ettin_load;

#endif
