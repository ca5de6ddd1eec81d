// Telling a scene manager of the markers whose types it lists.
#include "scene/store/markers.h"

#include "base/finite.h"

#include <string.h>

static const ettin_marker_desc *desc_of(const ettin_scene *scene, uint32_t item) {
    return &((const ettin_marker_head *)ettin_detail_of(scene, item))->desc;
}

bool ettin_factory_lists_marker(const ettin_manager_factory *factory, const ettin_scene *scene,
                                uint32_t item, uint32_t *type) {
    for (uint32_t i = 0; factory->marker_types && factory->marker_types[i]; i++) {
        if (strcmp(factory->marker_types[i], desc_of(scene, item)->type) != 0) continue;
        if (type) *type = i;
        return true;
    }
    return false;
}

static void remove_marker(const ettin_scene *scene, const ettin_index *index, uint32_t item) {
    if (!index->vtable.remove_marker) return;
    ettin_callback_enter(scene->root);
    index->vtable.remove_marker(index->manager, item);
    ettin_callback_leave(scene->root);
}

ettin_status ettin_index_place_marker(const ettin_scene *scene, const ettin_index *index,
                                      uint32_t item) {
    const uint32_t node = scene->objects.records[item].node;
    ettin_placed_marker marker = {
        .object = ettin_object_handle(scene, item),
        .node = ettin_node_handle(scene, node),
        .desc = desc_of(scene, item),
        .world = scene->nodes.frames[node].world,
        .visible = ettin_style_of(scene, item)->settings.visible,
    };
    if (!node || index->is_bypassed || !index->vtable.place_marker ||
        !ettin_factory_lists_marker(index->choice.factory, scene, item, &marker.type))
        return ETTIN_OK;
    if (!ETTIN_IS_FINITE(marker.world)) {
        remove_marker(scene, index, item);
        return ETTIN_OK;
    }
    const unsigned failures = ettin_index_enter(scene->root);
    const ettin_status status = index->vtable.place_marker(index->manager, &marker);
    return ettin_index_leave(scene->root, index, failures, status, "place a marker");
}

void ettin_marker_withdraw(ettin_scene *scene, uint32_t item) {
    if (!ettin_factory_lists_marker(scene->index.choice.factory, scene, item, NULL)) return;
    remove_marker(scene, &scene->index, item);
    ettin_scene_unsettle(scene);
}
