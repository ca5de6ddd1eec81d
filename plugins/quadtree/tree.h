// A loose tree of cells, which splits along two axes as a quadtree or three as an octree.
//
// A cell's square (or cube) only decides where an entry is filed. Searches test boxes that are
// fitted to the contents, so the tree needs no world size, and filing can never lose an entry.
#ifndef QUADTREE_TREE_H
#define QUADTREE_TREE_H

#include <ettin/manager.h>

enum {
    TREE_MAX_CHILDREN = 8,
    // Between the smallest cell that is split and a root that spans ETTIN_INDEX_LIMIT.
    TREE_MAX_DEPTH = 88,
};

typedef struct {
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
} tree_cell;

typedef struct {
    uint32_t axis_count;
    uint32_t axes[3]; // the world axis of each bit of a child's number
    uint32_t up;      // the axis that a quadtree cuts only into slabs
    uint32_t leaf_size, max_depth;
} tree_shape;

typedef struct {
    ettin_manager base;
    ettin_root *root;
    tree_shape shape;
    uint32_t child_count;
    bool has_slabs;

    tree_cell *cells; // cells[TREE_ROOT], then families of children
    uint32_t cell_count, cell_capacity;
    uint32_t first_free_family; // chained through `parent`

    uint32_t tidy_cursor;
    uint64_t tidy_credit; // changes that have not yet been paid for with tidying
} tree;

enum { TREE_ROOT = 1 };

// The options that both trees have, first in each factory's list.
#define TREE_OPTIONS(leaf_size)                                                                    \
    {"leaf_size",                                                                                  \
     "how many entries a cell holds before it splits",                                             \
     ETTIN_OPTION_INTEGER,                                                                         \
     (leaf_size),                                                                                  \
     2,                                                                                            \
     65536},                                                                                       \
    {                                                                                              \
        "max_depth", "how many levels may lie below the root", ETTIN_OPTION_INTEGER, 64, 0, 80     \
    }
enum { TREE_OPTION_LEAF_SIZE, TREE_OPTION_MAX_DEPTH, TREE_OPTION_COUNT };

ettin_manager *tree_create(ettin_root *root, const double *options, uint32_t axis_count,
                           const uint32_t *axes);
void tree_destroy(ettin_manager *manager);

// The child on whose side of the cell's centre a point lies.
static inline uint32_t tree_child_toward(const tree *t, const tree_cell *cell,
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
