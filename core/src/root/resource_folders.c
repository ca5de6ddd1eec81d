// The folders in which imports look for the files that they name, and Ogre's resources.cfg.
#include "root/resource_folders.h"
#include "base/archive.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/text.h"
#include "ettin/import.h"
#include "plugin/config.h"
#include "plugin/records.h"

#include <string.h>

// It only grows, so loads on other threads read it without a lock.
typedef struct ettin_resource_folders {
    atomic_uint count;
    char *paths[ETTIN_MAX_RESOURCE_FOLDERS]; // resolved, so the working directory may change
} ettin_resource_folders;

const char *ettin_root_resource_folder_at(ettin_root *root, uint32_t index) {
    const ettin_resource_folders *folders = root ? root->resource_folders : NULL;
    return folders && index < folders->count ? folders->paths[index] : NULL;
}

static ettin_status remember(ettin_root *root, const char *origin, const char *path) {
    if (!root->resource_folders)
        root->resource_folders = ettin_allocate(root, 1, sizeof(ettin_resource_folders));
    ettin_resource_folders *folders = root->resource_folders;
    if (!folders) return ETTIN_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < folders->count; i++)
        if (!strcmp(folders->paths[i], path)) return ETTIN_OK;
    if (folders->count == ETTIN_MAX_RESOURCE_FOLDERS)
        return ettin_fail(root, ETTIN_TOO_LARGE, "%sa root may have %d resource folders at most",
                          origin, ETTIN_MAX_RESOURCE_FOLDERS);
    char *copy = ettin_copy_text(root, path);
    if (!copy) return ETTIN_OUT_OF_MEMORY;
    folders->paths[folders->count] = copy;
    folders->count++;
    return ETTIN_OK;
}

typedef struct {
    ettin_root *root;
    const char *origin, *folder;
    bool with_inner_folders;
    ettin_status status;
} archive_tour;

static void take_inner_folder(void *context, const char *name) {
    archive_tour *tour = context;
    ettin_path path;
    if (tour->with_inner_folders && tour->status == ETTIN_OK &&
        ettin_path_join(&path, tour->folder, name) &&
        ettin_path_kind_of(tour->root, path.text) == ETTIN_PATH_FOLDER)
        tour->status = remember(tour->root, tour->origin, path.text);
}

// Listing it is what finds any damage. Each folder that is added is then listed in its turn.
static ettin_status add_archive(archive_tour tour, const char *path) {
    ettin_root *root = tour.root;
    ETTIN_TRY(ettin_folder_visit(root, path, take_inner_folder, &(archive_tour){0}));
    uint32_t next = root->resource_folders ? root->resource_folders->count : 0;
    ETTIN_TRY(remember(root, tour.origin, path));
    while (tour.status == ETTIN_OK && (tour.folder = ettin_root_resource_folder_at(root, next++)))
        ETTIN_TRY(ettin_folder_visit(root, tour.folder, take_inner_folder, &tour));
    return tour.status;
}

// Ogre finds a file by its bare name at any depth of a `Zip`, but only at the top of a folder.
static ettin_status add_folder(ettin_root *root, const char *origin, const char *base,
                               const char *path, bool is_zip) {
    ettin_path joined, resolved;
    if (!ettin_path_join(&joined, base, path) || !ettin_path_resolve(root, &resolved, joined.text))
        return ettin_file_fail(root, origin, "use the resource folder", joined.text);
    if (ettin_system_kind_of(resolved.text) == ETTIN_PATH_FOLDER)
        return remember(root, origin, resolved.text);
    if (ettin_path_is_packed(root, resolved.text))
        return add_archive((archive_tour){root, origin, NULL, is_zip}, resolved.text);
    return ettin_fail(root, ETTIN_NOT_FOUND,
                      "%s%s is not a folder, nor an archive that a loaded plugin reads", origin,
                      joined.text);
}

ettin_status ettin_root_add_resource_folder(ettin_root *root, const char *folder) {
    ETTIN_TRY(ettin_check_root_edit(root));
    if (!folder) return ettin_fail(root, ETTIN_INVALID, "the resource folder is NULL");
    return add_folder(root, "", "", folder, false);
}

static ettin_status add_line(ettin_root *root, const ettin_config *config,
                             const ettin_setting *setting) {
    const ettin_origin origin = ettin_config_origin(config, setting->line);
    const bool is_zip = ettin_same_word(setting->key, "Zip");
    if (!setting->value || !(is_zip || ettin_same_word(setting->key, "FileSystem")))
        return ettin_config_refuse(root, config, setting, "FileSystem and Zip");
    if (!is_zip || ettin_registry_service_at(root, ETTIN_SERVICE_ARCHIVE_FORMAT, 0))
        return add_folder(root, origin.text, config->folder.text,
                          *setting->value ? setting->value : ".", is_zip);
    ettin_log(root, ETTIN_LOG_WARNING, "%s%s is passed over, as Archive_Zip is not loaded",
              origin.text, setting->value);
    return ETTIN_OK;
}

ettin_status ettin_root_load_resources_file(ettin_root *root, const char *path) {
    ETTIN_TRY(ettin_check_root_edit(root));
    ettin_config config;
    ETTIN_TRY(ettin_config_read(root, path, &config));
    for (uint32_t i = 0; i < config.count; i++)
        ettin_config_note(&config, add_line(root, &config, &config.settings[i]));
    ettin_config_free(root, &config);
    return config.outcome;
}

void ettin_resource_folders_free(ettin_root *root) {
    ettin_resource_folders *folders = root->resource_folders;
    for (uint32_t i = 0; folders && i < folders->count; i++) ettin_free(root, folders->paths[i]);
    ettin_free(root, folders);
}
