// One cell of a tree, and how it stands to its parent and children.
#ifndef LOOSE_TREE_CELL_H
#define LOOSE_TREE_CELL_H

#include "loose_tree/loose_tree.h"

enum {
    TREE_MAX_CHILDREN = 8,
    // Between the smallest cell that is split and a root that spans ETTIN_INDEX_LIMIT.
    TREE_MAX_DEPTH = 88,
};

struct tree_cell {
    // All that moving an entry reads comes first.
    ettin_box own_bounds; // around the bucket
    ettin_bucket bucket;  // in a cell with children, the entries too large for them

    ettin_box bounds;             // around the bucket and all below
    uint32_t population;          // likewise
    uint32_t first_child, parent; // children are consecutive; cell 0 is none
    uint32_t split_at;            // the count at which a leaf next tries to split
    float center[3], half;        // a root that has never split has no size, and takes anything
    // Not zero if the children are four slabs of this height, one above another, round `center`.
    float slab;
    uint32_t padding[5]; // to a power of two, which makes indexing a shift
};

enum { TREE_ROOT = 1 };

static inline uint32_t tree_depth_of(const loose_tree *t, const tree_cell *cell) {
    uint32_t depth = 0;
    for (uint32_t above = cell->parent; above; above = t->cells[above].parent) depth++;
    return depth;
}

// The child on whose side of the cell's centre a point lies.
static inline uint32_t tree_child_toward(const loose_tree *t, const tree_cell *cell,
                                         const float point[3]) {
    if (cell->slab > 0) {
        const float height = point[t->shape.up] - cell->center[t->shape.up];
        return (uint32_t)(height >= -cell->slab) + (height >= 0) + (height >= cell->slab);
    }
    uint32_t child = 0;
    for (uint32_t bit = 0; bit < t->shape.axis_count; bit++)
        child |= (uint32_t)(point[t->shape.axes[bit]] >= cell->center[t->shape.axes[bit]]) << bit;
    return child;
}

#endif
