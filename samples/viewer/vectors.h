// Arithmetic on ettin's plain vectors.
#ifndef VIEWER_VECTORS_H
#define VIEWER_VECTORS_H

#include <ettin/math.h>
#include <math.h>

#define PI ((float)ETTIN_PI)
#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

static inline ettin_vec3 add_scaled(ettin_vec3 point, ettin_vec3 step, float count) {
    return (ettin_vec3){point.x + step.x * count, point.y + step.y * count,
                        point.z + step.z * count};
}

static inline ettin_vec3 difference(ettin_vec3 to, ettin_vec3 from) {
    return add_scaled(to, from, -1);
}

static inline float dot(ettin_vec3 a, ettin_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float length(ettin_vec3 v) { return hypotf(hypotf(v.x, v.y), v.z); }
static inline float distance(ettin_vec3 a, ettin_vec3 b) { return length(difference(a, b)); }
static inline float clamp(float x, float low, float high) { return fminf(fmaxf(x, low), high); }

static inline ettin_vec3 box_center(ettin_box box) {
    return add_scaled(box.min, difference(box.max, box.min), 0.5F);
}

// Neither empty nor infinite.
static inline bool box_has_corners(ettin_box box) {
    return !ettin_box_is_empty(box) && isfinite(distance(box.min, box.max));
}

// Bits 1, 2 and 4 of `corner` choose the greater x, y and z.
static inline ettin_vec3 box_corner(ettin_box box, int corner) {
    return (ettin_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                        corner & 4 ? box.max.z : box.min.z};
}

// Anticlockwise as seen from above.
static inline ettin_quat turn(float angle) {
    return ettin_quat_from_axis_angle((ettin_vec3){0, 1, 0}, angle);
}

#endif
