// Rotations, transforms and boxes. Worked in double precision, so that no threshold is needed.
#include "cull/vec3d.h"

#include <float.h>

static const ettin_quat no_rotation = {0, 0, 0, 1};

static ettin_quat unit_quat(vec3d axis, double w) {
    const double length = sqrt(vec3d_dot(axis, axis) + w * w);
    if (length == 0) return no_rotation;
    const ettin_vec3 unit = vec3d_round(vec3d_scale(axis, 1 / length));
    return (ettin_quat){unit.x, unit.y, unit.z, (float)(w / length)};
}

static basis3d axes_of(ettin_quat rotation) {
    const double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    const double norm = x * x + y * y + z * z + w * w;
    const double s = norm == 0 ? 0 : 2 / norm;
    return (basis3d){{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                     {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                     {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}};
}

// Shepperd's method: start from whichever component is largest.
static ettin_quat quat_from_axes(basis3d b) {
    const double trace = b.x.x + b.y.y + b.z.z;
    const vec3d skew = {b.y.z - b.z.y, b.z.x - b.x.z, b.x.y - b.y.x};
    const double xy = b.x.y + b.y.x, xz = b.x.z + b.z.x, yz = b.y.z + b.z.y;
    if (trace > 0) return unit_quat(skew, 1 + trace);
    if (b.x.x >= b.y.y && b.x.x >= b.z.z)
        return unit_quat((vec3d){1 + 2 * b.x.x - trace, xy, xz}, skew.x);
    if (b.y.y >= b.z.z) return unit_quat((vec3d){xy, 1 + 2 * b.y.y - trace, yz}, skew.y);
    return unit_quat((vec3d){xz, yz, 1 + 2 * b.z.z - trace}, skew.z);
}

// The rotation that sends +Z along `back`, and +Y as near to `up` as it can be.
static ettin_quat quat_from_back_and_up(vec3d back, vec3d up) {
    back = vec3d_is_zero(back) ? (vec3d){0, 0, 1} : back;
    vec3d right = vec3d_cross(up, back);
    if (vec3d_is_zero(right)) right = vec3d_cross((vec3d){0, 1, 0}, back);
    if (vec3d_is_zero(right)) right = (vec3d){1, 0, 0};
    right = vec3d_normalize(right);
    back = vec3d_normalize(back);
    return quat_from_axes((basis3d){right, vec3d_cross(back, right), back});
}

ettin_quat ettin_quat_from_axis_angle(ettin_vec3 axis, float angle) {
    if (vec3d_is_zero(vec3d_from(axis))) return no_rotation;
    const double half = 0.5 * angle;
    return unit_quat(vec3d_scale(vec3d_normalize(vec3d_from(axis)), sin(half)), cos(half));
}

ettin_quat ettin_quat_look(ettin_vec3 direction, ettin_vec3 up) {
    return quat_from_back_and_up(vec3d_scale(vec3d_from(direction), -1), vec3d_from(up));
}

ettin_quat ettin_quat_normalize(ettin_quat rotation) {
    return unit_quat((vec3d){rotation.x, rotation.y, rotation.z}, rotation.w);
}

ettin_quat ettin_quat_multiply(ettin_quat second, ettin_quat first) {
    const ettin_quat a = ettin_quat_normalize(second), b = ettin_quat_normalize(first);
    const vec3d u = {a.x, a.y, a.z}, v = {b.x, b.y, b.z};
    const vec3d axis = vec3d_add_scaled(vec3d_add_scaled(vec3d_cross(u, v), v, a.w), u, b.w);
    return unit_quat(axis, (double)a.w * b.w - vec3d_dot(u, v));
}

ettin_vec3 ettin_quat_rotate(ettin_quat rotation, ettin_vec3 vector) {
    return vec3d_round(basis3d_combine(axes_of(rotation), vec3d_from(vector)));
}

static ettin_transform transform_from_columns(basis3d b, vec3d translation) {
    return (ettin_transform){{{(float)b.x.x, (float)b.y.x, (float)b.z.x, (float)translation.x},
                              {(float)b.x.y, (float)b.y.y, (float)b.z.y, (float)translation.y},
                              {(float)b.x.z, (float)b.y.z, (float)b.z.z, (float)translation.z}}};
}

ettin_transform ettin_transform_compose(ettin_pose pose, ettin_vec3 scale) {
    const basis3d b = axes_of(pose.orientation);
    const basis3d scaled = {vec3d_scale(b.x, scale.x), vec3d_scale(b.y, scale.y),
                            vec3d_scale(b.z, scale.z)};
    return transform_from_columns(scaled, vec3d_from(pose.position));
}

// Any vector square to `v`; zero only if that is.
static vec3d square_to(vec3d v) {
    return fabs(v.y) < fabs(v.x) + fabs(v.z) ? (vec3d){-v.z, 0, v.x} : (vec3d){-v.y, v.x, 0};
}

void ettin_transform_decompose(ettin_transform transform, ettin_pose *pose, ettin_vec3 *scale) {
    basis3d b = basis3d_from(&transform);
    const double sign = ettin_transform_is_mirrored(transform) ? -1 : 1;
    if (scale)
        *scale =
            vec3d_round((vec3d){sign * vec3d_length(b.x), vec3d_length(b.y), vec3d_length(b.z)});
    if (!pose) return;

    // An axis that is scaled to nothing takes its direction from those that are left.
    b.x = vec3d_scale(b.x, sign);
    if (vec3d_is_zero(b.z)) b.z = vec3d_cross(b.x, b.y);
    if (vec3d_is_zero(b.z)) b.z = square_to(vec3d_is_zero(b.x) ? b.y : b.x);
    if (vec3d_is_zero(b.y)) b.y = vec3d_cross(b.z, b.x);
    *pose = (ettin_pose){vec3d_round(vec3d_column(&transform, 3)), quat_from_back_and_up(b.z, b.y)};
}

ettin_transform ettin_transform_multiply(ettin_transform second, ettin_transform first) {
    const basis3d axes = {vec3d_transform_vector(&second, vec3d_column(&first, 0)),
                          vec3d_transform_vector(&second, vec3d_column(&first, 1)),
                          vec3d_transform_vector(&second, vec3d_column(&first, 2))};
    return transform_from_columns(axes, vec3d_transform_point(&second, vec3d_column(&first, 3)));
}

bool ettin_transform_invert(ettin_transform transform, ettin_transform *inverse) {
    const basis3d rows = basis3d_dual(basis3d_from(&transform));
    const basis3d axes = {{rows.x.x, rows.y.x, rows.z.x},
                          {rows.x.y, rows.y.y, rows.z.y},
                          {rows.x.z, rows.y.z, rows.z.z}};
    const vec3d translation = vec3d_scale(basis3d_dot(rows, vec3d_column(&transform, 3)), -1);
    const ettin_transform result = transform_from_columns(axes, translation);
    for (int column = 0; column < 4; column++)
        if (!vec3d_is_finite(vec3d_column(&result, column))) return false;
    if (inverse) *inverse = result;
    return true;
}

bool ettin_transform_is_mirrored(ettin_transform transform) {
    return basis3d_determinant(basis3d_from(&transform)) < 0;
}

ettin_vec3 ettin_transform_point(ettin_transform transform, ettin_vec3 point) {
    return vec3d_round(vec3d_transform_point(&transform, vec3d_from(point)));
}

ettin_vec3 ettin_transform_vector(ettin_transform transform, ettin_vec3 vector) {
    return vec3d_round(vec3d_transform_vector(&transform, vec3d_from(vector)));
}

// In floats, and in this order, so that it rounds as the scene's update does.
ettin_box ettin_transform_box(ettin_transform transform, ettin_box box) {
    if (ettin_box_is_empty(box)) return ettin_box_empty();
    const ettin_vec3 low = {0.5F * box.min.x, 0.5F * box.min.y, 0.5F * box.min.z};
    const ettin_vec3 high = {0.5F * box.max.x, 0.5F * box.max.y, 0.5F * box.max.z};
    const ettin_vec3 center = {high.x + low.x, high.y + low.y, high.z + low.z};
    const ettin_vec3 half = {high.x - low.x, high.y - low.y, high.z - low.z};
    float min[3], max[3];
    for (int axis = 0; axis < 3; axis++) {
        const float *m = transform.rows[axis];
        const float middle = m[0] * center.x + m[1] * center.y + m[2] * center.z + m[3];
        const float reach = fabsf(m[0]) * half.x + fabsf(m[1]) * half.y + fabsf(m[2]) * half.z;
        min[axis] = middle - reach;
        max[axis] = middle + reach;
        if (!(min[axis] >= -FLT_MAX && max[axis] <= FLT_MAX)) return ettin_box_infinite();
    }
    return (ettin_box){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}

ettin_box ettin_box_empty(void) {
    return (ettin_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

ettin_box ettin_box_infinite(void) {
    return (ettin_box){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
}

bool ettin_box_is_empty(ettin_box box) {
    return box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
}
