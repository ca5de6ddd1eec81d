// Which files a scene file may read. It may come from a stranger, and what it reads can end up on
// screen or in a save.
#ifndef ETTIN_ROOT_REACH_H
#define ETTIN_ROOT_REACH_H

#include "base/path.h"

// A file's folder, resolved. One that is opened through a symbolic link has two: the link's, and
// the real file's.
typedef struct {
    ettin_path folders[2];
    uint32_t count;
} ettin_home;

// False, with errno set, if there is no such file.
bool ettin_home_of(ettin_root *root, ettin_home *home, const char *file);

typedef enum {
    ETTIN_REACH_NOTHING,
    ETTIN_REACH_MEDIA,    // below the folder above its home: images and meshes
    ETTIN_REACH_ANYTHING, // below its home, or below a resource folder
} ettin_reach;

// `resolved` has no symbolic links left in it, so none can widen the reach.
ettin_reach ettin_reach_at(ettin_root *root, const ettin_home *home, const char *resolved);

#endif
