// What --stats prints.
#ifndef VIEWER_STATS_H
#define VIEWER_STATS_H

#include "viewer.h"

// One line of JSON about the latest frame.
void stats_print(const viewer_state *viewer);

#endif
