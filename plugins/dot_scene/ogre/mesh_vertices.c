// Unpacks the vertex buffers of a .mesh file, in any of Ogre's element types.
#include "ogre/mesh_format.h"

#include "importing/bytes.h"
#include "importing/shading.h"

#include <math.h>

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

uint32_t read_ordered(const uint8_t *bytes, size_t size, bool big_endian) {
    if (!big_endian) return read_little(bytes, size);
    uint32_t value = 0;
    while (size--) value = value << 8 | *bytes++;
    return value;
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
                    uint32_t width) {
    const vertex_element *element = &layout->elements[semantic];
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

static const ettin_influence *unpack_influences(mesh_builder *builder,
                                                const vertex_layout *layout) {
    const float *joints = unpack(builder, layout, SEMANTIC_JOINTS, 4);
    const float *weights = unpack(builder, layout, SEMANTIC_WEIGHTS, 4);
    if (!joints || !weights) return NULL;
    ettin_influence *influences =
        pool_allocate(builder->job, &builder->memory, layout->count, sizeof *influences);
    for (size_t i = 0; influences && i < (size_t)layout->count * 4; i++) {
        influences[i / 4].joints[i % 4] = (uint16_t)fminf(fmaxf(joints[i], 0), UINT16_MAX);
        influences[i / 4].weights[i % 4] = weights[i];
    }
    return influences;
}

ettin_submesh unpack_vertices(mesh_builder *builder, const vertex_layout *layout) {
    ettin_submesh part = {.vertex_count = layout->count};
    if (!layout->count) return part;
    if (!layout->elements[SEMANTIC_POSITION].declared)
        job_refuse(builder->job, "its vertices have no positions");
    part.positions = unpack(builder, layout, SEMANTIC_POSITION, 3);
    part.normals = unpack(builder, layout, SEMANTIC_NORMAL, 3);
    part.uvs = unpack(builder, layout, SEMANTIC_UV, 2);
    part.influences = unpack_influences(builder, layout);
    ettin_color *colors = unpack(builder, layout, SEMANTIC_COLOR, 4);
    for (uint32_t i = 0; colors && i < layout->count; i++) colors[i] = color_from_srgb(colors[i]);
    part.colors = colors;
    return part;
}
