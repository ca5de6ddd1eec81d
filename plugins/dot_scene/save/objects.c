// Writes what a node carries.
#include "save/saver.h"

#include <math.h>

void write_pose(xml_writer *xml, ettin_pose pose) {
    if (!is_zero(pose.position)) xml_write_vec3(xml, "position", pose.position);
    const ettin_quat turn = pose.orientation;
    if (!is_turn(turn)) return;
    xml_begin(xml, "rotation");
    xml_put_number(xml, "qw", turn.w);
    xml_put_number(xml, "qx", turn.x);
    xml_put_number(xml, "qy", turn.y);
    xml_put_number(xml, "qz", turn.z);
    xml_end(xml, "rotation");
}

static void put_morph_weights(scene_saver *saver, ettin_object entity,
                              const ettin_mesh_desc *mesh) {
    float weights[ETTIN_MAX_MORPHS];
    const uint32_t count =
        ettin_entity_morph_weights(saver->job.scene, entity, weights, ETTIN_MAX_MORPHS);
    uint32_t own = 0;
    for (uint32_t i = 0; i < count; i++)
        if (weights[i] != mesh->morph_weights[i]) own = i + 1;
    if (own) xml_put_list(&saver->scene, "morphWeights", weights, own);
}

static void write_entity(scene_saver *saver, ettin_object entity) {
    ettin_scene *scene = saver->job.scene;
    const ettin_mesh *mesh = ettin_entity_mesh(scene, entity);
    const ettin_mesh_desc *desc = ettin_mesh_describe(mesh);
    const ettin_material *material = ettin_entity_material(scene, entity);
    xml_put_text(&saver->scene, "meshFile", save_mesh(saver, mesh));
    if (material)
        xml_put_text(&saver->scene, "material",
                     save_material_for(saver, material, desc->submeshes, desc->submesh_count));
    put_morph_weights(saver, entity, desc);
    const ettin_skin_desc skin = ettin_entity_skin(scene, entity);
    if (skin.joint_count)
        write_skin(saver, skin, ettin_entity_joint_transforms(scene, entity, NULL, 0));
}

static void write_light(scene_saver *saver, ettin_object light) {
    xml_writer *xml = &saver->scene;
    ettin_light_state state;
    if (!job_check(&saver->job, ettin_light_describe(saver->job.scene, light, &state))) return;
    xml_put_fields(xml, light_fields, &state.desc, NULL);
    xml_put_fields(xml, exact_light_fields, &state.desc, NULL);
    xml_write_color(xml, "colourDiffuse", state.desc.color);
    if (state.desc.type == ETTIN_LIGHT_DIRECTIONAL) return;
    if (state.desc.type == ETTIN_LIGHT_SPOT) {
        xml_begin(xml, "lightRange");
        xml_put_number(xml, "inner", state.desc.inner_angle * 2);
        xml_put_number(xml, "outer", state.desc.outer_angle * 2);
        xml_end(xml, "lightRange");
    }
    xml_begin(xml, "lightAttenuation");
    xml_put_number(xml, "range", state.desc.range);
    xml_put_number(xml, "constant", 0);
    xml_put_number(xml, "linear", 0);
    xml_put_number(xml, "quadratic", 1);
    xml_end(xml, "lightAttenuation");
}

static void write_billboard_set(scene_saver *saver, ettin_object set) {
    xml_writer *xml = &saver->scene;
    const ettin_billboard_set_desc *desc = ettin_billboard_set_describe(saver->job.scene, set);
    xml_put_text(xml, "material", save_material(saver, desc->material));
    if (!is_zero(desc->axis)) {
        xml_put_text(xml, "type", "orientedCommon");
        xml_write_vec3(xml, "commonDirection", desc->axis);
    }
    for (uint32_t i = 0; i < desc->count; i++) {
        const ettin_billboard *billboard = &desc->billboards[i];
        xml_begin(xml, "billboard");
        xml_put_number(xml, "width", billboard->size.x);
        xml_put_number(xml, "height", billboard->size.y);
        if (billboard->rotation) xml_put_number(xml, "rotation", billboard->rotation);
        xml_write_vec3(xml, "position", billboard->position);
        xml_write_color(xml, "colourDiffuse", billboard->color);
        xml_end(xml, "billboard");
    }
}

