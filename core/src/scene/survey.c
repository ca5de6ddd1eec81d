// Reading a whole scene: its counts, its bounds, its cells, and the walk of its index.
#include "base/finite.h"
#include "scene/store/object_table.h"

ettin_scene_counts ettin_scene_count(ettin_scene *scene) {
    if (ettin_scene_update(scene) != ETTIN_OK) return (ettin_scene_counts){0};
    ettin_scene_counts counts = scene->styles.counts;
    counts.nodes = scene->nodes.live_count;
    return counts;
}

ettin_box ettin_scene_bounds(ettin_scene *scene) {
    ettin_box bounds = ettin_box_empty();
    if (ettin_scene_update(scene) != ETTIN_OK) return bounds;
    for (uint32_t item = 1; item < scene->objects.count; item++) {
        if (ettin_style_of(scene, item)->kind != ETTIN_KIND_ENTITY) continue;
        const ettin_box box = ettin_object_true_bounds(scene, item);
        if (ETTIN_IS_FINITE(box.min) && ETTIN_IS_FINITE(box.max))
            bounds = ettin_box_merge(bounds, box);
    }
    return bounds;
}

ettin_status ettin_scene_describe_cells(ettin_scene *scene, const ettin_cell_sink *sink) {
    ETTIN_TRY(ettin_scene_update(scene));
    if (!sink || !sink->add) return ettin_fail(scene->root, ETTIN_INVALID, "the cell sink is NULL");
    if (!scene->index.vtable.describe_cells) return ETTIN_OK;
    ettin_callback_enter(scene->root);
    scene->index.vtable.describe_cells(scene->index.manager, sink);
    ettin_callback_leave(scene->root);
    return ETTIN_OK;
}

void ettin_scene_walk(const ettin_scene *scene, ettin_search *search) {
    ettin_callback_enter(scene->root);
    scene->unbounded.vtable.walk(scene->unbounded.manager, search);
    scene->index.vtable.walk(scene->index.manager, search);
    ettin_callback_leave(scene->root);
}
