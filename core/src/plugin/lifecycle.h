// A plugin's life in a root: install, initialise, shutdown, uninstall.
#ifndef ETTIN_PLUGIN_LIFECYCLE_H
#define ETTIN_PLUGIN_LIFECYCLE_H

#include "plugin/records.h"

// As ettin_check_root_edit, and also fails inside a plugin's step.
ettin_status ettin_check_plugin_edit(ettin_root *root);

// Checks the library's ABI, and installs it last, or else just after the plugin that it
// `replaces`. Takes the library, even on failure. `origin` starts the message of a failure.
ettin_status ettin_plugin_install(ettin_root *root, const char *origin, ettin_library *library,
                                  ettin_loaded_plugin *replaces, ettin_loaded_plugin **installed);
// On failure the plugin is unloaded.
ettin_status ettin_plugin_initialise(ettin_root *root, const char *origin,
                                     ettin_loaded_plugin *plugin);
// Undoes whatever steps were done, removes its services, and closes its library.
void ettin_plugin_unload(ettin_root *root, ettin_loaded_plugin *plugin);

// At a root's end. The first undoes every plugin's steps; the second closes their libraries.
void ettin_plugins_stop(ettin_root *root);
void ettin_plugins_close(ettin_root *root);

#endif