static void write_polygon(xml_writer *xml, const char *name, ettin_polygon polygon) {
    xml_begin(xml, name);
    xml_put_list(xml, "corners", polygon.corners, (size_t)polygon.corner_count * 3);
    xml_end(xml, name);
}

static void write_occluder(scene_saver *saver, ettin_object occluder) {
    xml_writer *xml = &saver->scene;
    ettin_occluder_shape shape;
    if (!job_check(&saver->job, ettin_occluder_describe(saver->job.scene, occluder, &shape)))
        return;
    if (shape.is_box) {
        xml_put_list(xml, "box", &shape.box, sizeof shape.box / sizeof(float));
        return;
    }
    if (shape.polygon.one_sided) xml_put_text(xml, "oneSided", "true");
    write_polygon(xml, "outline", shape.polygon.outline);
    for (uint32_t i = 0; i < shape.polygon.hole_count; i++)
        write_polygon(xml, "hole", shape.polygon.holes[i]);
}

static const struct {
    ettin_kind kind;
    const char *name;
    void (*write)(scene_saver *saver, ettin_object object);
} writers[] = {
    {ETTIN_KIND_ENTITY, "entity", write_entity},
    {ETTIN_KIND_LIGHT, "light", write_light},
    {ETTIN_KIND_BILLBOARD_SET, "billboardSet", write_billboard_set},
    {ETTIN_KIND_OCCLUDER, "occluder", write_occluder},
    {ETTIN_KIND_MARKER, NULL, write_marker},
};

void write_object(scene_saver *saver, ettin_object object) {
    xml_writer *xml = &saver->scene;
    const ettin_scene *scene = saver->job.scene;
    const ettin_object_settings settings = ettin_object_configuration(scene, object);
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        if (writers[i].kind != ettin_object_kind(scene, object)) continue;
        const char *element = writers[i].name ? writers[i].name : marker_element(scene, object);
        xml_begin(xml, element);
        write_object_name(saver, object);
        xml_put_fields(xml, object_fields, &settings, &usual_settings);
        const ettin_color tint = ettin_object_tint(scene, object);
        if (tint.r != 1 || tint.g != 1 || tint.b != 1 || tint.a != 1)
            xml_put_list(xml, "tint", &tint, 4);
        if (settings.queue_group != usual_settings.queue_group)
            xml_put_whole(xml, "renderQueue", settings.queue_group);
        writers[i].write(saver, object);
        xml_end(xml, element);
    }
}

static void write_matrices(xml_writer *xml, const ettin_camera *camera) {
    camera_matrices matrices;
    if (!ettin_camera_get_matrices(camera, &matrices.view, &matrices.projection, &matrices.range))
        return;
    xml_begin(xml, "matrices");
    xml_put_fields(xml, matrix_fields, &matrices, NULL);
    xml_end(xml, "matrices");
}

void write_camera(scene_saver *saver, const ettin_camera *camera, uint32_t order) {
    xml_writer *xml = &saver->scene;
    const ettin_camera_desc desc = ettin_camera_describe(camera);
    if (desc.node.generation && !ettin_node_exists(saver->job.scene, desc.node))
        report_loss(saver, "the destroyed node of camera", ettin_camera_name(camera));
    xml_begin(xml, "camera");
    write_camera_name(saver, camera, order);
    xml_put_whole(xml, "order", order);
    if (desc.lens.orthographic) xml_put_text(xml, "projectionType", "orthographic");
    xml_put_fields(xml, camera_fields, &desc, &(ettin_camera_desc){0});
    xml_begin(xml, "clipping");
    // Ogre refuses a near plane that is not ahead of the eye. In perspective, zero is the default.
    const bool is_ahead = desc.lens.near_clip > 0;
    xml_put_number(xml, "near",
                   is_ahead                 ? desc.lens.near_clip
                   : desc.lens.orthographic ? 1e-4F
                                            : 0.1F);
    if (!is_ahead) xml_put_number(xml, "exactNear", desc.lens.near_clip);
    xml_put_number(xml, "far", isinf(desc.lens.far_clip) ? 0 : desc.lens.far_clip);
    xml_end(xml, "clipping");
    write_pose(xml, desc.pose);
    write_matrices(xml, camera);
    xml_end(xml, "camera");
}
