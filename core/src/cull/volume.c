// Building a view's volume, from a lens or from a caller's matrices.
#include "cull/volume.h"

#include <float.h>

enum {
    FAR_BIT = 1U << ETTIN_PLANE_FAR,
    SIDES_AND_NEAR = FAR_BIT - 1,
    // An orthographic matrix cannot do without a far plane. At this many view heights, a step of
    // a 24-bit depth buffer is about as long as a pixel is wide.
    ENDLESS_DEPTH_IN_HEIGHTS = 10000,
};

// The function dot(normal, point) + offset.
typedef struct {
    vec3d normal;
    double offset;
} linear;

static linear scaled(linear a, double by) {
    return (linear){vec3d_scale(a.normal, by), a.offset * by};
}

// a + b * by
static linear mixed(linear a, linear b, double by) {
    return (linear){vec3d_add_scaled(a.normal, b.normal, by), a.offset + b.offset * by};
}

static linear normalized(linear a) { return scaled(a, 1 / vec3d_length(a.normal)); }

static linear relative_to(linear a, vec3d eye) {
    return (linear){a.normal, a.offset + vec3d_dot(a.normal, eye)};
}

static bool is_finite(linear a) { return vec3d_is_finite(a.normal) && isfinite(a.offset); }

static void set_row(ettin_row row, linear a) {
    row[0] = a.normal.x;
    row[1] = a.normal.y;
    row[2] = a.normal.z;
    row[3] = a.offset;
}

// Everything but the near and far planes.
static inline void set_screen(ettin_volume *volume, vec3d eye, linear x, linear y, vec3d forward) {
    const linear depth = {forward, 0};
    const linear w = volume->orthographic ? (linear){.offset = 1} : depth;
    volume->eye[0] = eye.x;
    volume->eye[1] = eye.y;
    volume->eye[2] = eye.z;
    volume->mirrored = basis3d_determinant((basis3d){x.normal, y.normal, forward}) > 0;
    set_row(volume->x, x);
    set_row(volume->y, y);
    set_row(volume->depth, depth);
    set_row(volume->planes[ETTIN_PLANE_LEFT], normalized(mixed(w, x, 1)));
    set_row(volume->planes[ETTIN_PLANE_RIGHT], normalized(mixed(w, x, -1)));
    set_row(volume->planes[ETTIN_PLANE_BOTTOM], normalized(mixed(w, y, 1)));
    set_row(volume->planes[ETTIN_PLANE_TOP], normalized(mixed(w, y, -1)));
    set_row(volume->planes[ETTIN_PLANE_FAR], (linear){0});
    set_row(volume->planes[ETTIN_PLANE_CLIP], (linear){0});
    volume->plane_mask = SIDES_AND_NEAR;
}

static void add_plane(ettin_volume *volume, ettin_frustum_plane which, linear plane) {
    set_row(volume->planes[which], plane);
    volume->plane_mask |= 1U << which;
}

// A lens with its defaults filled in. In perspective, the sizes are those at unit depth.
typedef struct {
    double half_width, half_height, near_clip, far_clip;
} window;

static bool measure_lens(const ettin_lens *lens, window *out) {
    out->near_clip = lens->near_clip == 0 && !lens->orthographic ? 0.1F : lens->near_clip;
    out->far_clip = lens->far_clip == 0 ? INFINITY : lens->far_clip;
    if (lens->orthographic) {
        out->half_height = lens->height == 0 ? 1 : 0.5 * lens->height;
    } else {
        if (!(lens->fov_y >= 0 && lens->fov_y < ETTIN_PI && out->near_clip > 0)) return false;
        out->half_height = tan(lens->fov_y == 0 ? ETTIN_PI / 6 : 0.5 * lens->fov_y);
    }
    out->half_width = out->half_height * (lens->aspect == 0 ? 1 : lens->aspect);
    return out->half_height > 0 && out->half_width > 0 && out->near_clip < out->far_clip &&
           isfinite(out->half_width + out->near_clip + lens->shift.x + lens->shift.y);
}

// `axes` are right, up and forward.
static void reflect(ettin_plane plane, vec3d *eye, basis3d *axes) {
    const linear mirror = normalized((linear){vec3d_from(plane.normal), plane.offset});
    const vec3d along = basis3d_dot(*axes, mirror.normal);
    *eye = vec3d_add_scaled(*eye, mirror.normal, -2 * relative_to(mirror, *eye).offset);
    axes->x = vec3d_add_scaled(axes->x, mirror.normal, -2 * along.x);
    axes->y = vec3d_add_scaled(axes->y, mirror.normal, -2 * along.y);
    axes->z = vec3d_add_scaled(axes->z, mirror.normal, -2 * along.z);
}

static double depth_buffer_scale(bool orthographic, const window *size) {
    if (isfinite(size->far_clip))
        return (orthographic ? 1 : size->far_clip) / (size->far_clip - size->near_clip);
    return orthographic ? 0.5 / (ENDLESS_DEPTH_IN_HEIGHTS * size->half_height) : 1;
}

