// Copying a subtree from one scene into another. Nodes and styles are copied here; each kind of
// detail and belonging copies itself.
#include "scene/copy.h"

#include "ettin/node.h"
#include "ettin/property.h"
#include "scene/environment.h"
#include "scene/private.h"
#include "scene/store/copying.h"
#include "scene/store/morph_weights.h"
#include "scene/store/node_table.h"
#include "scene/store/object_table.h"
#include "scene/store/precise.h"

// Returns how many there are.
static uint32_t mark_nodes(const ettin_copying *copying, uint32_t top) {
    uint32_t count = 0, node = top;
    do {
        copying->nodes[node] = 1;
        count++;
    } while ((node = ettin_nodes_next_below(&copying->from->nodes, top, node)));
    return count;
}

// Slots are claimed in the originals' order, which keeps neighbours together in memory. There is
// room for them all, so from here on destroying the top's copy undoes everything.
static void copy_hierarchy(const ettin_copying *copying, uint32_t top, uint32_t parent) {
    const ettin_node_table *from = &copying->from->nodes;
    ettin_node_table *to = &copying->to->nodes;
    for (uint32_t node = 0, copy = 0; node < from->count; node++) {
        if (!copying->nodes[node]) continue;
        ettin_nodes_claim(copying->to, &copy);
        to->motions[copy].pose = from->motions[node].pose;
        to->frames[copy].scale = node ? from->frames[node].scale : (ettin_vec3){1, 1, 1};
        to->roles[copy] |= from->roles[node] & ETTIN_NODE_LOAD_TOP;
        to->live_count++;
        copying->nodes[node] = copy;
    }
    ettin_node_join_parent(copying->to, copying->nodes[top], parent);
    for (uint32_t node = top; (node = ettin_nodes_next_below(from, top, node));)
        ettin_node_join_parent(copying->to, copying->nodes[node],
                               copying->nodes[from->mounts[node].parent]);
}

static ettin_status copy_label(ettin_root *root, ettin_labels *to, const ettin_labels *from,
                               const uint32_t *copies, uint32_t original) {
    if (original >= from->count) return ETTIN_OK;
    const ettin_label *label = &from->labels[original];
    ETTIN_TRY(ettin_labels_set_user_data(root, to, copies[original], label->user_data));
    ETTIN_TRY(ettin_labels_set_name(root, to, copies[original], label->name));
    if (!label->name || !ettin_table_next(&from->by_name, original)) return ETTIN_OK;
    // A search finds the one that was named last, so that one is named again if it came earlier.
    const uint32_t latest = copies[ettin_labels_find(from, label->name)];
    if (latest == copies[original] || !*ettin_labels_name(to, latest)) return ETTIN_OK;
    return ettin_labels_set_name(root, to, latest, label->name);
}

static ettin_status copy_object(const ettin_copying *copying, uint32_t item, ettin_node node) {
    const ettin_scene *from = copying->from;
    ettin_scene *to = copying->to;
    const ettin_detail *detail = ettin_detail_of(from, item);
    ettin_object copy = {0};
    ETTIN_TRY(detail ? detail->class->copy(copying, item, node, &copy)
                     : ettin_copying_make(copying, item, node, NULL, &copy));
    copying->items[item] = copy.index;
    ETTIN_TRY(ettin_tints_set(to->root, &to->objects.tints, copy.index,
                              ettin_tints_at(&from->objects.tints, item)));
    if (detail) ETTIN_TRY(ettin_object_restyle(to, copy.index, ettin_style_of(from, item)));
    ETTIN_TRY(ettin_store_weights(to, copy.index, ettin_own_weights(from, item)));
    return copy_label(to->root, &to->objects.labels, &from->objects.labels, copying->items, item);
}

static ettin_status furnish(const ettin_copying *copying, uint32_t node) {
    const ettin_scene *from = copying->from;
    ettin_scene *to = copying->to;
    const ettin_node original = ettin_node_handle(from, node);
    const ettin_node copy = ettin_node_handle(to, copying->nodes[node]);
    ETTIN_TRY(copy_label(to->root, &to->nodes.labels, &from->nodes.labels, copying->nodes, node));
    if (node < from->nodes.anchor_count && !vec3d_is_zero(from->nodes.anchors[node].high))
        ETTIN_TRY(ettin_set_anchor(to, copy.index, ettin_anchor_of(&from->nodes, node)));
    ettin_property property;
    for (uint32_t i = 0; (property = ettin_node_property_at(from, original, i)).key; i++)
        ETTIN_TRY(ettin_node_set_property(to, copy, property.key, property.value));
    for (uint32_t item = from->nodes.mounts[node].first_object; item;
         item = from->objects.siblings[item].next)
        ETTIN_TRY(copy_object(copying, item, copy));
    return ETTIN_OK;
}

static ettin_status copy_belonging(const ettin_copying *copying, const ettin_belonging *belonging,
                                   uint32_t top) {
    ettin_belonging *copy = NULL;
    ettin_status status = belonging->class->copy(copying, belonging, &copy);
    if (!copy) return status;
    const uint32_t owner = ettin_copying_owns(copying, belonging) ? belonging->owner : top;
    status = ettin_belonging_set_owner(copy, copying->nodes[owner]);
    if (status != ETTIN_OK) ettin_belonging_destroy(copy);
    return status;
}

static ettin_status copy_contents(const ettin_copying *copying, uint32_t top) {
    const ettin_scene *from = copying->from;
    for (uint32_t node = 1; node < from->nodes.count; node++)
        if (copying->nodes[node]) ETTIN_TRY(furnish(copying, node));
    for (int kind = 0; kind < ETTIN_BELONGING_KINDS; kind++)
        for (const ettin_belonging *belonging = from->first_belonging[kind]; belonging;
             belonging = belonging->next)
            ETTIN_TRY(copy_belonging(copying, belonging, top));
    return ETTIN_OK;
}

ettin_status ettin_scene_copy(ettin_scene *to, ettin_node parent, const ettin_scene *from,
                              ettin_node top, ettin_node *copy) {
    uint32_t *copies =
        ettin_allocate(to->root, (size_t)from->nodes.count + from->objects.count, sizeof *copies);
    if (!copies) return ETTIN_OUT_OF_MEMORY;
    const ettin_copying copying = {from, to, copies, copies + from->nodes.count};
    ettin_status status = ettin_nodes_reserve(to, mark_nodes(&copying, top.index));
    if (status == ETTIN_OK) {
        copy_hierarchy(&copying, top.index, parent.index);
        const ettin_node made = ettin_node_handle(to, copying.nodes[top.index]);
        status = copy_contents(&copying, top.index);
        if (status == ETTIN_OK)
            *copy = made;
        else
            ettin_node_destroy(to, made);
    }
    ettin_free(to->root, copies);
    return status;
}

ettin_scene *ettin_scene_extract(const ettin_scene *from, ettin_node top, ettin_node *copy) {
    ettin_scene *to = ettin_private_scene_create(from->root, from->name);
    if (!to) return NULL;
    ettin_scene_hold_environment(to, &from->environment);
    to->origin = from->origin;
    if (ettin_scene_copy(to, (ettin_node){0}, from, top, copy) == ETTIN_OK) return to;
    ettin_private_scene_destroy(to);
    return NULL;
}
