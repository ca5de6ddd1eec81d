// Conservative advancement (Mirtich; van den Bergen). Along a line, the distance to a convex shape
// is a convex function, so Newton's method closes in on the first touch and never passes it. A face
// takes one step, and an edge or a corner a few, with no case of their own to fall between.
#include "cull/sweep.h"

// A sphere that rests on a floor is a rounding error inside it, and would catch on every seam. So
// it may graze by a share of its radius, and by four float steps of its position.
#define GRAZE_OF_RADIUS 0x1p-10
#define GRAZE_OF_POSITION 0x1p-21

// Each step falls short by more than it can round by, so that even a speck stays on its own side.
#define SHORT_STEP (1 - 0x1p-42)
#define CLOSE_ENOUGH 0x1p-32 // of the lengths involved

// At worst, where the line only touches, each step halves what is left.
enum { MAX_STEPS = 64 };

// Sets a contact's gap and normal, for a centre at `point`.
typedef void measure(const vec3d *shape, vec3d point, const ettin_sweep *sweep,
                     ettin_contact *contact);

static void set_gap(vec3d from_shape, ettin_contact *contact) {
    contact->gap = vec3d_length(from_shape);
    contact->normal = vec3d_scale(from_shape, contact->gap > 0 ? 1 / contact->gap : 0);
}

static void measure_box(const vec3d *ends, vec3d point, const ettin_sweep *sweep,
                        ettin_contact *contact) {
    (void)sweep;
    set_gap(vec3d_sub(point, vec3d_min(vec3d_max(point, ends[0]), ends[1])), contact);
}

static vec3d from_segment(vec3d edge, vec3d from_start) {
    const double along = vec3d_dot(edge, from_start), whole = vec3d_dot(edge, edge);
    if (along <= 0) return from_start;
    return vec3d_add_scaled(from_start, edge, along >= whole ? -1 : -along / whole);
}

// The fourth vector is the triangle's unit normal, or zero if it has no area.
static void measure_triangle(const vec3d *corners, vec3d point, const ettin_sweep *sweep,
                             ettin_contact *contact) {
    const vec3d normal = corners[3];
    vec3d nearest = {0};
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        const vec3d edge = vec3d_sub(corners[(i + 1) % 3], corners[i]);
        const vec3d from_corner = vec3d_sub(point, corners[i]);
        if (vec3d_dot(vec3d_cross(edge, from_corner), normal) > 0) continue;
        const vec3d from_edge = from_segment(edge, from_corner);
        if (vec3d_dot(from_edge, from_edge) >= least) continue;
        nearest = from_edge;
        least = vec3d_dot(from_edge, from_edge);
    }
    const double speck = sweep->radius * CLOSE_ENOUGH;
    if (least > speck * speck && least < INFINITY) {
        set_gap(nearest, contact);
        return;
    }
    // Over the face. A centre that is right on it counts as on the side that it comes from.
    const double height = vec3d_dot(normal, vec3d_sub(point, corners[0]));
    const double side = fabs(height) > speck ? height : -vec3d_dot(normal, sweep->direction);
    contact->gap = fabs(height);
    contact->normal = vec3d_scale(normal, copysign(1, side));
}

// Moves a measured contact on until its gap is `radius`. False if it stops closing in first.
static inline bool advance(measure *gauge, const vec3d *shape, const ettin_sweep *sweep,
                           double radius, double reach, ettin_contact *contact) {
    for (int step = 0; step < MAX_STEPS; step++) {
        const double closing = -vec3d_dot(contact->normal, sweep->direction);
        if (!(closing > 0)) return false;
        if (contact->gap - radius <= (radius + contact->distance) * CLOSE_ENOUGH) break;
        contact->distance += (contact->gap - radius) / closing * SHORT_STEP;
        if (contact->distance > reach) return false;
        gauge(shape, vec3d_scale(sweep->direction, contact->distance), sweep, contact);
    }
    return true;
}

// Grazing is judged along the whole line. Were it judged within reach, short moves could creep in.
static inline bool sweep_shape(const ettin_sweep *sweep, measure *gauge, const vec3d *shape,
                               double reach, ettin_contact *contact) {
    contact->distance = 0;
    gauge(shape, (vec3d){0}, sweep, contact);
    if (!advance(gauge, shape, sweep, sweep->radius, reach, contact)) return false;
    ettin_contact deeper = *contact;
    return advance(gauge, shape, sweep, sweep->radius - sweep->graze, INFINITY, &deeper);
}

ettin_sweep ettin_sweep_from(vec3d start, vec3d direction, double radius) {
    const double graze = radius * GRAZE_OF_RADIUS + vec3d_length(start) * GRAZE_OF_POSITION;
    return (ettin_sweep){direction, radius, fmin(graze, radius / 2)};
}

bool ettin_sweep_triangle(const ettin_sweep *sweep, const vec3d corners[3], double reach,
                          ettin_contact *contact) {
    const vec3d a = corners[0], b = corners[1], c = corners[2];
    const vec3d normal = vec3d_normalize(vec3d_cross(vec3d_sub(b, a), vec3d_sub(c, a)));
    // Most are turned down by their plane alone.
    const double start = -vec3d_dot(normal, a);
    const double end = start + vec3d_dot(normal, sweep->direction) * reach;
    if (start * end > 0 && fabs(start) > sweep->radius && fabs(end) > sweep->radius) return false;
    return sweep_shape(sweep, measure_triangle, (vec3d[]){a, b, c, normal}, reach, contact);
}

bool ettin_sweep_box(const ettin_sweep *sweep, vec3d min, vec3d max, double reach,
                     ettin_contact *contact) {
    return sweep_shape(sweep, measure_box, (vec3d[]){min, max}, reach, contact);
}
