// Changes to the tree's shape. Each either succeeds or leaves the tree as it was.
#ifndef QUADTREE_CELLS_H
#define QUADTREE_CELLS_H

#include "node.h"

// Gives a new tree its root.
ettin_status tree_plant(tree *t);
// Splits a full leaf, and its children in turn, wherever that would part their entries.
ettin_status tree_split(tree *t, tree_node *nodes, uint32_t cell);
// Doubles the root until the entry's centre is in it.
ettin_status tree_grow_toward(tree *t, tree_node *nodes, const footprint *f);
// Pays off some credit: refits a few cells, and folds away those that are no longer needed.
void tree_tidy(tree *t, tree_node *nodes);

#endif
