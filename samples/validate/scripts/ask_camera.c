// Culls a camera, and hands its queue to the judge.
#include "inquiry.h"
#include "sight.h"
#include "views.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    ettin_root *root;
    ettin_frustum frustum;
    blockers occluders;
    uint32_t capacity;
} view;

static void keep_occluder(void *user, ettin_polygon polygon) {
    view *seen = user;
    blockers *list = &seen->occluders;
    ettin_vec3 *corners = ettin_allocate(seen->root, polygon.corner_count, sizeof *corners);
    if (!corners || ETTIN_RESERVE(seen->root, list->polygons, seen->capacity, list->count + 1))
        abort();
    memcpy(corners, polygon.corners, polygon.corner_count * sizeof *corners);
    list->polygons[list->count++] = (ettin_polygon){corners, polygon.corner_count};
}

static expectation in_view(const void *shape, ettin_box box) {
    const view *seen = shape;
    return expect_in_view(&seen->frustum, &seen->occluders, box);
}

// In a world, only rays can say what must be kept.
static expectation in_frustum(const void *shape, ettin_box box) {
    return (expectation){in_view(shape, box).least, INFINITY};
}

// An entity is in a batch for each of its parts, of which only the first is listed.
static void list_queue(const ettin_queue *queue, const ettin_batch **first_batches, answer *out) {
    out->count = 0;
    for (const ettin_batch *batch = queue->batches; batch < queue->batches + queue->batch_count;
         batch++)
        for (uint32_t i = 0; i < batch->count && out->count < out->capacity; i++) {
            const ettin_batch **first = &first_batches[batch->items[i] % out->capacity];
            if (!*first) *first = batch;
            if ((*first)->mesh == batch->mesh && (*first)->submesh == batch->submesh)
                out->hits[out->count++] = (ettin_hit){ettin_queue_object(queue, batch->items[i])};
        }
}

static bool judge_queue(inquiry *q, ettin_camera *camera, view *seen) {
    const testbed *bed = q->bed;
    const ettin_camera_desc desc = ettin_camera_describe(camera);
    if (!desc.no_occlusion && !bed->has_world)
        ettin_scene_describe_occluders(bed->scene, keep_occluder, seen);
    q->question = (question){"the cull", bed->has_world ? in_frustum : in_view, seen,
                             desc.visibility_mask, .is_cull = true};
    return judge_answer(bed, &q->question, &q->answer, &q->finding) &&
           (!bed->has_world || judge_by_rays(bed, camera, &seen->frustum, &q->answer, &q->finding));
}

bool ask_camera(inquiry *q) {
    ettin_camera *camera = camera_of(q->bed, &q->step);
    ettin_camera_view aimed;
    const ettin_queue *queue = ettin_camera_cull(camera);
    if (!queue || ettin_camera_get_view(camera, ETTIN_DEPTH_REVERSED, &aimed) != ETTIN_OK)
        return testbed_report_refusal(q->bed, &q->finding);
    const ettin_batch **first_batches = calloc(q->answer.capacity, sizeof(ettin_batch *));
    if (!first_batches) return report(&q->finding, FAULT_REFUSAL, "out of memory");
    list_queue(queue, first_batches, &q->answer);
    free(first_batches);

    view seen = {q->bed->root, aimed.frustum};
    const bool right = judge_queue(q, camera, &seen);
    for (uint32_t i = 0; i < seen.occluders.count; i++)
        ettin_free(seen.root, (void *)seen.occluders.polygons[i].corners);
    ettin_free(seen.root, seen.occluders.polygons);
    return right;
}
