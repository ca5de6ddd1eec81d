// Whether one polygon hides a shape: the shape must lie inside every plane of its shadow volume.
#include "cull/solid.h"
#include "ettin/cull.h"

// Relative to distance from the eye. More than rounding the frustum to floats can have moved.
#define MARGIN (2 * (double)FLT_EPSILON)

typedef struct {
    ettin_polygon polygon;
    const ettin_frustum *frustum;
    vec3d normal;     // unit length, pointing away from the eye
    double winding;   // 1 if the corners run anticlockwise round that normal, otherwise -1
    double levels[2]; // the least and greatest of dot(normal, corner), which differ if it is warped
} shadow;

static vec3d corner_of(const shadow *s, uint32_t i) {
    const ettin_vec3 corner = s->polygon.corners[i % s->polygon.corner_count];
    return vec3d_sub(vec3d_from(corner), vec3d_from(s->frustum->eye));
}

static vec3d sight_at(const shadow *s, vec3d point) {
    return s->frustum->orthographic ? vec3d_from(s->frustum->forward) : point;
}

// False if the polygon has no area, or is seen edge-on.
static bool cast(shadow *s) {
    const vec3d first = corner_of(s, 0);
    vec3d area = {0};
    for (uint32_t i = 2; i < s->polygon.corner_count; i++)
        area = vec3d_add(area, vec3d_cross(vec3d_sub(corner_of(s, i - 1), first),
                                           vec3d_sub(corner_of(s, i), first)));
    s->winding = vec3d_dot(area, sight_at(s, first)) < 0 ? -1 : 1;
    s->normal = vec3d_scale(vec3d_normalize(area), s->winding);
    s->levels[0] = INFINITY;
    s->levels[1] = -INFINITY;
    for (uint32_t i = 0; i < s->polygon.corner_count; i++) {
        const vec3d corner = corner_of(s, i), sight = sight_at(s, corner);
        if (!(vec3d_dot(s->normal, sight) > MARGIN * vec3d_length(sight))) return false;
        s->levels[0] = fmin(s->levels[0], vec3d_dot(s->normal, corner));
        s->levels[1] = fmax(s->levels[1], vec3d_dot(s->normal, corner));
    }
    return true;
}

// Whether dot(normal, point) > level throughout the shape, with room to spare.
static bool clears(const solid *shape, vec3d normal, double level) {
    const double scale = 1 / vec3d_length(normal);
    if (isinf(scale)) return level < 0;
    const vec3d unit = vec3d_scale(normal, scale), nearest = solid_nearest(shape, unit);
    return vec3d_dot(unit, nearest) - level * scale > MARGIN * vec3d_length(nearest);
}

static bool within_edges(const shadow *s, const solid *shape) {
    for (uint32_t i = 0; i < s->polygon.corner_count; i++) {
        const vec3d corner = corner_of(s, i), edge = vec3d_sub(corner_of(s, i + 1), corner);
        if (vec3d_is_zero(edge)) continue;
        const vec3d inwards = vec3d_scale(vec3d_cross(sight_at(s, corner), edge), s->winding);
        if (!clears(shape, inwards, vec3d_dot(inwards, corner))) return false;
    }
    return true;
}

static bool cuts_polygon(const shadow *s, ettin_plane plane) {
    for (uint32_t i = 0; i < s->polygon.corner_count; i++)
        if (vec3d_dot(vec3d_from(plane.normal), corner_of(s, i)) + plane.offset <= 0) return true;
    return false;
}

// Whether the shape's sight lines all reach `level` inside the plane. That is linear in the point
// seen, so it is one more side of the shadow.
static bool crosses_inside(const shadow *s, const solid *shape, ettin_plane plane, double level) {
    const vec3d normal = vec3d_from(plane.normal), forward = vec3d_from(s->frustum->forward);
    if (!s->frustum->orthographic)
        return clears(shape, vec3d_add_scaled(vec3d_scale(normal, level), s->normal, plane.offset),
                      0);
    const double slope = vec3d_dot(normal, forward) / vec3d_dot(s->normal, forward);
    return clears(shape, vec3d_add_scaled(normal, s->normal, -slope),
                  -plane.offset - slope * level);
}

// What a plane clips off the polygon is not drawn, and so hides nothing.
static bool survives_clipping(const shadow *s, const solid *shape, ettin_frustum_plane which) {
    const ettin_plane plane = s->frustum->planes[which];
    if (!(s->frustum->plane_mask >> which & 1) || !cuts_polygon(s, plane)) return true;
    return crosses_inside(s, shape, plane, s->levels[0]) &&
           crosses_inside(s, shape, plane, s->levels[1]);
}

static bool hides(ettin_polygon polygon, const ettin_frustum *frustum, const solid *shape) {
    shadow s = {polygon, frustum};
    return polygon.corners && polygon.corner_count >= 3 && solid_is_finite(shape) && cast(&s) &&
           clears(shape, s.normal, s.levels[1]) && within_edges(&s, shape) &&
           survives_clipping(&s, shape, ETTIN_PLANE_NEAR) &&
           survives_clipping(&s, shape, ETTIN_PLANE_CLIP);
}

bool ettin_polygon_hides_sphere(ettin_polygon occluder, const ettin_frustum *frustum,
                                ettin_sphere sphere) {
    if (!frustum || sphere.radius < 0) return false;
    const solid shape = solid_from_sphere(sphere, frustum->eye);
    return hides(occluder, frustum, &shape);
}

bool ettin_polygon_hides_box(ettin_polygon occluder, const ettin_frustum *frustum, ettin_box box) {
    if (!frustum || ettin_box_is_empty(box)) return false;
    const solid shape = solid_from_box(box, frustum->eye);
    return hides(occluder, frustum, &shape);
}
