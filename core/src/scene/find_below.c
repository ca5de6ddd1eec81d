// Finding a node or an animation by name, within one subtree.
#include "ettin/prefab.h"
#include "scene/animation/animation.h"
#include "scene/store/node_table.h"

#include <string.h>

static bool is_called(const ettin_node_table *nodes, uint32_t node, const char *name) {
    return strcmp(ettin_labels_name(&nodes->labels, node), name) == 0;
}

// A large level has a name once or twice, and those are quicker to check than the level is to walk.
// False if there are too many to try, or more than one fits.
static bool find_by_name(const ettin_node_table *nodes, uint32_t top, const char *name,
                         uint32_t *found) {
    enum { MOST_NAMESAKES = 16 };
    const ettin_table *by_name = &nodes->labels.by_name;
    uint32_t node = ettin_table_first(by_name, ettin_hash_text(name));
    for (int tries = 0; node && tries < MOST_NAMESAKES;
         tries++, node = ettin_table_next(by_name, node)) {
        if (!is_called(nodes, node, name) || !ettin_nodes_is_within(nodes, node, top)) continue;
        if (*found) return false;
        *found = node;
    }
    return !node;
}

ettin_node ettin_node_find_below(const ettin_scene *scene, ettin_node top, const char *name) {
    if (ettin_check_node_or_none(scene, top) != ETTIN_OK || !name || !*name) return (ettin_node){0};
    const ettin_node_table *nodes = &scene->nodes;
    uint32_t node = 0;
    if (find_by_name(nodes, top.index, name, &node)) return ettin_node_handle(scene, node);
    node = top.index;
    while (!is_called(nodes, node, name) && (node = ettin_nodes_next_below(nodes, top.index, node)))
        continue;
    return ettin_node_handle(scene, node);
}

// The one that was made first.
static ettin_animation *owned_by(const ettin_node_table *nodes, uint32_t node, const char *name) {
    if (!(nodes->roles[node] & ETTIN_NODE_OWNS_BELONGINGS)) return NULL;
    ettin_animation *found = NULL;
    for (ettin_belonging *belonging = nodes->owned[node]; belonging;
         belonging = belonging->next_owned) {
        ettin_animation *animation = (ettin_animation *)belonging;
        if (belonging->class->kind == ETTIN_BELONGING_ANIMATION &&
            strcmp(animation->name, name) == 0 &&
            (!found || belonging->serial < found->belonging.serial))
            found = animation;
    }
    return found;
}

static bool moves_any_within(const ettin_animation *animation, uint32_t top) {
    const ettin_scene *scene = animation->belonging.scene;
    for (uint32_t i = 0; i < ettin_animation_track_count(animation); i++) {
        const ettin_node node = ettin_animation_track_node(animation, i);
        if (ettin_node_lives(scene, node) && ettin_nodes_is_within(&scene->nodes, node.index, top))
            return true;
    }
    return false;
}

ettin_animation *ettin_animation_find_below(const ettin_scene *scene, ettin_node top,
                                            const char *name) {
    if (ettin_check_node_or_none(scene, top) != ETTIN_OK || !name) return NULL;
    if (!top.generation) return ettin_animation_find(scene, name);
    ettin_animation *found = NULL;
    for (uint32_t node = top.index; node && !found;
         node = ettin_nodes_next_below(&scene->nodes, top.index, node))
        found = owned_by(&scene->nodes, node, name);
    if (found) return found;
    while ((found = ettin_scene_next_animation(scene, found)))
        if (strcmp(found->name, name) == 0 && moves_any_within(found, top.index)) break;
    return found;
}
