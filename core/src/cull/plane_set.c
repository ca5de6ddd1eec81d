// Rounds a view's planes to 32 bits, outwards.
#include "cull/plane_set.h"

#include <float.h>
#include <math.h>

// What rounding can move a box and its test by, as shares of the box's distance from the eye and
// of the eye's distance from the origin.
#define RELATIVE_SLACK (4 * (double)FLT_EPSILON)
#define POSITION_SLACK (1.5 * (double)FLT_EPSILON)

static double dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void add_screen_axis(ettin_view_reach *r, const ettin_volume *volume, const ettin_row axis) {
    const double along = dot(axis, volume->depth);
    const double inverse_scale = 1 / ettin_volume_screen_scale(volume, axis);
    r->spread += (fabs(along) + !volume->orthographic) * inverse_scale;
    r->base += (fabs(axis[3]) + volume->orthographic) * inverse_scale;
}

double ettin_volume_screen_scale(const ettin_volume *volume, const ettin_row axis) {
    const double along = dot(axis, volume->depth);
    return sqrt(fmax(dot(axis, axis) - along * along, DBL_MIN));
}

ettin_view_reach ettin_volume_reach(const ettin_volume *volume) {
    ettin_view_reach r = {1, 0};
    add_screen_axis(&r, volume, volume->x);
    add_screen_axis(&r, volume, volume->y);
    // An orthographic view may start behind the eye, where depth is negative.
    r.base += 2 * r.spread * fabs(volume->planes[ETTIN_PLANE_NEAR][3]);
    return r;
}

// `plane` is relative to the set's origin, and its normal is no longer than `length`.
static inline void put_plane(ettin_plane_set *set, uint32_t i, const ettin_volume *volume,
                             ettin_view_reach r, const ettin_row plane, double length) {
    const double *eye = volume->eye, *forward = volume->depth;
    const double tilt = RELATIVE_SLACK * r.spread * length;
    const double slack = RELATIVE_SLACK * (r.base * length + fabs(plane[3])) +
                         POSITION_SLACK * (fabs(plane[0] * eye[0]) + fabs(plane[1] * eye[1]) +
                                           fabs(plane[2] * eye[2]));
    set->x[i] = (float)(plane[0] + tilt * forward[0]);
    set->y[i] = (float)(plane[1] + tilt * forward[1]);
    set->z[i] = (float)(plane[2] + tilt * forward[2]);
    set->limit[i] = (float)-(plane[3] + slack);
}

void ettin_plane_set_from_volume(ettin_plane_set *set, const ettin_volume *volume) {
    const ettin_view_reach r = ettin_volume_reach(volume);
    const double *eye = volume->eye;
    set->origin = (ettin_vec3){(float)eye[0], (float)eye[1], (float)eye[2]};
    set->mask = volume->plane_mask;
    const double shift[3] = {set->origin.x - eye[0], set->origin.y - eye[1],
                             set->origin.z - eye[2]};

    for (uint32_t i = 0; i < 8; i++) {
        set->x[i] = set->y[i] = set->z[i] = set->limit[i] = 0;
        if (!(set->mask >> i & 1)) continue;
        const double *plane = volume->planes[i];
        put_plane(set, i, volume, r,
                  (ettin_row){plane[0], plane[1], plane[2], plane[3] + dot(plane, shift)}, 1);
    }
}

void ettin_plane_set_replace_from(ettin_plane_set *set, uint32_t first, const ettin_volume *volume,
                                  ettin_view_reach reach, const ettin_plane *planes,
                                  uint32_t count) {
    set->mask &= (1U << first) - 1;
    for (uint32_t i = 0; i < count; i++) {
        const ettin_vec3 n = planes[i].normal;
        // Twice its length at least, since the caller has rounded it once already.
        const double length = 2 * (double)(fabsf(n.x) + fabsf(n.y) + fabsf(n.z));
        put_plane(set, first + i, volume, reach, (ettin_row){n.x, n.y, n.z, planes[i].offset},
                  length);
        set->mask |= 1U << (first + i);
    }
    for (uint32_t i = first + count; i % 8; i++)
        set->x[i] = set->y[i] = set->z[i] = set->limit[i] = 0;
}

ettin_tests ettin_plane_set_rejecting(const ettin_plane_set *set, const ettin_box *box) {
    ettin_tests rejecting = 0;
    for (ettin_tests left = set->mask; left; left &= left - 1) {
        const ettin_tests plane = left & -left;
        ettin_tag kept[9];
        if (!ettin_planes_keep_baseline(set, plane, box, &(ettin_tag){0}, 1, kept))
            rejecting |= plane;
    }
    return rejecting;
}
