// Making, destroying and naming nodes, and their hierarchy.
#include "base/finite.h"
#include "ettin/node.h"
#include "scene/store/node_table.h"
#include "scene/store/object_table.h"

static void destroy_leaf(ettin_scene *scene, uint32_t node) {
    ettin_node_table *nodes = &scene->nodes;
    while (nodes->mounts[node].first_object)
        ettin_object_unmake(scene, nodes->mounts[node].first_object);
    if (nodes->mounts[node].first_watcher) ettin_drop_watchers(scene, node);
    if (nodes->roles[node] & ETTIN_NODE_OWNS_BELONGINGS) ettin_belongings_bereave(scene, node);
    ettin_labels_clear(scene->root, &nodes->labels, node);
    ettin_properties_clear(scene->root, &nodes->properties, node);
    if (node < nodes->anchor_count) nodes->anchors[node] = (ettin_anchor){0};
    ettin_node_leave_parent(nodes, node);

    nodes->mounts[node] = (ettin_node_mount){0};
    nodes->generations[node] = ettin_next_generation(nodes->generations[node]);
    nodes->roles[node] = 0;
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
    ETTIN_TRY(ettin_nodes_claim(scene, node));

    ettin_node_table *nodes = &scene->nodes;
    const bool unscaled =
        !desc->literal && desc->scale.x == 0 && desc->scale.y == 0 && desc->scale.z == 0;
    nodes->motions[*node].pose = (ettin_pose){desc->position, desc->orientation};
    nodes->frames[*node].scale = unscaled ? (ettin_vec3){1, 1, 1} : desc->scale;
    nodes->live_count++;
    ettin_node_join_parent(scene, *node, desc->parent.index);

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
        if (at == node.index) break;
        at = parent;
    }
    ettin_belongings_settle_orphans(scene);
    return ETTIN_OK;
}

ettin_status ettin_node_set_parent(ettin_scene *scene, ettin_node node, ettin_node parent) {
    ETTIN_TRY(ettin_check_node_edit(scene, node));
    ETTIN_TRY(ettin_check_node_or_none(scene, parent));
    if (ettin_nodes_is_within(&scene->nodes, parent.index, node.index))
        return ettin_fail(scene->root, ETTIN_INVALID,
                          "node %u cannot be a child of node %u: that would make a cycle",
                          node.index, parent.index);
    ettin_node_leave_parent(&scene->nodes, node.index);
    ettin_node_join_parent(scene, node.index, parent.index);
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
