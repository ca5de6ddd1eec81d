// Where an entry is filed, and the rules for where it belongs.
#ifndef LOOSE_TREE_PLACES_H
#define LOOSE_TREE_PLACES_H

#include "loose_tree/cell.h"

#include <math.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

static inline tree_place *tree_place_of(const loose_tree *t, void *nodes, uint32_t item) {
    return (tree_place *)((char *)nodes + (size_t)item * t->node_size);
}

static inline bool tree_box_contains(const ettin_box *outer, const ettin_box *inner) {
#ifdef __SSE__
    // The minima are the first three of the first four floats; the maxima, the last of the last.
    const __m128 low = _mm_cmplt_ps(_mm_loadu_ps(&inner->min.x), _mm_loadu_ps(&outer->min.x));
    const __m128 high = _mm_cmplt_ps(_mm_loadu_ps(&outer->min.z), _mm_loadu_ps(&inner->min.z));
    return !(_mm_movemask_ps(_mm_or_ps(low, _mm_shuffle_ps(high, high, _MM_SHUFFLE(3, 3, 2, 1)))) &
             7);
#else
    return inner->min.x >= outer->min.x && inner->min.y >= outer->min.y &&
           inner->min.z >= outer->min.z && inner->max.x <= outer->max.x &&
           inner->max.y <= outer->max.y && inner->max.z <= outer->max.z;
#endif
}

// An entry as filing sees it.
typedef struct {
    float center[3];
    float half; // its greatest, along the axes that the tree splits
    float half_height;
} footprint;

static inline footprint footprint_of(const loose_tree *t, const ettin_box *box) {
    const float halves[3] = {(box->max.x - box->min.x) / 2, (box->max.y - box->min.y) / 2,
                             (box->max.z - box->min.z) / 2};
    footprint f = {{box->min.x + halves[0], box->min.y + halves[1], box->min.z + halves[2]}, 0};
    for (int axis = 0; axis < 3; axis++)
        if (t->shape.bits[axis]) f.half = halves[axis] > f.half ? halves[axis] : f.half;
    f.half_height = t->shape.up == 1 ? halves[1] : halves[2];
    return f;
}

// Whether the centre is in the cell, when that is enlarged by `looseness`.
static inline bool footprint_is_within(const loose_tree *t, const footprint *f,
                                       const tree_cell *cell, float looseness) {
    bool within = true;
    for (int axis = 0; axis < 3; axis++)
        if (t->shape.bits[axis])
            within &= fabs(f->center[axis] - cell->center[axis]) <= cell->half * looseness;
    return within;
}

static inline bool footprint_fits_child(const footprint *f, const tree_cell *cell) {
    return cell->slab > 0 ? f->half_height <= cell->slab / 2 : f->half <= cell->half / 2;
}

// A child's number, or the count of children for an entry that is too large for them.
static inline uint32_t footprint_destination(const loose_tree *t, const footprint *f,
                                             const tree_cell *cell) {
    return footprint_fits_child(f, cell) ? tree_child_toward(t, cell, f->center) : t->child_count;
}

// Adds each of the bucket's entries to the count of its destination in `cell`.
void tree_count_destinations(const loose_tree *t, const ettin_bucket *bucket, const tree_cell *cell,
                             uint32_t counts[TREE_MAX_CHILDREN + 1]);

// Adds the entry to the cell's bucket, which has room, and points its node there.
void tree_file(loose_tree *t, void *nodes, uint32_t cell, ettin_tag tag, const ettin_box *box);
// Takes the entry in a slot out of its bucket, and mends the node of the one that fills the gap.
void tree_unfile(loose_tree *t, void *nodes, tree_place place);
// Points the places of a cell's entries, and its children, at it after it has moved to `index`.
void tree_readdress(loose_tree *t, void *nodes, uint32_t index);

#endif
