// What is derived from a view's volume: its rays, extent, frustum and matrices.
#include "cull/volume.h"

#include <float.h>

// The points that land on one spot of the screen, relative to the eye: start + step * depth.
typedef struct {
    vec3d start, step;
} sight_line;

// The moves that each raise one of the volume's x, y and depth by 1.
static basis3d screen_steps(const ettin_volume *volume) {
    return basis3d_dual(
        (basis3d){vec3d_load(volume->x), vec3d_load(volume->y), vec3d_load(volume->depth)});
}

static inline sight_line line_through(const ettin_volume *volume, basis3d steps, double x,
                                      double y) {
    if (!volume->orthographic)
        return (sight_line){.step = basis3d_combine(steps, (vec3d){x, y, 1})};
    const vec3d start = basis3d_combine(steps, (vec3d){x - volume->x[3], y - volume->y[3], 0});
    return (sight_line){start, steps.z};
}

static inline sight_line corner_line(const ettin_volume *volume, basis3d steps, int corner) {
    return line_through(volume, steps, corner & 1 ? 1 : -1, corner & 2 ? 1 : -1);
}

static inline vec3d point_at(sight_line line, double depth) {
    return vec3d_add_scaled(line.start, line.step, depth);
}

// The depth at which the line passes into (`sense` 1) or out of (-1) a plane, or NaN if it never
// does, as with a plane that is missing or steeply oblique.
static inline double crossing(sight_line line, const ettin_row plane, double sense) {
    const double slope = vec3d_dot(vec3d_load(plane), line.step);
    return slope * sense > 0 ? -ettin_row_at(plane, line.start) / slope : NAN;
}

ettin_ray ettin_volume_ray(const ettin_volume *volume, double x, double y) {
    const sight_line line = line_through(volume, screen_steps(volume), x, y);
    const double depth = crossing(line, volume->planes[ETTIN_PLANE_NEAR], 1);
    const vec3d origin = point_at(line, volume->orthographic || depth > 0 ? depth : 0);
    return (ettin_ray){vec3d_round(vec3d_add(vec3d_load(volume->eye), origin)),
                       vec3d_round(vec3d_normalize(line.step))};
}

// Moved the way of `sign` by more than rounding to floats, here or in a plane test, can take back.
static ettin_vec3 round_outwards(vec3d bound, double size, double sign) {
    const vec3d margin = vec3d_add(vec3d_abs(bound), (vec3d){size, size, size});
    return vec3d_round(vec3d_add_scaled(bound, margin, sign * FLT_EPSILON));
}

static vec3d endless_where_positive(vec3d step) {
    return (vec3d){step.x > 0 ? INFINITY : 0, step.y > 0 ? INFINITY : 0, step.z > 0 ? INFINITY : 0};
}

// The volume lies within the hull of its four edges, from the eye (or an orthographic near plane)
// to the far plane. If one edge misses that plane, they all count as endless.
ettin_box ettin_volume_extent(const ettin_volume *volume) {
    const basis3d steps = screen_steps(volume);
    vec3d min = {INFINITY, INFINITY, INFINITY}, max = vec3d_scale(min, -1);
    double deepest = 0;
    bool closed = true;
    for (int corner = 0; corner < 4; corner++) {
        const sight_line line = corner_line(volume, steps, corner);
        const double from =
            volume->orthographic ? crossing(line, volume->planes[ETTIN_PLANE_NEAR], 1) : 0;
        const double to = crossing(line, volume->planes[ETTIN_PLANE_FAR], -1);
        const double last = to >= from ? to : from;
        closed &= to >= from;
        deepest = last > deepest ? last : deepest;
        const vec3d start = point_at(line, from), end = point_at(line, last);
        min = vec3d_min(min, vec3d_min(start, end));
        max = vec3d_max(max, vec3d_max(start, end));
    }
    for (int corner = 0; corner < 4 && !closed; corner++) {
        const vec3d step = corner_line(volume, steps, corner).step;
        min = vec3d_sub(min, endless_where_positive(vec3d_scale(step, -1)));
        max = vec3d_add(max, endless_where_positive(step));
    }
    const vec3d eye = vec3d_load(volume->eye);
    return (ettin_box){round_outwards(vec3d_add(eye, min), deepest, -1),
                       round_outwards(vec3d_add(eye, max), deepest, 1)};
}

