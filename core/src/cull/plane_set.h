// A convex volume, prepared for testing boxes in 32-bit floats.
#ifndef ETTIN_CULL_PLANE_SET_H
#define ETTIN_CULL_PLANE_SET_H

#include "base/kernel.h"
#include "cull/volume.h"
#include "ettin/search.h"

enum { ETTIN_MAX_PLANES = 32 };

// A box is behind plane i when x[i] * dx + y[i] * dy + z[i] * dz < limit[i], summed in that order,
// for its corner farthest along the normal, relative to `origin`. Rounding is monotonic, so a
// cell's verdict never contradicts that of a box inside it, and all managers keep the same boxes.
typedef struct {
    float x[ETTIN_MAX_PLANES], y[ETTIN_MAX_PLANES], z[ETTIN_MAX_PLANES], limit[ETTIN_MAX_PLANES];
    ettin_vec3 origin;
    ettin_tests mask; // bit i: plane i exists; the rest of its group of eight must be zeroed
} ettin_plane_set;

// Widened by more than rounding can take away, so that nothing in the volume is rejected.
void ettin_plane_set_from_volume(ettin_plane_set *set, const ettin_volume *volume);

// A point in view is at most `spread * depth + base` from the eye.
typedef struct {
    double spread, base;
} ettin_view_reach;

ettin_view_reach ettin_volume_reach(const ettin_volume *volume);

// Replaces the planes from `first` on in a volume's set, and widens them likewise. They are
// relative to the set's origin.
void ettin_plane_set_replace_from(ettin_plane_set *set, uint32_t first, const ettin_volume *volume,
                                  ettin_view_reach reach, const ettin_plane *planes,
                                  uint32_t count);

// How far a unit across the view moves on screen along the volume's `x` or `y`, where w is 1.
double ettin_volume_screen_scale(const ettin_volume *volume, const ettin_row axis);

// The planes that the box is wholly behind.
ettin_tests ettin_plane_set_rejecting(const ettin_plane_set *set, const ettin_box *box);

// Writes, in order, the tags of the boxes that pass the planes in `tests`, all of which must exist,
// and returns how many. `kept` has room for `count` tags and eight more.
ETTIN_DECLARE_KERNEL(uint32_t, ettin_planes_keep,
                     (const ettin_plane_set *set, ettin_tests tests, const ettin_box *boxes,
                      const ettin_tag *tags, uint32_t count, ettin_tag *kept));

// A search of a convex volume, and its `reaches`.
typedef struct {
    ettin_search search;
    ettin_plane_set planes;
} ettin_plane_search;

ETTIN_DECLARE_KERNEL(bool, ettin_plane_search_reaches,
                     (ettin_search * search, const ettin_box *box, ettin_tests *tests));

#endif
