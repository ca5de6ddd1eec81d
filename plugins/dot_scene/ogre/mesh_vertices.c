// Reads the vertex buffers of a .mesh file, in any of Ogre's element types.
#include "ogre/mesh_draft.h"

#include "importing/bytes.h"
#include "importing/shading.h"

#include <math.h>

// Where one attribute lies in a vertex buffer.
typedef struct {
    bool declared;
    uint32_t source, type, offset, stride;
    const uint8_t *data; // of the buffer, once it has been met
} vertex_element;

enum { SETS = 2 };

typedef struct {
    uint32_t count;
    bool big_endian;
    vertex_element elements[SETS][SEMANTIC_COUNT];
} vertex_layout;

typedef enum {
    UNKNOWN,
    REAL, // of two, four or eight bytes
    SIGNED,
    UNSIGNED,
    SIGNED_SHARE,
    UNSIGNED_SHARE,
    PACKED_ABGR, // colours in one 32-bit word
    PACKED_ARGB,
    PACKED_10_10_10_2,
} number_kind;

// Ogre's VertexElementType numbers. A row covers a run of types whose width grows by `step`.
typedef struct {
    uint8_t first, last;
    number_kind kind;
    uint8_t size, width, step;
} element_format;

static const element_format formats[] = {
    {0, 3, REAL, 4, 1, 1},
    {4, 4, PACKED_ARGB, 1, 4, 0},
    {5, 8, SIGNED, 2, 1, 1},
    {9, 9, UNSIGNED, 1, 4, 0},
    {10, 10, PACKED_ARGB, 1, 4, 0},
    {11, 11, PACKED_ABGR, 1, 4, 0},
    {12, 15, REAL, 8, 1, 1},
    {16, 19, UNSIGNED, 2, 1, 1},
    {20, 23, SIGNED, 4, 1, 1},
    {24, 27, UNSIGNED, 4, 1, 1},
    {28, 28, SIGNED, 1, 4, 0},
    {29, 29, SIGNED_SHARE, 1, 4, 0},
    {30, 30, UNSIGNED_SHARE, 1, 4, 0},
    {31, 32, SIGNED_SHARE, 2, 2, 2},
    {33, 34, UNSIGNED_SHARE, 2, 2, 2},
    {35, 35, PACKED_10_10_10_2, 1, 4, 0},
    {36, 39, REAL, 2, 1, 1},
};

static element_format format_of(uint32_t type) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        element_format format = formats[i];
        format.width += (uint8_t)((type - format.first) * format.step);
        if (type >= format.first && type <= format.last) return format;
    }
    return (element_format){0};
}

static float read_real(const uint8_t *bytes, size_t size, bool big_endian) {
    if (size == 4) return float_from_bits(read_ordered(bytes, 4, big_endian));
    if (size == 8) {
        const uint64_t bits = (uint64_t)read_ordered(bytes + (big_endian ? 0 : 4), 4, big_endian)
                                  << 32 |
                              read_ordered(bytes + (big_endian ? 4 : 0), 4, big_endian);
        double value;
        memcpy(&value, &bits, sizeof value);
        return (float)value;
    }
    const uint32_t half = read_ordered(bytes, 2, big_endian);
    const int exponent = (int)(half >> 10 & 31);
    const float fraction = (float)(half & 1023);
    const float magnitude =
        exponent ? ldexpf(1024 + fraction, exponent - 25) : ldexpf(fraction, -24);
    return exponent == 31 ? NAN : half >> 15 ? -magnitude : magnitude;
}

static float read_packed(uint32_t word, number_kind kind, uint32_t component) {
    if (kind == PACKED_10_10_10_2) {
        const int32_t value = (int32_t)((word >> component * 10 & 1023) ^ 512) - 512;
        return fmaxf((float)value / 511, -1);
    }
    if (kind == PACKED_ARGB && component % 2 == 0) component = 2 - component;
    return normalize_unsigned(word >> component * 8 & 255, 1);
}

static float read_component(const uint8_t *element, element_format format, uint32_t component,
                            bool big_endian) {
    if (format.kind >= PACKED_ABGR)
        return read_packed(read_ordered(element, 4, big_endian), format.kind, component);
    const uint8_t *bytes = element + (size_t)component * format.size;
    if (format.kind == REAL) return read_real(bytes, format.size, big_endian);
    const uint32_t bits = read_ordered(bytes, format.size, big_endian);
    if (format.kind == SIGNED_SHARE) return normalize_signed(bits, format.size);
    if (format.kind == UNSIGNED_SHARE) return normalize_unsigned(bits, format.size);
    return format.kind == SIGNED ? (float)extend_sign(bits, format.size) : (float)bits;
}

