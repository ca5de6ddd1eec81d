// The judge of the occlusion property test: how far a sight line gets, in double precision.
#ifndef TESTS_RAY_CASTER_H
#define TESTS_RAY_CASTER_H

#include <ettin/ettin.h>

enum { MOST_LOOPS = 4, MOST_CORNERS = 36 };

typedef struct {
    double x, y, z;
} point;

static inline point point_from(ettin_vec3 v) { return (point){v.x, v.y, v.z}; }

// a + b * by
static inline point plus(point a, point b, double by) {
    return (point){a.x + b.x * by, a.y + b.y * by, a.z + b.z * by};
}

static inline double dot(point a, point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline point cross(point a, point b) {
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

point unit(point v);

// A polygon relative to the eye. Loop 0 is its outline, and the others are holes.
typedef struct {
    point corners[MOST_CORNERS];
    int loop_ends[MOST_LOOPS], loop_count;
    point normal; // out of its front
    bool one_sided;
    double seal; // a line this close to an edge is stopped, so that rounding opens no seam
} sheet;

// Relative to the eye too. The direction has unit length.
typedef struct {
    point origin, direction;
} sight_line;

// The stretch of the line that is inside the frustum, with this much to spare for each unit of
// distance. It is empty if `from` is not below `to`.
void clip_to_view(const ettin_frustum *frustum, sight_line line, double spare, double *from,
                  double *to);
// How far along it the first sheet past `from` is, or INFINITY.
double first_hit(const sheet *sheets, int count, sight_line line, double from);

#endif
