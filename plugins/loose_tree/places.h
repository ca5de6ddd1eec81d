// Where an entry is filed, and the rules for where it belongs.
#ifndef LOOSE_TREE_PLACES_H
#define LOOSE_TREE_PLACES_H

#include "loose_tree/cell.h"

#include <math.h>

static inline tree_place *tree_place_of(const loose_tree *t, void *nodes, uint32_t item) {
    return (tree_place *)((char *)nodes + (size_t)item * t->node_size);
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
    for (uint32_t bit = 0; bit < t->shape.axis_count; bit++) {
        const float half = halves[t->shape.axes[bit]];
        f.half = half > f.half ? half : f.half;
    }
    f.half_height = halves[t->shape.up];
    return f;
}

// Whether the centre is in the cell, when that is enlarged by `looseness`.
static inline bool footprint_is_within(const loose_tree *t, const footprint *f,
                                       const tree_cell *cell, float looseness) {
    bool within = true;
    for (uint32_t bit = 0; bit < t->shape.axis_count; bit++) {
        const uint32_t axis = t->shape.axes[bit];
        within &= fabsf(f->center[axis] - cell->center[axis]) <= cell->half * looseness;
    }
    return within;
}

static inline bool footprint_fits_child(const footprint *f, const tree_cell *cell) {
    return cell->slab > 0 ? f->half_height <= cell->slab / 2 : f->half <= cell->half / 2;
}

// Adds the entry to the cell's bucket, which has room, and points its node there.
void tree_file(loose_tree *t, void *nodes, uint32_t cell, ettin_tag tag, const ettin_box *box);
// Takes the entry in a slot out of its bucket, and mends the node of the one that fills the gap.
void tree_unfile(loose_tree *t, void *nodes, tree_place place);

#endif