// NULL if the vertices have no such attribute.
static void *unpack(mesh_builder *builder, const vertex_layout *layout, vertex_semantic semantic,
                    int set, uint32_t width) {
    const vertex_element *element = &layout->elements[set][semantic];
    if (!element->declared) return NULL;
    const element_format format = format_of(element->type);
    if (format.kind == UNKNOWN)
        job_fail(builder->job, ETTIN_UNSUPPORTED, "vertex element type %u is unknown",
                 element->type);
    if (!element->data || element->offset + format.size * format.width > element->stride)
        job_refuse(builder->job, "a vertex element lies outside its buffer");

    float *values =
        pool_allocate(builder->job, &builder->memory, layout->count, width * sizeof(float));
    for (size_t i = 0; values && i < layout->count; i++) {
        const uint8_t *bytes = element->data + i * element->stride + element->offset;
        for (uint32_t j = 0; j < width && j < format.width; j++)
            values[i * width + j] = read_component(bytes, format, j, layout->big_endian);
        if (semantic == SEMANTIC_COLOR && format.width < 4) values[i * width + 3] = 1;
    }
    return values;
}

static const ettin_influence *unpack_influences(mesh_builder *builder, const vertex_layout *layout,
                                                int set) {
    const float *joints = unpack(builder, layout, SEMANTIC_JOINTS, set, 4);
    const float *weights = unpack(builder, layout, SEMANTIC_WEIGHTS, set, 4);
    if (!joints || !weights) return NULL;
    ettin_influence *influences =
        pool_allocate(builder->job, &builder->memory, layout->count, sizeof *influences);
    for (size_t i = 0; influences && i < (size_t)layout->count * 4; i++) {
        influences[i / 4].joints[i % 4] = (uint16_t)fminf(fmaxf(joints[i], 0), UINT16_MAX);
        influences[i / 4].weights[i % 4] = weights[i];
    }
    return influences;
}

static ettin_submesh unpack_vertices(mesh_draft *draft, const vertex_layout *layout) {
    mesh_builder *builder = &draft->builder;
    ettin_submesh part = {.vertex_count = layout->count};
    if (!layout->count) return part;
    if (!layout->elements[0][SEMANTIC_POSITION].declared)
        job_refuse(builder->job, "its vertices have no positions");
    part.positions = unpack(builder, layout, SEMANTIC_POSITION, 0, 3);
    part.normals = unpack(builder, layout, SEMANTIC_NORMAL, 0, 3);
    part.uvs = unpack(builder, layout, SEMANTIC_UV, 0, 2);
    part.second_uvs = unpack(builder, layout, SEMANTIC_UV, 1, 2);
    part.influences = unpack_influences(builder, layout, 0);
    part.more_influences = unpack_influences(builder, layout, 1);
    // Ogre's own follow another convention, and a renderer can do without.
    if (draft->saved) part.tangents = unpack(builder, layout, SEMANTIC_TANGENT, 0, 4);
    ettin_color *colors = unpack(builder, layout, SEMANTIC_COLOR, 0, 4);
    for (uint32_t i = 0; colors && i < layout->count; i++) colors[i] = color_from_srgb(colors[i]);
    part.colors = colors;
    return job_ok(builder->job) ? part : (ettin_submesh){0};
}

static void read_element(chunk_reader *file, vertex_layout *layout) {
    vertex_element element = {.declared = true};
    element.source = take_number(file, 2);
    element.type = take_number(file, 2);
    const uint32_t semantic = take_number(file, 2);
    element.offset = take_number(file, 2);
    const uint32_t set = take_number(file, 2);
    if (semantic < SEMANTIC_COUNT && set < SETS) layout->elements[set][semantic] = element;
}

static void read_buffer(chunk_reader *file, vertex_layout *layout) {
    const uint32_t source = take_number(file, 2);
    const uint32_t stride = take_number(file, 2);
    if (!enter(file, CHUNK_BUFFER_DATA)) job_refuse(file->job, "a vertex buffer has no data");
    const uint8_t *data = take(file, (uint64_t)layout->count * stride);
    for (int i = 0; i < SETS * SEMANTIC_COUNT; i++) {
        vertex_element *element = &layout->elements[i % SETS][i / SETS];
        if (element->source != source) continue;
        element->data = data;
        element->stride = stride;
    }
}

ettin_submesh read_geometry(mesh_draft *draft) {
    chunk_reader *file = &draft->file;
    vertex_layout layout = {.count = take_number(file, 4), .big_endian = file->big_endian};
    enter(file, CHUNK_DECLARATION);
    while (enter(file, CHUNK_ELEMENT)) read_element(file, &layout);
    while (enter(file, CHUNK_BUFFER)) read_buffer(file, &layout);
    return unpack_vertices(draft, &layout);
}
