// Windows on the screen, from portals and back to planes.
#include "window.h"

#include <ettin/pcz.h>
#include <ettin/vec3d.h>

// A share of the coordinates involved. A corner, a wall's vertex, a window's edge and the plane
// made from it are each rounded to a float a few times, at 2^-24 a time.
#define SLACK 0x1p-20

static bool holds(const pcz_window *outer, const pcz_window *inner) {
    return outer->low[0] <= inner->low[0] && outer->low[1] <= inner->low[1] &&
           outer->high[0] >= inner->high[0] && outer->high[1] >= inner->high[1];
}

static float area_of(const pcz_window *window) {
    return (window->high[0] - window->low[0]) * (window->high[1] - window->low[1]);
}

static pcz_window round_both(pcz_window a, const pcz_window *b) {
    for (int axis = 0; axis < 2; axis++) {
        a.low[axis] = b->low[axis] < a.low[axis] ? b->low[axis] : a.low[axis];
        a.high[axis] = b->high[axis] > a.high[axis] ? b->high[axis] : a.high[axis];
    }
    return a;
}

bool windows_add(pcz_windows *windows, const pcz_window *window) {
    pcz_window *best = windows->each;
    float least_waste = INFINITY;
    for (pcz_window *old = windows->each; old < windows->each + windows->count; old++) {
        if (holds(old, window)) return false;
        const pcz_window both = round_both(*old, window);
        const float waste = area_of(&both) - area_of(old) - area_of(window);
        if (waste >= least_waste) continue;
        least_waste = waste;
        best = old;
    }
    if (least_waste > 0 && windows->count < MAX_WINDOWS)
        windows->each[windows->count++] = *window;
    else
        *best = round_both(*best, window);
    return true;
}

typedef struct {
    double low, high;
} span;

static double height_over(ettin_plane plane, vec3d point) {
    return vec3d_dot(vec3d_from(plane.normal), point) + plane.offset;
}

static double sum_of_sizes(vec3d v) { return fabs(v.x) + fabs(v.y) + fabs(v.z); }

// Each corner is l / w of the way along. Where the hull passes beside the eye, w goes through zero,
// and the span runs off the screen on the side that l has there (Blinn, "Calculating Screen
// Coverage", 1996).
static span span_of(const double *l, const double *w, uint32_t count, double slack) {
    span s = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        if (w[i] > slack) {
            const double inverse = 1 / w[i];
            const double low = (l[i] - slack) * inverse, high = (l[i] + slack) * inverse;
            s = (span){low < s.low ? low : s.low, high > s.high ? high : s.high};
            continue;
        }
        for (uint32_t j = 0; j < count; j++) {
            if (!(w[j] > slack)) continue;
            const double beside = l[i] + (l[j] - l[i]) * (slack - w[i]) / (w[j] - w[i]);
            if (beside < 2 * slack) s.low = -INFINITY;
            if (beside > -slack) s.high = INFINITY;
        }
    }
    return s;
}

bool window_narrow(pcz_window *window, const ettin_frustum *frustum, ettin_polygon opening) {
    const vec3d eye = vec3d_from(frustum->eye);
    vec3d corners[ETTIN_MAX_PORTAL_CORNERS];
    double size = 0;
    for (uint32_t i = 0; i < opening.corner_count; i++) {
        corners[i] = vec3d_sub(vec3d_from(opening.corners[i]), eye);
        const double own = sum_of_sizes(corners[i]);
        size = own > size ? own : size;
    }
    for (size_t axis = 0; axis < 2; axis++) {
        const ettin_plane from = frustum->planes[2 * axis], to = frustum->planes[2 * axis + 1];
        double l[ETTIN_MAX_PORTAL_CORNERS], w[ETTIN_MAX_PORTAL_CORNERS], widest = -INFINITY;
        for (uint32_t i = 0; i < opening.corner_count; i++) {
            l[i] = height_over(from, corners[i]);
            w[i] = l[i] + height_over(to, corners[i]);
            widest = w[i] > widest ? w[i] : widest;
        }
        const double slack =
            SLACK * (size + sum_of_sizes(eye) + fabsf(from.offset) + fabsf(to.offset));
        if (fabs(widest) <= slack) continue; // the view is narrower here than rounding
        const span s = span_of(l, w, opening.corner_count, slack);
        if (s.low > window->high[axis] || s.high < window->low[axis]) return false;
        if (s.low > window->low[axis]) window->low[axis] = (float)s.low;
        if (s.high < window->high[axis]) window->high[axis] = (float)s.high;
    }
    return true;
}

// a * share_of_a + b * share_of_b
static ettin_plane blend(ettin_plane a, double share_of_a, ettin_plane b, double share_of_b) {
    const vec3d normal = vec3d_add_scaled(vec3d_scale(vec3d_from(a.normal), share_of_a),
                                          vec3d_from(b.normal), share_of_b);
    return (ettin_plane){vec3d_round(normal),
                         (float)(a.offset * share_of_a + b.offset * share_of_b)};
}

uint32_t window_planes(const pcz_window *window, const ettin_frustum *frustum,
                       ettin_plane *planes) {
    uint32_t count = 0;
    for (size_t axis = 0; axis < 2; axis++) {
        const ettin_plane from = frustum->planes[2 * axis], to = frustum->planes[2 * axis + 1];
        const double low = window->low[axis], high = window->high[axis];
        if (low > 0) planes[count++] = blend(from, 1 - low, to, -low);
        if (high < 1) planes[count++] = blend(from, high - 1, to, high);
    }
    return count;
}
