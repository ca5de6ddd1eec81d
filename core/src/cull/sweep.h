// A sphere that moves in a line from the origin, against one triangle or one box.
#ifndef ETTIN_CULL_SWEEP_H
#define ETTIN_CULL_SWEEP_H

#include "cull/vec3d.h"

typedef struct {
    vec3d direction; // unit length
    double radius;
    double graze; // a shape that its line would cut into no deeper than this does not stop it
} ettin_sweep;

typedef struct {
    double distance; // that the centre has moved
    double gap;      // from there to the shape; less than the radius only at the start
    vec3d normal;    // from the shape's nearest point to the centre
} ettin_contact;

// `start` is where the sphere is in the world, whose rounding it must allow for.
ettin_sweep ettin_sweep_from(vec3d start, vec3d direction, double radius);

// Whether the shape stops the sphere within `reach`. One that it starts in does so only if it moves
// closer, which it cannot from inside a box. The box may be infinite.
bool ettin_sweep_triangle(const ettin_sweep *sweep, const vec3d corners[3], double reach,
                          ettin_contact *contact);
bool ettin_sweep_box(const ettin_sweep *sweep, vec3d min, vec3d max, double reach,
                     ettin_contact *contact);

#endif
