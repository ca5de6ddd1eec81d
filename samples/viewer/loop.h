// The run of frames: in a window until a person quits, or a fixed number with no display.
#ifndef VIEWER_LOOP_H
#define VIEWER_LOOP_H

#include "viewer.h"

bool loop_run(viewer_state *viewer);

#endif
