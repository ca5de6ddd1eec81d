// What two faces that touch can do for each other.
#ifndef ETTIN_OCCLUSION_NEIGHBOURS_H
#define ETTIN_OCCLUSION_NEIGHBOURS_H

#include "cull/occlusion/face.h"

// Whether the two are alike, and together are exactly one quad. If so, `merged` is that quad, with
// no bookkeeping, and `seam_axis` is the axis that its ends run most along.
bool ettin_faces_merge(const ettin_face *a, const ettin_face *b, ettin_face *merged,
                       int *seam_axis);

// A face that is being compared with each of its neighbours in turn.
typedef struct {
    ettin_face *face;
    float low[3][4], high[3][4]; // the bounds of its edges
    double gaps[4];              // for each edge, the squared distance to its lap so far
} ettin_lap_search;

ettin_lap_search ettin_laps_begin(ettin_face *face);
// Points the laps of both faces at each other's edges, where those run side by side.
void ettin_laps_find(ettin_lap_search *search, ettin_face *neighbour);

#endif
