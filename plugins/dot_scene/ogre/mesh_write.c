// Writes a binary .mesh file, of version 1.100, with one vertex buffer for each attribute.
#include "ogre/mesh_format.h"

#include "importing/shading.h"

#include <ettin/vec3d.h>
#include <math.h>
#include <string.h>

static void put_number(byte_buffer *file, uint32_t value, size_t size) {
    const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                             (uint8_t)(value >> 24)};
    buffer_append(file, bytes, size);
}

static void put_floats(byte_buffer *file, const void *floats, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + at, sizeof bits);
        put_number(file, bits, sizeof bits);
    }
}

// Up to the text's own end of line, if it has one.
static void put_line(byte_buffer *file, const char *text) {
    buffer_append(file, text, strcspn(text, "\n"));
    buffer_append_text(file, "\n");
}

// Returns where the chunk starts, for `end_chunk`.
static uint32_t begin_chunk(byte_buffer *file, uint32_t id) {
    const uint32_t start = file->size;
    put_number(file, id, 2);
    put_number(file, 0, 4);
    return start;
}

static void end_chunk(byte_buffer *file, uint32_t start) {
    for (uint32_t i = 0; job_ok(file->job) && i < 4; i++)
        file->data[start + 2 + i] = (char)((file->size - start) >> i * 8);
}

typedef struct {
    vertex_semantic semantic;
    uint32_t set, type, size;
    const void *values;
} attribute;

static void put_value(byte_buffer *file, const attribute *column, size_t vertex) {
    const ettin_influence *influences = column->values;
    if (column->semantic == SEMANTIC_COLOR) {
        const ettin_color color = color_to_srgb(((const ettin_color *)column->values)[vertex]);
        put_floats(file, &color, sizeof color);
    } else if (column->semantic == SEMANTIC_WEIGHTS) {
        put_floats(file, influences[vertex].weights, column->size);
    } else if (column->semantic == SEMANTIC_JOINTS) {
        for (int i = 0; i < 4; i++) put_number(file, influences[vertex].joints[i], 2);
    } else {
        put_floats(file, (const char *)column->values + vertex * column->size, column->size);
    }
}

static void put_declaration(byte_buffer *file, const attribute *columns, uint32_t count) {
    const uint32_t declaration = begin_chunk(file, CHUNK_DECLARATION);
    for (uint32_t source = 0; source < count; source++) {
        const uint32_t element = begin_chunk(file, CHUNK_ELEMENT);
        put_number(file, source, 2);
        put_number(file, columns[source].type, 2);
        put_number(file, columns[source].semantic, 2);
        put_number(file, 0, 2); // offset
        put_number(file, columns[source].set, 2);
        end_chunk(file, element);
    }
    end_chunk(file, declaration);
}

static void put_geometry(byte_buffer *file, const ettin_submesh *part) {
    attribute columns[] = {
        {SEMANTIC_POSITION, 0, TYPE_FLOAT3, sizeof(ettin_vec3), part->positions},
        {SEMANTIC_NORMAL, 0, TYPE_FLOAT3, sizeof(ettin_vec3), part->normals},
        {SEMANTIC_UV, 0, TYPE_FLOAT2, sizeof(ettin_vec2), part->uvs},
        {SEMANTIC_COLOR, 0, TYPE_FLOAT4, sizeof(ettin_color), part->colors},
        {SEMANTIC_WEIGHTS, 0, TYPE_FLOAT4, 4 * sizeof(float), part->influences},
        {SEMANTIC_JOINTS, 0, TYPE_USHORT4, 4 * sizeof(uint16_t), part->influences},
        {SEMANTIC_UV, 1, TYPE_FLOAT2, sizeof(ettin_vec2), part->second_uvs},
        {SEMANTIC_TANGENT, 0, TYPE_FLOAT4, sizeof(ettin_tangent), part->tangents},
        {SEMANTIC_WEIGHTS, 1, TYPE_FLOAT4, 4 * sizeof(float), part->more_influences},
        {SEMANTIC_JOINTS, 1, TYPE_USHORT4, 4 * sizeof(uint16_t), part->more_influences},
    };
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        if (columns[i].values && part->vertex_count) columns[count++] = columns[i];

    const uint32_t geometry = begin_chunk(file, CHUNK_GEOMETRY);
    put_number(file, part->vertex_count, 4);
    put_declaration(file, columns, count);
    for (uint32_t source = 0; source < count; source++) {
        const uint32_t buffer = begin_chunk(file, CHUNK_BUFFER);
        put_number(file, source, 2);
        put_number(file, columns[source].size, 2);
        const uint32_t data = begin_chunk(file, CHUNK_BUFFER_DATA);
        for (size_t i = 0; i < part->vertex_count; i++) put_value(file, &columns[source], i);
        end_chunk(file, data);
        end_chunk(file, buffer);
    }
    end_chunk(file, geometry);
}

static void put_submesh(byte_buffer *file, const ettin_submesh *part, const char *material) {
    static const uint32_t operations[] = {[ETTIN_TRIANGLES] = OPERATION_TRIANGLES,
                                          [ETTIN_LINES] = OPERATION_LINES,
                                          [ETTIN_POINTS] = OPERATION_POINTS};
    const bool wide = part->vertex_count > UINT16_MAX;
    const uint32_t submesh = begin_chunk(file, CHUNK_SUBMESH);
    put_line(file, material);
    put_number(file, false, 1); // shares vertices
    put_number(file, part->index_count, 4);
    put_number(file, wide, 1);
    for (uint32_t i = 0; i < part->index_count; i++)
        put_number(file, part->indices[i], wide ? 4 : 2);
    put_geometry(file, part);
    const uint32_t operation = begin_chunk(file, CHUNK_OPERATION);
    put_number(file, operations[part->topology], 2);
    end_chunk(file, operation);
    end_chunk(file, submesh);
}

