// Listing, making and locking folders.
#include "base/folder.h"

#include "base/archive.h"
#include "base/file.h"
#include "base/host.h"
#include "base/text.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

ettin_status ettin_folder_visit(ettin_root *root, const char *folder, ettin_name_visitor *visit,
                                void *context) {
    ettin_path inside;
    if (!ettin_path_format(&inside, "%s/", *folder ? folder : "."))
        return ettin_file_fail(root, "", "list", folder);
    ettin_place place;
    ettin_bytes names = {0};
    ettin_status status = ETTIN_OK;
    ettin_place_enter(&place, root, inside.text);
    if (place.format)
        status = ettin_place_list(&place, &names);
    else if (!ettin_system_list_folder(place.file.text, visit, context))
        status = ettin_file_fail(root, "", "list", folder);
    ettin_place_leave(&place);
    for (size_t at = 0; at < names.size; at += strlen(names.data + at) + 1)
        visit(context, names.data + at);
    ettin_free(root, names.data);
    return status;
}

typedef struct {
    ettin_root *root;
    const char *folder, *extension;
    char *text; // the paths, one after another
    uint32_t size, capacity, count;
    ettin_status status;
} listing;

static void take_name(void *context, const char *name) {
    listing *list = context;
    ettin_path path;
    const bool wanted = !strcmp(list->extension, "*") ||
                        ettin_same_word(ettin_path_extension(name), list->extension);
    if (list->status != ETTIN_OK || !wanted || !ettin_path_join(&path, list->folder, name)) return;
    if (ettin_path_kind_of(list->root, path.text) != ETTIN_PATH_FILE) return;

    const uint32_t size = (uint32_t)strlen(path.text) + 1;
    list->status = ETTIN_RESERVE(list->root, list->text, list->capacity, list->size + size);
    if (list->status != ETTIN_OK) return;
    assert(list->text);
    memcpy(list->text + list->size, path.text, size);
    list->size += size;
    list->count++;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// The pointers, and after them their text, in one block.
static ettin_status pack(const listing *list, char ***result) {
    char **paths = ettin_allocate(list->root, 1, (list->count + 1) * sizeof *paths + list->size);
    if (!paths) return ETTIN_OUT_OF_MEMORY;
    char *text = (char *)(paths + list->count + 1);
    if (list->count) memcpy(text, list->text, list->size);
    for (uint32_t i = 0; i < list->count; i++, text += strlen(text) + 1) paths[i] = text;
    qsort(paths, list->count, sizeof *paths, compare_paths);
    *result = paths;
    return ETTIN_OK;
}

ettin_status ettin_folder_list(ettin_root *root, const char *folder, const char *extension,
                               char ***paths) {
    if (!root || !folder || !extension || !paths)
        return ettin_fail(root, ETTIN_INVALID, "an argument for listing a folder is NULL");
    *paths = NULL;
    listing list = {.root = root, .folder = folder, .extension = extension};
    const ettin_status status = ettin_folder_visit(root, folder, take_name, &list);
    if (status != ETTIN_OK) list.status = status;
    if (list.status == ETTIN_OK) list.status = pack(&list, paths);
    ettin_free(root, list.text);
    return list.status;
}

ettin_status ettin_folder_create(ettin_root *root, const char *folder) {
    if (!root || !folder) return ettin_fail(root, ETTIN_INVALID, "the folder to make is NULL");
    if (ettin_system_make_folder(folder)) return ETTIN_OK;
    const int cause = errno;
    if (ettin_system_kind_of(folder) == ETTIN_PATH_FOLDER) return ETTIN_OK;
    errno = cause;
    return ettin_file_fail(root, "", "make the folder", folder);
}

struct ettin_lock {
    ettin_root *root;
    intptr_t held;
};

ettin_status ettin_folder_lock(ettin_root *root, const char *folder, ettin_lock **lock) {
    if (!root || !folder || !lock)
        return ettin_fail(root, ETTIN_INVALID, "the folder to lock, or its lock, is NULL");
    *lock = NULL;
    if (ettin_system_kind_of(folder) != ETTIN_PATH_FOLDER) return ETTIN_OK;
    const intptr_t held = ettin_system_lock_folder(folder);
    if (held == -1) return ettin_file_fail(root, "", "lock", folder);
    *lock = ettin_allocate(root, 1, sizeof **lock);
    if (!*lock) {
        ettin_system_unlock_folder(held);
        return ETTIN_OUT_OF_MEMORY;
    }
    **lock = (ettin_lock){root, held};
    return ETTIN_OK;
}

void ettin_folder_unlock(ettin_lock *lock) {
    if (!lock) return;
    ettin_system_unlock_folder(lock->held);
    ettin_free(lock->root, lock);
}
