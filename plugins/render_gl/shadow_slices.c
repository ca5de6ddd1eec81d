// Slices the view by depth. Where a slice lies never depends on what occlusion or a scene manager
// left in the queue, so neither does any pixel.
#include "shadow_slices.h"

#include <math.h>

enum { USUAL_SLICES = 3 };
static const float usual_reach = 2000; // times the near distance
static const float slice_growth = 3.5F;

typedef struct {
    float start, end;
} span;

// In perspective what is near looks larger, and so gets a shorter slice.
static void divide(gl_shadow_slices *slices, span depths, bool evenly) {
    slices->count = depths.end > depths.start ? USUAL_SLICES : 0;
    slices->depths[0] = depths.start;
    slices->depths[USUAL_SLICES] = depths.end;
    for (int i = 1; i < USUAL_SLICES; i++) {
        const float share =
            evenly ? (float)i / USUAL_SLICES : powf(slice_growth, (float)(i - USUAL_SLICES));
        slices->depths[i] = depths.start + share * (depths.end - depths.start);
    }
}

// A box from the eye, and the depths that it spans. False if its object has gone.
static bool measure(const ettin_queue *queue, uint32_t item, const ettin_frustum *view,
                    span sides[3], span *depths) {
    const ettin_object object = ettin_queue_object(queue, item);
    if (!object.generation) return false;
    const ettin_box box = ettin_object_world_bounds(queue->scene, object);
    const float ahead[] = {view->forward.x, view->forward.y, view->forward.z};
    sides[0] = (span){box.min.x - view->eye.x, box.max.x - view->eye.x};
    sides[1] = (span){box.min.y - view->eye.y, box.max.y - view->eye.y};
    sides[2] = (span){box.min.z - view->eye.z, box.max.z - view->eye.z};
    *depths = (span){0};
    for (int i = 0; i < 3; i++) {
        if (ahead[i] == 0) continue;
        depths->start += ahead[i] * (ahead[i] > 0 ? sides[i].start : sides[i].end);
        depths->end += ahead[i] * (ahead[i] > 0 ? sides[i].end : sides[i].start);
    }
    return box.min.x <= box.max.x;
}

// Adds longer and longer slices, for as long as anything in the queue lies past the last. One that
// is left out would have had no pixels.
static void reach_the_queue(gl_shadow_slices *slices, const ettin_queue *queue,
                            const ettin_frustum *view, float farthest) {
    float *end = &slices->depths[slices->count];
    for (const ettin_batch *batch = queue->batches; batch < queue->batches + queue->batch_count;
         batch++) {
        for (uint32_t i = 0; i < batch->count; i++) {
            if (slices->count == MAX_CASCADES || *end >= farthest) return;
            span sides[3], depths;
            if (!measure(queue, batch->items[i], view, sides, &depths)) continue;
            for (; *end < fminf(depths.end, farthest) && slices->count < MAX_CASCADES; end++)
                slices->depths[++slices->count] = fminf(*end * slice_growth, farthest);
        }
    }
}

// A floor's box spans far more depths than are in view. Along each of the world's axes, the view's
// cross-section reaches only so far from its axis, which must then pass that near to the box.
static span clip_to_prism(const ettin_frustum *view, const span sides[3], span depths) {
    const float ahead[] = {view->forward.x, view->forward.y, view->forward.z};
    span section[3] = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
    for (int k = 0; k < 4; k++) {
        const float corner[] = {view->corners[k].x, view->corners[k].y, view->corners[k].z};
        for (int i = 0; i < 3; i++) {
            const float at = corner[i] + ahead[i] * view->planes[ETTIN_PLANE_NEAR].offset;
            section[i] = (span){fminf(section[i].start, at), fmaxf(section[i].end, at)};
        }
    }
    for (int i = 0; i < 3; i++) {
        if (ahead[i] == 0) continue;
        const float a = (sides[i].start - section[i].end) / ahead[i];
        const float b = (sides[i].end - section[i].start) / ahead[i];
        depths = (span){fmaxf(depths.start, fminf(a, b)), fminf(depths.end, fmaxf(a, b))};
    }
    return depths;
}

static const ettin_queue *cull_without_occlusion(ettin_camera *viewer,
                                                 const ettin_camera_view *camera) {
    ettin_camera_desc desc = ettin_camera_describe(viewer);
    desc.no_occlusion = true;
    desc.report_events = false;
    ettin_camera *companion = ettin_camera_companion(viewer);
    if (!companion || ettin_camera_edit(companion, &desc) != ETTIN_OK ||
        ettin_camera_set_matrices(companion, &camera->view, &camera->projection,
                                  ETTIN_DEPTH_REVERSED) != ETTIN_OK)
        return NULL;
    const ettin_queue *queue = ettin_camera_cull(companion);
    ettin_camera_set_matrices(companion, NULL, NULL, ETTIN_DEPTH_REVERSED);
    return queue;
}

// An orthographic view looks the same from any distance, so only what is in it can say where its
// slices should be. Their length changes seldom, since the maps' texels change with it.
static span depths_of_contents(const ettin_queue *queue, const ettin_frustum *view, span limits) {
    span all = {INFINITY, -INFINITY};
    for (const ettin_batch *batch = queue->batches; batch < queue->batches + queue->batch_count;
         batch++) {
        for (uint32_t i = 0; i < batch->count; i++) {
            span sides[3], depths;
            if (!measure(queue, batch->items[i], view, sides, &depths)) continue;
            depths = clip_to_prism(view, sides, depths);
            if (!(depths.start <= depths.end && isfinite(depths.end - depths.start))) continue;
            all = (span){fminf(all.start, depths.start), fmaxf(all.end, depths.end)};
        }
    }
    all = (span){fmaxf(all.start, limits.start), fminf(all.end, limits.end)};
    if (all.start > all.end) return all;
    const float height =
        view->planes[ETTIN_PLANE_TOP].offset + view->planes[ETTIN_PLANE_BOTTOM].offset;
    const float heights = exp2f(ceilf(log2f(fmaxf((all.end - all.start) / height, 1))));
    return (span){all.start, all.start + heights * height};
}

ettin_status gl_shadow_slices_choose(gl_shadow_slices *slices, const ettin_render_view *view,
                                     const ettin_camera_view *camera) {
    const ettin_frustum *frustum = &camera->frustum;
    const bool has_far = frustum->plane_mask >> ETTIN_PLANE_FAR & 1;
    const span limits = {-frustum->planes[ETTIN_PLANE_NEAR].offset,
                         has_far ? frustum->planes[ETTIN_PLANE_FAR].offset : INFINITY};
    *slices = (gl_shadow_slices){0};
    if (view->shadow_distance > 0) {
        divide(slices, (span){limits.start, fminf(view->shadow_distance, limits.end)},
               frustum->orthographic);
        slices->fades = view->shadow_distance < limits.end;
    } else if (frustum->orthographic) {
        const ettin_queue *contents = cull_without_occlusion(view->camera, camera);
        if (!contents) return ettin_root_last_error(ettin_scene_root(view->queue->scene)).status;
        divide(slices, depths_of_contents(contents, frustum, limits), true);
    } else {
        divide(slices, (span){limits.start, fminf(usual_reach * limits.start, limits.end)}, false);
        if (slices->count) reach_the_queue(slices, view->queue, frustum, limits.end);
        slices->fades = slices->count == MAX_CASCADES && slices->depths[MAX_CASCADES] < limits.end;
    }
    return ETTIN_OK;
}
