// Why an object is or is not queued, by the same tests as the cull; and the occlusion buffer.
#include "scene/store/object_table.h"
#include "scene/update/update.h"
#include "view/camera.h"
#include "view/grading.h"

#include <math.h>
#include <stdio.h>

static const char *const plane_texts[ETTIN_PLANE_COUNT] = {
    "outside the left plane", "outside the right plane",    "outside the bottom plane",
    "outside the top plane",  "nearer than the near plane", "beyond the far plane",
    "behind the clip plane",
};

static const ettin_explanation queued = {ETTIN_QUEUED, .text = "queued"};

static const char *why_not_drawable(const ettin_scene *scene, uint32_t item, const ettin_box *box) {
    const ettin_object_record *record = &scene->objects.records[item];
    if (ettin_style_of(scene, item)->kind == ETTIN_KIND_OCCLUDER)
        return "an occluder, which is never drawn";
    if (ettin_style_of(scene, item)->kind == ETTIN_KIND_MARKER)
        return "a marker, which is never drawn";
    if (!record->node) return "not attached to a node";
    if (record->flags & ETTIN_OBJECT_OVERFLOWED)
        return "left out, because its node's world transform has overflowed";
    return ettin_box_is_empty(*box) ? "without bounds" : NULL;
}

static const char *why_masked(const ettin_camera *camera, const ettin_style_key *key) {
    const ettin_audience audience = ettin_style_audience(key);
    if (audience & ettin_camera_audience(camera)) return NULL;
    if (audience & ettin_view_audience(ettin_camera_mask(camera), false))
        return "not a shadow caster";
    return key->settings.visible ? "masked: its visibility mask shares no bit with the camera's"
                                 : "set to be invisible";
}

// A cull that only watches for one item.
typedef struct {
    ettin_plane_search base;
    const ettin_occlusion_buffer *occlusion;
    uint32_t item;
    bool offered;
} probe;

static void watch(ettin_search *search, const ettin_bucket *bucket, ettin_tests tests) {
    (void)tests;
    probe *p = (probe *)search;
    for (uint32_t i = 0; i < bucket->count && !p->offered; i++)
        p->offered = bucket->tags[i].item == p->item;
}

static bool hides(ettin_search *search, const ettin_box *box) {
    return ettin_occlusion_hides(((probe *)search)->occlusion, box);
}

static ettin_status ask_manager(ettin_camera *camera, const ettin_volume *volume, probe *p) {
    ettin_root *root = camera->belonging.scene->root;
    ETTIN_TRY(ettin_check_camera_edit(camera));
    camera->culling = true;
    ettin_callback_enter(root);
    const ettin_status status =
        ettin_manager_find_visible(camera, &p->base, volume, watch, &(uint32_t){0});
    ettin_callback_leave(root);
    camera->culling = false;
    return status;
}

// For what is in view. Draws a buffer of its own, so that the last cull's can still be read.
static ettin_status explain_cover(ettin_camera *camera, const ettin_volume *volume, uint32_t item,
                                  const ettin_box *box, ettin_explanation *explanation) {
    probe p = {.item = item};
    ettin_view_search_begin(&p.base, camera, volume);
    p.base.search.take = watch;
    uint32_t pieces = 0;
    ETTIN_TRY(
        ettin_camera_draw_occluders(camera, volume, &p.base.planes, &camera->explaining, &pieces));
    if (pieces) {
        ettin_tag kept[9];
        p.occlusion = camera->explaining;
        p.base.search.hides = hides;
        if (!ettin_occlusion_keep(p.occlusion, &p.base.planes, 0, box, &(ettin_tag){0}, 1, kept)) {
            *explanation = (ettin_explanation){ETTIN_HIDDEN, .text = "hidden by occluders"};
            return ETTIN_OK;
        }
    }
    ETTIN_TRY(ask_manager(camera, volume, &p));
    if (p.offered) {
        *explanation = queued;
        return ETTIN_OK;
    }
    snprintf(camera->dropped_text, sizeof camera->dropped_text,
             "dropped by the scene manager \"%.80s\"",
             ettin_scene_factory(camera->belonging.scene)->metadata.type_name);
    *explanation = (ettin_explanation){ETTIN_DROPPED_BY_MANAGER, .text = camera->dropped_text};
    return ETTIN_OK;
}

static ettin_status explain_place(ettin_camera *camera, uint32_t item, const ettin_box *box,
                                  ettin_explanation *explanation) {
    const ettin_scene *scene = camera->belonging.scene;
    const ettin_object_record *record = &scene->objects.records[item];
    ettin_volume volume;
    ettin_plane_set planes;
    ETTIN_TRY(ettin_camera_volume(camera, &volume));
    ettin_plane_set_from_volume(&planes, &volume);

    const ettin_tests rejecting = ettin_plane_set_rejecting(&planes, box);
    if (rejecting) {
        // What is behind the eye is outside several planes, of which the near one says most.
        const int plane =
            rejecting >> ETTIN_PLANE_NEAR & 1 ? ETTIN_PLANE_NEAR : __builtin_ctz(rejecting);
        *explanation = (ettin_explanation){ETTIN_OUTSIDE_PLANE, (ettin_frustum_plane)plane,
                                           plane_texts[plane]};
        return ETTIN_OK;
    }
    const ettin_grader grader = ettin_grader_make(&camera->desc, &volume);
    uint32_t level = 0;
    const ettin_verdict graded =
        ettin_grade(&grader, &scene->styles.gradings[record->style], box, &level);
    if (graded != ETTIN_QUEUED) {
        *explanation =
            (ettin_explanation){graded, .text = graded == ETTIN_TOO_FAR ? "beyond the draw distance"
                                                                        : "too small on screen"};
        return ETTIN_OK;
    }
    if (!(record->flags & ETTIN_OBJECT_UNBOUNDED))
        return explain_cover(camera, &volume, item, box, explanation);
    *explanation = queued;
    return ETTIN_OK;
}

ettin_status ettin_camera_explain(ettin_camera *camera, ettin_object object,
                                  ettin_explanation *explanation) {
    ettin_scene *scene = ettin_camera_scene(camera);
    ETTIN_TRY(ettin_check_object(scene, object, 0));
    if (!explanation)
        return ettin_fail(scene->root, ETTIN_INVALID, "the explanation to fill is NULL");
    ETTIN_TRY(ettin_scene_prepare_cull(scene));

    const ettin_box box = ettin_object_measure(scene, object.index);
    const char *not_drawable = why_not_drawable(scene, object.index, &box);
    const char *masked = why_masked(camera, ettin_style_of(scene, object.index));
    if (!not_drawable && !masked) return explain_place(camera, object.index, &box, explanation);
    *explanation = not_drawable ? (ettin_explanation){ETTIN_NOT_DRAWABLE, .text = not_drawable}
                                : (ettin_explanation){ETTIN_MASKED, .text = masked};
    return ETTIN_OK;
}

ettin_status ettin_camera_read_occlusion(const ettin_camera *camera, float *depths) {
    if (!camera) return ETTIN_INVALID;
    if (!depths)
        return ettin_fail(camera->belonging.scene->root, ETTIN_INVALID,
                          "the depths to fill are NULL");
    if (camera->queue.queue.counts.occluders_drawn)
        ettin_occlusion_read(camera->occlusion, depths);
    else
        for (int i = 0; i < ETTIN_OCCLUSION_WIDTH * ETTIN_OCCLUSION_HEIGHT; i++)
            depths[i] = INFINITY;
    return ETTIN_OK;
}
