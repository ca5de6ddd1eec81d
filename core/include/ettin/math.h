// Plain value types, and the few operations on them that callers of ettin keep needing.
// Every function here is pure.
#ifndef ETTIN_MATH_H
#define ETTIN_MATH_H

#include "ettin/base.h"

#define ETTIN_PI 3.14159265358979323846

typedef struct {
    float x, y;
} ettin_vec2;

typedef struct {
    float x, y, z;
} ettin_vec3;

// For map coordinates: see origin.h.
typedef struct {
    double x, y, z;
} ettin_vec3d;

// A rotation. It need not have unit length, and all zeros is no rotation.
typedef struct {
    float x, y, z, w;
} ettin_quat;

typedef struct {
    float r, g, b, a;
} ettin_color;

typedef struct {
    ettin_vec3 position;
    ettin_quat orientation;
} ettin_pose;

// An affine map, as the top three rows of its matrix. It keeps shear.
typedef struct {
    float rows[3][4];
} ettin_transform;

// Column-major, as in OpenGL, glTF and cglm.
typedef struct {
    float columns[4][4];
} ettin_mat4;

// Axis-aligned, faces included. Empty when min exceeds max on any axis; may be infinite.
typedef struct {
    ettin_vec3 min, max;
} ettin_box;

// The axes may be sheared, mirrored or zero.
typedef struct {
    ettin_vec3 center, half_axes[3];
} ettin_oriented_box;

typedef struct {
    ettin_vec3 center;
    float radius;
} ettin_sphere;

// The half-space where dot(normal, point) + offset >= 0.
typedef struct {
    ettin_vec3 normal;
    float offset;
} ettin_plane;

// The direction need not have unit length; distances along a ray are in world units.
typedef struct {
    ettin_vec3 origin, direction;
} ettin_ray;

ETTIN_API ettin_quat ettin_quat_from_axis_angle(ettin_vec3 axis, float angle);
// Turns -Z to `direction`, with +Y as near to `up` as it can be. A zero `up` is +Y.
ETTIN_API ettin_quat ettin_quat_look(ettin_vec3 direction, ettin_vec3 up);
// `second` after `first`, with unit length.
ETTIN_API ettin_quat ettin_quat_multiply(ettin_quat second, ettin_quat first);
ETTIN_API ettin_quat ettin_quat_normalize(ettin_quat rotation);
ETTIN_API ettin_vec3 ettin_quat_rotate(ettin_quat rotation, ettin_vec3 vector);

// Scales, then rotates, then translates.
ETTIN_API ettin_transform ettin_transform_compose(ettin_pose pose, ettin_vec3 scale);
// Drops shear. A mirrored transform gets a negative x scale.
ETTIN_API void ettin_transform_decompose(ettin_transform transform, ettin_pose *pose,
                                         ettin_vec3 *scale);
ETTIN_API ettin_transform ettin_transform_multiply(ettin_transform second, ettin_transform first);
// False when the transform flattens space, and so has no inverse.
ETTIN_API bool ettin_transform_invert(ettin_transform transform, ettin_transform *inverse);
ETTIN_API bool ettin_transform_is_mirrored(ettin_transform transform);
ETTIN_API ettin_vec3 ettin_transform_point(ettin_transform transform, ettin_vec3 point);
ETTIN_API ettin_vec3 ettin_transform_vector(ettin_transform transform, ettin_vec3 vector);
// An empty box stays empty, and an infinite one becomes all of space.
ETTIN_API ettin_box ettin_transform_box(ettin_transform transform, ettin_box box);

ETTIN_API ettin_box ettin_box_empty(void);
ETTIN_API ettin_box ettin_box_infinite(void);
ETTIN_API bool ettin_box_is_empty(ettin_box box);

static inline ettin_box ettin_box_merge(ettin_box a, ettin_box b) {
    a.min.x = b.min.x < a.min.x ? b.min.x : a.min.x;
    a.min.y = b.min.y < a.min.y ? b.min.y : a.min.y;
    a.min.z = b.min.z < a.min.z ? b.min.z : a.min.z;
    a.max.x = b.max.x > a.max.x ? b.max.x : a.max.x;
    a.max.y = b.max.y > a.max.y ? b.max.y : a.max.y;
    a.max.z = b.max.z > a.max.z ? b.max.z : a.max.z;
    return a;
}

#endif
