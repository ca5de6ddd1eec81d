// Nodes: their storage, their hierarchy and their labels.
#include "scene/nodes.h"

#include "base/column.h"
#include "base/finite.h"
#include "ettin/node.h"
#include "scene/objects.h"

static ettin_status grow(ettin_root *root, ettin_node_table *nodes) {
    if (nodes->count > ETTIN_MAX_NODES)
        return ettin_fail(root, ETTIN_TOO_LARGE, "a scene holds at most %u nodes", ETTIN_MAX_NODES);
    const uint32_t used = nodes->count, doubled = 2 * nodes->capacity + 64;
    const uint32_t capacity = doubled > ETTIN_MAX_NODES ? ETTIN_MAX_NODES + 1 : doubled;
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->generations, used, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->motions, used, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->mounts, used, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->frames, used, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->siblings, used, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->first_children, used, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->states, used, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->moved, nodes->moved_count, capacity));
    ETTIN_TRY(ETTIN_RESIZE_COLUMN(root, nodes->order, 0, capacity));
    nodes->capacity = capacity;
    return ETTIN_OK;
}

static ettin_status claim_slot(ettin_scene *scene, uint32_t *node) {
    ettin_node_table *nodes = &scene->nodes;
    if (nodes->first_free) {
        *node = nodes->first_free;
        nodes->first_free = nodes->siblings[*node].next;
        return ETTIN_OK;
    }
    if (nodes->count == nodes->capacity) ETTIN_TRY(grow(scene->root, nodes));
    *node = nodes->count++;
    nodes->generations[*node] = scene->salt;
    nodes->motions[*node] = (ettin_node_motion){0};
    nodes->frames[*node] = (ettin_node_frame){0};
    nodes->mounts[*node] = (ettin_node_mount){0};
    nodes->first_children[*node] = 0;
    nodes->states[*node] = 0;
    return ETTIN_OK;
}

