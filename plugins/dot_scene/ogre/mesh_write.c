// Writes a binary .mesh file, of version 1.100, with one vertex buffer for each attribute.
#include "ogre/mesh_format.h"

#include "importing/shading.h"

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
    uint32_t type, size;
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
        put_number(file, 0, 2); // set
        end_chunk(file, element);
    }
    end_chunk(file, declaration);
}

static void put_geometry(byte_buffer *file, const ettin_submesh *part) {
    attribute columns[] = {
        {SEMANTIC_POSITION, TYPE_FLOAT3, sizeof(ettin_vec3), part->positions},
        {SEMANTIC_NORMAL, TYPE_FLOAT3, sizeof(ettin_vec3), part->normals},
        {SEMANTIC_UV, TYPE_FLOAT2, sizeof(ettin_vec2), part->uvs},
        {SEMANTIC_COLOR, TYPE_FLOAT4, sizeof(ettin_color), part->colors},
        {SEMANTIC_WEIGHTS, TYPE_FLOAT4, 4 * sizeof(float), part->influences},
        {SEMANTIC_JOINTS, TYPE_USHORT4, 4 * sizeof(uint16_t), part->influences},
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
    buffer_append_text(file, material);
    buffer_append_text(file, "\n");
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

void mesh_write(byte_buffer *file, const ettin_mesh_desc *mesh, const char *const *materials) {
    put_number(file, CHUNK_FILE, 2);
    buffer_append_text(file, "[MeshSerializer_v1.100]\n");
    const uint32_t whole = begin_chunk(file, CHUNK_MESH);
    put_number(file, false, 1); // has a skeleton
    for (uint32_t i = 0; job_ok(file->job) && i < mesh->submesh_count; i++)
        put_submesh(file, &mesh->submeshes[i], materials[i]);
    put_bounds(file, *mesh->bounds);
    end_chunk(file, whole);
}
