// Plugins: writing one, and loading one by name, from plugins.cfg or linked statically.
#ifndef ETTIN_PLUGIN_H
#define ETTIN_PLUGIN_H

#include "ettin/base.h"

// Ogre's four steps. Any may be NULL. Whatever `install` adds to the root (factories, importers,
// codecs, render systems) is removed for it when it is unloaded.
typedef struct {
    uint16_t abi_major, abi_minor;
    uint32_t size;
    const char *name;
    ettin_status (*install)(ettin_root *root, void **state); // `state` is this root's alone
    ettin_status (*initialise)(ettin_root *root, void *state);
    void (*shutdown)(ettin_root *root, void *state);
    void (*uninstall)(ettin_root *root, void *state);
} ettin_plugin;

// Defines a plugin's one exported symbol:
//     ETTIN_PLUGIN(grid, .name = "Plugin_GridSceneManager", .install = install);
// Compiled with ETTIN_STATIC_PLUGIN, the symbol is `ettin_plugin_grid` instead, for
// ettin_root_install_plugin.
#ifdef ETTIN_STATIC_PLUGIN
#define ETTIN_PLUGIN_SYMBOL(identifier) ettin_plugin_##identifier
#else
#define ETTIN_PLUGIN_SYMBOL(identifier) ettin_plugin_entry
#endif
#define ETTIN_PLUGIN(identifier, ...)                                                              \
    ETTIN_EXTERN ETTIN_EXPORT const ettin_plugin ETTIN_PLUGIN_SYMBOL(identifier);                  \
    ETTIN_NAMING_FIELDS(                                                                           \
        const ettin_plugin ETTIN_PLUGIN_SYMBOL(identifier) = {.abi_major = ETTIN_ABI_MAJOR,        \
                                                              .abi_minor = ETTIN_ABI_MINOR,        \
                                                              .size = sizeof(ettin_plugin),        \
                                                              __VA_ARGS__})

typedef struct {
    const char *name;
    const char *path; // NULL when linked statically
    ETTIN_SPARE(32);
} ettin_plugin_info;

// Loads every plugin that the file lists. Each bad line is logged with its number and the rest
// still load; the status is that of the first.
ETTIN_API ettin_status ettin_root_load_plugins_file(ettin_root *root, const char *path);

// `name` is a path, or a file name in the bundled plugins' folder; its extension is optional.
ETTIN_API ettin_status ettin_root_load_plugin(ettin_root *root, const char *name);
ETTIN_API ettin_status ettin_root_install_plugin(ettin_root *root, const ettin_plugin *plugin);

// `name` is the plugin's, or that of a scene manager it provides. ETTIN_BUSY while a scene, a
// renderer or an object uses it.
ETTIN_API ettin_status ettin_root_unload_plugin(ettin_root *root, const char *name);

// Loads the plugin's file anew and moves its scenes to the new code. Handles stay valid. On
// failure the old code stays, and its scenes keep working.
ETTIN_API ettin_status ettin_root_reload_plugin(ettin_root *root, const char *name);

// [shared] In load order. False past the last. The text lives as long as the plugin.
ETTIN_API bool ettin_root_plugin_at(ettin_root *root, uint32_t index, ettin_plugin_info *info);

#endif
