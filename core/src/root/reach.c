// Which files a scene file may read.
#include "root/reach.h"

#include "base/archive.h"
#include "ettin/import.h"

#include <string.h>

bool ettin_home_of(ettin_root *root, ettin_home *home, const char *file) {
    ettin_path spelt, real, beside_real;
    if (!ettin_path_resolve(root, &real, file) || !ettin_path_folder_of(&beside_real, real.text) ||
        !ettin_path_folder_of(&spelt, file) ||
        !ettin_path_resolve(root, &home->folders[0], spelt.text[0] ? spelt.text : ".") ||
        !ettin_path_resolve(root, &home->folders[1], beside_real.text))
        return false;
    home->count = strcmp(home->folders[0].text, home->folders[1].text) != 0 ? 2 : 1;
    return true;
}

// The folder is the first `length` bytes of `folder`.
static bool is_within(const char *path, const char *folder, size_t length) {
    if (length && folder[length - 1] == '/') length--;
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

ettin_reach ettin_reach_at(ettin_root *root, const ettin_home *home, const char *resolved) {
    const char *folder = NULL;
    for (uint32_t i = 0; (folder = ettin_root_resource_folder_at(root, i)); i++)
        if (is_within(resolved, folder, strlen(folder))) return ETTIN_REACH_ANYTHING;

    ettin_reach reach = ETTIN_REACH_NOTHING;
    for (uint32_t i = 0; i < home->count; i++) {
        folder = home->folders[i].text;
        if (is_within(resolved, folder, strlen(folder))) return ETTIN_REACH_ANYTHING;
        if (is_within(resolved, folder, (size_t)(ettin_path_file_name(folder) - folder)))
            reach = ETTIN_REACH_MEDIA;
    }
    return reach;
}
