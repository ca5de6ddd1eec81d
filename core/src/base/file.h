// Files, for callers that want to say where a path came from.
#ifndef ETTIN_BASE_FILE_H
#define ETTIN_BASE_FILE_H

#include "base/path.h"

// `origin` starts the message of a failure: "plugins.cfg:3: ", or "".
ettin_status ettin_file_read_for(ettin_root *root, const char *origin, const char *path,
                                 size_t limit, ettin_bytes *bytes);
// Records the failure that errno describes. `verb` is what could not be done to `path`.
ettin_status ettin_file_fail(ettin_root *root, const char *origin, const char *verb,
                             const char *path);

// Writes a new file in `folder`, with a name that ends in `suffix` and was never used before.
// False, with errno set, on failure.
bool ettin_file_write_unique(ettin_path *path, const char *folder, const char *suffix, int mode,
                             const void *data, size_t size);

// Windows counts a read or a write in an int.
static inline unsigned ettin_next_transfer(size_t left) {
    return left < 1U << 30 ? (unsigned)left : 1U << 30;
}

#endif