static void put_bounds(byte_buffer *file, ettin_box box) {
    if (ettin_box_is_empty(box)) box = (ettin_box){0};
    const float radius = hypotf(hypotf(fmaxf(-box.min.x, box.max.x), fmaxf(-box.min.y, box.max.y)),
                                fmaxf(-box.min.z, box.max.z));
    const uint32_t bounds = begin_chunk(file, CHUNK_BOUNDS);
    put_floats(file, &box, sizeof box);
    put_floats(file, &radius, sizeof radius);
    end_chunk(file, bounds);
}

static void put_level(byte_buffer *file, const ettin_mesh_desc *mesh, ettin_lod level) {
    const float half = level.screen_size / 2;
    const float share_of_view = (float)ETTIN_PI * half * half / USUAL_VIEW_ASPECT;
    const uint32_t chunk = begin_chunk(file, CHUNK_GENERATED_LEVEL);
    put_floats(file, &share_of_view, sizeof share_of_view);
    for (uint32_t i = 0; i < mesh->submesh_count; i++) {
        const ettin_index_list list = level.submeshes[i];
        const bool wide = mesh->submeshes[i].vertex_count > UINT16_MAX;
        const uint32_t room = list.count ? list.count : 1; // Ogre cannot make an empty buffer
        put_number(file, list.count, 4);
        put_number(file, 0, 4);          // where it starts
        put_number(file, UINT32_MAX, 4); // in a buffer of its own
        put_number(file, wide, 1);
        put_number(file, room, 4);
        for (uint32_t j = 0; j < room; j++)
            put_number(file, list.count ? list.indices[j] : 0, wide ? 4 : 2);
    }
    end_chunk(file, chunk);
}

static void put_levels(byte_buffer *file, const ettin_mesh *mesh) {
    const uint32_t count = ettin_mesh_lod_count(mesh);
    if (count == 1) return;
    const uint32_t levels = begin_chunk(file, CHUNK_LEVELS);
    put_line(file, "screen_ratio_pixel_count");
    put_number(file, count, 2);
    for (uint32_t i = 1; i < count; i++)
        put_level(file, ettin_mesh_describe(mesh), ettin_mesh_lod(mesh, i));
    end_chunk(file, levels);
}

// Only the vertices that it moves, and their normals whole, as Ogre has them.
static void put_pose_vertices(byte_buffer *file, const ettin_submesh *part, ettin_morph morph) {
    const ettin_vec3 none = {0};
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        const ettin_vec3 step = morph.positions ? morph.positions[i] : none;
        const ettin_vec3 turn = morph.normals ? morph.normals[i] : none;
        if (!step.x && !step.y && !step.z && !turn.x && !turn.y && !turn.z) continue;
        const ettin_vec3 base = part->normals ? part->normals[i] : none;
        const ettin_vec3 normal = vec3d_round(vec3d_add(vec3d_from(base), vec3d_from(turn)));
        const uint32_t vertex = begin_chunk(file, CHUNK_POSE_VERTEX);
        put_number(file, i, 4);
        put_floats(file, &step, sizeof step);
        if (morph.normals) put_floats(file, &normal, sizeof normal);
        end_chunk(file, vertex);
    }
}

// A pose moves one submesh, so a morph is a pose for each submesh that has morphs.
static void put_poses(byte_buffer *file, const ettin_mesh_desc *mesh) {
    if (!mesh->morph_count) return;
    const uint32_t poses = begin_chunk(file, CHUNK_POSES);
    for (uint32_t i = 0; i < mesh->submesh_count; i++) {
        const ettin_submesh *part = &mesh->submeshes[i];
        if (part->morphs && i >= UINT16_MAX)
            job_fail(file->job, ETTIN_TOO_LARGE,
                     "mesh \"%s\" has morphs past its first %d submeshes", mesh->name, UINT16_MAX);
        for (uint32_t morph = 0; part->morphs && morph < mesh->morph_count; morph++) {
            const uint32_t pose = begin_chunk(file, CHUNK_POSE);
            put_line(file, mesh->morph_names[morph]);
            put_number(file, i + 1, 2);
            put_number(file, part->morphs[morph].normals != NULL, 1);
            put_pose_vertices(file, part, part->morphs[morph]);
            end_chunk(file, pose);
        }
    }
    end_chunk(file, poses);
}

void mesh_write(byte_buffer *file, const ettin_mesh *mesh, const char *const *materials) {
    const ettin_mesh_desc *desc = ettin_mesh_describe(mesh);
    put_number(file, CHUNK_FILE, 2);
    put_line(file, "[MeshSerializer_v1.100]");
    const uint32_t whole = begin_chunk(file, CHUNK_MESH);
    put_number(file, false, 1); // has a skeleton
    for (uint32_t i = 0; job_ok(file->job) && i < desc->submesh_count; i++)
        put_submesh(file, &desc->submeshes[i], materials[i]);
    put_levels(file, mesh);
    put_bounds(file, *desc->bounds);
    put_poses(file, desc);
    end_chunk(file, whole);
}
