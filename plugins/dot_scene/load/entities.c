// Entities, with their materials and skins, and planes.
#include "load/loader.h"

#include "importing/mesh_builder.h"

#include <string.h>

// NULL if the element names none.
static const char *material_name(const xml_element *element) {
    const char *name =
        xml_attribute(element, "material", xml_attribute(element, "materialName", ""));
    return *name ? name : NULL;
}

// Gives the parts the materials that are named for them, and spells that choice out in `key`.
// False if nothing changes.
static bool choose_materials(scene_loader *loader, const xml_element *subentities,
                             ettin_submesh *parts, uint32_t count, byte_buffer *key) {
    bool changed = false;
    uint32_t next = 0;
    XML_EACH (subentity, subentities, "subentity") {
        const uint32_t index = xml_whole(&loader->job, subentity, "index", next, UINT32_MAX);
        const char *name = material_name(subentity);
        next = index + 1;
        if (!name || index >= count) continue;
        ettin_material *material = library_material(&loader->library, name);
        changed |= parts[index].material != material;
        parts[index].material = material;
        buffer_append_text(key, "\n");
        buffer_append_text(key, ettin_format_number((float)index).text);
        buffer_append_text(key, "\t");
        buffer_append_text(key, name);
    }
    return changed && buffer_append(key, "", 1);
}

// An entity can replace all of its mesh's materials with one. To replace some, it needs a copy of
// the mesh, which entities that make the same choice share.
static ettin_mesh *with_subentity_materials(scene_loader *loader, const xml_element *subentities,
                                            const char *file, ettin_mesh *mesh) {
    import_job *job = &loader->job;
    ettin_mesh_desc desc = *ettin_mesh_describe(mesh);
    import_pool pool = {0};
    byte_buffer key = {.job = job};
    job_spend(job, (uint64_t)desc.submesh_count * sizeof(ettin_submesh));
    ettin_submesh *parts = pool_allocate(job, &pool, desc.submesh_count, sizeof *parts);
    if (desc.submesh_count && parts && buffer_append_text(&key, file)) {
        desc.submeshes = memcpy(parts, desc.submeshes, desc.submesh_count * sizeof *parts);
        if (choose_materials(loader, subentities, parts, desc.submesh_count, &key))
            mesh = library_mesh_copy(&loader->library, key.data, mesh, &desc);
    }
    buffer_release(&key);
    pool_release(job, &pool);
    return mesh;
}

// Takes the inverse binds of an earlier skin, or offers its own to later ones.
static void share_binds(scene_loader *loader, const xml_element *skin, ettin_skin_desc *desc) {
    import_job *job = &loader->job;
    const ettin_skin_desc *model = find_shared(loader, &loader->binds, skin, "bindsOf");
    if (model && model->joint_count != desc->joint_count)
        xml_refuse_value(job, skin, "bindsOf", "the number of a skin with as many joints");
    if (model) desc->inverse_binds = model->inverse_binds;
    const char *number = xml_attribute(skin, "binds", NULL);
    ettin_skin_desc *kept = number ? job_allocate(job, 1, sizeof *kept) : NULL;
    if (kept && job_remember(job, &loader->binds, number, kept)) *kept = *desc;
}

static ettin_object create_skinned(scene_loader *loader, const xml_element *skin, ettin_node node,
                                   ettin_mesh *mesh, ettin_material *material) {
    import_job *job = &loader->job;
    const uint32_t count = xml_count(skin, "joint");
    ettin_node *joints = job_allocate(job, count, sizeof *joints);
    ettin_transform *binds = job_allocate(job, count, sizeof *binds);
    if (!binds) return (ettin_object){0};
    ettin_skin_desc desc = {.joints = joints};
    XML_EACH (joint, skin, "joint") {
        // A joint that had been destroyed has no id, and the entity's own node stands in for it.
        const char *id = xml_attribute(joint, "node", NULL);
        joints[desc.joint_count] = id ? node_with_id(loader, joint, id) : node;
        ettin_transform *bind = &binds[desc.joint_count++];
        *bind = ettin_transform_compose((ettin_pose){0}, identity_transform.scale);
        if (xml_list(job, joint, "inverseBind", bind, sizeof *bind / sizeof(float)))
            desc.inverse_binds = binds;
    }
    share_binds(loader, skin, &desc);
    if (!job_ok(job)) return (ettin_object){0};
    return ettin_entity_create_skinned(job->scene, node, mesh, material, &desc);
}

