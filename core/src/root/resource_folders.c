// The folders in which imports look for the files that they name, and Ogre's resources.cfg.
#include "root/resource_folders.h"
#include "base/file.h"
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

static ettin_status add_folder(ettin_root *root, const char *origin, const char *base,
                               const char *path) {
    ettin_path joined, resolved;
    if (!ettin_path_join(&joined, base, path) || !ettin_system_resolve(&resolved, joined.text))
        return ettin_file_fail(root, origin, "use the resource folder", joined.text);
    if (ettin_system_kind_of(resolved.text) != ETTIN_PATH_FOLDER)
        return ettin_fail(root, ETTIN_NOT_FOUND, "%s%s is not a folder", origin, joined.text);
    return remember(root, origin, resolved.text);
}

ettin_status ettin_root_add_resource_folder(ettin_root *root, const char *folder) {
    ETTIN_TRY(ettin_check_root_edit(root));
    if (!folder) return ettin_fail(root, ETTIN_INVALID, "the resource folder is NULL");
    return add_folder(root, "", "", folder);
}

static ettin_status add_line(ettin_root *root, const ettin_config *config,
                             const ettin_setting *setting) {
    const ettin_origin origin = ettin_config_origin(config, setting->line);
    if (setting->value && ettin_same_word(setting->key, "FileSystem"))
        return add_folder(root, origin.text, config->folder.text,
                          *setting->value ? setting->value : ".");
    if (!setting->value || !ettin_same_word(setting->key, "Zip"))
        return ettin_config_refuse(root, config, setting, "FileSystem and Zip");
    ettin_log(root, ETTIN_LOG_WARNING,
              "%s%s is passed over, as archives are not read; unpack it and list its folder",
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
