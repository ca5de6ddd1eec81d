// Paths as text: UTF-8, and bounded, so that working with them allocates nothing.
#ifndef ETTIN_BASE_PATH_H
#define ETTIN_BASE_PATH_H

#include "ettin/file.h"

typedef struct {
    char text[ETTIN_MAX_PATH];
} ettin_path;

// Those that return bool give false, and set errno, for a path that is too long. No argument may
// point into the path being written.
bool ettin_path_format(ettin_path *path, const char *format, ...) ETTIN_PRINTF(2, 3);
// An absolute `name` stands alone, as does any in the folder "".
bool ettin_path_join(ettin_path *path, const char *folder, const char *name);
bool ettin_path_folder_of(ettin_path *folder, const char *file);
bool ettin_path_make_absolute(ettin_path *absolute, const char *path);

const char *ettin_path_file_name(const char *path);
// Without the dot; "" if there is none.
const char *ettin_path_extension(const char *path);
// For paths found in files, which may have been written on Windows.
void ettin_path_use_slashes(char *path);

#endif
