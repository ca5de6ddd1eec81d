// What a node carries: a mesh, skinned or instanced, a camera, a light, and its extras.
#include "gltf.h"

#include "importing/placement.h"

#include <math.h>

static json_t *instance_attributes(gltf_file *file, const json_t *node) {
    return gltf_object(file, gltf_extension(file, node, "EXT_mesh_gpu_instancing"), "attributes");
}

uint32_t gltf_instance_count(gltf_file *file, const json_t *node) {
    // All attributes have one length, and a file may give only attributes of its own.
    const json_t *first = json_object_iter_value(json_object_iter(instance_attributes(file, node)));
    return first ? gltf_accessor_count(file, gltf_to_index(file, first, "attributes")) : 0;
}

static void attach_entity(gltf_file *file, const json_t *source, uint32_t mesh, ettin_node node) {
    import_job *job = file->job;
    node = import_offset_node(job, node, file->meshes[mesh].offset);
    if (!job_ok(job)) return;
    const ettin_object entity =
        ettin_entity_create(job->scene, node, file->meshes[mesh].mesh, NULL);
    if (job_made(job, entity.generation)) gltf_set_weights(file, source, entity);
}

static void report_instancing_losses(gltf_file *file, const json_t *source, json_t *attributes) {
    if (json_object_get(source, "skin")) job_leave_out(file->job, "the skins of instances");
    for (void *each = json_object_iter(attributes); each;
         each = json_object_iter_next(attributes, each)) {
        const char *name = json_object_iter_key(each);
        // This marks an application's own.
        if (*name == '_') job_leave_out(file->job, "the instance attribute %s", name);
    }
}

static void attach_instances(gltf_file *file, const json_t *source, ettin_node node,
                             uint32_t mesh) {
    json_t *attributes = instance_attributes(file, source);
    report_instancing_losses(file, source, attributes);
    const uint32_t count = gltf_instance_count(file, source);
    const ettin_vec3 *positions = gltf_attribute(file, attributes, "TRANSLATION", 3, count);
    const ettin_quat *orientations = gltf_attribute(file, attributes, "ROTATION", 4, count);
    const ettin_vec3 *scales = gltf_attribute(file, attributes, "SCALE", 3, count);
    for (uint32_t i = 0; job_ok(file->job) && i < count; i++) {
        ettin_node_desc desc = {.parent = node, .scale = {1, 1, 1}};
        if (positions) desc.position = positions[i];
        if (orientations) desc.orientation = orientations[i];
        if (scales) desc.scale = scales[i];
        attach_entity(file, source, mesh, import_node(file->job, desc));
    }
}

static void attach_skinned(gltf_file *file, const json_t *source, uint32_t index, ettin_node node,
                           ettin_mesh *mesh) {
    import_job *job = file->job;
    const json_t *skin = gltf_item(file, "skins", index);
    const json_t *joint_indices = gltf_array(file, skin, "joints");
    const uint32_t count = (uint32_t)json_array_size(joint_indices);
    const ettin_mat4 *matrices = gltf_attribute(file, skin, "inverseBindMatrices", 16, count);

    import_pool pool = {0};
    ettin_node *joints = pool_allocate(job, &pool, count, sizeof *joints);
    ettin_transform *binds = matrices ? pool_allocate(job, &pool, count, sizeof *binds) : NULL;
    for (uint32_t i = 0; job_ok(job) && i < count; i++) {
        const uint32_t joint = gltf_to_index(file, json_array_get(joint_indices, i), "joints");
        if (gltf_item(file, "nodes", joint)) joints[i] = file->nodes[joint];
        if (!joints[i].generation)
            job_refuse(job, "a joint of skins[%u] is not in the scene", index);
        if (binds) binds[i] = gltf_to_transform(&matrices[i]);
    }
    const ettin_skin_desc desc = {.joints = joints, .inverse_binds = binds, .joint_count = count};
    if (job_ok(job)) {
        const ettin_object entity =
            ettin_entity_create_skinned(job->scene, node, mesh, NULL, &desc);
        if (job_made(job, entity.generation)) gltf_set_weights(file, source, entity);
    }
    pool_release(job, &pool);
}

