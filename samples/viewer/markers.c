// The viewer's own marks in the world: cells, bounds, occluders, and what a frozen camera drops.
#include "markers.h"

#include <stdlib.h>

// Outlines smaller than this share of the view would only be noise.
static const float least_dropped_size = 0.035F;

static void sketch_cell(void *user, const ettin_cell *cell) {
    static const uint32_t by_depth[] = {0xff5d73, 0xffa94d, 0xffe066, 0x69db7c, 0x4dd4f7, 0xb197fc};
    sketch_box(user, cell->bounds, rgb(by_depth[cell->depth % COUNT_OF(by_depth)]));
}

// An occluder usually lies in the very surface that is drawn, so lift its mark towards the eye.
static void sketch_occluder(void *user, ettin_polygon polygon) {
    viewer_state *viewer = user;
    const ettin_vec3 eye = viewer->visit.pilot.eye;
    ettin_vec3 corners[ETTIN_MAX_OCCLUDER_CORNERS];
    if (polygon.corner_count > COUNT_OF(corners)) return;
    for (uint32_t i = 0; i < polygon.corner_count; i++)
        corners[i] = add_scaled(eye, difference(polygon.corners[i], eye), 0.997F);

    polygon.corners = corners;
    sketch_fill(&viewer->sketch, polygon, rgba(0xff3ea5, 0.12F));
    sketch_outline(&viewer->sketch, polygon, rgb(0xff3ea5));
}

typedef struct {
    ettin_object *objects;
    uint32_t count;
} object_list;

static object_list list_queue(ettin_root *root, const ettin_queue *queue) {
    const uint32_t count = queue ? ettin_queue_objects(queue, NULL, 0) : 0;
    ettin_object *objects = count ? ettin_allocate(root, count, sizeof *objects) : NULL;
    return (object_list){objects, objects ? ettin_queue_objects(queue, objects, count) : 0};
}

// The selected object has a box of its own.
static void sketch_object(viewer_state *viewer, ettin_object object, ettin_color color) {
    ettin_scene *scene = viewer->stage.scene;
    if (object.index == viewer->visit.selected.index ||
        ettin_object_kind(scene, object) == ETTIN_KIND_LIGHT)
        return;
    sketch_box(&viewer->sketch, ettin_object_world_bounds(scene, object), color);
}

static void sketch_bounds(viewer_state *viewer) {
    const object_list kept = list_queue(viewer->root, viewer->queue);
    const ettin_color color = rgb(0x69f0ae);
    for (uint32_t i = 0; i < kept.count; i++) sketch_object(viewer, kept.objects[i], color);
    ettin_free(viewer->root, kept.objects);
}

static int compare_objects(const void *first, const void *second) {
    const ettin_object *a = first, *b = second;
    return (a->index > b->index) - (a->index < b->index);
}

static const ettin_queue *cull_what_observer_faces(ettin_camera *observer) {
    ettin_camera_desc desc = ettin_camera_describe(observer);
    desc.no_occlusion = true;
    desc.min_screen_size = least_dropped_size;
    ettin_camera_edit(observer, &desc);
    return ettin_camera_cull(observer);
}

// Red is in the frozen frustum, so occluders or distance dropped it. Grey is outside.
static void sketch_dropped(viewer_state *viewer) {
    const viewer_stage *stage = &viewer->stage;
    ettin_camera_view frozen;
    if (ettin_camera_get_view(stage->camera, ETTIN_DEPTH_ZERO_TO_ONE, &frozen) != ETTIN_OK) return;

    const object_list kept = list_queue(viewer->root, viewer->queue);
    const object_list faced = list_queue(viewer->root, cull_what_observer_faces(stage->observer));
    if (kept.count) qsort(kept.objects, kept.count, sizeof *kept.objects, compare_objects);

    const ettin_color hidden = rgb(0x9c2c40), outside = rgb(0x2c3750);
    for (const ettin_object *o = faced.objects; o && o < faced.objects + faced.count; o++) {
        if (kept.count && bsearch(o, kept.objects, kept.count, sizeof *o, compare_objects))
            continue;
        const ettin_box box = ettin_object_world_bounds(stage->scene, *o);
        const bool is_outside = ettin_frustum_test_box(&frozen.frustum, box) == ETTIN_OUTSIDE;
        sketch_object(viewer, *o, is_outside ? outside : hidden);
    }
    ettin_free(viewer->root, kept.objects);
    ettin_free(viewer->root, faced.objects);
}

void markers_sketch(viewer_state *viewer) {
    const viewer_stage *stage = &viewer->stage;
    const viewer_switches *on = &viewer->switches;
    const ettin_object selected = viewer->visit.selected;
    if (ettin_object_exists(stage->scene, selected))
        sketch_box(&viewer->sketch, ettin_object_world_bounds(stage->scene, selected),
                   rgb(0xffe14d));
    if (on->frozen) {
        const float depth = distance(stage->bounds.min, stage->bounds.max) / 2;
        sketch_view(&viewer->sketch, stage->camera, depth, rgb(0xffffff));
    }
    if (on->cells)
        ettin_scene_describe_cells(stage->scene, &(ettin_cell_sink){sketch_cell, &viewer->sketch});
    if (on->bounds) sketch_bounds(viewer);
    if (on->occluders) ettin_scene_describe_occluders(stage->scene, sketch_occluder, viewer);
    if (on->frozen && on->dropped) sketch_dropped(viewer);
}
