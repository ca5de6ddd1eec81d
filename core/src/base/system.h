// All that differs between operating systems. Paths are UTF-8; failures set errno.
#ifndef ETTIN_BASE_SYSTEM_H
#define ETTIN_BASE_SYSTEM_H

#include "base/path.h"

#ifdef _WIN32
#define ETTIN_PATH_SEPARATORS "/\\"
#define ETTIN_LIBRARY_SUFFIX ".dll"
#define ETTIN_CORE_TO_PLUGINS "../lib/ettin"
#else
#define ETTIN_PATH_SEPARATORS "/"
#define ETTIN_LIBRARY_SUFFIX ".so"
#define ETTIN_CORE_TO_PLUGINS "ettin"
#endif

typedef enum {
    ETTIN_PATH_MISSING,
    ETTIN_PATH_FILE,
    ETTIN_PATH_FOLDER,
    ETTIN_PATH_OTHER
} ettin_path_kind;

ettin_path_kind ettin_system_kind_of(const char *path);
bool ettin_system_is_absolute(const char *path);
// The one absolute spelling of something that exists.
bool ettin_system_resolve(ettin_path *resolved, const char *path);
// What a symbolic link holds. False if `path` is not one.
bool ettin_system_read_link(ettin_path *target, const char *path);
// False if the environment variable is unset or empty.
bool ettin_system_variable(ettin_path *value, const char *name);

// `wide` starts with a byte order mark, which is dropped, and may be overwritten. `text` comes with
// its size set to its room. False if it is not valid UTF-16.
bool ettin_system_from_utf16(ettin_bytes *text, const ettin_bytes *wide);

// These give a descriptor for the C library's read, write and close, or -1.
int ettin_system_open(const char *path);
int ettin_system_create(const char *path, int mode); // fails if it exists

// Only a hint: files that all set out before any is flushed share their wait for the disk.
void ettin_system_start_flush(int descriptor);
// Waits until the disk has a file's contents, or a folder's names.
bool ettin_system_flush(const char *path);
// In one step. The file keeps the permissions of the one that it replaces.
bool ettin_system_replace(const char *from, const char *to);
bool ettin_system_remove(const char *path);

bool ettin_system_make_folder(const char *path);
bool ettin_system_list_folder(const char *path, void (*take)(void *context, const char *name),
                              void *context);
// Gives -1 on failure. The lock ends with its process, and is void where a file system has none.
intptr_t ettin_system_lock_folder(const char *path);
void ettin_system_unlock_folder(intptr_t lock);

// A shared library that is mapped, and the addresses that it covers.
typedef struct {
    void *handle;
    uintptr_t begin, end;
    bool is_copy;
    int copy; // the descriptor that keeps a nameless copy alive
} ettin_image_in_memory;

// Whether these bytes are a whole shared library, which the system can be given safely.
bool ettin_system_is_whole_library(const ettin_bytes *bytes);
// `path` is absolute. On failure, `reason` has the system's own words.
bool ettin_system_map_library(ettin_image_in_memory *image, const char *path, ettin_path *reason);
// Maps a copy of a library's file, which goes when it is unmapped. Where the system allows, the
// copy has no name in any folder, so it goes too however the process ends.
bool ettin_system_map_copy(ettin_image_in_memory *image, const ettin_bytes *library,
                           ettin_path *reason);
void ettin_system_unmap_library(const ettin_image_in_memory *image);
const void *ettin_system_find_symbol(const ettin_image_in_memory *image, const char *name);
// The file that the core was loaded through, which may be a symbolic link.
bool ettin_system_core_file(ettin_path *file);

// Only a hint.
void ettin_system_prefer_huge_pages(void *block, size_t size);

#endif
