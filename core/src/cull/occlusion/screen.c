// Working out a view's screen.
#include "cull/occlusion/screen.h"

#include <float.h>

#define MOST_MAGNIFICATION 1e12
#define TINY 1e-20

// A renderer clips in 32-bit floats, so it may drop what is within a few of their steps of a plane,
// as a mirror's own wall is. Cuts are moved inwards by 32 such steps.
#define CUT_SLACK 0x1p-18

enum { SKIRT_PIXELS = 3 };

static double larger(double a, double b) { return a > b ? a : b; }

// Returns the most pixels that a unit of length can span, at unit depth.
static double set_rows(ettin_screen *screen, const ettin_volume *volume) {
    for (int i = 0; i < 4; i++) {
        const double w = volume->orthographic ? i == 3 : volume->depth[i];
        screen->rows[0][i] = (volume->x[i] + w) * (screen->width / 2.0);
        screen->rows[1][i] = (volume->y[i] + w) * (screen->height / 2.0);
        screen->rows[2][i] = volume->depth[i];
    }
    const basis3d rows = {vec3d_load(screen->rows[0]), vec3d_load(screen->rows[1]),
                          vec3d_load(screen->rows[2])};
    const basis3d rays = basis3d_dual(rows);
    screen->mirrored = basis3d_determinant(rows) > 0;
    screen->pixel_size = larger(vec3d_length(rays.x), vec3d_length(rays.y));
    screen->upright_axis = vec3d_major_axis(rays.y);
    const double w = volume->orthographic ? 0 : vec3d_reach(rows.z);
    return larger(vec3d_reach(rows.x) + screen->width * w,
                  vec3d_reach(rows.y) + screen->height * w);
}

ettin_projector ettin_screen_projector(const ettin_screen *screen, const ettin_transform *world) {
    ettin_projector projector = {0};
    const vec3d offset = vec3d_sub(vec3d_column(world, 3), screen->eye);
    for (int row = 0; row < 3; row++) {
        const vec3d axes = basis3d_dot(basis3d_from(world), vec3d_load(screen->rows[row]));
        for (int i = 0; i < 3; i++) projector.rows[row][i] = (float)vec3d_at(axes, i);
        projector.rows[row][3] = (float)ettin_row_at(screen->rows[row], offset);
    }
    return projector;
}

static void set_projector(ettin_screen *screen, ettin_vec3 origin, double magnification) {
    const ettin_transform at_origin = {
        {{1, 0, 0, origin.x}, {0, 1, 0, origin.y}, {0, 0, 1, origin.z}}};
    ettin_projector *projector = &screen->projector;
    *projector = ettin_screen_projector(screen, &at_origin);
    projector->origin = origin;
    // A row's sum rounds six times, each by half an epsilon of terms that reach `magnification`
    // pixels for each unit of distance, and may mostly cancel. Growing a box moves it a pixel for
    // each `pixel_size`. The 2 is for the sum that gives depth, and for subtracting the origin.
    const double growth = 4 * FLT_EPSILON * (magnification * screen->pixel_size + 2);
    projector->growth = (float)growth;
    // World bounds have been rounded three times too, and far from the origin that is the more.
    const vec3d size = vec3d_abs(screen->eye);
    const double coarseness = 1.5 * FLT_EPSILON * larger(size.x, larger(size.y, size.z));
    const double drift = vec3d_reach(vec3d_sub(vec3d_from(origin), screen->eye));
    projector->least_growth = (float)(growth * drift + coarseness + TINY);
}

// The nearest that an occluder is likely to be gets MOST_NEARNESS. Any nearer is taken to be there.
static void set_scale(ettin_screen *screen, const ettin_volume *volume,
                      const ettin_box *occluders) {
    if (!screen->orthographic) {
        screen->scale = (float)(MOST_NEARNESS / 2 * fabs(volume->planes[ETTIN_PLANE_NEAR][3]));
        return;
    }
    const vec3d half = vec3d_scale(box_size(*occluders), 0.5);
    const double middle =
        ettin_row_at(screen->rows[2], vec3d_sub(box_center(*occluders), screen->eye));
    const double reach = vec3d_dot(vec3d_abs(vec3d_load(screen->rows[2])), half);
    // This keeps rounding in `horizon` minus depth a small share of the result.
    const double spare = (vec3d_reach(half) + fabs(middle)) / 16 + TINY;
    screen->horizon = (float)(middle + reach + spare);
    screen->scale = (float)(MOST_NEARNESS / (2 * (reach + spare)));
}

