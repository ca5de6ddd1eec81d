// Paths as text.
#include "base/path.h"
#include "base/system.h"

#include <string.h>

static bool is_separator(char c) { return c && strchr(ETTIN_PATH_SEPARATORS, c); }

bool ettin_path_join(ettin_path *path, const char *folder, const char *name) {
    if (!*folder || ettin_system_is_absolute(name)) return ettin_path_format(path, "%s", name);
    while (name[0] == '.' && name[1] == '/' && name[2] != '/') name += 2;
    if (!strcmp(name, ".")) return ettin_path_format(path, "%s", folder);
    const char *separator = is_separator(folder[strlen(folder) - 1]) ? "" : "/";
    return ettin_path_format(path, "%s%s%s", folder, separator, name);
}

bool ettin_path_folder_of(ettin_path *folder, const char *file) {
    return ettin_path_format(folder, "%.*s", (int)(ettin_path_file_name(file) - file), file);
}

bool ettin_path_make_absolute(ettin_path *absolute, const char *path) {
    if (ettin_system_is_absolute(path)) return ettin_path_format(absolute, "%s", path);
    ettin_path here;
    return ettin_system_resolve(&here, ".") && ettin_path_join(absolute, here.text, path);
}

const char *ettin_path_file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1])) name--;
    return name;
}

const char *ettin_path_extension(const char *path) {
    const char *dot = strrchr(ettin_path_file_name(path), '.');
    return dot ? dot + 1 : "";
}

void ettin_path_use_slashes(char *path) {
    while ((path = strchr(path, '\\'))) *path = '/';
}
