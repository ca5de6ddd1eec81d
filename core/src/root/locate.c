// Finding the files that a scene file names, which was often made on another machine.
#include "base/system.h"
#include "base/text.h"
#include "root/load.h"

#include <string.h>

// Keeps a load with many missing files, beside a large folder, from taking quadratic time.
#define MAX_ENTRIES_READ 1000000

typedef bool finder(ettin_load *load, const char *folder, const char *name, ettin_path *found);

static bool find_exactly(ettin_load *load, const char *folder, const char *name,
                         ettin_path *found) {
    (void)load;
    return ettin_path_join(found, folder, name) &&
           ettin_system_kind_of(found->text) == ETTIN_PATH_FILE;
}

typedef struct {
    ettin_load *load;
    const char *wanted;
    ettin_path best; // the first in sorted order, since a folder has no order of its own
} name_search;

static void match_name(void *context, const char *name) {
    name_search *search = context;
    search->load->entries_read++;
    if (ettin_same_word(name, search->wanted) &&
        (!search->best.text[0] || strcmp(name, search->best.text) < 0))
        ettin_path_format(&search->best, "%s", name);
}

static bool step_into(ettin_load *load, ettin_path *path, const char *name) {
    const ettin_path folder = *path;
    if (!ettin_path_join(path, folder.text, name)) return false;
    if (ettin_system_kind_of(path->text) != ETTIN_PATH_MISSING) return true;
    if (load->entries_read > MAX_ENTRIES_READ) return false;

    name_search search = {.load = load, .wanted = name};
    ettin_system_list_folder(folder.text[0] ? folder.text : ".", match_name, &search);
    return search.best.text[0] && ettin_path_join(path, folder.text, search.best.text);
}

// As Windows would have found it.
static bool find_in_any_case(ettin_load *load, const char *folder, const char *name,
                             ettin_path *found) {
    if (ettin_system_is_absolute(name)) return false;
    ettin_path steps;
    ettin_path_format(&steps, "%s", name);
    ettin_path_format(found, "%s", folder);
    char *rest = NULL;
    for (char *step = strtok_r(steps.text, "/", &rest); step; step = strtok_r(NULL, "/", &rest))
        if (!step_into(load, found, step)) return false;
    return ettin_system_kind_of(found->text) == ETTIN_PATH_FILE;
}

static bool search_with(finder *find, ettin_load *load, const char *name, ettin_path *found) {
    ettin_path beside;
    ettin_path_folder_of(&beside, load->import.path);
    const char *folder = beside.text;
    for (uint32_t i = 0; folder; folder = ettin_root_resource_folder_at(load->import.root, i++))
        if (find(load, folder, name, found)) return true;
    return false;
}

static bool search(ettin_load *load, const char *name, ettin_path *found) {
    return search_with(find_exactly, load, name, found) ||
           search_with(find_in_any_case, load, name, found);
}

ettin_status ettin_import_locate(ettin_import *import, const char *name, char **path) {
    if (!import) return ETTIN_INVALID;
    if (!name || !path)
        return ettin_fail(import->root, ETTIN_INVALID,
                          "the name to locate, or its result, is NULL");
    *path = NULL;
    ettin_path wanted, found;
    if (!ettin_path_format(&wanted, "%s", name)) return ETTIN_NOT_FOUND;
    ettin_path_use_slashes(wanted.text);

    // Exporters often write folders that were only on the artist's machine.
    ettin_load *load = (ettin_load *)import;
    const char *file_name = ettin_path_file_name(wanted.text);
    if (!search(load, wanted.text, &found) &&
        (file_name == wanted.text || !search(load, file_name, &found)))
        return ETTIN_NOT_FOUND;
    // One file has one path, however it was spelt, so that an importer can tell a repeat.
    ettin_path resolved;
    if (!ettin_system_resolve(&resolved, found.text)) return ETTIN_NOT_FOUND;
    *path = ettin_copy_text(import->root, resolved.text);
    return *path ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}
