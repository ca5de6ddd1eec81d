// Files, for plugins: UTF-8 paths on every platform, and saves that never damage the old file.
#ifndef ETTIN_FILE_H
#define ETTIN_FILE_H

#include "ettin/base.h"

#define ETTIN_MAX_PATH 4096 // bytes, with the closing zero

typedef struct {
    char *data; // followed by a zero byte; free it with ettin_free
    size_t size;
} ettin_bytes;

// [shared] Reads a regular file whole. One larger than `limit` is refused unread.
ETTIN_API ettin_status ettin_file_read(ettin_root *root, const char *path, size_t limit,
                                       ettin_bytes *bytes);
// [shared] The same, but UTF-16 with a byte order mark becomes UTF-8, and any mark is dropped.
ETTIN_API ettin_status ettin_file_read_text(ettin_root *root, const char *path, size_t limit,
                                            ettin_bytes *text);
// [shared] Writes a temporary file beside `path`, then renames it.
ETTIN_API ettin_status ettin_file_write(ettin_root *root, const char *path, const void *data,
                                        size_t size);

// [shared] The paths of the folder's files that have this extension (without the dot, in any
// letter case), sorted, and ending with NULL. One call of ettin_free frees it all.
ETTIN_API ettin_status ettin_folder_list(ettin_root *root, const char *folder,
                                         const char *extension, char ***paths);
// [shared] Succeeds if it is there already. Its parent must exist.
ETTIN_API ettin_status ettin_folder_create(ettin_root *root, const char *folder);

// [shared] As strtod, but only decimal, and with a point whatever the host's locale.
ETTIN_API double ettin_parse_number(const char *text, const char **end);

typedef struct {
    char text[32];
} ettin_number_text;

// [shared] Short text, with a decimal point, that reads back as exactly this float.
ETTIN_API ettin_number_text ettin_format_number(float value);

#endif
