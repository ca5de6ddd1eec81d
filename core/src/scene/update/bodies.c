// Keeps the occluder set in step with the objects that have a body in it.
#include "scene/update/bodies.h"

#include "cull/vec3d.h"
#include "scene/store/object_table.h"

ettin_status ettin_scene_add_body(ettin_scene *scene, ettin_occluder_model *model, uint32_t *body) {
    if (!scene->occluders) scene->occluders = ettin_occluder_set_create(scene->root);
    if (!scene->occluders) return ETTIN_OUT_OF_MEMORY;
    return ettin_occluder_set_add(scene->occluders, model, body);
}

static ettin_occluder_terms terms_of(const ettin_scene *scene, uint32_t item) {
    const ettin_style_key *key = ettin_style_of(scene, item);
    const ettin_object_settings *settings = &key->settings;
    ettin_occluder_terms terms = {
        .mask = settings->visible ? settings->visibility_mask : 0,
        .draw_distance = settings->draw_distance > 0 ? settings->draw_distance : INFINITY,
        .radius = INFINITY,
        .casts_shadows = settings->casts_shadows,
    };
    if (key->kind == ETTIN_KIND_OCCLUDER) return terms;
    terms.radius = (float)(box_diagonal(ettin_object_measure(scene, item)) / 2);
    return terms;
}

void ettin_object_place_body(ettin_scene *scene, uint32_t item, const ettin_transform *world) {
    ettin_occluder_set_place(scene->occluders, scene->objects.records[item].body, world,
                             world ? terms_of(scene, item) : (ettin_occluder_terms){0});
    scene->occluders_changed = true;
}
