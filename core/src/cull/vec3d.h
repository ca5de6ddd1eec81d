// Vectors in double precision, and bases of three.
#ifndef ETTIN_CULL_VEC3D_H
#define ETTIN_CULL_VEC3D_H

#include "ettin/vec3d.h"

// The sum of the sizes of its parts, which is at least its length.
static inline double vec3d_reach(vec3d v) { return fabs(v.x) + fabs(v.y) + fabs(v.z); }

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
