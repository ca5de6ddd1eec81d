// One frame: update the scene, cull it, and draw it.
#ifndef VIEWER_FRAME_H
#define VIEWER_FRAME_H

#include "viewer.h"

// Leaves the picture in the renderer, and the queue and timings in the viewer.
bool frame_run(viewer_state *viewer);

#endif
