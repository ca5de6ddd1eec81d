// Starting a root's layers from the bottom up, and stopping them from the top down.
#include "ettin/prefab.h"
#include "plugin/archive_formats.h"
#include "plugin/lifecycle.h"
#include "plugin/loader.h"
#include "resource/resources.h"
#include "root/resource_folders.h"
#include "scene/store/store.h"

static ettin_status load_plugins(ettin_root *root, const char *path) {
    ettin_path folder, bundled;
    if (!path) {
        ETTIN_TRY(ettin_library_bundled_folder(root, &folder));
        ettin_path_join(&bundled, folder.text, "plugins.cfg");
        path = bundled.text;
    }
    ettin_status passed_over = ETTIN_OK;
    return ettin_load_listed_plugins(root, path, &passed_over);
}

static ettin_status start(ettin_root *root, const ettin_root_desc *desc) {
    ettin_mutex_init_recursive(&root->registry->lock);
    root->registry->copy_plugins = desc->copy_plugins;
    root->archives = &ettin_registered_archives;
    ETTIN_TRY(ettin_resources_start(root));
    ETTIN_TRY(ettin_root_add_factory(root, &ettin_flat_factory));
    return desc->no_plugins_file ? ETTIN_OK : load_plugins(root, desc->plugins_file);
}

// Plugins may hold resources, and resources may call plugins, so no library closes before the end.
static void stop(ettin_root *root) {
    while (root->first_scene) ettin_scene_destroy(root->first_scene);
    while (root->first_prefab) ettin_prefab_destroy(root->first_prefab);
    ettin_directory_release(root, &root->scenes);
    ettin_plugins_stop(root);
    ettin_resources_stop(root);
    ettin_plugins_close(root);
    ettin_registry_remove_all_of(root, NULL);
    ettin_resource_folders_free(root);
    pthread_mutex_destroy(&root->registry->lock);
    ettin_free(root, root->registry);
}

ettin_root *ettin_root_create(const ettin_root_desc *desc) {
    static const ettin_root_desc defaults = {0};
    if (!desc) desc = &defaults;
    ettin_root *root = ettin_host_create(desc);
    if (!root) return NULL;
    root->registry = ettin_allocate(root, 1, sizeof *root->registry);
    if (root->registry && start(root, desc) == ETTIN_OK) return root;
    if (root->registry) stop(root);
    ettin_host_destroy(root);
    return NULL;
}

void ettin_root_destroy(ettin_root *root) {
    if (ettin_check_plugin_edit(root) != ETTIN_OK) return;
    for (const ettin_scene *scene = root->first_scene; scene; scene = scene->next)
        if (ettin_check_manager_idle(scene) != ETTIN_OK) return;
    stop(root);
    ettin_host_destroy(root);
}

const char *ettin_version(void) { return ETTIN_VERSION_TEXT; }
