// Boxes, planes, spheres and cylinders. Vertices that should coincide do so exactly, so that the
// solids are closed to occluders and simplifiers.
#include "base/block.h"
#include "base/finite.h"
#include "resource/lifetime.h"

#include <math.h>

typedef struct {
    ettin_vec3 *positions, *normals;
    ettin_vec2 *uvs;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
} builder;

// A point of the outline that is turned about the Y axis, with its normal and its texture's v.
typedef struct {
    float radius, y, normal_out, normal_up, v;
} ring;

static builder pack_builder(ettin_block *block, uint32_t vertices) {
    builder shape = {0};
    shape.positions = ettin_block_take(block, vertices, sizeof *shape.positions);
    shape.normals = ettin_block_take(block, vertices, sizeof *shape.normals);
    shape.uvs = ettin_block_take(block, vertices, sizeof *shape.uvs);
    shape.indices = ettin_block_take(block, vertices, 6 * sizeof *shape.indices);
    return shape;
}

static bool start(ettin_root *root, builder *shape, uint32_t vertices) {
    ettin_block block = {0};
    pack_builder(&block, vertices);
    if (ettin_block_open(root, &block) != ETTIN_OK) return false;
    *shape = pack_builder(&block, vertices);
    return true;
}

static ettin_mesh *finish(ettin_root *root, const builder *shape, const char *name,
                          ettin_material *material) {
    const ettin_submesh submesh = {.vertex_count = shape->vertex_count,
                                   .index_count = shape->index_count,
                                   .positions = shape->positions,
                                   .normals = shape->normals,
                                   .uvs = shape->uvs,
                                   .indices = shape->indices,
                                   .material = material};
    ettin_mesh *mesh = ettin_mesh_create(root, &(ettin_mesh_desc){name, &submesh, 1});
    ettin_free(root, shape->positions);
    return mesh;
}

static void add_vertex(builder *shape, ettin_vec3 position, ettin_vec3 normal, ettin_vec2 uv) {
    shape->positions[shape->vertex_count] = position;
    shape->normals[shape->vertex_count] = normal;
    shape->uvs[shape->vertex_count++] = uv;
}

static void add_triangle(builder *shape, uint32_t a, uint32_t b, uint32_t c) {
    shape->indices[shape->index_count++] = a;
    shape->indices[shape->index_count++] = b;
    shape->indices[shape->index_count++] = c;
}

// Corners run anticlockwise from the texture's bottom left. Their bits choose the box's greater
// x, y and z.
static const struct {
    ettin_vec3 normal;
    uint8_t corners[4];
} box_faces[6] = {
    {{0, 1, 0}, {6, 7, 3, 2}},  {{0, -1, 0}, {0, 1, 5, 4}}, {{1, 0, 0}, {5, 1, 3, 7}},
    {{-1, 0, 0}, {0, 4, 6, 2}}, {{0, 0, 1}, {4, 5, 7, 6}},  {{0, 0, -1}, {1, 0, 2, 3}},
};

static ettin_mesh *make_faces(ettin_root *root, const char *name, ettin_box box, uint32_t count,
                              ettin_material *material) {
    static const ettin_vec2 uvs[4] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    if (!ETTIN_IS_FINITE(box) || ettin_box_is_empty(box)) {
        ettin_fail(root, ETTIN_INVALID, "a %s needs a size that is finite and not negative", name);
        return NULL;
    }
    builder shape;
    if (!start(root, &shape, 4 * count)) return NULL;
    for (uint32_t face = 0; face < count; face++) {
        for (int i = 0; i < 4; i++) {
            const unsigned corner = box_faces[face].corners[i];
            const ettin_vec3 position = {corner & 1 ? box.max.x : box.min.x,
                                         corner & 2 ? box.max.y : box.min.y,
                                         corner & 4 ? box.max.z : box.min.z};
            add_vertex(&shape, position, box_faces[face].normal, uvs[i]);
        }
        add_triangle(&shape, 4 * face, 4 * face + 1, 4 * face + 2);
        add_triangle(&shape, 4 * face, 4 * face + 2, 4 * face + 3);
    }
    return finish(root, &shape, name, material);
}

ettin_mesh *ettin_mesh_create_box(ettin_root *root, ettin_box box, ettin_material *material) {
    return make_faces(root, "box", box, 6, material);
}

ettin_mesh *ettin_mesh_create_plane(ettin_root *root, float width, float depth,
                                    ettin_material *material) {
    const ettin_box flat = {{-width / 2, 0, -depth / 2}, {width / 2, 0, depth / 2}};
    return make_faces(root, "plane", flat, 1, material);
}

