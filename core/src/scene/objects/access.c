// The public calls that serve objects of every kind.
#include "ettin/node.h"
#include "ettin/occluder.h"
#include "resource/resources.h"
#include "scene/objects/custom.h"
#include "scene/store/node_table.h"
#include "scene/store/object_table.h"
#include "scene/store/occluders.h"

ettin_status ettin_object_destroy(ettin_scene *scene, ettin_object object) {
    ETTIN_TRY(ettin_check_object_edit(scene, object, 0));
    ettin_object_unmake(scene, object.index);
    return ETTIN_OK;
}

ettin_status ettin_object_configure(ettin_scene *scene, ettin_object object,
                                    const ettin_object_settings *settings) {
    ETTIN_TRY(ettin_check_object_edit(scene, object, 0));
    if (!settings || !(settings->draw_distance >= 0))
        return ettin_fail(
            scene->root, ETTIN_INVALID,
            "an object's settings are NULL, or their draw distance is negative or NaN");
    if ((uint32_t)settings->occlusion > ETTIN_NEVER_OCCLUDES)
        return ettin_fail(scene->root, ETTIN_INVALID, "%d is not an ettin_occlusion_role",
                          (int)settings->occlusion);
    ettin_style_key key = *ettin_style_of(scene, object.index);
    key.settings = *settings;
    return ettin_object_restyle(scene, object.index, &key);
}

ettin_status ettin_object_set_visible(ettin_scene *scene, ettin_object object, bool visible) {
    ETTIN_TRY(ettin_check_object(scene, object, 0));
    ettin_object_settings settings = ettin_style_of(scene, object.index)->settings;
    settings.visible = visible;
    return ettin_object_configure(scene, object, &settings);
}

typedef struct {
    const bool *visible; // NULL leaves a setting as it is
    const uint32_t *visibility_mask, *query_mask;
    bool makes_occluders;
    ettin_tag *joined; // each object, with the style that it will take
    uint32_t count, capacity;
} cascade;

static ettin_status make_occluder(ettin_style_key *key) {
    if (key->kind != ETTIN_KIND_ENTITY || key->skinned ||
        key->settings.occlusion == ETTIN_NEVER_OCCLUDES)
        return ETTIN_OK;
    key->settings.occlusion = ETTIN_OCCLUDES;
    const struct ettin_occluder_model *model = NULL;
    for (uint32_t level = 0; ettin_style_has_opaque(key) && level < ettin_mesh_lod_count(key->mesh);
         level++)
        ETTIN_TRY(ettin_mesh_occluder(key->mesh, level, &model));
    return ETTIN_OK;
}

static ettin_status join_styles(ettin_scene *scene, ettin_node top, cascade *c) {
    ettin_node node = top;
    do {
        for (uint32_t item = scene->nodes.mounts[node.index].first_object; item;
             item = scene->objects.siblings[item].next) {
            ettin_style_key key = *ettin_style_of(scene, item);
            if (c->visible) key.settings.visible = *c->visible;
            if (c->visibility_mask) key.settings.visibility_mask = *c->visibility_mask;
            if (c->query_mask) key.settings.query_mask = *c->query_mask;
            if (c->makes_occluders) ETTIN_TRY(make_occluder(&key));
            uint32_t style = 0;
            ETTIN_TRY(ETTIN_RESERVE(scene->root, c->joined, c->capacity, c->count + 1));
            ETTIN_TRY(ettin_styles_join(scene->root, &scene->styles, &key, &style));
            c->joined[c->count++] = (ettin_tag){item, style};
        }
    } while ((node.index = ettin_nodes_next_below(&scene->nodes, top.index, node.index)));
    return ETTIN_OK;
}

// All that can fail comes first, so that either every object changes or none does.
static ettin_status run_cascade(ettin_scene *scene, ettin_node top, cascade c) {
    ETTIN_TRY(ettin_check_edit(scene));
    ETTIN_TRY(c.makes_occluders ? ettin_check_node_or_none(scene, top)
                                : ettin_check_node(scene, top));
    const ettin_status status = join_styles(scene, top, &c);
    for (uint32_t i = 0; i < c.count; i++)
        if (status == ETTIN_OK)
            ettin_object_adopt_style(scene, c.joined[i].item, c.joined[i].style);
        else
            ettin_styles_leave(scene->root, &scene->styles, c.joined[i].style);
    ettin_free(scene->root, c.joined);
    return status;
}

