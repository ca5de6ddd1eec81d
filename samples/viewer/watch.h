// Reloading plugins when their files change.
#ifndef VIEWER_WATCH_H
#define VIEWER_WATCH_H

#include "messages.h"

typedef struct {
    int64_t seconds, nanoseconds, size;
} file_version;

typedef struct {
    char *name, *path;
    file_version loaded, seen;
} watched_plugin;

typedef struct {
    ettin_root *root;
    watched_plugin *plugins;
    uint32_t count, capacity;
} plugin_watch;

// Watches the plugins that the root has now. Release it whether or not this succeeds.
bool watch_begin(plugin_watch *watch, ettin_root *root);
void watch_release(plugin_watch *watch);

// Reloads each plugin whose file has changed, but not since the last call: a linker takes a while
// to write one. If the new file does not load, the old code stays.
void watch_poll(plugin_watch *watch, message_log *messages);

#endif