static void attach_mesh(gltf_file *file, const json_t *source, ettin_node node) {
    const uint32_t index = gltf_whole(file, source, "mesh", GLTF_NONE);
    const uint32_t skin = gltf_whole(file, source, "skin", GLTF_NONE);
    ettin_mesh *mesh = index == GLTF_NONE ? NULL : gltf_mesh(file, index);
    if (!mesh || !job_ok(file->job)) return;
    const ettin_mesh_desc *parts = ettin_mesh_describe(mesh);
    if (instance_attributes(file, source))
        attach_instances(file, source, node, index);
    else if (skin != GLTF_NONE && parts->submesh_count && parts->submeshes[0].influences)
        attach_skinned(file, source, skin, node, mesh);
    else
        attach_entity(file, source, index, node);
}

static ettin_lens read_lens(gltf_file *file, const json_t *camera) {
    static const char *const types[] = {"perspective", "orthographic", NULL};
    const uint32_t type = gltf_choice(file, camera, "type", types, 0);
    const json_t *source = gltf_object(file, camera, types[type]);
    ettin_lens lens = {.orthographic = type == 1,
                       .near_clip = gltf_number(file, source, "znear", 0),
                       .far_clip = gltf_number(file, source, "zfar", 0)};
    if (lens.orthographic) {
        const float half_height = fabsf(gltf_number(file, source, "ymag", 1));
        lens.height = 2 * half_height;
        lens.aspect = fabsf(gltf_number(file, source, "xmag", 1)) / half_height;
    } else {
        lens.fov_y = gltf_number(file, source, "yfov", 0);
        lens.aspect = gltf_number(file, source, "aspectRatio", 0);
    }
    return lens;
}

static void attach_camera(gltf_file *file, const json_t *source, ettin_node node) {
    const uint32_t index = gltf_whole(file, source, "camera", GLTF_NONE);
    if (index == GLTF_NONE) return;
    const json_t *camera = gltf_item(file, "cameras", index);
    const char *name = gltf_text(file, camera, "name", gltf_text(file, source, "name", ""));
    import_camera(file->job, name,
                  (ettin_camera_desc){.lens = read_lens(file, camera), .node = node});
}

static void attach_light(gltf_file *file, const json_t *source, ettin_node node) {
    static const char extension[] = "KHR_lights_punctual";
    static const char *const types[] = {"point", "spot", "directional", NULL};
    const json_t *reference = gltf_extension(file, source, extension);
    if (!reference) return;
    const json_t *light = gltf_item_of(file, gltf_extension(file, file->json, extension), "lights",
                                       gltf_whole(file, reference, "light", GLTF_NONE));
    const json_t *spot = gltf_object(file, light, "spot");
    ettin_light_desc desc = {
        .type = gltf_choice(file, light, "type", types, ETTIN_LIGHT_POINT),
        .color = {1, 1, 1, 1},
        // Lux, or candela at one unit, of which a matt surface sends back one part in pi.
        .intensity = gltf_number(file, light, "intensity", 1) / (float)ETTIN_PI,
        .range = gltf_number(file, light, "range", 0),
        .inner_angle = gltf_number(file, spot, "innerConeAngle", 0),
        .outer_angle = gltf_number(file, spot, "outerConeAngle", (float)ETTIN_PI / 4),
    };
    gltf_numbers(file, light, "color", &desc.color, 3 * sizeof(float));
    file->has_lights = true;
    import_light(file->job, node, gltf_text(file, light, "name", ""), desc);
}

static void attach_extras(gltf_file *file, const json_t *source, ettin_node node) {
    json_t *extras = json_object_get(source, "extras");
    if (json_is_string(extras))
        import_property(file->job, node, "extras", json_string_value(extras));
    for (void *each = json_object_iter(extras); each; each = json_object_iter_next(extras, each))
        import_property(file->job, node, json_object_iter_key(each),
                        json_string_value(json_object_iter_value(each)));
}

bool gltf_attach(gltf_file *file, const json_t *source, ettin_node node) {
    attach_mesh(file, source, node);
    attach_camera(file, source, node);
    attach_light(file, source, node);
    attach_extras(file, source, node);
    return job_ok(file->job);
}
