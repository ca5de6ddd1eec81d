// Windows: the rectangles of the screen through which zones are seen.
//
// A point at distances l and r inside the frustum's left and right planes is l / (l + r) of the way
// across, and likewise from bottom to top. That share is the same all along a sight line, and the
// points that have one share are a blend of the two planes. So windows need no matrices, and are
// alike in perspective, orthographic, off-axis and mirrored views.
#ifndef PCZ_WINDOW_H
#define PCZ_WINDOW_H

#include <ettin/cull.h>

// Across and up, from 0 to 1.
typedef struct {
    float low[2], high[2];
} pcz_window;

static const pcz_window whole_window = {{0, 0}, {1, 1}};

enum { MAX_WINDOWS = 4 };

// A room that is seen through two doors is not seen through the wall between them.
typedef struct {
    pcz_window each[MAX_WINDOWS];
    uint32_t count;
} pcz_windows;

// Adds a window, or grows one round it. False if one holds it already.
bool windows_add(pcz_windows *windows, const pcz_window *window);

// Shrinks the window to where it shows the corners' convex hull. False if that is nowhere.
bool window_narrow(pcz_window *window, const ettin_frustum *frustum, ettin_polygon opening);
// Writes the planes of up to four sides, those that are not the frustum's own, and returns how
// many.
uint32_t window_planes(const pcz_window *window, const ettin_frustum *frustum, ettin_plane *planes);

#endif
