// A camera's cull: draw the occluders, let the scene manager walk, and queue what survives.
#include "base/prefetch.h"
#include "scene/update/update.h"
#include "view/camera.h"
#include "view/grading.h"

enum { CHUNK = 256 };

typedef struct {
    ettin_plane_search base;
    const ettin_scene *scene;
    ettin_queue_store *queue;
    ettin_sieve sieve;
    ettin_grader *grader; // NULL when distance does not matter
    ettin_lod_chooser chooser;
    uint64_t offered;
    ettin_bucket waiting;
    ettin_tests waiting_tests;
} camera_search;

// Drops what is too far or too small, and points the other tags at the bins of their levels.
// `kept` is in the same order as `tags`, which is how each finds its box.
static uint32_t grade(const camera_search *s, const ettin_box *boxes, const ettin_tag *tags,
                      ettin_tag *kept, uint32_t kept_count) {
    uint32_t count = 0;
    for (uint32_t i = 0, slot = 0; i < kept_count; i++) {
        const ettin_tag tag = kept[i];
        while (tags[slot].item != tag.item) slot++;
        const ettin_grading *grading = &s->scene->styles.gradings[ettin_variant_style(tag.style)];
        uint32_t level = 0;
        if (s->chooser.camera) s->grader->lod = ettin_choose_lod(&s->chooser, tag.item);
        if (ettin_grade(s->grader, grading, &boxes[slot], &level) != ETTIN_QUEUED) continue;
        kept[count++] = level ? ettin_bins_at_level(&s->queue->bins, tag, level) : tag;
    }
    return count;
}

static void take_chunk(const camera_search *s, const ettin_box *boxes, const ettin_tag *tags,
                       uint32_t count, ettin_tests tests) {
    ettin_tag kept[CHUNK + 8];
    count = ettin_sift(&s->sieve, tests, boxes, tags, count, kept);
    if (s->grader) count = grade(s, boxes, tags, kept, count);
    ettin_bins_add(&s->queue->bins, kept, count);
}

static bool needs_boxes(const camera_search *s, ettin_tests tests) {
    return tests || s->sieve.occlusion || s->grader;
}

static void take_waiting(camera_search *s) {
    const ettin_bucket bucket = s->waiting;
    s->waiting.count = 0;
    if (!needs_boxes(s, s->waiting_tests)) {
        ettin_bins_add(&s->queue->bins, bucket.tags, bucket.count);
        return;
    }
    s->queue->queue.counts.objects_tested += bucket.count;
    for (uint32_t done = 0; done < bucket.count; done += CHUNK) {
        const uint32_t left = bucket.count - done;
        take_chunk(s, bucket.boxes + done, bucket.tags + done, left < CHUNK ? left : CHUNK,
                   s->waiting_tests);
    }
}

// Each bucket waits for the next, while its memory is fetched.
static void take(ettin_search *search, const ettin_bucket *bucket, ettin_tests tests) {
    camera_search *s = (camera_search *)search;
    s->offered += bucket->count;
    if (s->offered >= s->scene->objects.count) return;
    tests &= s->base.planes.mask;
    const size_t first_chunk = bucket->count < CHUNK ? bucket->count : CHUNK;
    if (needs_boxes(s, tests)) prefetch_bytes(bucket->boxes, first_chunk * sizeof(ettin_box));
    prefetch_bytes(bucket->tags, first_chunk * sizeof(ettin_tag));
    take_waiting(s);
    s->waiting = *bucket;
    s->waiting_tests = tests;
}

static void take_steered(ettin_search *search, const ettin_bucket *bucket, ettin_tests tests) {
    camera_search *s = (camera_search *)search;
    take(search, bucket, tests);
    take_waiting(s);
}

static bool hides(ettin_search *search, const ettin_box *box) {
    return ettin_occlusion_hides(((camera_search *)search)->sieve.occlusion, box);
}

static ettin_status fill_queue(ettin_camera *camera, const ettin_volume *volume) {
    const ettin_scene *scene = camera->belonging.scene;
    ettin_cull_counts *counts = &camera->queue.queue.counts;
    camera_search s;
    ettin_search *search = &s.base.search;
    ettin_view_search_begin(&s.base, camera, volume);
    search->take = take;
    s.scene = scene;
    s.queue = &camera->queue;
    s.sieve = (ettin_sieve){scene->root, &s.base.planes};
    s.grader = NULL;
    s.offered = 0;
    s.waiting = (ettin_bucket){0};
    s.waiting_tests = 0;
    ettin_grader grader;
    if (ettin_camera_grades(camera)) {
        grader = ettin_grader_make(&camera->desc, volume);
        s.grader = &grader;
        ettin_lod_chooser_begin(&s.chooser, camera, volume);
    }

    // No occluder hides what is unbounded, so those go first.
    scene->unbounded.vtable.walk(scene->unbounded.manager, search);
    take_waiting(&s);
    ETTIN_TRY(ettin_camera_draw_occluders(camera, volume, &s.base.planes, &camera->occlusion,
                                          &counts->occluders_drawn));
    if (counts->occluders_drawn) {
        s.sieve.occlusion = camera->occlusion;
        search->hides = hides;
    }
    ETTIN_TRY(
        ettin_manager_find_visible(camera, &s.base, volume, take_steered, &counts->objects_tested));
    take_waiting(&s);
    counts->cells = search->cells;
    if (s.offered >= scene->objects.count) return ettin_refuse_overflow(scene);
    return ettin_queue_finish(&camera->queue, volume, &s.sieve);
}

static ettin_status cull(ettin_camera *camera) {
    ettin_scene *scene = camera->belonging.scene;
    ettin_volume volume;
    ETTIN_TRY(ettin_scene_prepare_cull(scene));
    ETTIN_TRY(ettin_camera_volume(camera, &volume));
    ETTIN_TRY(ettin_queue_begin(&camera->queue, scene, ettin_camera_audience(camera)));
    ettin_callback_enter(scene->root);
    const ettin_status filled = fill_queue(camera, &volume);
    ettin_callback_leave(scene->root);
    ETTIN_TRY(filled);

    if (camera->desc.report_events)
        return ettin_events_report(&camera->events, &camera->queue.queue);
    if (camera->events.seen) ettin_events_release(scene->root, &camera->events);
    return ETTIN_OK;
}

const ettin_queue *ettin_camera_cull(ettin_camera *camera) {
    if (ettin_check_camera_edit(camera) != ETTIN_OK) return NULL;
    camera->culling = true;
    const ettin_status status = cull(camera);
    camera->culling = false;
    return status == ETTIN_OK ? &camera->queue.queue : NULL;
}
