// Nodes' anchors, and following a position up the hierarchy in double precision.
#include "scene/store/precise.h"

#include "base/finite.h"
#include "scene/store/node_table.h"

ettin_status ettin_anchors_reserve(ettin_scene *scene, uint32_t node) {
    ettin_node_table *nodes = &scene->nodes;
    ETTIN_TRY(ETTIN_RESERVE(scene->root, nodes->anchors, nodes->anchor_capacity, node + 1));
    while (nodes->anchor_count <= node) nodes->anchors[nodes->anchor_count++] = (ettin_anchor){0};
    return ETTIN_OK;
}

ettin_status ettin_set_anchor(ettin_scene *scene, uint32_t node, ettin_anchor position) {
    const ettin_vec3 rounded = vec3d_round(position.high);
    if (!ETTIN_IS_FINITE(rounded))
        return ettin_fail(scene->root, ETTIN_INVALID,
                          "the position for node %u \"%s\" is not finite or is too large, or an "
                          "ancestor has a scale of zero",
                          node, ettin_labels_name(&scene->nodes.labels, node));
    ETTIN_TRY(ettin_anchors_reserve(scene, node));
    scene->nodes.anchors[node] = position;
    scene->nodes.motions[node].pose.position = rounded;
    ettin_node_mark_moved(scene, node);
    return ETTIN_OK;
}

// Scales and turns a vector from the node's space to its parent's. A matrix of floats would not do:
// even a right angle's is off by 1e-7, which is half a metre at the far end of a map coordinate.
static vec3d carry(const ettin_node_table *nodes, uint32_t node, vec3d v) {
    const ettin_quat q = nodes->motions[node].pose.orientation;
    return vec3d_rotate(vec3d_multiply(v, vec3d_from(nodes->frames[node].scale)),
                        (vec3d){q.x, q.y, q.z}, q.w);
}

// Climbs from `*node` to the top level, or for `most` steps. Returns where it started from,
// relative to where it ends and in the axes of that node's parent.
static vec3d climb(const ettin_node_table *nodes, uint32_t *node, uint32_t most) {
    vec3d offset = {0};
    for (uint32_t parent = 0; most-- && (parent = nodes->mounts[*node].parent); *node = parent)
        offset = carry(nodes, parent, vec3d_add(offset, ettin_anchor_of(nodes, *node).high));
    return offset;
}

ettin_anchor ettin_world_anchor(const ettin_node_table *nodes, uint32_t node) {
    const ettin_anchor offset = {climb(nodes, &node, UINT32_MAX)};
    const ettin_anchor top = ettin_anchor_of(nodes, node);
    return ettin_anchor_add(&top, &offset);
}

vec3d ettin_precise_world_position(const ettin_node_table *nodes, uint32_t node) {
    enum { MOST_ANCESTORS = 64 };
    const vec3d offset = climb(nodes, &node, MOST_ANCESTORS);
    if (nodes->mounts[node].parent)
        return vec3d_add(vec3d_column(&nodes->frames[node].world, 3), offset);
    const ettin_anchor top = ettin_anchor_of(nodes, node);
    return vec3d_add(vec3d_add(top.high, offset), top.low);
}

ettin_anchor ettin_anchor_into(const ettin_node_table *nodes, uint32_t node, ettin_anchor point) {
    if (!node) return point;
    basis3d axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (uint32_t above = node; above; above = nodes->mounts[above].parent)
        axes = (basis3d){carry(nodes, above, axes.x), carry(nodes, above, axes.y),
                         carry(nodes, above, axes.z)};
    const ettin_anchor origin = ettin_world_anchor(nodes, node);
    return (ettin_anchor){
        basis3d_dot(basis3d_dual(axes), ettin_anchor_subtract(&point, &origin).high)};
}
