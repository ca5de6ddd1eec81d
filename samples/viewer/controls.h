// The mouse, the keyboard and dropped files.
#ifndef VIEWER_CONTROLS_H
#define VIEWER_CONTROLS_H

#include "viewer.h"

// Acts on every event that is waiting, and steers for `seconds` by the keys that are held.
void controls_poll(viewer_state *viewer, float seconds);

#endif
