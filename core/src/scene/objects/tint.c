// Setting and getting objects' tints.
#include "ettin/tint.h"

#include "base/finite.h"
#include "scene/store/node_table.h"

static ettin_status check_tint(const ettin_scene *scene, ettin_color tint) {
    if (ETTIN_IS_FINITE(tint) && tint.r >= 0 && tint.g >= 0 && tint.b >= 0 && tint.a >= 0)
        return ETTIN_OK;
    return ettin_fail(scene->root, ETTIN_INVALID, "a tint must be finite, and not negative");
}

ettin_status ettin_object_set_tint(ettin_scene *scene, ettin_object object, ettin_color tint) {
    ETTIN_TRY(ettin_check_object_edit(scene, object, 0));
    ETTIN_TRY(check_tint(scene, tint));
    return ettin_tints_set(scene->root, &scene->objects.tints, object.index, tint);
}

// Steps through the objects on `top` and below it. Start with 0.
static uint32_t next_item_below(const ettin_scene *scene, uint32_t top, uint32_t item) {
    uint32_t node = item ? scene->objects.records[item].node : top;
    item = item ? scene->objects.siblings[item].next : scene->nodes.mounts[top].first_object;
    while (!item && (node = ettin_nodes_next_below(&scene->nodes, top, node)))
        item = scene->nodes.mounts[node].first_object;
    return item;
}

ettin_status ettin_node_set_tint(ettin_scene *scene, ettin_node node, ettin_color tint) {
    ETTIN_TRY(ettin_check_node_edit(scene, node));
    ETTIN_TRY(check_tint(scene, tint));
    uint32_t highest = 0;
    for (uint32_t item = 0; (item = next_item_below(scene, node.index, item));)
        if (item > highest) highest = item;
    // Only this one can fail, so either every object changes or none does.
    if (highest) ETTIN_TRY(ettin_tints_set(scene->root, &scene->objects.tints, highest, tint));
    for (uint32_t item = 0; (item = next_item_below(scene, node.index, item));)
        ettin_tints_set(scene->root, &scene->objects.tints, item, tint);
    return ETTIN_OK;
}

ettin_color ettin_object_tint(const ettin_scene *scene, ettin_object object) {
    if (ettin_check_object(scene, object, 0) != ETTIN_OK) return (ettin_color){0};
    return ettin_tints_at(&scene->objects.tints, object.index);
}