static void add_cut(ettin_screen *screen, const ettin_row plane) {
    double *cut = screen->cuts[screen->cut_count++];
    const double tilt = screen->orthographic ? 0 : CUT_SLACK;
    for (int i = 0; i < 3; i++) cut[i] = plane[i] - tilt * screen->rows[2][i];
    cut[3] = plane[3] - CUT_SLACK * fabs(plane[3]);
}

// A sight line that has left the contents' box never comes back, so it may as well be stopped. This
// gives the level at which lines leave it, going up the upright axis times `sign`.
//
// The contents' bounds may have been rounded inwards. Allowing for that always would take the
// skirts from walls that stand exactly on the ground, so it is done where it could span 1/64 of a
// pixel.
static double find_brink(const ettin_screen *screen, ettin_vec3 corner, double sign) {
    const int axis = screen->upright_axis;
    const double eye = sign * vec3d_at(screen->eye, axis);
    double brink = sign * vec3d_at(vec3d_from(corner), axis);
    const double rounding = 2 * FLT_EPSILON * fabs(brink);
    const double pixel = screen->pixel_size * (screen->orthographic ? 1 : fabs(brink - eye));
    if (rounding > pixel / 64) brink += rounding;
    const bool leaving = screen->orthographic ? sign * screen->rows[2][axis] > 0 : eye < brink;
    return sign * (leaving && isfinite(brink) ? brink : INFINITY);
}

bool ettin_screen_aim(ettin_screen *screen, const ettin_occlusion_view *view,
                      const ettin_box *occluders) {
    const ettin_volume *volume = view->volume;
    *screen = (ettin_screen){volume->orthographic, .eye = vec3d_load(volume->eye)};
    screen->width = view->has_meshes ? MOST_WIDTH : ETTIN_OCCLUSION_WIDTH;
    screen->height = view->has_meshes ? MOST_HEIGHT : ETTIN_OCCLUSION_HEIGHT;
    const double magnification = set_rows(screen, volume);
    set_projector(screen, view->origin, magnification);
    set_scale(screen, volume, occluders);
    add_cut(screen, volume->planes[ETTIN_PLANE_NEAR]);
    if (volume->plane_mask >> ETTIN_PLANE_CLIP & 1)
        add_cut(screen, volume->planes[ETTIN_PLANE_CLIP]);
    const double *far = volume->planes[ETTIN_PLANE_FAR];
    const bool ends = volume->plane_mask >> ETTIN_PLANE_FAR & 1 &&
                      vec3d_dot(vec3d_load(far), vec3d_load(volume->depth)) < -0.999999;
    if (ends)
        screen->least_in_view =
            (float)(screen->orthographic ? (screen->horizon - far[3]) * screen->scale
                                         : screen->scale / far[3]);
    screen->floor = find_brink(screen, view->contents.min, -1);
    screen->ceiling = find_brink(screen, view->contents.max, 1);
    return magnification < MOST_MAGNIFICATION && screen->projector.growth < 1 &&
           vec3d_reach(screen->eye) * magnification < 1e30 && isnormal(screen->scale);
}

// 1 or -1 if the side from `from` runs straight up to the ceiling or down to the floor, or else 0.
static int way_to_brink(const ettin_screen *screen, const vec3d *from, const vec3d *to) {
    const int axis = screen->upright_axis;
    const unsigned moves = (from->x != to->x) | (from->y != to->y) << 1 | (from->z != to->z) << 2;
    if (moves != 1U << axis) return 0;
    const double start = vec3d_at(*from, axis), level = vec3d_at(*to, axis);
    return ((level > start) & (level >= screen->ceiling)) -
           ((level < start) & (level <= screen->floor));
}

// How far a corner moves depends on it alone, so walls that shared it still do.
static vec3d past_brink(const ettin_screen *screen, vec3d corner, int way) {
    const int axis = screen->upright_axis;
    const double distance = screen->orthographic ? 1 : vec3d_reach(vec3d_sub(corner, screen->eye));
    return vec3d_add_scaled(corner, (vec3d){axis == 0, axis == 1, axis == 2},
                            way * SKIRT_PIXELS * screen->pixel_size * distance);
}

bool ettin_screen_add_skirts(const ettin_screen *screen, vec3d *corners, uint32_t count) {
    bool added = false;
    for (uint32_t before = count - 3, from = count - 2, to = count - 1, after = 0; after < count;
         before = from, from = to, to = after++) {
        const int way = way_to_brink(screen, &corners[before], &corners[from]);
        if (!way || way != way_to_brink(screen, &corners[after], &corners[to])) continue;
        corners[from] = past_brink(screen, corners[from], way);
        corners[to] = past_brink(screen, corners[to], way);
        added = true;
    }
    return added;
}
