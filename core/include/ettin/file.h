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
// [shared] Reads up to `size` bytes from a file's start, to tell what kind it is, and returns how
// many. One that cannot be read has none, and records no error.
ETTIN_API size_t ettin_file_peek(const char *path, void *start, size_t size);

// [shared] Writes a temporary file beside `path`, waits for the disk, then renames it. A symbolic
// link stays, and the file that it leads to is written.
ETTIN_API ettin_status ettin_file_write(ettin_root *root, const char *path, const void *data,
                                        size_t size);

typedef struct {
    const char *path;
    const void *data;
    size_t size;
    ETTIN_SPARE(8);
} ettin_file_contents;

// [shared] The same for many files, which reach the disk together. After a failure, each is either
// as it was or wholly new.
ETTIN_API ettin_status ettin_files_write(ettin_root *root, const ettin_file_contents *files,
                                         uint32_t count);
// [shared] Removes a file, or a link itself. Succeeds if there is none.
ETTIN_API ettin_status ettin_file_remove(ettin_root *root, const char *path);
// [shared] The absolute path that `path` leads to, through any symbolic links; free it with
// ettin_free. The file need not exist, but its folder must.
ETTIN_API ettin_status ettin_file_real_path(ettin_root *root, const char *path, char **real);

// [shared] The paths of the folder's files that have this extension (without the dot, in any
// letter case; "*" is any), sorted, and ending with NULL. One call of ettin_free frees it all.
ETTIN_API ettin_status ettin_folder_list(ettin_root *root, const char *folder,
                                         const char *extension, char ***paths);
// [shared] Succeeds if it is there already. Its parent must exist.
ETTIN_API ettin_status ettin_folder_create(ettin_root *root, const char *folder);

typedef struct ettin_lock ettin_lock;

// [shared] Waits until no other thread or program has locked the folder. It keeps out only those
// that ask. `*lock` is NULL, and that is no failure, if there is no such folder.
ETTIN_API ettin_status ettin_folder_lock(ettin_root *root, const char *folder, ettin_lock **lock);
// [shared] On the thread that locked it.
ETTIN_API void ettin_folder_unlock(ettin_lock *lock);

// [shared] As strtod, but only decimal, and with a point whatever the host's locale.
ETTIN_API double ettin_parse_number(const char *text, const char **end);

typedef struct {
    char text[32];
} ettin_number_text;

// [shared] Short text, with a decimal point, that reads back as exactly this float.
ETTIN_API ettin_number_text ettin_format_number(float value);
// [shared] Likewise for a double.
ETTIN_API ettin_number_text ettin_format_precise_number(double value);

#endif
