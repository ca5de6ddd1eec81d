// Telling map coordinates from a model that is merely large. It calls nothing in the core.
#ifndef IMPORTING_SPREAD_H
#define IMPORTING_SPREAD_H

#include <ettin/vec3d.h>

// From here on, floats are 2 mm apart or more.
#define IMPORT_FAR 16384.0
// And 8 mm, which is worth a node that the file does not have.
#define IMPORT_VERY_FAR 65536.0

// Some points, of which a fair sample will do. Zero is none.
typedef struct {
    vec3d sum;
    double squares, count;
} point_spread;

static inline void spread_add(point_spread *spread, vec3d point) {
    spread->sum = vec3d_add(spread->sum, point);
    spread->squares += vec3d_dot(point, point);
    spread->count++;
}

// What to take off each point: their mean, in whole units and floats, if it is `least` from zero
// and twice as far as they typically are from it. Otherwise zero. A mean is not swayed by a stray
// point.
static inline vec3d spread_offset(point_spread spread, double least) {
    const vec3d mean = vec3d_scale(spread.sum, 1 / spread.count);
    const double squared = vec3d_dot(mean, mean);
    const double variance = spread.squares / spread.count - squared;
    if (squared >= least * least && squared > 4 * variance)
        return vec3d_from(vec3d_round(vec3d_make(round(mean.x), round(mean.y), round(mean.z))));
    return vec3d_make(0, 0, 0);
}

#endif
