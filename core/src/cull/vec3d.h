// Vectors in double precision, where no product of a few floats can overflow or vanish.
#ifndef ETTIN_CULL_VEC3D_H
#define ETTIN_CULL_VEC3D_H

#include "ettin/math.h"

#include <math.h>

typedef struct {
    double x, y, z;
} vec3d;

static inline vec3d vec3d_from(ettin_vec3 v) { return (vec3d){v.x, v.y, v.z}; }

static inline vec3d vec3d_load(const double v[3]) { return (vec3d){v[0], v[1], v[2]}; }

static inline ettin_vec3 vec3d_round(vec3d v) {
    return (ettin_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline vec3d vec3d_add(vec3d a, vec3d b) { return (vec3d){a.x + b.x, a.y + b.y, a.z + b.z}; }

static inline vec3d vec3d_sub(vec3d a, vec3d b) { return (vec3d){a.x - b.x, a.y - b.y, a.z - b.z}; }

static inline vec3d vec3d_scale(vec3d v, double by) {
    return (vec3d){v.x * by, v.y * by, v.z * by};
}

// a + b * by
static inline vec3d vec3d_add_scaled(vec3d a, vec3d b, double by) {
    return vec3d_add(a, vec3d_scale(b, by));
}

static inline vec3d vec3d_abs(vec3d v) { return (vec3d){fabs(v.x), fabs(v.y), fabs(v.z)}; }

static inline vec3d vec3d_min(vec3d a, vec3d b) {
    return (vec3d){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static inline vec3d vec3d_max(vec3d a, vec3d b) {
    return (vec3d){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

static inline double vec3d_dot(vec3d a, vec3d b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline vec3d vec3d_cross(vec3d a, vec3d b) {
    return (vec3d){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3d_length(vec3d v) { return sqrt(vec3d_dot(v, v)); }

static inline bool vec3d_is_zero(vec3d v) { return v.x == 0 && v.y == 0 && v.z == 0; }

static inline bool vec3d_is_finite(vec3d v) { return isfinite(v.x + v.y + v.z); }

// A zero vector stays zero.
static inline vec3d vec3d_normalize(vec3d v) {
    const double length = vec3d_length(v);
    return length == 0 ? v : vec3d_scale(v, 1 / length);
}

static inline double vec3d_at(vec3d v, int axis) { return (double[]){v.x, v.y, v.z}[axis]; }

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
    return (vec3d){transform->rows[0][column], transform->rows[1][column],
                   transform->rows[2][column]};
}

static inline vec3d vec3d_transform_vector(const ettin_transform *transform, vec3d v) {
    const vec3d x = vec3d_scale(vec3d_column(transform, 0), v.x);
    const vec3d xy = vec3d_add_scaled(x, vec3d_column(transform, 1), v.y);
    return vec3d_add_scaled(xy, vec3d_column(transform, 2), v.z);
}

static inline vec3d vec3d_transform_point(const ettin_transform *transform, vec3d point) {
    return vec3d_add(vec3d_transform_vector(transform, point), vec3d_column(transform, 3));
}

typedef struct {
    vec3d x, y, z;
} basis3d;

static inline basis3d basis3d_from(const ettin_transform *transform) {
    return (basis3d){vec3d_column(transform, 0), vec3d_column(transform, 1),
                     vec3d_column(transform, 2)};
}

static inline double basis3d_determinant(basis3d b) {
    return vec3d_dot(b.x, vec3d_cross(b.y, b.z));
}

// The rows of the inverse of the matrix with these columns, or the other way round. Not finite
// when there is no inverse.
static inline basis3d basis3d_dual(basis3d b) {
    const double scale = 1 / basis3d_determinant(b);
    return (basis3d){vec3d_scale(vec3d_cross(b.y, b.z), scale),
                     vec3d_scale(vec3d_cross(b.z, b.x), scale),
                     vec3d_scale(vec3d_cross(b.x, b.y), scale)};
}

static inline vec3d basis3d_combine(basis3d b, vec3d weights) {
    return vec3d_add_scaled(vec3d_add_scaled(vec3d_scale(b.x, weights.x), b.y, weights.y), b.z,
                            weights.z);
}

static inline vec3d basis3d_dot(basis3d b, vec3d v) {
    return (vec3d){vec3d_dot(b.x, v), vec3d_dot(b.y, v), vec3d_dot(b.z, v)};
}

#endif