ettin_status ettin_node_set_visible(ettin_scene *scene, ettin_node node, bool visible) {
    return run_cascade(scene, node, (cascade){.visible = &visible});
}

ettin_status ettin_node_set_visibility_mask(ettin_scene *scene, ettin_node node, uint32_t mask) {
    return run_cascade(scene, node, (cascade){.visibility_mask = &mask});
}

ettin_status ettin_node_set_query_mask(ettin_scene *scene, ettin_node node, uint32_t mask) {
    return run_cascade(scene, node, (cascade){.query_mask = &mask});
}

ettin_status ettin_scene_make_occluders(ettin_scene *scene, ettin_node top) {
    return run_cascade(scene, top, (cascade){.makes_occluders = true});
}

ettin_status ettin_object_set_name(ettin_scene *scene, ettin_object object, const char *name) {
    ETTIN_TRY(ettin_check_object_edit(scene, object, 0));
    return ettin_labels_set_name(scene->root, &scene->objects.labels, object.index, name);
}

ettin_status ettin_object_set_user_data(ettin_scene *scene, ettin_object object, void *data) {
    ETTIN_TRY(ettin_check_object_edit(scene, object, 0));
    ettin_labels *labels = &scene->objects.labels;
    if (data == ettin_labels_user_data(labels, object.index)) return ETTIN_OK;
    ETTIN_TRY(ettin_labels_set_user_data(scene->root, labels, object.index, data));
    if (ettin_style_of(scene, object.index)->custom_type)
        ettin_custom_stop_sharing(scene, object.index);
    return ETTIN_OK;
}

static bool can_read(const ettin_scene *scene, ettin_object object) {
    return ettin_check_object(scene, object, 0) == ETTIN_OK;
}

bool ettin_object_exists(const ettin_scene *scene, ettin_object object) {
    return scene && ettin_object_lives(scene, object);
}

ettin_object ettin_object_find(const ettin_scene *scene, const char *name) {
    return ettin_object_handle(scene, scene ? ettin_labels_find(&scene->objects.labels, name) : 0);
}

ettin_kind ettin_object_kind(const ettin_scene *scene, ettin_object object) {
    return can_read(scene, object) ? ettin_style_of(scene, object.index)->kind : ETTIN_KIND_NONE;
}

ettin_node ettin_object_node(const ettin_scene *scene, ettin_object object) {
    return ettin_node_handle(
        scene, can_read(scene, object) ? scene->objects.records[object.index].node : 0);
}

ettin_object_settings ettin_object_configuration(const ettin_scene *scene, ettin_object object) {
    if (!can_read(scene, object)) return (ettin_object_settings){0};
    return ettin_style_of(scene, object.index)->settings;
}

const char *ettin_object_name(const ettin_scene *scene, ettin_object object) {
    return can_read(scene, object) ? ettin_labels_name(&scene->objects.labels, object.index) : "";
}

void *ettin_object_user_data(const ettin_scene *scene, ettin_object object) {
    return can_read(scene, object) ? ettin_labels_user_data(&scene->objects.labels, object.index)
                                   : NULL;
}

ettin_box ettin_object_world_bounds(ettin_scene *scene, ettin_object object) {
    if (!can_read(scene, object) || ettin_scene_update(scene) != ETTIN_OK) return ettin_box_empty();
    return ettin_object_true_bounds(scene, object.index);
}

ettin_object ettin_node_first_object(const ettin_scene *scene, ettin_node node) {
    if (ettin_check_node(scene, node) != ETTIN_OK) return (ettin_object){0};
    return ettin_object_handle(scene, scene->nodes.mounts[node.index].first_object);
}

ettin_object ettin_object_next_on_node(const ettin_scene *scene, ettin_object object) {
    return ettin_object_handle(
        scene, can_read(scene, object) ? scene->objects.siblings[object.index].next : 0);
}

ettin_object ettin_scene_next_object(const ettin_scene *scene, ettin_object object) {
    for (uint64_t item = (uint64_t)object.index + 1; scene && item < scene->objects.count; item++)
        if (scene->objects.records[item].style) return ettin_object_handle(scene, (uint32_t)item);
    return (ettin_object){0};
}
