// The node table: its slots, and the links between them.
#include "scene/store/node_table.h"

#include "base/column.h"

ettin_status ettin_nodes_reserve(ettin_scene *scene, uint32_t count) {
    ettin_root *root = scene->root;
    ettin_node_table *nodes = &scene->nodes;
    const uint32_t needed = 1 + nodes->live_count + count; // with the origin
    if (needed <= nodes->capacity) return ETTIN_OK;
    if (needed > ETTIN_MAX_NODES + 1)
        return ettin_fail(root, ETTIN_TOO_LARGE, "a scene holds at most %u nodes", ETTIN_MAX_NODES);
    const uint32_t used = nodes->count, doubled = 2 * nodes->capacity + 64;
    const uint32_t roomy = doubled > needed ? doubled : needed;
    const uint32_t capacity = roomy > ETTIN_MAX_NODES ? ETTIN_MAX_NODES + 1 : roomy;
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->generations, used, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->motions, used, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->mounts, used, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->frames, used, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->siblings, used, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->first_children, used, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->states, used, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->roles, used, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->moved, nodes->moved_count, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->order, 0, capacity));
    if (nodes->owned)
        ETTIN_TRY(ettin_column_resize(root, &nodes->owned, used, capacity, sizeof(void *)));
    nodes->capacity = capacity;
    return ETTIN_OK;
}

ettin_status ettin_nodes_claim(ettin_scene *scene, uint32_t *node) {
    ettin_node_table *nodes = &scene->nodes;
    if (nodes->first_free) {
        *node = nodes->first_free;
        nodes->first_free = nodes->siblings[*node].next;
        return ETTIN_OK;
    }
    if (nodes->count == nodes->capacity) ETTIN_TRY(ettin_nodes_reserve(scene, 1));
    *node = nodes->count++;
    nodes->generations[*node] = scene->salt;
    nodes->motions[*node] = (ettin_node_motion){0};
    nodes->frames[*node] = (ettin_node_frame){0};
    nodes->mounts[*node] = (ettin_node_mount){0};
    nodes->first_children[*node] = 0;
    nodes->states[*node] = nodes->roles[*node] = 0;
    return ETTIN_OK;
}

ettin_status ettin_nodes_start(ettin_scene *scene) {
    uint32_t origin = 0;
    ETTIN_TRY(ettin_nodes_claim(scene, &origin));
    // No handle reaches the origin: none has this generation, and a zeroed one has another.
    scene->nodes.generations[origin] = scene->salt - 1;
    scene->nodes.frames[origin].world =
        (ettin_transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    return ETTIN_OK;
}

void ettin_nodes_stop(ettin_scene *scene) {
    ettin_node_table *nodes = &scene->nodes;
    void *columns[] = {nodes->generations, nodes->motions,        nodes->mounts, nodes->frames,
                       nodes->siblings,    nodes->first_children, nodes->states, nodes->roles,
                       nodes->moved,       nodes->order,          nodes->owned};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
        ettin_column_free(scene->root, columns[i]);
    ettin_free(scene->root, nodes->anchors);
    ettin_labels_release(scene->root, &nodes->labels);
    ettin_properties_release(scene->root, &nodes->properties);
    ettin_free(scene->root, scene->watchers.watchers);
}

void ettin_node_join_parent(ettin_scene *scene, uint32_t node, uint32_t parent) {
    ettin_node_table *nodes = &scene->nodes;
    ettin_link_append(nodes->siblings, &nodes->first_children[parent], node);
    nodes->mounts[node].parent = parent;
    nodes->states[parent] |= ETTIN_NODE_HAS_CHILDREN;
    if (parent) nodes->states[node] |= ETTIN_NODE_HAS_PARENT;
    ettin_node_mark_moved(scene, node);
}

void ettin_node_leave_parent(ettin_node_table *nodes, uint32_t node) {
    const uint32_t parent = nodes->mounts[node].parent;
    ettin_link_remove(nodes->siblings, &nodes->first_children[parent], node);
    if (!nodes->first_children[parent]) nodes->states[parent] &= ~ETTIN_NODE_HAS_CHILDREN;
    nodes->states[node] &= ~ETTIN_NODE_HAS_PARENT;
}

uint32_t ettin_nodes_next_below(const ettin_node_table *nodes, uint32_t top, uint32_t node) {
    if (nodes->first_children[node]) return nodes->first_children[node];
    for (; node && node != top; node = nodes->mounts[node].parent)
        if (nodes->siblings[node].next) return nodes->siblings[node].next;
    return 0;
}

// Climbs from `node` for no more steps than `top` has descendants, so that the cost is the lesser
// of the depth and the subtree, and a chain is built in linear time from either end.
bool ettin_nodes_is_within(const ettin_node_table *nodes, uint32_t node, uint32_t top) {
    for (uint32_t below = top; node && below; node = nodes->mounts[node].parent) {
        if (node == top) return true;
        below = ettin_nodes_next_below(nodes, top, below);
    }
    return !top;
}
