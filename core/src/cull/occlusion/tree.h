// A tree of boxes round faces, eight to a node, that can be edited in place (Guttman's R-tree).
#ifndef ETTIN_OCCLUSION_TREE_H
#define ETTIN_OCCLUSION_TREE_H

#include "ettin/math.h"

enum { ETTIN_FAN_OUT = 8 };

typedef struct {
    float min[3][ETTIN_FAN_OUT], max[3][ETTIN_FAN_OUT];
    uint32_t children[ETTIN_FAN_OUT]; // faces in a leaf, and otherwise nodes
    uint32_t count;
    uint32_t parent; // also chains the free nodes
    bool is_leaf;
    uint32_t unused[5];
} ettin_face_node;

_Static_assert(sizeof(ettin_face_node) == 256, "a node fills four cache lines");

// Node 0 is none. A zeroed tree is empty.
typedef struct {
    ettin_face_node *nodes;
    uint32_t *leaves; // for each face, the leaf that holds it, or 0
    uint32_t count, capacity, first_free, top, height, face_capacity;
} ettin_face_tree;

typedef struct {
    ettin_box box;
    uint32_t child;
} ettin_tree_entry;

// Makes room to insert one face, with a number below `face_limit`.
ettin_status ettin_face_tree_reserve(ettin_root *root, ettin_face_tree *tree, uint32_t face_limit);
void ettin_face_tree_free(ettin_root *root, ettin_face_tree *tree);

static inline bool ettin_face_tree_holds(const ettin_face_tree *tree, uint32_t face) {
    return face < tree->face_capacity && tree->leaves[face];
}

// Of a tree that is not empty.
ettin_box ettin_face_tree_bounds(const ettin_face_tree *tree);

void ettin_face_tree_insert(ettin_face_tree *tree, ettin_tree_entry entry);
void ettin_face_tree_remove(ettin_face_tree *tree, uint32_t face);
// Replaces all that it holds, and sorts the entries so that neighbours come together. A failure
// leaves it empty.
ettin_status ettin_face_tree_rebuild(ettin_root *root, ettin_face_tree *tree,
                                     ettin_tree_entry *entries, uint32_t count,
                                     uint32_t face_limit);

// Lists faces whose boxes touch `box`. Gives up, and returns false, after `limit` of them or a
// like number of nodes.
bool ettin_face_tree_find(const ettin_face_tree *tree, const ettin_box *box, uint32_t limit,
                          uint32_t *faces, uint32_t *count);

#endif
