// The quadtree's own node type. The core keeps one for each entry.
#ifndef QUADTREE_NODE_H
#define QUADTREE_NODE_H

#include "loose_tree/loose_tree.h"

typedef struct {
    tree_place place; // so that a move finds its box without a search
} quadtree_node;

#endif
