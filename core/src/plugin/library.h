// A plugin's shared library: finding its file, and mapping it once it is known to be safe to.
#ifndef ETTIN_PLUGIN_LIBRARY_H
#define ETTIN_PLUGIN_LIBRARY_H

#include "base/system.h"
#include "ettin/plugin.h"

typedef struct {
    ettin_image_in_memory image;
    const ettin_plugin *entry;
    char *path; // absolute
} ettin_library;

// Where the bundled plugins and their plugins.cfg are.
ettin_status ettin_library_bundled_folder(ettin_root *root, ettin_path *folder);
// The absolute path of `name`, which may have or lack "lib" and any platform's extension. If there
// is no such file, gives false and the usual spelling.
bool ettin_library_find(ettin_path *path, const char *folder, const char *name);

// `origin` starts the message of a failure.
ettin_status ettin_library_open(ettin_root *root, const char *origin, const char *path, bool copy,
                                ettin_library *library);
// Says what `file` was built for, and to rebuild it.
ettin_status ettin_library_refuse_abi(ettin_root *root, const char *origin, const char *file,
                                      const char *format, ...) ETTIN_PRINTF(4, 5);
// Safe on a zeroed library.
void ettin_library_close(ettin_root *root, ettin_library *library);

static inline bool ettin_library_holds(const ettin_library *library, const void *address) {
    return (uintptr_t)address >= library->image.begin && (uintptr_t)address < library->image.end;
}

#endif
