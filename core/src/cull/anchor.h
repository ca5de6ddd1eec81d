// Anchors: what lets a position in floats go through any number of origin shifts, and lose nothing.
//
// An anchor is the same position as the unevaluated sum of two doubles (Dekker, 1971), which is
// good for 32 digits. A shift moves the anchor, and rounds the floats from it afresh.
//
// Setters know nothing of this, and so pay nothing. An anchor counts only while it rounds to the
// float beside it; a float that has been set since is taken as it stands.
#ifndef ETTIN_CULL_ANCHOR_H
#define ETTIN_CULL_ANCHOR_H

#include "cull/vec3d.h"

// `high` is the nearest double. A zeroed anchor suits any position, since it adds nothing to one.
typedef struct {
    vec3d high, low;
} ettin_anchor;

ettin_anchor ettin_anchor_add(const ettin_anchor *a, const ettin_anchor *b);
ettin_anchor ettin_anchor_subtract(const ettin_anchor *a, const ettin_anchor *b);

// Makes the anchor agree with `position`, on the axes where it no longer does.
static inline void ettin_anchor_follow(ettin_anchor *anchor, ettin_vec3 position) {
    if ((float)anchor->high.x != position.x) anchor->high.x = position.x, anchor->low.x = 0;
    if ((float)anchor->high.y != position.y) anchor->high.y = position.y, anchor->low.y = 0;
    if ((float)anchor->high.z != position.z) anchor->high.z = position.z, anchor->low.z = 0;
}

// These measure a value from a new origin. A plane's anchor is a point in it.
void ettin_shift_point(ettin_vec3 *point, ettin_anchor *anchor, const ettin_anchor *new_origin);
void ettin_shift_plane(ettin_plane *plane, ettin_anchor *anchor, const ettin_anchor *new_origin);

#endif
