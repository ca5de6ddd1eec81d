// Working out a view's screen.
#include "cull/occlusion/screen.h"

#include <float.h>
#include <string.h>

#define MOST_MAGNIFICATION 1e12
#define SLIVER (1.0 / 64)
#define TINY 1e-20

static double sum_of_sizes(vec3d v) { return fabs(v.x) + fabs(v.y) + fabs(v.z); }

static double larger(double a, double b) { return a > b ? a : b; }

static void set_rows(ettin_screen *screen, const ettin_volume *volume) {
    for (int i = 0; i < 4; i++) {
        const double w = volume->orthographic ? i == 3 : volume->depth[i];
        screen->rows[0][i] = (volume->x[i] + w) * (WIDTH / 2.0);
        screen->rows[1][i] = (volume->y[i] + w) * (HEIGHT / 2.0);
        screen->rows[2][i] = volume->depth[i];
    }
    const basis3d rows = {vec3d_load(screen->rows[0]), vec3d_load(screen->rows[1]),
                          vec3d_load(screen->rows[2])};
    screen->rays = basis3d_dual(rows);
    if (volume->orthographic)
        screen->rays.z =
            basis3d_combine(screen->rays, (vec3d){-screen->rows[0][3], -screen->rows[1][3], 0});

    const double w = volume->orthographic ? 0 : sum_of_sizes(rows.z);
    screen->magnification =
        larger(sum_of_sizes(rows.x) + WIDTH * w, sum_of_sizes(rows.y) + HEIGHT * w);
    screen->pixel_size = larger(vec3d_length(screen->rays.x), vec3d_length(screen->rays.y));
    screen->longest_ray = vec3d_length(screen->rays.z) + (WIDTH + HEIGHT) * screen->pixel_size;
}

static void set_box_rows(ettin_screen *screen, ettin_vec3 origin) {
    screen->origin = origin;
    const vec3d drift = vec3d_sub(vec3d_from(origin), screen->eye);
    for (int row = 0; row < 3; row++) {
        for (int i = 0; i < 3; i++) screen->box_rows[row][i] = (float)screen->rows[row][i];
        screen->box_rows[row][3] =
            (float)(screen->rows[row][3] + vec3d_dot(vec3d_load(screen->rows[row]), drift));
    }
    // Each sum rounds six times, by half an epsilon of terms that may mostly cancel.
    const double growth = 4 * FLT_EPSILON * (screen->magnification * screen->pixel_size + 2);
    screen->growth = (float)growth;
    // World bounds have been rounded too, and far from the origin that is the larger error.
    const vec3d size = vec3d_abs(screen->eye);
    const double coarseness = 1.5 * FLT_EPSILON * larger(size.x, larger(size.y, size.z));
    screen->least_growth = (float)(growth * sum_of_sizes(drift) + coarseness + TINY);
}

static void set_depth_range(ettin_screen *screen, const ettin_volume *volume,
                            const ettin_box *occluders) {
    if (!screen->orthographic) {
        screen->grain = (float)(fabs(volume->planes[ETTIN_PLANE_NEAR][3]) + TINY);
        return;
    }
    const vec3d min = vec3d_from(occluders->min), forward = vec3d_load(screen->rows[2]);
    const vec3d half = vec3d_scale(box_size(*occluders), 0.5);
    const double middle = vec3d_dot(forward, vec3d_sub(vec3d_add(min, half), screen->eye));
    const double reach = vec3d_dot(vec3d_abs(forward), half);
    const double spare = (sum_of_sizes(half) + fabs(middle)) / 16 + TINY;
    screen->horizon = (float)(middle + reach + spare);
    screen->nearest_depth = (float)(middle - reach);
    screen->grain = (float)(reach / 16 + TINY);
}

static void add_cut(ettin_screen *screen, const ettin_row plane) {
    ettin_cut *cut = &screen->cuts[screen->cut_count++];
    memcpy(cut->plane, plane, sizeof cut->plane);
    cut->base = basis3d_dot(screen->rays, vec3d_load(plane));
    cut->gain = plane[3];
    if (!screen->orthographic) return;
    cut->gain = -vec3d_dot(vec3d_load(plane), vec3d_load(screen->rows[2]));
    cut->base.z += plane[3] - cut->gain * screen->horizon;
}

// The bounds that make up the contents may have been rounded inwards. Allowing for that always
// would take the skirts from walls that stand exactly on the ground, so it is done wherever the
// rounding could amount to more than a sliver of a pixel.
static double allow_for_rounding(const ettin_screen *screen, double brink, double eye) {
    const double rounding = 2 * FLT_EPSILON * fabs(brink);
    const double pixel = screen->pixel_size * (screen->orthographic ? 1 : fabs(brink - eye));
    return rounding > SLIVER * pixel ? brink + rounding : brink;
}

// A sight line that has left the contents' box through one of its sides never comes back.
static void set_brinks(ettin_screen *screen, const ettin_box *contents) {
    for (int way = 0; way < ETTIN_NO_WAY; way++) {
        const int axis = way / 2;
        const double sign = way % 2 ? -1 : 1, eye = sign * vec3d_at(screen->eye, axis);
        const vec3d corner = vec3d_from(way % 2 ? contents->min : contents->max);
        const double brink = allow_for_rounding(screen, sign * vec3d_at(corner, axis), eye);
        const bool leaving = screen->orthographic ? sign * screen->rows[2][axis] > 0 : eye < brink;
        screen->brinks[way] = leaving && isfinite(brink) ? brink : INFINITY;
    }
    screen->brinks[ETTIN_NO_WAY] = INFINITY;
}

bool ettin_screen_aim(ettin_screen *screen, const ettin_occlusion_view *view,
                      const ettin_box *occluders) {
    const ettin_volume *volume = view->volume;
    screen->orthographic = volume->orthographic;
    screen->mirrored = volume->mirrored;
    screen->eye = vec3d_load(volume->eye);
    set_rows(screen, volume);
    set_box_rows(screen, view->planes->origin);
    set_depth_range(screen, volume, occluders);
    set_brinks(screen, &view->contents);
    screen->cut_count = 0;
    add_cut(screen, volume->planes[ETTIN_PLANE_NEAR]);
    if (volume->plane_mask >> ETTIN_PLANE_CLIP & 1)
        add_cut(screen, volume->planes[ETTIN_PLANE_CLIP]);
    return screen->magnification < MOST_MAGNIFICATION && screen->growth < 1 &&
           sum_of_sizes(screen->eye) * screen->magnification < 1e30;
}
