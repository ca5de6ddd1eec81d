// Changing scene managers while the scene runs, and keeping each one's timings.
#ifndef VIEWER_MANAGERS_H
#define VIEWER_MANAGERS_H

#include "viewer.h"

// The one on the command line; or else the quadtree; or else the last that was loaded.
void managers_choose_first(viewer_state *viewer);
void managers_choose_next(viewer_state *viewer);
// Gives a world the manager that it is for, unless the command line names one.
bool managers_suit_world(const viewer_state *viewer, ettin_scene *scene);

// The registry index of the one in use.
uint32_t managers_current(const viewer_state *viewer);
// Recent averages; zeroed if that manager has not been used in this visit.
frame_times managers_times(const viewer_state *viewer, uint32_t index);
// Adds the latest frame to those of the one in use.
void managers_record_times(viewer_state *viewer);

#endif
