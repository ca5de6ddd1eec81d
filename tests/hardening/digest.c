// All that the public API tells of a scene, as numbers that two runs can compare.
#include "digest.h"

#include <stdlib.h>
#include <string.h>

static digest mix(digest so_far, uint64_t value) {
    return random_bits(&(random_source){so_far * 31 + value});
}

digest digest_bytes(digest so_far, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        so_far = (so_far ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    return so_far;
}

digest digest_text(digest so_far, const char *text) {
    return digest_bytes(so_far, text, strlen(text) + 1);
}

static digest digest_material(digest d, const ettin_material *material) {
    const ettin_material_desc *desc = ettin_material_describe(material);
    return mix(DIGEST(digest_text(d, desc->name), desc->base_color), desc->alpha_mode);
}

static digest digest_kind(digest d, ettin_scene *scene, ettin_object object) {
    const ettin_kind kind = ettin_object_kind(scene, object);
    if (kind == ETTIN_KIND_ENTITY) {
        const ettin_mesh *mesh = ettin_entity_mesh(scene, object);
        d = mix(digest_text(d, ettin_mesh_describe(mesh)->name), ettin_mesh_stamp(mesh).revision);
        d = digest_material(d, ettin_entity_material(scene, object));
    } else if (kind == ETTIN_KIND_LIGHT) {
        ettin_light_state light;
        assert_ok(ettin_light_describe(scene, object, &light));
        d = DIGEST(d, light);
    } else if (kind == ETTIN_KIND_BILLBOARD_SET) {
        const ettin_billboard_set_desc *set = ettin_billboard_set_describe(scene, object);
        d = digest_bytes(d, set->billboards, set->count * sizeof *set->billboards);
    }
    return mix(d, kind);
}

static digest digest_object(digest d, ettin_scene *scene, ettin_object object) {
    const ettin_object_settings s = ettin_object_configuration(scene, object);
    const uint32_t settings[] = {s.visibility_mask, s.query_mask, s.priority,
                                 s.queue_group,     s.visible,    s.casts_shadows};
    const ettin_box bounds = ettin_object_world_bounds(scene, object);
    d = DIGEST(DIGEST(DIGEST(d, settings), s.draw_distance), bounds);
    d = digest_text(d, ettin_object_name(scene, object));
    return digest_kind(mix(d, ettin_object_user_data(scene, object) != NULL), scene, object);
}

static digest digest_node(digest d, ettin_scene *scene, ettin_node node) {
    const ettin_transform world = ettin_node_world_transform(scene, node);
    const ettin_pose pose = ettin_node_pose(scene, node);
    d = digest_text(DIGEST(DIGEST(d, world), pose), ettin_node_name(scene, node));
    d = mix(d, ettin_node_user_data(scene, node) != NULL);
    d = mix(d, ettin_node_first_child(scene, node).generation != 0);
    ettin_property property;
    for (uint32_t i = 0; (property = ettin_node_property_at(scene, node, i)).key; i++)
        d = digest_text(digest_text(d, property.key), property.value);
    for (ettin_object object = ettin_node_first_object(scene, node); object.generation;
         object = ettin_object_next_on_node(scene, object))
        d = digest_object(d, scene, object);
    return d;
}

static digest digest_parts(digest d, ettin_scene *scene) {
    for (ettin_camera *camera = NULL; (camera = ettin_scene_next_camera(scene, camera));) {
        ettin_camera_view view;
        d = digest_text(d, ettin_camera_name(camera));
        if (ettin_camera_get_view(camera, ETTIN_DEPTH_REVERSED, &view) != ETTIN_OK) continue;
        d = DIGEST(DIGEST(d, view.view), view.projection);
        d = mix(d, digest_queued_objects(ettin_camera_cull(camera)));
    }
    for (ettin_animation *each = NULL; (each = ettin_scene_next_animation(scene, each));) {
        const ettin_animation_state state = ettin_animation_get_state(each);
        d = mix(DIGEST(DIGEST(d, state.time), state.weight), state.enabled);
    }
    for (ettin_static_geometry *each = NULL;
         (each = ettin_scene_next_static_geometry(scene, each));)
        d = mix(d, ettin_static_geometry_count(each).triangles);
    return d;
}

digest digest_scene(ettin_scene *scene) {
    const ettin_scene_counts counts = ettin_scene_count(scene);
    const ettin_environment environment = ettin_scene_environment(scene);
    digest d = DIGEST(DIGEST(1, counts), environment);
    const ettin_node origin = {0};
    for (ettin_node node = origin; (node = ettin_node_next_below(scene, origin, node)).generation;)
        d = digest_node(d, scene, node);

    uint32_t found = 0;
    assert_ok(ettin_query_sphere(scene, (ettin_sphere){{0, 0, -10}, 25}, NULL, NULL, 0, &found));
    return digest_parts(mix(d, found), scene);
}

digest digest_queue(const ettin_queue *queue) {
    assert_non_null(queue);
    digest d = digest_bytes(1, queue->lights, queue->light_count * sizeof *queue->lights);
    for (uint32_t i = 0; i < queue->batch_count; i++) {
        const ettin_batch *batch = &queue->batches[i];
        d = mix(mix(d, ettin_mesh_stamp(batch->mesh).id), ettin_material_stamp(batch->material).id);
        d = mix(mix(mix(d, batch->submesh), batch->lod), batch->mirrored);
        d = digest_bytes(mix(d, batch->count), batch->items, batch->count * sizeof *batch->items);
    }
    return d;
}

// By their bounds, since a call that failed may have changed which slot the next object gets.
digest digest_queued_objects(const ettin_queue *queue) {
    assert_non_null(queue);
    const uint32_t count = ettin_queue_objects(queue, NULL, 0);
    ettin_object *objects = calloc(count + 1, sizeof *objects);
    assert_non_null(objects);
    ettin_queue_objects(queue, objects, count);
    digest sum = count;
    for (uint32_t i = 0; objects && i < count; i++) {
        const ettin_box bounds = ettin_object_world_bounds(queue->scene, objects[i]);
        sum += mix(DIGEST(1, bounds), 0);
    }
    free(objects);
    return sum;
}
