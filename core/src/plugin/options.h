// A scene manager's typed options.
#ifndef ETTIN_PLUGIN_OPTIONS_H
#define ETTIN_PLUGIN_OPTIONS_H

#include "plugin/registry.h"

// Whether its type is known, and its default is a value that it allows.
bool ettin_option_is_sound(const ettin_option *option);

ettin_manager_choice ettin_options_defaults(const ettin_manager_factory *factory);
// Applies "name=value name=value" to the choice, cutting up `text` as it goes.
ettin_status ettin_options_parse(ettin_root *root, char *text, ettin_manager_choice *choice);
// For a new build of a factory: the settings that it still allows, and its defaults for the rest.
ettin_manager_choice ettin_options_carry_over(ettin_root *root, const ettin_manager_choice *old,
                                              const ettin_manager_factory *factory);

#endif
