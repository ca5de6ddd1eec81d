// A library that has the name of a plugin's symbol in it, as a host might, but is no plugin.
#include <ettin/base.h>

ETTIN_EXPORT const char symbol_to_look_for[] = "ettin_plugin_entry";
