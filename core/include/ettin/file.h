// Files, for plugins: UTF-8 paths on every platform, and saves that never damage the old file.
#ifndef ETTIN_FILE_H
#define ETTIN_FILE_H

#include "ettin/base.h"

typedef struct {
    char *data; // followed by a zero byte; free it with ettin_free
    size_t size;
} ettin_bytes;

// [shared] Reads a regular file whole. One larger than `limit` is refused unread.
ETTIN_API ettin_status ettin_file_read(ettin_root *root, const char *path, size_t limit,
                                       ettin_bytes *bytes);
// [shared] Writes a temporary file beside `path`, then renames it.
ETTIN_API ettin_status ettin_file_write(ettin_root *root, const char *path, const void *data,
                                        size_t size);

// [shared] As strtod, but always with a decimal point, whatever the host's locale.
ETTIN_API double ettin_parse_number(const char *text, const char **end);

#endif
