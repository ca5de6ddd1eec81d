// A triangle or quad that occludes, in world space.
#ifndef ETTIN_OCCLUSION_FACE_H
#define ETTIN_OCCLUSION_FACE_H

#include "cull/occlusion.h"
#include "cull/occlusion/lines.h"

// The six ways along the axes: twice the axis, plus one for down it.
enum { ETTIN_NO_WAY = 6 };

// Edge i runs from corner i to the next. A triangle repeats its first corner last. The corners are
// doubles because rounding them to floats, far from the origin, would close real slits.
typedef struct {
    double corners[3][4]; // by axis
    ettin_course courses[4];
    // For each edge, the course beside it of a neighbour's edge that may overlap it slightly. This
    // is only a hint, which may be out of date.
    ettin_course laps[4];

    ettin_vec3 normal; // the corners run anticlockwise round it
    // Nothing of the face, or of a mesh that it stands for, is farther than this from the plane
    // through its first corner.
    float thickness;
    float slack; // how far a corner may be from where it should be
    float shortest_edge;
    ettin_occluder_terms terms; // if it was merged, the strictest of its parts'
    uint8_t corner_count;
    int8_t side; // it hides only from an eye on this side of it along the normal; 0: either
    // For each edge, the way that both of the edges next to it run towards it, if they do.
    uint8_t end_ways[4];

    // The rest is the set's bookkeeping.
    uint8_t height;    // of the tree of faces that were merged into it
    uint8_t next_pass; // in which to look for a neighbour to merge with
    bool listed;
    uint32_t merged_into;
    union {
        uint32_t parts[2]; // if it was merged
        uint32_t next;     // in its body, or free
    };
} ettin_face;

_Static_assert(sizeof(ettin_face) == 192, "a face fills three cache lines");

static inline vec3d ettin_face_corner(const ettin_face *face, int corner) {
    return (vec3d){face->corners[0][corner % 4], face->corners[1][corner % 4],
                   face->corners[2][corner % 4]};
}

// Sets the corners, of which it knows the count, and what follows from them. `doubt` is the
// distance along each axis that is to be added to its thickness. False if it has no area, or is too
// far out to draw.
bool ettin_face_shape(ettin_face *face, const vec3d corners[4], vec3d doubt);
ettin_box ettin_face_bounds(const ettin_face *face);
// Whether the view is sure to draw all that the face stands for, going by distance and size.
bool ettin_face_is_in_range(const ettin_face *face, const ettin_occlusion_view *view);

// Whether faces on these terms could be one.
static inline bool ettin_terms_agree(const ettin_occluder_terms *a, const ettin_occluder_terms *b) {
    return a->mask == b->mask && a->draw_distance == b->draw_distance &&
           a->casts_shadows == b->casts_shadows;
}

#endif
