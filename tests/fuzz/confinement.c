// Keeps importers inside the scratch folder, however a fuzzed file spells a path. Plugins bind to
// these two functions in place of the core's.
#define _GNU_SOURCE // NOLINT: the C library's name, for RTLD_NEXT
#include "fuzz.h"

#include <dlfcn.h>
#include <string.h>

static bool stays_below(const char *relative) {
    return *relative != '/' && *relative != '\\' && !strstr(relative, "..");
}

ettin_status ettin_import_locate(ettin_import *import, const char *name, char **path) {
    __typeof__(&ettin_import_locate) locate = dlsym(RTLD_NEXT, __func__);
    return stays_below(name) ? locate(import, name, path) : ETTIN_NOT_FOUND;
}

ettin_status ettin_folder_list(ettin_root *root, const char *folder, const char *extension,
                               char ***paths) {
    __typeof__(&ettin_folder_list) list = dlsym(RTLD_NEXT, __func__);
    const size_t length = strlen(fuzz_folder());
    const bool inside = !strncmp(folder, fuzz_folder(), length) && stays_below(folder + length);
    return inside ? list(root, folder, extension, paths) : ETTIN_NOT_FOUND;
}
