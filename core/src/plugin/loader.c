// Loading plugins: from plugins.cfg, by name, or linked statically.
#include "plugin/loader.h"
#include "base/text.h"
#include "plugin/config.h"
#include "plugin/lifecycle.h"

#include <string.h>

static bool is_loaded(const ettin_root *root, const char *path) {
    ettin_path wanted, known;
    if (!ettin_system_resolve(&wanted, path)) return false;
    for (const ettin_loaded_plugin *p = root->registry->first_plugin; p; p = p->next)
        if (p->library.path && ettin_system_resolve(&known, p->library.path) &&
            !strcmp(known.text, wanted.text))
            return true;
    return false;
}

// Leaves `installed` alone if the file is loaded already.
static ettin_status install_file(ettin_root *root, const char *origin, const char *path,
                                 ettin_loaded_plugin **installed) {
    if (is_loaded(root, path)) return ETTIN_OK;
    ettin_library library;
    ETTIN_TRY(ettin_library_open(root, origin, path, root->registry->copy_plugins, &library));
    return ettin_plugin_install(root, origin, &library, NULL, installed);
}

static ettin_status refuse_missing(ettin_root *root, const char *origin, const char *name,
                                   const ettin_path *path) {
    return ettin_fail(root, ETTIN_NOT_FOUND, "%scannot load plugin %.200s: there is no file %s",
                      origin, name, path->text);
}

// `given` is relative to `base`, and may be "".
static ettin_status choose_folder(ettin_root *root, const char *base, const char *given,
                                  ettin_path *folder) {
    if (ettin_system_variable(folder, "ETTIN_PLUGIN_DIR")) return ETTIN_OK;
    if (!*given) return ettin_library_bundled_folder(root, folder);
    // A path that was cut short is too long to hold a plugin, so each will be reported as missing.
    ettin_path_join(folder, base, given);
    return ETTIN_OK;
}

// As in Ogre, the first one counts, wherever it stands.
static const char *given_folder(ettin_root *root, const ettin_config *config) {
    const char *folder = NULL;
    for (uint32_t i = 0; i < config->count; i++) {
        const ettin_setting *setting = &config->settings[i];
        if (!setting->value || !ettin_same_word(setting->key, "PluginFolder")) continue;
        if (!folder) folder = setting->value;
        if (strcmp(folder, setting->value) != 0)
            ettin_log(root, ETTIN_LOG_WARNING, "%sonly the first PluginFolder counts",
                      ettin_config_origin(config, setting->line).text);
    }
    return folder ? folder : "";
}

static ettin_status install_line(ettin_root *root, const ettin_config *config,
                                 const ettin_setting *setting, const char *folder) {
    const bool optional = ettin_same_word(setting->key, "PluginOptional");
    if (setting->value && ettin_same_word(setting->key, "PluginFolder")) return ETTIN_OK;
    if (!setting->value || !(optional || ettin_same_word(setting->key, "Plugin")))
        return ettin_config_refuse(root, config, setting,
                                   "PluginFolder, Plugin and PluginOptional");

    const ettin_origin origin = ettin_config_origin(config, setting->line);
    if (!*setting->value)
        return ettin_fail(root, ETTIN_BAD_FILE, "%sthe plugin's name is missing", origin.text);
    ettin_path path;
    if (!ettin_library_find(&path, folder, setting->value)) {
        if (!optional) return refuse_missing(root, origin.text, setting->value, &path);
        ettin_log(root, ETTIN_LOG_INFO, "%soptional plugin %s is not there", origin.text,
                  path.text);
        return ETTIN_OK;
    }
    ettin_loaded_plugin *plugin = NULL;
    ETTIN_TRY(install_file(root, origin.text, path.text, &plugin));
    if (plugin) plugin->line = setting->line;
    return ETTIN_OK;
}

// All are installed before any is initialised, so that each can then see the others' services.
static ettin_status start_listed(ettin_root *root, ettin_config *config) {
    ettin_path folder;
    ETTIN_TRY(choose_folder(root, config->folder.text, given_folder(root, config), &folder));
    for (uint32_t i = 0; i < config->count; i++)
        ettin_config_note(config, install_line(root, config, &config->settings[i], folder.text));

    for (ettin_loaded_plugin *p = root->registry->first_plugin, *next = NULL; p; p = next) {
        next = p->next;
        if (p->initialised) continue;
        const ettin_origin origin = ettin_config_origin(config, p->line);
        ettin_config_note(config, ettin_plugin_initialise(root, origin.text, p));
    }
    return config->outcome == ETTIN_OUT_OF_MEMORY ? ETTIN_OUT_OF_MEMORY : ETTIN_OK;
}

ettin_status ettin_load_listed_plugins(ettin_root *root, const char *path, ettin_status *outcome) {
    ettin_config config;
    ETTIN_TRY(ettin_config_read(root, path, &config));
    ettin_registry_lock(root);
    const ettin_status status = start_listed(root, &config);
    ettin_registry_unlock(root);
    *outcome = config.outcome;
    ettin_config_free(root, &config);
    return status;
}

ettin_status ettin_root_load_plugins_file(ettin_root *root, const char *path) {
    ETTIN_TRY(ettin_check_plugin_edit(root));
    ettin_status outcome = ETTIN_OK;
    ETTIN_TRY(ettin_load_listed_plugins(root, path, &outcome));
    return outcome;
}

ettin_status ettin_root_load_plugin(ettin_root *root, const char *name) {
    ETTIN_TRY(ettin_check_plugin_edit(root));
    if (!name || !*name) return ettin_fail(root, ETTIN_INVALID, "the plugin's name is missing");
    ettin_path folder = {""}, path;
    if (ettin_path_file_name(name) == name) ETTIN_TRY(choose_folder(root, "", "", &folder));
    if (!ettin_library_find(&path, folder.text, name)) return refuse_missing(root, "", name, &path);

    ettin_loaded_plugin *plugin = NULL;
    ettin_registry_lock(root);
    ettin_status status = install_file(root, "", path.text, &plugin);
    if (plugin) status = ettin_plugin_initialise(root, "", plugin);
    ettin_registry_unlock(root);
    return status;
}

ettin_status ettin_root_install_plugin(ettin_root *root, const ettin_plugin *plugin) {
    ETTIN_TRY(ettin_check_plugin_edit(root));
    if (!plugin) return ettin_fail(root, ETTIN_INVALID, "the plugin to install is NULL");
    ettin_loaded_plugin *installed = NULL;
    ettin_registry_lock(root);
    ettin_status status =
        ettin_plugin_install(root, "", &(ettin_library){.entry = plugin}, NULL, &installed);
    if (installed) status = ettin_plugin_initialise(root, "", installed);
    ettin_registry_unlock(root);
    return status;
}
