// The node table, for the rest of the scene.
#ifndef ETTIN_SCENE_STORE_NODE_TABLE_H
#define ETTIN_SCENE_STORE_NODE_TABLE_H

#include "scene/store/store.h"

ettin_status ettin_nodes_start(ettin_scene *scene);
void ettin_nodes_stop(ettin_scene *scene);

// After this, as many claims cannot fail.
ettin_status ettin_nodes_reserve(ettin_scene *scene, uint32_t count);
// A slot with no parent, children or objects.
ettin_status ettin_nodes_claim(ettin_scene *scene, uint32_t *node);
void ettin_node_join_parent(ettin_scene *scene, uint32_t node, uint32_t parent);
void ettin_node_leave_parent(ettin_node_table *nodes, uint32_t node);

static inline void ettin_node_mark_moved(ettin_scene *scene, uint32_t node) {
    ettin_node_table *nodes = &scene->nodes;
    const uint8_t state = nodes->states[node];
    if (__builtin_expect(state & ETTIN_NODE_MOVED, 0)) return;
    nodes->moved[nodes->moved_count++] = node;
    nodes->states[node] = state | ETTIN_NODE_MOVED;
    ettin_scene_unsettle(scene);
}

// The descendant of `top` after `node`, parents first; 0 after the last.
uint32_t ettin_nodes_next_below(const ettin_node_table *nodes, uint32_t top, uint32_t node);
// Whether `node` is `top`, or one of its descendants.
bool ettin_nodes_is_within(const ettin_node_table *nodes, uint32_t node, uint32_t top);

#endif
