// Nodes' positions in double precision.
#ifndef ETTIN_SCENE_STORE_PRECISE_H
#define ETTIN_SCENE_STORE_PRECISE_H

#include "scene/store/store.h"

// After this, the nodes up to this one have anchors.
ettin_status ettin_anchors_reserve(ettin_scene *scene, uint32_t node);

// Its position, relative to its parent.
static inline ettin_anchor ettin_anchor_of(const ettin_node_table *nodes, uint32_t node) {
    ettin_anchor anchor = node < nodes->anchor_count ? nodes->anchors[node] : (ettin_anchor){0};
    ettin_anchor_follow(&anchor, nodes->motions[node].pose.position);
    return anchor;
}

// Refuses a position that no float can hold.
ettin_status ettin_set_anchor(ettin_scene *scene, uint32_t node, ettin_anchor position);

// Where the node is in the world, which needs no update.
ettin_anchor ettin_world_anchor(const ettin_node_table *nodes, uint32_t node);
// The same, in bounded time. The world transforms of its ancestors must be up to date.
vec3d ettin_precise_world_position(const ettin_node_table *nodes, uint32_t node);
// A point of the world, in the node's space. Not finite if that is flat.
ettin_anchor ettin_anchor_into(const ettin_node_table *nodes, uint32_t node, ettin_anchor point);

#endif