bool ettin_volume_from_lens(const ettin_lens *lens, const ettin_transform *placement,
                            ettin_plane reflection, ettin_volume *volume) {
    window size;
    if (!measure_lens(lens, &size)) return false;

    const vec3d back = vec3d_column(placement, 2);
    const vec3d right = vec3d_cross(vec3d_column(placement, 1), back);
    vec3d eye = vec3d_column(placement, 3);
    basis3d axes = {.x = vec3d_scale(right, 1 / vec3d_length(right)),
                    .z = vec3d_scale(back, -1 / vec3d_length(back))};
    axes.y = vec3d_cross(axes.x, axes.z);
    if (!vec3d_is_zero(vec3d_from(reflection.normal))) reflect(reflection, &eye, &axes);
    if (!vec3d_is_finite(vec3d_add(eye, axes.y))) return false;

    const linear w = lens->orthographic ? (linear){.offset = 1} : (linear){axes.z, 0};
    const linear x = {vec3d_scale(axes.x, 1 / size.half_width), 0};
    const linear y = {vec3d_scale(axes.y, 1 / size.half_height), 0};
    const linear near_plane = {axes.z, -size.near_clip};
    volume->orthographic = lens->orthographic;
    set_screen(volume, eye, mixed(x, w, -lens->shift.x), mixed(y, w, -lens->shift.y), axes.z);
    set_row(volume->z, scaled(near_plane, depth_buffer_scale(lens->orthographic, &size)));
    add_plane(volume, ETTIN_PLANE_NEAR, near_plane);
    if (isfinite(size.far_clip))
        add_plane(volume, ETTIN_PLANE_FAR, (linear){vec3d_scale(axes.z, -1), size.far_clip});
    return true;
}

static linear matrix_row(const ettin_mat4 *m, int row) {
    return (linear){{m->columns[0][row], m->columns[1][row], m->columns[2][row]},
                    m->columns[3][row]};
}

static linear product_row(const ettin_mat4 *second, const ettin_mat4 *first, int row) {
    linear sum = {0};
    for (int k = 0; k < 4; k++) sum = mixed(sum, matrix_row(first, k), second->columns[k][row]);
    return sum;
}

static vec3d common_zero(linear a, linear b, linear c) {
    return basis3d_combine(basis3d_dual((basis3d){a.normal, b.normal, c.normal}),
                           (vec3d){-a.offset, -b.offset, -c.offset});
}

// Whether the plane cuts off any of the four edges that run from a perspective view's eye.
static bool closes_view(linear plane, basis3d screen) {
    const vec3d slope = basis3d_dot(basis3d_dual(screen), plane.normal);
    return slope.z - fabs(slope.x) - fabs(slope.y) < 0;
}

bool ettin_volume_from_matrices(const ettin_mat4 *view, const ettin_mat4 *projection,
                                ettin_depth_range range, ettin_volume *volume) {
    if ((unsigned)range > ETTIN_DEPTH_REVERSED) return false;
    linear clip[4];
    for (int row = 0; row < 4; row++) clip[row] = product_row(projection, view, row);
    const bool orthographic = vec3d_is_zero(clip[3].normal);
    const double unit = orthographic ? clip[3].offset : vec3d_length(clip[3].normal);
    const vec3d eye =
        orthographic ? common_zero(matrix_row(view, 0), matrix_row(view, 1), matrix_row(view, 2))
                     : common_zero(clip[0], clip[1], clip[3]);
    for (int row = 0; row < 4; row++) {
        clip[row] = scaled(relative_to(clip[row], eye), 1 / unit);
        if (!orthographic && row != 2) clip[row].offset = 0;
        if (!is_finite(clip[row])) return false;
    }

    const linear x = clip[0], y = clip[1], w = clip[3];
    const linear z = range == ETTIN_DEPTH_ZERO_TO_ONE ? clip[2]
                     : range == ETTIN_DEPTH_REVERSED  ? mixed(w, clip[2], -1)
                                                      : scaled(mixed(w, clip[2], 1), 0.5);
    const vec3d across = vec3d_normalize(vec3d_cross(x.normal, y.normal));
    const double deepening = orthographic ? vec3d_dot(across, z.normal) : z.offset;
    if (unit < 0 || deepening == 0 || vec3d_is_zero(z.normal)) return false;
    const vec3d forward = orthographic ? vec3d_scale(across, copysign(1, deepening)) : w.normal;

    volume->orthographic = orthographic;
    set_screen(volume, eye, x, y, forward);
    set_row(volume->z, z);
    add_plane(volume, ETTIN_PLANE_NEAR, normalized(z));

    // Unless depth is reversed, the far plane is the difference of two nearly equal rows. It is
    // moved back by what rounding may have taken from them, which can remove it altogether.
    const linear far_plane = range == ETTIN_DEPTH_REVERSED
                                 ? clip[2]
                                 : mixed(scaled(w, 1 + 2 * (double)FLT_EPSILON), z, -1);
    if (orthographic || closes_view(far_plane, (basis3d){x.normal, y.normal, forward}))
        add_plane(volume, ETTIN_PLANE_FAR, normalized(far_plane));
    return true;
}

void ettin_volume_clip(ettin_volume *volume, ettin_plane plane) {
    const linear world = {vec3d_from(plane.normal), plane.offset};
    if (vec3d_is_zero(world.normal)) return;
    add_plane(volume, ETTIN_PLANE_CLIP, normalized(relative_to(world, vec3d_load(volume->eye))));
}