// The last vertex repeats the first, at the texture's other edge.
static void add_ring(builder *shape, ring at, uint32_t segments) {
    for (uint32_t i = 0; i <= segments; i++) {
        const double angle = 2 * ETTIN_PI * (i % segments) / segments;
        const float x = (float)sin(angle), z = (float)cos(angle);
        // Adding zero turns the -0 on the axis into 0.
        add_vertex(shape, (ettin_vec3){at.radius * x + 0.0F, at.y, at.radius * z + 0.0F},
                   (ettin_vec3){at.normal_out * x, at.normal_up, at.normal_out * z},
                   (ettin_vec2){(float)i / (float)segments, at.v});
    }
}

// Joins the last two rings, leaving out the triangles that a ring of no radius would flatten.
static void join_rings(builder *shape, ring upper, ring lower, uint32_t segments) {
    const uint32_t below = shape->vertex_count - (segments + 1), above = below - (segments + 1);
    for (uint32_t i = 0; i < segments; i++) {
        if (lower.radius > 0) add_triangle(shape, above + i, below + i, below + i + 1);
        if (upper.radius > 0) add_triangle(shape, above + i, below + i + 1, above + i + 1);
    }
}

static void add_band(builder *shape, ring upper, ring lower, uint32_t segments) {
    if (upper.radius == 0 && lower.radius == 0) return;
    add_ring(shape, upper, segments);
    add_ring(shape, lower, segments);
    join_rings(shape, upper, lower, segments);
}

static bool is_size(float size) { return isfinite(size) && size >= 0; }

static bool check_round(ettin_root *root, const char *name, bool has_size, uint32_t *segments) {
    if (!*segments) *segments = 24;
    if (!has_size)
        ettin_fail(root, ETTIN_INVALID, "a %s needs a size that is finite and above zero", name);
    else if (*segments < 3 || *segments > ETTIN_MAX_SEGMENTS)
        ettin_fail(root, *segments < 3 ? ETTIN_INVALID : ETTIN_TOO_LARGE,
                   "a %s takes 3 to %d segments, not %u", name, ETTIN_MAX_SEGMENTS, *segments);
    else
        return true;
    return false;
}

static ring sphere_ring(float radius, uint32_t index, uint32_t bands) {
    const double angle = ETTIN_PI * index / bands;
    const float out = index == bands ? 0 : (float)sin(angle), up = (float)cos(angle);
    return (ring){radius * out, radius * up, out, up, (float)index / (float)bands};
}

ettin_mesh *ettin_mesh_create_sphere(ettin_root *root, float radius, uint32_t segments,
                                     ettin_material *material) {
    if (!check_round(root, "sphere", is_size(radius) && radius > 0, &segments)) return NULL;
    const uint32_t bands = (segments + 1) / 2;
    builder shape;
    if (!start(root, &shape, (bands + 1) * (segments + 1))) return NULL;
    add_ring(&shape, sphere_ring(radius, 0, bands), segments);
    for (uint32_t i = 1; i <= bands; i++) {
        const ring lower = sphere_ring(radius, i, bands);
        add_ring(&shape, lower, segments);
        join_rings(&shape, sphere_ring(radius, i - 1, bands), lower, segments);
    }
    return finish(root, &shape, "sphere", material);
}

ettin_mesh *ettin_mesh_create_cylinder(ettin_root *root, float bottom_radius, float top_radius,
                                       float height, uint32_t segments, ettin_material *material) {
    const bool has_size = is_size(bottom_radius) && is_size(top_radius) && is_size(height) &&
                          bottom_radius + top_radius > 0 && height > 0;
    if (!check_round(root, "cylinder", has_size, &segments)) return NULL;
    builder shape;
    if (!start(root, &shape, 6 * (segments + 1))) return NULL;
    const float slant = hypotf(height, bottom_radius - top_radius);
    const float out = height / slant, up = (bottom_radius - top_radius) / slant;
    add_band(&shape, (ring){0, height, 0, 1, 0}, (ring){top_radius, height, 0, 1, 0}, segments);
    add_band(&shape, (ring){top_radius, height, out, up, 0}, (ring){bottom_radius, 0, out, up, 1},
             segments);
    add_band(&shape, (ring){bottom_radius, 0, 0, -1, 1}, (ring){0, 0, 0, -1, 1}, segments);
    return finish(root, &shape, "cylinder", material);
}
