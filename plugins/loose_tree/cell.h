// One cell of a tree, and how it stands to its parent and children.
#ifndef LOOSE_TREE_CELL_H
#define LOOSE_TREE_CELL_H

#include "loose_tree/loose_tree.h"

#include <assert.h>

enum {
    TREE_MAX_CHILDREN = 8,
    // Between the smallest cell that is split and a root that spans ETTIN_INDEX_LIMIT.
    TREE_MAX_DEPTH = 88,
};

struct tree_cell {
    // All that moving an entry reads comes first. An entry may move anywhere in its cell's haven
    // unexamined. A cell with children has none, so an entry that shrinks is seen to, and sinks.
    ettin_box haven;
    ettin_bucket bucket; // in a cell with children, the entries too large for them

    ettin_box bounds;             // around the haven, the bucket and all below
    uint32_t population;          // of the bucket and all below
    uint32_t first_child, parent; // children are consecutive; cell 0 is none
    uint32_t split_at;            // the count at which a leaf next tries to split
    // Its square; a root with no children takes anything. In floats, the edges of a root that has
    // grown to reach a far entry would be off by more than the width of everything else.
    double center[3];
    float half;
    // Not zero if the children are four slabs of this height, one above another, round `center`.
    float slab;
    // What a review found when it last counted the entries: how tall the bounds were, and the most
    // entries that new slabs would have parted.
    float judged_height;
    uint32_t judged_parted;
};

_Static_assert(sizeof(void *) != 8 || sizeof(tree_cell) == 128, "indexing cells is a shift");

enum { TREE_ROOT = 1 };

static inline tree_cell tree_empty_cell(const loose_tree *t, uint32_t parent) {
    const ettin_box none = ettin_box_empty();
    return (tree_cell){
        .haven = none, .bounds = none, .parent = parent, .split_at = t->shape.leaf_size + 1};
}

// Just past the last child, so that a loop from `first_child` does nothing for a leaf.
static inline uint32_t tree_children_end(const loose_tree *t, const tree_cell *cell) {
    return cell->first_child ? cell->first_child + t->child_count : 0;
}

// Steps from `top` through every cell below it, parents first, and then gives 0.
static inline uint32_t tree_next_below(const loose_tree *t, uint32_t top, uint32_t index) {
    if (t->cells[index].first_child) return t->cells[index].first_child;
    for (; index != top; index = t->cells[index].parent)
        if (index + 1 < tree_children_end(t, &t->cells[t->cells[index].parent])) return index + 1;
    return 0;
}

static inline uint32_t tree_depth_of(const loose_tree *t, const tree_cell *cell) {
    uint32_t depth = 0;
    for (uint32_t above = cell->parent; above; above = t->cells[above].parent) depth++;
    return depth;
}

// The child on whose side of the cell's centre a point lies.
static inline uint32_t tree_child_toward(const loose_tree *t, const tree_cell *cell,
                                         const float point[3]) {
    if (cell->slab > 0) {
        const double height = point[t->shape.up] - cell->center[t->shape.up];
        return (uint32_t)(height >= -cell->slab) + (height >= 0) + (height >= cell->slab);
    }
    uint32_t child = 0;
    for (int axis = 0; axis < 3; axis++) // by a mask, since a branch would be a coin toss
        child |= t->shape.bits[axis] & -(uint32_t)(point[axis] >= cell->center[axis]);
    return child;
}

#endif
