// Changes to the tree's shape. Each either succeeds or leaves the tree as it was.
#ifndef LOOSE_TREE_CELLS_H
#define LOOSE_TREE_CELLS_H

#include "loose_tree/places.h"

// Gives a new tree its root.
ettin_status tree_plant(loose_tree *t);
// Splits a full leaf, and its children in turn, wherever that would part their entries.
ettin_status tree_split(loose_tree *t, void *nodes, uint32_t cell);
// Doubles the root until the entry's centre is in it.
ettin_status tree_grow_toward(loose_tree *t, void *nodes, const footprint *f);
// Pays off some credit: refits a few cells, and folds away those that are no longer needed.
void tree_tidy(loose_tree *t, void *nodes);

#endif
