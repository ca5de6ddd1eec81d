// What must be measured again when a node moves: its objects, and objects that watch it.
#include "scene/store/node_table.h"
#include "scene/store/object_table.h"

ettin_status ettin_object_watch(ettin_scene *scene, uint32_t item, uint32_t node) {
    ettin_watcher_table *table = &scene->watchers;
    uint32_t watcher = table->first_free;
    if (watcher) {
        table->first_free = table->watchers[watcher].next;
    } else {
        ETTIN_TRY(ETTIN_RESERVE(scene->root, table->watchers, table->capacity, table->count + 2));
        watcher = ++table->count;
    }
    uint32_t *first = &scene->nodes.mounts[node].first_watcher;
    table->watchers[watcher] = (ettin_watcher){ettin_object_handle(scene, item), *first};
    *first = watcher;
    scene->nodes.states[node] |= ETTIN_NODE_HAS_FOLLOWERS;
    // Watchers whose objects have gone are swept when their node next passes through an update.
    ettin_node_mark_moved(scene, node);
    return ETTIN_OK;
}

static void touch_watchers(ettin_scene *scene, uint32_t node, bool forget_all) {
    ettin_watcher_table *table = &scene->watchers;
    for (uint32_t *link = &scene->nodes.mounts[node].first_watcher; *link;) {
        const uint32_t index = *link;
        ettin_watcher *watcher = &table->watchers[index];
        const bool lives = ettin_object_lives(scene, watcher->object);
        if (lives) ettin_object_touch(scene, watcher->object.index);
        if (lives && !forget_all) {
            link = &watcher->next;
            continue;
        }
        *link = watcher->next;
        watcher->next = table->first_free;
        table->first_free = index;
    }
}

void ettin_drop_watchers(ettin_scene *scene, uint32_t node) { touch_watchers(scene, node, true); }

static void touch_followers(ettin_scene *scene, uint32_t node) {
    const ettin_node_mount *mount = &scene->nodes.mounts[node];
    touch_watchers(scene, node, false);
    bool any = mount->first_watcher != 0;
    for (uint32_t item = mount->first_object; item; item = scene->objects.siblings[item].next) {
        if (item == scene->nodes.frames[node].lead_item) continue;
        ettin_object_touch(scene, item);
        any = true;
    }
    if (!any) scene->nodes.states[node] &= ~ETTIN_NODE_HAS_FOLLOWERS;
}

// Most joints have no object of their own, and one watcher, which an earlier joint has touched.
static bool is_seen_to(const ettin_scene *scene, uint32_t node) {
    const ettin_node_mount *mount = &scene->nodes.mounts[node];
    if (mount->first_object || !mount->first_watcher) return false;
    const ettin_watcher *watcher = &scene->watchers.watchers[mount->first_watcher];
    return !watcher->next && ettin_object_lives(scene, watcher->object) &&
           scene->objects.records[watcher->object.index].flags & ETTIN_OBJECT_STALE;
}

void ettin_touch_followers(ettin_scene *scene, const uint32_t *nodes, uint32_t count) {
    for (const uint32_t *node = nodes; node < nodes + count; node++)
        if (scene->nodes.states[*node] & ETTIN_NODE_HAS_FOLLOWERS && !is_seen_to(scene, *node))
            touch_followers(scene, *node);
}