static void read_morph_weights(import_job *job, const xml_element *element, ettin_object entity) {
    float weights[ETTIN_MAX_MORPHS];
    const size_t listed = xml_list_length(element, "morphWeights");
    const uint32_t count = listed < ETTIN_MAX_MORPHS ? (uint32_t)listed : ETTIN_MAX_MORPHS;
    if (xml_list(job, element, "morphWeights", weights, count))
        job_check(job, ettin_entity_set_morph_weights(job->scene, entity, weights, count));
}

static void add_entity(scene_loader *loader, const xml_element *element, uint32_t place,
                       const ogre_model *model, ettin_mesh *mesh) {
    const char *name = material_name(element);
    ettin_material *material = name ? library_material(&loader->library, name) : NULL;
    if (!job_ok(&loader->job)) return;
    const ettin_node node = loader->placed[place].node;
    const xml_element *skin = xml_child(element, "skin");
    const ettin_object entity = skin ? create_skinned(loader, skin, node, mesh, material)
                                     : model_place(&loader->job, model, mesh, material, node);
    finish_object(loader, element, place, entity);
    read_morph_weights(&loader->job, element, entity);
    import_spend_entity(&loader->job, entity);
}

void read_entity(scene_loader *loader, const xml_element *element, uint32_t place) {
    const char *file = xml_attribute(element, "meshFile", "");
    const xml_element *subentities = xml_child(element, "subentities");
    const ogre_model *model = library_model(&loader->library, file, file, NULL);
    ettin_mesh *mesh = model ? model->mesh : NULL;
    if (mesh && subentities) mesh = with_subentity_materials(loader, subentities, file, mesh);
    if (mesh) add_entity(loader, element, place, model, mesh);
}

// However many segments it asks for, a plane is one quad.
void read_plane(scene_loader *loader, const xml_element *element, uint32_t place) {
    import_job *job = &loader->job;
    const ettin_vec3 facing = xml_vec3(job, xml_child(element, "normal"), (ettin_vec3){0, 0, 1});
    const ettin_vec3 up = xml_vec3(job, xml_child(element, "upVector"), (ettin_vec3){0, 1, 0});
    const ettin_quat turn = ettin_quat_look((ettin_vec3){-facing.x, -facing.y, -facing.z}, up);
    const ettin_vec3 size = {xml_number(job, element, "width", 1),
                             xml_number(job, element, "height", 1),
                             xml_number(job, element, "distance", 0)};
    const ettin_vec2 tiles = {xml_number(job, element, "uTile", 1),
                              xml_number(job, element, "vTile", 1)};

    ettin_vec3 positions[4];
    ettin_vec3 normals[4];
    ettin_vec2 uvs[4];
    for (int i = 0; i < 4; i++) {
        const ettin_vec2 corner = {(float)(i % 2), (float)(i >= 2)};
        positions[i] = ettin_quat_rotate(
            turn, multiply_axes((ettin_vec3){corner.x - 0.5F, corner.y - 0.5F, 1}, size));
        normals[i] = ettin_quat_rotate(turn, (ettin_vec3){0, 0, 1});
        uvs[i] = (ettin_vec2){corner.x * tiles.x, 1 - corner.y * tiles.y};
    }
    mesh_builder builder = {.job = job, .name = xml_attribute(element, "name", "")};
    mesh_builder_add(
        &builder, IMPORT_TRIANGLE_STRIP,
        (ettin_submesh){.vertex_count = 4, .positions = positions, .normals = normals, .uvs = uvs});
    add_entity(loader, element, place, &(ogre_model){0}, mesh_builder_finish(&builder));
}
