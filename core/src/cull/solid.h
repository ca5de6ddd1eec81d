// Points, spheres, boxes and oriented boxes in one form, so that each test is written once.
#ifndef ETTIN_CULL_SOLID_H
#define ETTIN_CULL_SOLID_H

#include "cull/vec3d.h"

#include <float.h>

// All within `radius` of origin + axes * t, for t from `low` to `high`. Relative to an eye.
typedef struct {
    vec3d origin;
    basis3d axes;
    vec3d low, high;
    double radius;
} solid;

static inline solid solid_from_sphere(ettin_sphere sphere, ettin_vec3 eye) {
    return (solid){.origin = vec3d_sub(vec3d_from(sphere.center), vec3d_from(eye)),
                   .radius = sphere.radius};
}

// Infinite sides are drawn in to the largest float, so that no test meets 0 times infinity.
static inline solid solid_from_box(ettin_box box, ettin_vec3 eye) {
    const vec3d limit = {FLT_MAX, FLT_MAX, FLT_MAX};
    const vec3d low = vec3d_max(vec3d_scale(limit, -1), vec3d_from(box.min));
    const vec3d high = vec3d_min(limit, vec3d_from(box.max));
    return (solid){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                   .low = vec3d_sub(low, vec3d_from(eye)),
                   .high = vec3d_sub(high, vec3d_from(eye))};
}

static inline solid solid_from_oriented_box(ettin_oriented_box box, ettin_vec3 eye) {
    return (solid){.origin = vec3d_sub(vec3d_from(box.center), vec3d_from(eye)),
                   .axes = {vec3d_from(box.half_axes[0]), vec3d_from(box.half_axes[1]),
                            vec3d_from(box.half_axes[2])},
                   .low = {-1, -1, -1},
                   .high = {1, 1, 1}};
}

static inline bool solid_is_finite(const solid *s) {
    const vec3d spread = basis3d_combine(s->axes, vec3d_sub(s->high, s->low));
    return vec3d_is_finite(vec3d_add(s->origin, spread)) && isfinite(s->radius);
}

// The point that lies farthest along `direction`, which has unit length if there is a radius.
static inline vec3d solid_farthest(const solid *s, vec3d direction) {
    const vec3d along = basis3d_dot(s->axes, direction);
    const vec3d t = {along.x < 0 ? s->low.x : s->high.x, along.y < 0 ? s->low.y : s->high.y,
                     along.z < 0 ? s->low.z : s->high.z};
    return vec3d_add_scaled(vec3d_add(s->origin, basis3d_combine(s->axes, t)), direction,
                            s->radius);
}

static inline vec3d solid_nearest(const solid *s, vec3d direction) {
    return solid_farthest(s, vec3d_scale(direction, -1));
}

#endif
