// The tree's memory. What a cell no longer needs is kept for the next, so that a scene which only
// mills about stops allocating, until there is so much that it is all given back at once.
#ifndef LOOSE_TREE_STORAGE_H
#define LOOSE_TREE_STORAGE_H

#include "loose_tree/places.h"

// Gives a new tree its root.
ettin_status tree_plant(loose_tree *t);

// Finds cells for one cell's children. Their buckets are empty, but may have room. Cells may move.
ettin_status tree_claim_family(loose_tree *t, uint32_t *family);
void tree_free_family(loose_tree *t, uint32_t family);

ettin_status tree_grow_bucket(loose_tree *t, uint32_t cell, uint32_t count);
void tree_release_bucket(loose_tree *t, uint32_t cell);

static inline ettin_status tree_reserve(loose_tree *t, uint32_t cell, uint32_t count) {
    return count <= t->cells[cell].bucket.capacity ? ETTIN_OK : tree_grow_bucket(t, cell, count);
}

// Each gives memory back if most of it is idle. Packing renumbers the cells.
void tree_trim_buckets(loose_tree *t);
ettin_status tree_pack_cells(loose_tree *t, void *nodes);

#endif
