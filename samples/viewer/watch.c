// Reloading plugins when their files change.
#include "watch.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// Zeroed if there is no such file.
static file_version version_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (file_version){0};
    return (file_version){status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size};
}

static bool is_same(file_version a, file_version b) { return memcmp(&a, &b, sizeof a) == 0; }

bool watch_begin(plugin_watch *watch, ettin_root *root) {
    *watch = (plugin_watch){.root = root};
    ettin_plugin_info info;
    for (uint32_t i = 0; ettin_root_plugin_at(root, i, &info); i++) {
        if (!info.path) continue;
        if (ETTIN_RESERVE(root, watch->plugins, watch->capacity, watch->count + 1) != ETTIN_OK)
            return false;

        // Copies, because a reload frees the plugin's own.
        const file_version version = version_of(info.path);
        const watched_plugin plugin = {ettin_copy_text(root, info.name),
                                       ettin_copy_text(root, info.path), version, version};
        watch->plugins[watch->count++] = plugin;
        if (!plugin.name || !plugin.path) return false;
    }
    return true;
}

void watch_release(plugin_watch *watch) {
    for (uint32_t i = 0; i < watch->count; i++) {
        ettin_free(watch->root, watch->plugins[i].name);
        ettin_free(watch->root, watch->plugins[i].path);
    }
    if (watch->plugins) ettin_free(watch->root, watch->plugins);
}

void watch_poll(plugin_watch *watch, message_log *messages) {
    for (uint32_t i = 0; i < watch->count; i++) {
        watched_plugin *plugin = &watch->plugins[i];
        const file_version before = plugin->seen;
        plugin->seen = version_of(plugin->path);
        const bool has_settled = plugin->seen.size > 0 && is_same(plugin->seen, before);
        if (!has_settled || is_same(plugin->seen, plugin->loaded)) continue;

        plugin->loaded = plugin->seen;
        if (ettin_root_reload_plugin(watch->root, plugin->name) != ETTIN_OK) continue;
        fprintf(stderr, "ettin-viewer: reloaded %s\n", plugin->path);
        messages_show(messages, "Reloaded %s", plugin->name);
    }
}
