// Keeps the scene's occluder set in step with its objects. All but their bounds is looked up as a
// camera draws them, so no edit of a mesh, a material or a setting can leave one out of date.
#include "scene/store/occluders.h"

#include "resource/resources.h"
#include "scene/store/object_table.h"

static ettin_status place(ettin_scene *scene, uint32_t item, bool is_panel, const ettin_box *box) {
    if (!scene->occluders) scene->occluders = ettin_occluder_set_create(scene->root);
    if (!scene->occluders) return ETTIN_OUT_OF_MEMORY;
    return ettin_occluder_set_place(scene->occluders, item, is_panel, box);
}

ettin_status ettin_file_occluder(ettin_scene *scene, uint32_t item) {
    const ettin_occluder_detail *occluder = ettin_detail_of(scene, item);
    const ettin_transform *world = &scene->nodes.frames[scene->objects.records[item].node].world;
    const ettin_box box = ettin_transform_box(*world, ettin_occluder_model_bounds(occluder->model));
    if (ettin_style_of(scene, item)->settings.visible && !ettin_box_is_empty(box) &&
        ettin_fits_index(&box))
        return place(scene, item, ettin_occluder_model_is_panel(occluder->model), &box);
    ettin_occluder_set_remove(scene->occluders, item);
    return ETTIN_OK;
}

ettin_status ettin_file_occluding_entities(ettin_scene *scene, const ettin_tag *tags,
                                           const ettin_box *boxes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const ettin_tag tag = tags[i];
        const ettin_style_key *key = &scene->styles.styles[ettin_variant_style(tag.style)].key;
        if (ettin_style_occludes(key) && key->settings.visible)
            ETTIN_TRY(place(scene, tag.item, false, &boxes[i]));
    }
    return ETTIN_OK;
}

static bool can_morph(const ettin_style_key *key, uint32_t submesh) {
    const ettin_mesh_desc *mesh = ettin_mesh_describe(key->mesh);
    return submesh < mesh->submesh_count && mesh->submeshes[submesh].morphs;
}

static ettin_sides opaque_sides(const void *key, uint32_t submesh) {
    const ettin_material_desc *material =
        ettin_material_describe(ettin_style_material(key, submesh));
    if (material->alpha_mode != ETTIN_ALPHA_OPAQUE || can_morph(key, submesh)) return ETTIN_NO_SIDE;
    return material->two_sided ? ETTIN_BOTH_SIDES : ETTIN_FRONT_SIDE;
}

bool ettin_style_has_opaque(const ettin_style_key *key) {
    for (uint32_t submesh = ettin_style_submesh_count(key); submesh--;)
        if (opaque_sides(key, submesh)) return true;
    return false;
}

ettin_status ettin_object_occluder(const ettin_scene *scene, uint32_t item, uint32_t level,
                                   ettin_occluder *occluder) {
    const ettin_object_record *record = &scene->objects.records[item];
    const ettin_style_key *key = ettin_style_of(scene, item);
    const ettin_transform *world = &scene->nodes.frames[record->node].world;
    if (key->kind == ETTIN_KIND_OCCLUDER) {
        const ettin_occluder_detail *detail = ettin_detail_of(scene, item);
        *occluder = (ettin_occluder){detail->model, *world, record->flags & ETTIN_OBJECT_MIRRORED};
        return ETTIN_OK;
    }
    *occluder =
        (ettin_occluder){NULL, *world, record->flags & ETTIN_OBJECT_MIRRORED, opaque_sides, key};
    return ettin_style_has_opaque(key) ? ettin_mesh_occluder(key->mesh, level, &occluder->model)
                                       : ETTIN_OK;
}
