// Meshes: each primitive becomes a submesh.
#include "gltf.h"

#include <stdlib.h>
#include <string.h>

static const ettin_color *read_colors(gltf_file *file, const json_t *attributes, uint32_t count) {
    const uint32_t index = gltf_whole(file, attributes, "COLOR_0", GLTF_NONE);
    if (index == GLTF_NONE) return NULL;
    if (gltf_accessor_width(file, index) == 4) return gltf_floats(file, index, 4, count);

    const ettin_vec3 *opaque = gltf_floats(file, index, 3, count);
    if (!opaque) return NULL;
    gltf_unpacked *kept = &file->accessors[index];
    if (kept->colors) return kept->colors;
    count = gltf_accessor_count(file, index);
    ettin_color *colors = job_allocate(file->job, count, sizeof *colors);
    for (uint32_t i = 0; colors && i < count; i++)
        colors[i] = (ettin_color){opaque[i].x, opaque[i].y, opaque[i].z, 1};
    return kept->colors = colors;
}

static const ettin_vec2 *read_uvs(gltf_file *file, const json_t *attributes, uint32_t set,
                                  uint32_t count) {
    const uint32_t index = gltf_numbered(file, attributes, "TEXCOORD", set);
    return index == GLTF_NONE ? NULL : gltf_floats(file, index, 2, count);
}

// The number in a name such as TEXCOORD_1, or GLTF_NONE if it is of another kind.
static unsigned long set_of(const char *name, const char *kind) {
    const size_t length = strlen(kind);
    return strncmp(name, kind, length) == 0 ? strtoul(name + length, NULL, 10) : GLTF_NONE;
}

static bool is_read(const char *name, gltf_uv_sets uvs) {
    const unsigned long uv_set = set_of(name, "TEXCOORD_");
    return strcmp(name, "POSITION") == 0 || strcmp(name, "NORMAL") == 0 ||
           strcmp(name, "TANGENT") == 0 || strcmp(name, "COLOR_0") == 0 || uv_set == uvs.sets[0] ||
           uv_set == uvs.sets[1] || set_of(name, "JOINTS_") < GLTF_JOINT_SETS ||
           set_of(name, "WEIGHTS_") < GLTF_JOINT_SETS;
}

static void read_vertices(gltf_file *file, json_t *attributes, gltf_uv_sets uvs,
                          ettin_submesh *part) {
    const uint32_t count = part->vertex_count;
    part->positions = gltf_attribute(file, attributes, "POSITION", 3, count);
    part->normals = gltf_attribute(file, attributes, "NORMAL", 3, count);
    // The specification asks that tangents be ignored where there are no normals.
    if (part->normals) part->tangents = gltf_attribute(file, attributes, "TANGENT", 4, count);
    part->uvs = read_uvs(file, attributes, uvs.sets[0], count);
    // A mesh that has only one set keeps it as its first, which any map then uses.
    *(part->uvs ? &part->second_uvs : &part->uvs) = read_uvs(file, attributes, uvs.sets[1], count);
    part->colors = read_colors(file, attributes, count);
    gltf_read_influences(file, attributes, part);
    for (void *each = json_object_iter(attributes); each;
         each = json_object_iter_next(attributes, each))
        if (!is_read(json_object_iter_key(each), uvs))
            job_leave_out(file->job, "the vertex attribute %s", json_object_iter_key(each));
}

static void read_primitive(gltf_file *file, mesh_builder *builder, const json_t *source) {
    json_t *attributes = gltf_object(file, source, "attributes");
    const uint32_t indices = gltf_whole(file, source, "indices", GLTF_NONE);
    uint32_t mode = gltf_whole(file, source, "mode", IMPORT_TRIANGLES);
    if (mode > IMPORT_TRIANGLE_FAN) job_refuse(file->job, "\"mode\" cannot be %u", mode);

    ettin_submesh part = {0};
    if (gltf_decode_draco(file, source, &part)) {
        mode = IMPORT_TRIANGLES;
    } else if (indices != GLTF_NONE) {
        part.index_count = gltf_accessor_count(file, indices);
        part.indices = gltf_integers(file, indices, 1, 0);
    }
    part.vertex_count =
        gltf_accessor_count(file, gltf_whole(file, attributes, "POSITION", GLTF_NONE));
    // The specification asks that a primitive without positions be passed over.
    if (!part.vertex_count) return;

    const gltf_look look = gltf_material(file, gltf_whole(file, source, "material", GLTF_NONE));
    part.material = look.material;
    read_vertices(file, attributes, look.uvs, &part);
    gltf_read_morphs(file, source, builder->morph_count, &part);
    gltf_report_extensions(file, source, "");
    if (job_ok(file->job)) mesh_builder_add(builder, mode, part);
}

ettin_mesh *gltf_mesh(gltf_file *file, uint32_t index) {
    const json_t *source = gltf_item(file, "meshes", index);
    if (!source) return NULL;
    gltf_shape *shape = &file->meshes[index];
    if (shape->mesh) return shape->mesh;

    mesh_builder builder = {.job = file->job, .name = gltf_text(file, source, "name", "")};
    shape->target_count = gltf_target_count(file, source);
    gltf_describe_morphs(file, source, shape->target_count, &builder);
    const size_t count = json_array_size(gltf_array(file, source, "primitives"));
    for (uint32_t i = 0; job_ok(file->job) && i < count; i++)
        read_primitive(file, &builder, gltf_item_of(file, source, "primitives", i));
    // A track of weights finds an entity only on the node itself.
    if (!shape->target_count) shape->offset = mesh_builder_recentre(&builder);
    return shape->mesh = mesh_builder_finish(&builder);
}
