// Meshes: each primitive becomes a submesh.
#include "gltf.h"

#include "importing/mesh_builder.h"

#include <math.h>
#include <stdio.h>

static const ettin_color *read_colors(gltf_file *file, const json_t *attributes, uint32_t count) {
    const uint32_t index = gltf_whole(file, attributes, "COLOR_0", GLTF_NONE);
    if (index == GLTF_NONE) return NULL;
    if (gltf_accessor_width(file, index) == 4) return gltf_floats(file, index, 4, count);

    const ettin_vec3 *opaque = gltf_floats(file, index, 3, count);
    if (!opaque) return NULL;
    gltf_unpacked *kept = &file->accessors[index];
    if (kept->converted) return kept->converted;
    count = gltf_accessor_count(file, index);
    ettin_color *colors = job_allocate(file->job, count, sizeof *colors);
    for (uint32_t i = 0; colors && i < count; i++)
        colors[i] = (ettin_color){opaque[i].x, opaque[i].y, opaque[i].z, 1};
    return kept->converted = colors;
}

static const ettin_influence *read_influences(gltf_file *file, const json_t *attributes,
                                              uint32_t count) {
    const uint32_t index = gltf_whole(file, attributes, "JOINTS_0", GLTF_NONE);
    const uint32_t partner = gltf_whole(file, attributes, "WEIGHTS_0", GLTF_NONE);
    if (index == GLTF_NONE || partner == GLTF_NONE) return NULL;
    const uint32_t *joints = gltf_integers(file, index, 4, count);
    count = gltf_accessor_count(file, index);
    const float *weights = gltf_floats(file, partner, 4, count);
    if (!joints || !weights) return NULL;

    gltf_unpacked *kept = &file->accessors[index];
    if (kept->converted && kept->partner == partner) return kept->converted;
    job_spend(file->job, (uint64_t)count * sizeof(ettin_influence));
    ettin_influence *influences = job_allocate(file->job, count, sizeof *influences);
    for (size_t i = 0; influences && i < (size_t)count * 4; i++) {
        influences[i / 4].joints[i % 4] = weights[i] > 0 ? (uint16_t)joints[i] : 0;
        influences[i / 4].weights[i % 4] = weights[i];
    }
    kept->partner = partner;
    return kept->converted = influences;
}

// ettin's materials have no texture matrix, so KHR_texture_transform is applied to the vertices.
static void transform_uvs(gltf_file *file, mesh_builder *builder, const json_t *transform,
                          ettin_submesh *part) {
    ettin_vec2 offset = {0, 0};
    ettin_vec2 scale = {1, 1};
    gltf_numbers(file, transform, "offset", &offset, sizeof offset);
    gltf_numbers(file, transform, "scale", &scale, sizeof scale);
    const float angle = gltf_number(file, transform, "rotation", 0);
    const ettin_vec2 turn = {cosf(angle), sinf(angle)};

    job_spend(file->job, (uint64_t)part->vertex_count * sizeof(ettin_vec2));
    ettin_vec2 *uvs = pool_allocate(file->job, &builder->memory, part->vertex_count, sizeof *uvs);
    for (uint32_t i = 0; uvs && i < part->vertex_count; i++) {
        const float u = part->uvs[i].x * scale.x;
        const float v = part->uvs[i].y * scale.y;
        uvs[i] =
            (ettin_vec2){offset.x + turn.x * u + turn.y * v, offset.y - turn.y * u + turn.x * v};
    }
    part->uvs = uvs;
}

static void read_primitive(gltf_file *file, mesh_builder *builder, const json_t *source) {
    const json_t *attributes = gltf_object(file, source, "attributes");
    const uint32_t count =
        gltf_accessor_count(file, gltf_whole(file, attributes, "POSITION", GLTF_NONE));
    const uint32_t indices = gltf_whole(file, source, "indices", GLTF_NONE);
    const uint32_t material = gltf_whole(file, source, "material", GLTF_NONE);
    const uint32_t mode = gltf_whole(file, source, "mode", IMPORT_TRIANGLES);
    if (mode > IMPORT_TRIANGLE_FAN) job_refuse(file->job, "\"mode\" cannot be %u", mode);
    // The specification asks that a primitive without positions be passed over.
    if (!count) return;

    const json_t *texture = gltf_leading_texture(file, material);
    const json_t *transform = gltf_extension(file, texture, "KHR_texture_transform");
    char uv_set[sizeof "TEXCOORD_4294967295"];
    snprintf(uv_set, sizeof uv_set, "TEXCOORD_%u",
             gltf_whole(file, transform, "texCoord", gltf_whole(file, texture, "texCoord", 0)));

    ettin_submesh part = {.vertex_count = count, .index_count = gltf_accessor_count(file, indices)};
    part.positions = gltf_attribute(file, attributes, "POSITION", 3, count);
    part.normals = gltf_attribute(file, attributes, "NORMAL", 3, count);
    part.uvs = gltf_attribute(file, attributes, uv_set, 2, count);
    part.colors = read_colors(file, attributes, count);
    part.influences = read_influences(file, attributes, count);
    part.indices = indices == GLTF_NONE ? NULL : gltf_integers(file, indices, 1, 0);
    part.material = gltf_material(file, material);
    ettin_submesh *added = mesh_builder_add(builder, mode, part);
    if (added && added->uvs && transform) transform_uvs(file, builder, transform, added);
}

ettin_mesh *gltf_mesh(gltf_file *file, uint32_t index) {
    const json_t *source = gltf_item(file, "meshes", index);
    if (!source) return NULL;
    if (file->meshes[index]) return file->meshes[index];

    mesh_builder builder = {.job = file->job, .name = gltf_text(file, source, "name", "")};
    const size_t count = json_array_size(gltf_array(file, source, "primitives"));
    bool morphs = false;
    for (uint32_t i = 0; job_ok(file->job) && i < count; i++) {
        const json_t *primitive = gltf_item_of(file, source, "primitives", i);
        read_primitive(file, &builder, primitive);
        morphs |= json_array_size(gltf_array(file, primitive, "targets")) > 0;
    }
    if (morphs) job_warn(file->job, "the morph targets of mesh \"%s\" are left out", builder.name);
    file->mesh_offsets[index] = mesh_builder_recentre(&builder);
    return file->meshes[index] = mesh_builder_finish(&builder);
}
