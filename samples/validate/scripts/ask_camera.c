// Culls a camera, and hands its queue to the judge.
#include "inquiry.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    ettin_root *root;
    ettin_frustum frustum;
    blockers occluders;
    uint32_t capacity;
} sight;

static void keep_occluder(void *user, ettin_polygon polygon) {
    sight *seen = user;
    blockers *list = &seen->occluders;
    ettin_vec3 *corners = ettin_allocate(seen->root, polygon.corner_count, sizeof *corners);
    if (!corners || ETTIN_RESERVE(seen->root, list->polygons, seen->capacity, list->count + 1))
        abort();
    memcpy(corners, polygon.corners, polygon.corner_count * sizeof *corners);
    list->polygons[list->count++] = (ettin_polygon){corners, polygon.corner_count};
}

static expectation in_view(const void *shape, ettin_box box) {
    const sight *seen = shape;
    return expect_in_view(&seen->frustum, &seen->occluders, box);
}

static bool judge_queue(inquiry *q, const ettin_queue *queue, sight *seen, uint32_t mask) {
    q->answer = (answer){"the cull", in_view, seen, mask};
    for (uint32_t b = 0; b < queue->batch_count; b++) {
        const ettin_batch *batch = &queue->batches[b];
        for (uint32_t i = 0; i < batch->count && q->answer.count < MAX_HITS; i++)
            q->answer.hits[q->answer.count++].object = ettin_queue_object(queue, batch->items[i]);
    }
    return judge_answer(q->bed, &q->answer, &q->finding);
}

bool ask_camera(inquiry *q) {
    static const ettin_camera_desc kinds[CAMERA_COUNT] = {
        {.lens = {.fov_y = 1.0F, .aspect = 1.8F}},
        {.lens = {.fov_y = 2.0F, .shift = {0.4F, -0.2F}}, .visibility_mask = 1},
        {.lens = {.orthographic = true, .height = 120}},
        {.lens = {.fov_y = 0.3F}, .no_occlusion = true},
    };
    const testbed *bed = q->bed;
    ettin_camera *camera = bed->cameras[q->step.number % CAMERA_COUNT];
    ettin_camera_desc desc = kinds[q->step.number % CAMERA_COUNT];
    desc.pose = (ettin_pose){q->step.point, ettin_quat_look(q->step.vector, (ettin_vec3){0})};
    desc.lens.far_clip = q->step.amount >= 1 ? q->step.amount : 0;
    if (!testbed_expect_ok(bed, ettin_camera_edit(camera, &desc), &q->finding)) return false;
    const ettin_queue *queue = ettin_camera_cull(camera);
    if (!queue) return testbed_report_refusal(bed, &q->finding);

    sight seen = {.root = bed->root};
    ettin_frustum_from_lens(&desc.lens, &desc.pose, &seen.frustum);
    if (!desc.no_occlusion) ettin_scene_describe_occluders(bed->scene, keep_occluder, &seen);
    const bool right = judge_queue(q, queue, &seen, desc.visibility_mask);
    for (uint32_t i = 0; i < seen.occluders.count; i++)
        ettin_free(bed->root, (void *)seen.occluders.polygons[i].corners);
    ettin_free(bed->root, seen.occluders.polygons);
    return right;
}