// `offset` is the volume's eye, relative to the frustum's.
static bool find_corners(const ettin_volume *volume, vec3d offset, ettin_vec3 corners[8]) {
    const basis3d steps = screen_steps(volume);
    bool closed = true;
    for (int corner = 0; corner < 4; corner++) {
        const sight_line line = corner_line(volume, steps, corner);
        const double from = crossing(line, volume->planes[ETTIN_PLANE_NEAR], 1);
        const double to = crossing(line, volume->planes[ETTIN_PLANE_FAR], -1);
        closed &= from <= to && (volume->orthographic || from >= 0);
        if (!isnan(from)) corners[corner] = vec3d_round(vec3d_add(offset, point_at(line, from)));
        if (!isnan(to)) corners[corner + 4] = vec3d_round(vec3d_add(offset, point_at(line, to)));
    }
    return closed;
}

ettin_frustum ettin_volume_frustum(const ettin_volume *volume) {
    ettin_frustum frustum = {
        .eye = vec3d_round(vec3d_load(volume->eye)),
        .forward = vec3d_round(vec3d_load(volume->depth)),
        .orthographic = volume->orthographic,
        .plane_mask = volume->plane_mask,
    };
    const vec3d rounding = vec3d_sub(vec3d_from(frustum.eye), vec3d_load(volume->eye));
    for (int i = 0; i < ETTIN_PLANE_COUNT; i++)
        frustum.planes[i] = (ettin_plane){vec3d_round(vec3d_load(volume->planes[i])),
                                          (float)ettin_row_at(volume->planes[i], rounding)};
    frustum.has_corners = find_corners(volume, vec3d_scale(rounding, -1), frustum.corners);
    return frustum;
}

static void set_matrix_row(ettin_mat4 *matrix, int row, vec3d normal, double offset) {
    matrix->columns[0][row] = (float)normal.x;
    matrix->columns[1][row] = (float)normal.y;
    matrix->columns[2][row] = (float)normal.z;
    matrix->columns[3][row] = (float)offset;
}

void ettin_volume_matrices(const ettin_volume *volume, ettin_depth_range range, ettin_mat4 *view,
                           ettin_mat4 *projection) {
    const vec3d back = vec3d_scale(vec3d_load(volume->depth), -1);
    const vec3d side = vec3d_normalize(vec3d_cross(vec3d_load(volume->y), back));
    const basis3d axes = {vec3d_scale(side, volume->mirrored ? -1 : 1), vec3d_cross(back, side),
                          back};
    const vec3d eye = basis3d_dot(axes, vec3d_load(volume->eye));
    set_matrix_row(view, 0, axes.x, -eye.x);
    set_matrix_row(view, 1, axes.y, -eye.y);
    set_matrix_row(view, 2, axes.z, -eye.z);
    set_matrix_row(view, 3, (vec3d){0}, 1);

    const vec3d w = {0, 0, volume->orthographic ? 0 : -1};
    const double w_offset = volume->orthographic ? 1 : 0;
    const double of_z = range == ETTIN_DEPTH_ZERO_TO_ONE ? 1
                        : range == ETTIN_DEPTH_REVERSED  ? -1
                                                         : 2;
    const double of_w = range == ETTIN_DEPTH_ZERO_TO_ONE ? 0
                        : range == ETTIN_DEPTH_REVERSED  ? 1
                                                         : -1;
    const vec3d z = vec3d_scale(basis3d_dot(axes, vec3d_load(volume->z)), of_z);
    set_matrix_row(projection, 0, basis3d_dot(axes, vec3d_load(volume->x)), volume->x[3]);
    set_matrix_row(projection, 1, basis3d_dot(axes, vec3d_load(volume->y)), volume->y[3]);
    set_matrix_row(projection, 2, vec3d_add_scaled(z, w, of_w),
                   volume->z[3] * of_z + w_offset * of_w);
    set_matrix_row(projection, 3, w, w_offset);
}
