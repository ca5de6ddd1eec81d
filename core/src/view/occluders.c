// Drawing a camera's occluders: each as the camera would draw it, or not at all.
#include "scene/store/occluders.h"

#include "view/camera.h"
#include "view/grading.h"

typedef struct {
    const ettin_scene *scene;
    ettin_audience audience;
    ettin_grader grader;
    bool is_graded;
    ettin_lod_chooser chooser;
} finder;

static ettin_status find(void *context, uint32_t item, const ettin_box *box,
                         ettin_occluder *occluder) {
    finder *f = context;
    const uint32_t style = f->scene->objects.records[item].style;
    const ettin_style_key *key = &f->scene->styles.styles[style].key;
    uint32_t level = 0;
    if (!(ettin_style_audience(key) & f->audience)) return ETTIN_OK;
    if (f->is_graded) {
        if (f->chooser.camera) f->grader.lod = ettin_choose_lod(&f->chooser, item);
        const ettin_verdict verdict =
            ettin_grade(&f->grader, &f->scene->styles.gradings[style], box, &level);
        // An occluder knows nothing of the size of what it stands for.
        if (verdict == ETTIN_TOO_FAR || (verdict != ETTIN_QUEUED && key->mesh)) return ETTIN_OK;
    }
    return ettin_object_occluder(f->scene, item, level, occluder);
}

ettin_status ettin_camera_draw_occluders(const ettin_camera *camera, const ettin_volume *volume,
                                         const ettin_plane_set *planes,
                                         ettin_occlusion_buffer **buffer, uint32_t *pieces_drawn) {
    const ettin_scene *scene = camera->belonging.scene;
    *pieces_drawn = 0;
    if (ettin_occluder_set_is_empty(scene->occluders) || camera->desc.no_occlusion) return ETTIN_OK;
    if (!*buffer) *buffer = ettin_occlusion_buffer_create(scene->root);
    if (!*buffer) return ETTIN_OUT_OF_MEMORY;
    finder f = {scene, ettin_camera_audience(camera), ettin_grader_make(&camera->desc, volume),
                ettin_camera_grades(camera)};
    ettin_lod_chooser_begin(&f.chooser, camera, volume);
    const ettin_occlusion_view view = {
        volume, planes->origin, scene->contents, scene->styles.occluding_entities, find, &f};
    ettin_callback_enter(scene->root);
    const ettin_status status =
        ettin_occlusion_draw(*buffer, scene->occluders, &view, pieces_drawn);
    ettin_callback_leave(scene->root);
    return status;
}
