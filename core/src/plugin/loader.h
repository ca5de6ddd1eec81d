// Loading the plugins that a file lists.
#ifndef ETTIN_PLUGIN_LOADER_H
#define ETTIN_PLUGIN_LOADER_H

#include "ettin/base.h"

// Fails only if the file cannot be read, or memory runs out. `outcome` is the status of the first
// line that failed.
ettin_status ettin_load_listed_plugins(ettin_root *root, const char *path, ettin_status *outcome);

#endif
