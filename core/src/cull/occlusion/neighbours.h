// What two faces that touch can do for each other.
#ifndef ETTIN_OCCLUSION_NEIGHBOURS_H
#define ETTIN_OCCLUSION_NEIGHBOURS_H

#include "cull/occlusion/face.h"

// Whether the two are alike, and together are exactly one quad. If so, `merged` is that quad, with
// no bookkeeping, and `seam_axis` is the axis that its ends run most along.
bool ettin_faces_merge(const ettin_face *a, const ettin_face *b, ettin_face *merged,
                       int *seam_axis);

// Points the laps of both at each other's edges, where those run side by side. `gaps` has, for each
// edge of `face`, the squared distance to the nearest such edge so far.
void ettin_faces_find_laps(ettin_face *face, ettin_face *neighbour, double gaps[4]);

#endif