ettin_status ettin_nodes_start(ettin_scene *scene) {
    uint32_t origin = 0;
    ETTIN_TRY(claim_slot(scene, &origin));
    // No handle reaches the origin: none has this generation, and a zeroed one has another.
    scene->nodes.generations[origin] = scene->salt - 1;
    scene->nodes.frames[origin].world =
        (ettin_transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    return ETTIN_OK;
}

void ettin_nodes_stop(ettin_scene *scene) {
    ettin_node_table *nodes = &scene->nodes;
    void *columns[] = {nodes->generations, nodes->motions,  nodes->mounts,
                       nodes->frames,      nodes->siblings, nodes->first_children,
                       nodes->states,      nodes->moved,    nodes->order};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
        ettin_column_free(scene->root, columns[i]);
    ettin_labels_release(scene->root, &nodes->labels);
    ettin_properties_release(scene->root, &nodes->properties);
    ettin_free(scene->root, scene->watchers.watchers);
}

static void join_parent(ettin_scene *scene, uint32_t node, uint32_t parent) {
    ettin_node_table *nodes = &scene->nodes;
    ettin_link_append(nodes->siblings, &nodes->first_children[parent], node);
    nodes->mounts[node].parent = parent;
    nodes->states[parent] |= ETTIN_NODE_HAS_CHILDREN;
    if (parent) nodes->states[node] |= ETTIN_NODE_HAS_PARENT;
    ettin_node_mark_moved(scene, node);
}

static void leave_parent(ettin_node_table *nodes, uint32_t node) {
    const uint32_t parent = nodes->mounts[node].parent;
    ettin_link_remove(nodes->siblings, &nodes->first_children[parent], node);
    if (!nodes->first_children[parent]) nodes->states[parent] &= ~ETTIN_NODE_HAS_CHILDREN;
    nodes->states[node] &= ~ETTIN_NODE_HAS_PARENT;
}

static void destroy_leaf(ettin_scene *scene, uint32_t node) {
    ettin_node_table *nodes = &scene->nodes;
    while (nodes->mounts[node].first_object)
        ettin_object_unmake(scene, nodes->mounts[node].first_object);
    if (nodes->mounts[node].first_watcher) ettin_drop_watchers(scene, node);
    ettin_labels_clear(scene->root, &nodes->labels, node);
    ettin_properties_clear(scene->root, &nodes->properties, node);
    leave_parent(nodes, node);

    nodes->mounts[node] = (ettin_node_mount){0};
    nodes->generations[node] = ettin_next_generation(nodes->generations[node]);
    nodes->states[node] &= ETTIN_NODE_MOVED; // it stays in that list, where it does no harm
    nodes->siblings[node].next = nodes->first_free;
    nodes->first_free = node;
    nodes->live_count--;
}

static ettin_status furnish(ettin_scene *scene, uint32_t node, const ettin_node_desc *desc) {
    ettin_labels *labels = &scene->nodes.labels;
    if (desc->name) ETTIN_TRY(ettin_labels_set_name(scene->root, labels, node, desc->name));
    if (desc->user_data)
        ETTIN_TRY(ettin_labels_set_user_data(scene->root, labels, node, desc->user_data));
    if (!desc->mesh) return ETTIN_OK;

    ettin_style_key key = ettin_style_key_default(ETTIN_KIND_ENTITY);
    key.mesh = desc->mesh;
    key.material = desc->material;
    ettin_object entity;
    return ettin_object_make(scene, ettin_node_handle(scene, node), &key, NULL, &entity);
}

static ettin_status create(ettin_scene *scene, const ettin_node_desc *desc, uint32_t *node) {
    ETTIN_TRY(ettin_check_edit(scene));
    ETTIN_TRY(ettin_check_node_or_none(scene, desc->parent));
    if (!ETTIN_IS_FINITE(desc->position) || !ETTIN_IS_FINITE(desc->orientation) ||
        !ETTIN_IS_FINITE(desc->scale))
        return ettin_fail(scene->root, ETTIN_INVALID,
                          "the position, orientation or scale of new node \"%s\" is not finite",
                          desc->name ? desc->name : "");
    ETTIN_TRY(claim_slot(scene, node));

    ettin_node_table *nodes = &scene->nodes;
    const bool unscaled = desc->scale.x == 0 && desc->scale.y == 0 && desc->scale.z == 0;
    nodes->motions[*node].pose = (ettin_pose){desc->position, desc->orientation};
    nodes->frames[*node].scale = unscaled ? (ettin_vec3){1, 1, 1} : desc->scale;
    nodes->live_count++;
    join_parent(scene, *node, desc->parent.index);

    const ettin_status status = furnish(scene, *node, desc);
    if (status != ETTIN_OK) destroy_leaf(scene, *node);
    return status;
}

ettin_node ettin_node_create(ettin_scene *scene, const ettin_node_desc *desc) {
    static const ettin_node_desc plain;
    uint32_t node = 0;
    if (create(scene, desc ? desc : &plain, &node) != ETTIN_OK) return (ettin_node){0};
    return ettin_node_handle(scene, node);
}

ettin_status ettin_node_destroy(ettin_scene *scene, ettin_node node) {
    ETTIN_TRY(ettin_check_node_edit(scene, node));
    const ettin_node_table *nodes = &scene->nodes;
    for (uint32_t at = node.index;;) {
        while (nodes->first_children[at]) at = nodes->first_children[at];
        const uint32_t parent = nodes->mounts[at].parent;
        destroy_leaf(scene, at);
        if (at == node.index) return ETTIN_OK;
        at = parent;
    }
}

uint32_t ettin_nodes_next_below(const ettin_node_table *nodes, uint32_t top, uint32_t node) {
    if (nodes->first_children[node]) return nodes->first_children[node];
    for (; node && node != top; node = nodes->mounts[node].parent)
        if (nodes->siblings[node].next) return nodes->siblings[node].next;
    return 0;
}

// Climbs from `node` for no more steps than `top` has descendants, so that the cost is the lesser
// of the depth and the subtree, and a chain is built in linear time from either end.
static bool is_at_or_below(const ettin_node_table *nodes, uint32_t node, uint32_t top) {
    for (uint32_t below = top; node && below; node = nodes->mounts[node].parent) {
        if (node == top) return true;
        below = ettin_nodes_next_below(nodes, top, below);
    }
    return false;
}

ettin_status ettin_node_set_parent(ettin_scene *scene, ettin_node node, ettin_node parent) {
    ETTIN_TRY(ettin_check_node_edit(scene, node));
    ETTIN_TRY(ettin_check_node_or_none(scene, parent));
    if (is_at_or_below(&scene->nodes, parent.index, node.index))
        return ettin_fail(scene->root, ETTIN_INVALID,
                          "node %u cannot be a child of node %u: that would make a cycle",
                          node.index, parent.index);
    leave_parent(&scene->nodes, node.index);
    join_parent(scene, node.index, parent.index);
    return ETTIN_OK;
}

ettin_status ettin_node_set_name(ettin_scene *scene, ettin_node node, const char *name) {
    ETTIN_TRY(ettin_check_node_edit(scene, node));
    return ettin_labels_set_name(scene->root, &scene->nodes.labels, node.index, name);
}

ettin_status ettin_node_set_user_data(ettin_scene *scene, ettin_node node, void *data) {
    ETTIN_TRY(ettin_check_node_edit(scene, node));
    return ettin_labels_set_user_data(scene->root, &scene->nodes.labels, node.index, data);
}

bool ettin_node_exists(const ettin_scene *scene, ettin_node node) {
    return scene && ettin_node_lives(scene, node);
}

ettin_node ettin_node_find(const ettin_scene *scene, const char *name) {
    return ettin_node_handle(scene, scene ? ettin_labels_find(&scene->nodes.labels, name) : 0);
}

const char *ettin_node_name(const ettin_scene *scene, ettin_node node) {
    if (ettin_check_node(scene, node) != ETTIN_OK) return "";
    return ettin_labels_name(&scene->nodes.labels, node.index);
}

void *ettin_node_user_data(const ettin_scene *scene, ettin_node node) {
    if (ettin_check_node(scene, node) != ETTIN_OK) return NULL;
    return ettin_labels_user_data(&scene->nodes.labels, node.index);
}

ettin_node ettin_node_parent(const ettin_scene *scene, ettin_node node) {
    if (ettin_check_node(scene, node) != ETTIN_OK) return (ettin_node){0};
    return ettin_node_handle(scene, scene->nodes.mounts[node.index].parent);
}

ettin_node ettin_node_first_child(const ettin_scene *scene, ettin_node parent) {
    if (ettin_check_node_or_none(scene, parent) != ETTIN_OK) return (ettin_node){0};
    return ettin_node_handle(scene, scene->nodes.first_children[parent.index]);
}

ettin_node ettin_node_next_sibling(const ettin_scene *scene, ettin_node node) {
    if (ettin_check_node(scene, node) != ETTIN_OK) return (ettin_node){0};
    return ettin_node_handle(scene, scene->nodes.siblings[node.index].next);
}

ettin_node ettin_node_next_below(const ettin_scene *scene, ettin_node top, ettin_node node) {
    if (ettin_check_node_or_none(scene, top) != ETTIN_OK ||
        ettin_check_node_or_none(scene, node) != ETTIN_OK)
        return (ettin_node){0};
    return ettin_node_handle(scene, ettin_nodes_next_below(&scene->nodes, top.index, node.index));
}
