// Finding the files that a scene file names, which was often made on another machine. This is the
// one door through which importers reach them.
#include "base/archive.h"
#include "base/folder.h"
#include "base/host.h"
#include "base/text.h"
#include "resource/image.h"
#include "root/load.h"

#include <string.h>

// Keeps a load with many missing files, beside a large folder, from taking quadratic time.
#define MAX_ENTRIES_READ 1000000

typedef bool finder(ettin_load *load, const char *folder, const char *name, ettin_path *found);

static bool find_exactly(ettin_load *load, const char *folder, const char *name,
                         ettin_path *found) {
    return ettin_path_join(found, folder, name) &&
           ettin_path_kind_of(load->import.root, found->text) == ETTIN_PATH_FILE;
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

static void list_quietly(ettin_root *root, const char *folder, name_search *search) {
    ettin_path inside;
    if (!ettin_system_list_folder(folder, match_name, search) &&
        ettin_path_format(&inside, "%s/", folder) && ettin_path_is_packed(root, folder) &&
        ettin_path_kind_of(root, inside.text) == ETTIN_PATH_FOLDER)
        ettin_folder_visit(root, folder, match_name, search);
}

static bool step_into(ettin_load *load, ettin_path *path, const char *name) {
    const ettin_path folder = *path;
    if (!ettin_path_join(path, folder.text, name)) return false;
    if (ettin_path_kind_of(load->import.root, path->text) != ETTIN_PATH_MISSING) return true;
    if (load->entries_read > MAX_ENTRIES_READ) return false;

    name_search search = {.load = load, .wanted = name};
    list_quietly(load->import.root, folder.text[0] ? folder.text : ".", &search);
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
    return ettin_path_kind_of(load->import.root, found->text) == ETTIN_PATH_FILE;
}

// The folders that a name is relative to; NULL past the last.
static const char *base_at(const ettin_load *load, uint32_t index) {
    if (index < load->home.count) return load->home.folders[index].text;
    return ettin_root_resource_folder_at(load->import.root, index - load->home.count);
}

typedef struct {
    ettin_load *load;
    ettin_reach needed;
    ettin_path found;   // resolved, so that one file has one path however it was spelt
    ettin_path refused; // the first that was found out of reach
} file_search;

static ettin_reach reach_at(const ettin_load *load, const char *resolved) {
    return ettin_reach_at(load->import.root, load->reach_from, resolved);
}

static bool search_bases(file_search *search, finder *find, const char *name) {
    const char *base = NULL;
    for (uint32_t i = 0; (base = base_at(search->load, i)); i++) {
        ettin_path spelt;
        if (!find(search->load, base, name, &spelt) ||
            !ettin_path_resolve(search->load->import.root, &search->found, spelt.text))
            continue;
        if (reach_at(search->load, search->found.text) >= search->needed) return true;
        if (!search->refused.text[0]) search->refused = search->found;
    }
    return false;
}

// On Windows, merely looking for such a path would log in to the machine that it names.
static bool is_on_network(const char *path) { return path[0] == '/' && path[1] == '/'; }

static bool search_folders(file_search *search, const char *name) {
    const ettin_load *load = search->load;
    for (uint32_t i = 0; i <= load->folder_count; i++) {
        ettin_path listed;
        if (ettin_path_join(&listed, i < load->folder_count ? load->folders[i] : "", name) &&
            !is_on_network(listed.text) &&
            (search_bases(search, find_exactly, listed.text) ||
             search_bases(search, find_in_any_case, listed.text)))
            return true;
    }
    return false;
}

static ettin_status refuse(const ettin_load *load, const char *name, const char *resolved) {
    return ettin_fail(load->import.root, ETTIN_FORBIDDEN,
                      "\"%.200s\" is not read, because it lies outside the file's own folder, at "
                      "%.200s; to allow it, add its folder with ettin_root_add_resource_folder or "
                      "in a resources.cfg",
                      name, resolved);
}

static ettin_status locate(ettin_import *import, const char *name, ettin_reach needed,
                           char **path) {
    if (!import) return ETTIN_INVALID;
    if (!name || !path)
        return ettin_fail(import->root, ETTIN_INVALID,
                          "the name to locate, or its result, is NULL");
    *path = NULL;
    ettin_path wanted;
    if (!ettin_path_format(&wanted, "%s", name)) return ETTIN_NOT_FOUND;
    ettin_path_use_slashes(wanted.text);

    // Exporters often write folders that were only on the artist's machine.
    file_search search = {(ettin_load *)import, needed};
    const char *file_name = ettin_path_file_name(wanted.text);
    if (!search_folders(&search, wanted.text) &&
        (file_name == wanted.text || !search_folders(&search, file_name)))
        return search.refused.text[0] ? refuse(search.load, name, search.refused.text)
                                      : ETTIN_NOT_FOUND;
    *path = ettin_copy_text(import->root, search.found.text);
    return *path ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}

ettin_status ettin_import_locate_as(ettin_import *import, const char *name, ettin_file_use use,
                                    char **path) {
    if (import && (unsigned)use > ETTIN_USE_MESH)
        return ettin_fail(import->root, ETTIN_INVALID, "the use of the file to locate is unknown");
    return locate(import, name, use == ETTIN_USE_DATA ? ETTIN_REACH_ANYTHING : ETTIN_REACH_MEDIA,
                  path);
}

static ettin_status check_is_image(const ettin_load *load, const char *name, const char *path) {
    ettin_root *root = load->import.root;
    ettin_bytes file;
    ETTIN_TRY(ettin_file_read(root, path, ETTIN_MAX_IMAGE_FILE, &file));
    ettin_image header;
    const ettin_status status = ettin_image_is_known(root, file.data, file.size)
                                    ? ettin_image_measure(root, path, file.data, file.size, &header)
                                    : refuse(load, name, path);
    ettin_free(root, file.data);
    return status;
}

// Not told what the importer will do with the file, this looks at the file itself.
ettin_status ettin_import_locate(ettin_import *import, const char *name, char **path) {
    const ettin_load *load = (ettin_load *)import;
    ettin_status status = locate(import, name, ETTIN_REACH_MEDIA, path);
    if (status == ETTIN_FORBIDDEN) return ETTIN_NOT_FOUND;
    if (status != ETTIN_OK || reach_at(load, *path) == ETTIN_REACH_ANYTHING) return status;
    status = check_is_image(load, name, *path);
    if (status == ETTIN_OK) return ETTIN_OK;
    ettin_free(import->root, *path);
    *path = NULL;
    return status == ETTIN_OUT_OF_MEMORY ? status : ETTIN_NOT_FOUND;
}

ettin_status ettin_import_add_folder(ettin_import *import, const char *folder) {
    if (!import) return ETTIN_INVALID;
    if (!folder) return ettin_fail(import->root, ETTIN_INVALID, "the folder to search is NULL");
    ettin_load *load = (ettin_load *)import;
    if (load->folder_count == ETTIN_MAX_IMPORT_FOLDERS)
        return ettin_fail(import->root, ETTIN_TOO_LARGE, "it lists more than %d folders",
                          ETTIN_MAX_IMPORT_FOLDERS);
    char *copy = ettin_copy_text(import->root, folder);
    if (!copy) return ETTIN_OUT_OF_MEMORY;
    ettin_path_use_slashes(copy);
    load->folders[load->folder_count++] = copy;
    return ETTIN_OK;
}

typedef struct {
    ettin_load *load;
    const char *extension;
    ettin_file_visitor *visit;
    void *user;
} file_tour;

// Reports what is there, but out of reach.
static bool admit(const ettin_load *load, const char *name, const char *path,
                  ettin_path *resolved) {
    if (is_on_network(name) || !ettin_path_resolve(load->import.root, resolved, path)) return false;
    if (reach_at(load, resolved->text) == ETTIN_REACH_ANYTHING) return true;
    refuse(load, name, resolved->text);
    return false;
}

// A folder that cannot be listed is reported, and passed over.
static ettin_status visit_folder(const file_tour *tour, const char *folder) {
    ettin_root *root = tour->load->import.root;
    char **paths = NULL;
    ettin_status status = ettin_folder_list(root, folder, tour->extension, &paths);
    if (status != ETTIN_OK) return status == ETTIN_OUT_OF_MEMORY ? status : ETTIN_OK;
    for (char **path = paths; *path && status == ETTIN_OK; path++) {
        ettin_path resolved;
        if (admit(tour->load, ettin_path_file_name(*path), *path, &resolved))
            status = tour->visit(tour->user, resolved.text);
    }
    ettin_free(root, paths);
    return status;
}

ettin_status ettin_import_visit_files(ettin_import *import, const char *extension,
                                      ettin_file_visitor *visit, void *user) {
    if (!import) return ETTIN_INVALID;
    if (!extension || !visit)
        return ettin_fail(import->root, ETTIN_INVALID, "the extension or the visitor is NULL");
    ettin_load *load = (ettin_load *)import;
    const file_tour tour = {load, extension, visit, user};
    for (uint32_t i = 0; i < load->folder_count * load->home.count; i++) {
        const char *name = load->folders[i / load->home.count];
        ettin_path spelt, folder;
        if (ettin_path_join(&spelt, base_at(load, i % load->home.count), name) &&
            admit(load, name, spelt.text, &folder))
            ETTIN_TRY(visit_folder(&tour, folder.text));
    }
    const char *base = NULL;
    for (uint32_t i = 0; (base = base_at(load, i)); i++) ETTIN_TRY(visit_folder(&tour, base));
    return ETTIN_OK;
}
