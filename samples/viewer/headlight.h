// A light that turns with the eye, for where the sun does not reach.
#ifndef VIEWER_HEADLIGHT_H
#define VIEWER_HEADLIGHT_H

#include "viewer.h"

// Adds, aims or removes it, as its switch and the point of view now are.
bool headlight_update(viewer_state *viewer);

#endif
