// Keeps importers inside the scratch folder, however a fuzzed file spells a path. Plugins bind to
// these two functions in place of the core's.
#define _GNU_SOURCE // NOLINT: the C library's name, for RTLD_NEXT
#include "fuzz.h"

#include <dlfcn.h>
#include <string.h>

static bool stays_below(const char *relative) {
    return *relative != '/' && *relative != '\\' && !strstr(relative, "..");
}

ettin_status ettin_import_locate_as(ettin_import *import, const char *name, ettin_file_use use,
                                    char **path) {
    __typeof__(&ettin_import_locate_as) locate = dlsym(RTLD_NEXT, __func__);
    return stays_below(name) ? locate(import, name, use, path) : ETTIN_NOT_FOUND;
}

ettin_status ettin_import_add_folder(ettin_import *import, const char *folder) {
    __typeof__(&ettin_import_add_folder) add = dlsym(RTLD_NEXT, __func__);
    return stays_below(folder) ? add(import, folder) : ETTIN_OK;
}
