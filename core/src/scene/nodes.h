// The node table, for the rest of the scene.
#ifndef ETTIN_SCENE_NODES_H
#define ETTIN_SCENE_NODES_H

#include "scene/store.h"

ettin_status ettin_nodes_start(ettin_scene *scene);
void ettin_nodes_stop(ettin_scene *scene);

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

#endif
