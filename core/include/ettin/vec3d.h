// Vectors in double precision, where no product of a few floats can overflow or vanish.
// For plugins that need exact geometry. Its names are short, so ettin.h leaves it out.
#ifndef ETTIN_VEC3D_H
#define ETTIN_VEC3D_H

#include "ettin/math.h"

#include <math.h>

typedef ettin_vec3d vec3d;

static inline vec3d vec3d_make(double x, double y, double z) {
    const vec3d v = {x, y, z};
    return v;
}

static inline vec3d vec3d_from(ettin_vec3 v) { return vec3d_make(v.x, v.y, v.z); }

static inline vec3d vec3d_load(const double v[3]) { return vec3d_make(v[0], v[1], v[2]); }

// Without `volatile`, GCC 12 vectorises a rounding and a widening that follows it into nothing.
static inline ettin_vec3 vec3d_round(vec3d v) {
    const volatile float x = (float)v.x, y = (float)v.y, z = (float)v.z;
    const ettin_vec3 rounded = {x, y, z};
    return rounded;
}

static inline vec3d vec3d_add(vec3d a, vec3d b) {
    return vec3d_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec3d vec3d_sub(vec3d a, vec3d b) {
    return vec3d_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec3d vec3d_scale(vec3d v, double by) {
    return vec3d_make(v.x * by, v.y * by, v.z * by);
}

// Axis by axis.
static inline vec3d vec3d_multiply(vec3d a, vec3d b) {
    return vec3d_make(a.x * b.x, a.y * b.y, a.z * b.z);
}

// a + b * by
static inline vec3d vec3d_add_scaled(vec3d a, vec3d b, double by) {
    return vec3d_add(a, vec3d_scale(b, by));
}

static inline vec3d vec3d_abs(vec3d v) { return vec3d_make(fabs(v.x), fabs(v.y), fabs(v.z)); }

static inline vec3d vec3d_min(vec3d a, vec3d b) {
    return vec3d_make(a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z);
}

static inline vec3d vec3d_max(vec3d a, vec3d b) {
    return vec3d_make(a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z);
}

static inline double vec3d_dot(vec3d a, vec3d b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline vec3d vec3d_cross(vec3d a, vec3d b) {
    return vec3d_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec3d_length(vec3d v) { return sqrt(vec3d_dot(v, v)); }

static inline bool vec3d_is_zero(vec3d v) { return v.x == 0 && v.y == 0 && v.z == 0; }

static inline bool vec3d_is_finite(vec3d v) { return isfinite(v.x + v.y + v.z); }

// A zero vector stays zero.
static inline vec3d vec3d_normalize(vec3d v) {
    const double length = vec3d_length(v);
    return length == 0 ? v : vec3d_scale(v, 1 / length);
}

// By the quaternion with these parts, which need not have unit length.
static inline vec3d vec3d_rotate(vec3d v, vec3d xyz, double w) {
    if (vec3d_is_zero(xyz)) return v;
    const vec3d across = vec3d_scale(vec3d_cross(xyz, v), 2 / (vec3d_dot(xyz, xyz) + w * w));
    return vec3d_add(vec3d_add_scaled(v, across, w), vec3d_cross(xyz, across));
}

static inline double vec3d_at(vec3d v, int axis) {
    const double parts[] = {v.x, v.y, v.z};
    return parts[axis];
}

static inline int vec3d_major_axis(vec3d v) {
    const vec3d size = vec3d_abs(v);
    if (size.x >= size.y && size.x >= size.z) return 0;
    return size.y >= size.z ? 1 : 2;
}

static inline vec3d box_center(ettin_box box) {
    return vec3d_scale(vec3d_add(vec3d_from(box.min), vec3d_from(box.max)), 0.5);
}

static inline vec3d box_size(ettin_box box) {
    return vec3d_sub(vec3d_from(box.max), vec3d_from(box.min));
}

static inline double box_diagonal(ettin_box box) { return vec3d_length(box_size(box)); }

// Columns 0 to 2 are the images of the axes, and column 3 is the translation.
static inline vec3d vec3d_column(const ettin_transform *transform, int column) {
    return vec3d_make(transform->rows[0][column], transform->rows[1][column],
                      transform->rows[2][column]);
}

static inline vec3d vec3d_transform_vector(const ettin_transform *transform, vec3d v) {
    const vec3d x = vec3d_scale(vec3d_column(transform, 0), v.x);
    const vec3d xy = vec3d_add_scaled(x, vec3d_column(transform, 1), v.y);
    return vec3d_add_scaled(xy, vec3d_column(transform, 2), v.z);
}

static inline vec3d vec3d_transform_point(const ettin_transform *transform, vec3d point) {
    return vec3d_add(vec3d_transform_vector(transform, point), vec3d_column(transform, 3));
}

#endif
