// The viewer's own marks in the world: cells, bounds, occluders, and what a frozen camera drops.
#ifndef VIEWER_MARKERS_H
#define VIEWER_MARKERS_H

#include "viewer.h"

// Adds those that are switched on to the viewer's sketch. Call it after the cull.
void markers_sketch(viewer_state *viewer);

#endif
