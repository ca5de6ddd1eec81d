// One load in progress, as the core sees it: an importer filling a private scene.
#ifndef ETTIN_ROOT_LOAD_H
#define ETTIN_ROOT_LOAD_H

#include "ettin/import.h"
#include "ettin/prefab.h"
#include "root/reach.h"

typedef struct ettin_load ettin_load;

struct ettin_load {
    ettin_import import; // first, so that the importer's pointer leads back here
    ettin_prefab_desc desc;
    bool in_background; // other threads may be using the root
    bool can_be_saved;  // its importer writes such files too

    ettin_load *outer; // whose importer began this one
    float done;
    bool cancelled;

    ettin_home home;
    const ettin_home *reach_from; // `home`, or that of the file that named this one
    char *folders[ETTIN_MAX_IMPORT_FOLDERS];
    uint32_t folder_count;
    uint64_t entries_read; // from folders, in search of files whose letter case differs

    void **textures; // held until it ends
    uint32_t texture_count, texture_capacity;
};

// Start with the root and path, `desc` and `in_background`. On success `import.scene` is the
// caller's, and all that is in it is at or below `import.top`. `environment` is what the file's own
// is laid over, and may be NULL.
ettin_status ettin_load_run(ettin_load *load, const ettin_environment *environment);

#endif
