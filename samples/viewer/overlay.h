// The text over the picture: counts, timings, keys and messages.
#ifndef VIEWER_OVERLAY_H
#define VIEWER_OVERLAY_H

#include "viewer.h"

// Adds it to the viewer's canvas. Call it after the views are drawn.
void overlay_write(viewer_state *viewer);

#endif
