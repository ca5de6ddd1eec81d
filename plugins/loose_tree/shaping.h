// Changes to the tree's shape. Each leaves it whole, even when it fails.
#ifndef LOOSE_TREE_SHAPING_H
#define LOOSE_TREE_SHAPING_H

#include "loose_tree/places.h"

// A quadtree's cell is cut into slabs when its contents are so many times taller than it is wide.
#define TREE_TALL 8.0F

// Whether it is a quadtree's cell, with bounds so many times taller than its square is wide.
static inline bool tree_is_taller(const loose_tree *t, const tree_cell *cell, float times) {
    return !t->shape.bits[t->shape.up] &&
           footprint_of(t, &cell->bounds).half_height > times * cell->half;
}

// splitting.c

// Splits a full leaf, and its children in turn.
ettin_status tree_split(loose_tree *t, void *nodes, uint32_t cell);
// Doubles the root until the entry's centre is in it.
ettin_status tree_grow_toward(loose_tree *t, void *nodes, const footprint *f);
// Sets `slab` and the height of `plan`, a copy of the cell, if slabs suit all that is in and below
// the cell. Says whether they do.
bool tree_plan_slabs(const loose_tree *t, uint32_t cell, tree_cell *plan);

// folding.c

// Drops the cells that are no longer needed, now that an entry has left this one.
void tree_contract(loose_tree *t, void *nodes, uint32_t cell);
// Makes a cell a leaf, with all that was below it. Its bucket has room for that.
void tree_fold(loose_tree *t, void *nodes, uint32_t cell);
// The child that has all of a cell's entries in or below it, or 0.
uint32_t tree_sole_heir(const loose_tree *t, const tree_cell *cell);
// Fits a cell's boxes to its bucket and to its children's boxes.
void tree_refit(const loose_tree *t, tree_cell *cell);

#endif
