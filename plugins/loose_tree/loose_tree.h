// A loose tree of cells, which splits along two axes as a quadtree or three as an octree. A scene
// manager embeds one, or one for each part of its world.
//
// A cell's square (or cube) only decides where an entry is filed. Searches test boxes that are
// fitted to the contents, so the tree needs no world size, and filing can never lose an entry.
#ifndef LOOSE_TREE_LOOSE_TREE_H
#define LOOSE_TREE_LOOSE_TREE_H

#include <ettin/manager.h>

// Where an entry is filed: the first member of the manager's node type. It names no tree, so a
// manager that has several must know which one holds the entry.
typedef struct {
    uint32_t cell; // 0 while it is not filed
    uint32_t slot;
} tree_place;

typedef enum { TREE_SPLIT_XZ, TREE_SPLIT_XY, TREE_SPLIT_XYZ } tree_split_axes;

// An octree deals a leaf out eight ways, so its leaves hold twice what a quadtree's do.
enum { QUADTREE_LEAF_SIZE = 192, OCTREE_LEAF_SIZE = 384, TREE_USUAL_DEPTH = 64 };

typedef struct {
    tree_split_axes axes;
    uint32_t leaf_size, max_depth;
    uint32_t node_size; // as in the manager's vtable
} tree_desc;

// Options that give a tree_desc its leaf_size and max_depth, to come first in a factory's list.
#define TREE_OPTIONS(leaf_size)                                                                    \
    {"leaf_size",          "how many entries a cell holds before it splits",                       \
     ETTIN_OPTION_INTEGER, .default_value = (leaf_size),                                           \
     .minimum = 2,         .maximum = 65536},                                                      \
    {                                                                                              \
        "max_depth", "how many levels may lie below the root", ETTIN_OPTION_INTEGER,               \
            .default_value = TREE_USUAL_DEPTH, .maximum = 80                                       \
    }
enum { TREE_OPTION_LEAF_SIZE, TREE_OPTION_MAX_DEPTH, TREE_OPTION_COUNT };

typedef struct {
    uint32_t bits[3]; // what each axis adds to a child's number; 0 if it is not split
    uint32_t up;      // the axis that a quadtree cuts only into slabs
    uint32_t leaf_size, max_depth;
} tree_shape;

typedef struct tree_cell tree_cell;

// Its members are its own business. Nothing points at it, so it may be moved.
typedef struct {
    ettin_root *root;
    tree_shape shape;
    uint32_t child_count, node_size;
    bool has_slabs;
    bool is_capped; // max_depth has kept a leaf from splitting

    tree_cell *cells; // cells[TREE_ROOT], then families of children; NULL before the first entry
    uint32_t cell_count, cell_capacity;
    uint32_t first_free_family; // chained through `parent`
    uint32_t free_cell_count;
    uint64_t room; // the capacity of all buckets, those of free cells included

    // Upkeep is paid for by changes, so that it costs each a constant.
    uint32_t refit_cursor;
    uint64_t refit_credit;
    int64_t review_credit;
    uint64_t unvalidated_changes;
} loose_tree;

// An empty tree, which has allocated nothing.
loose_tree loose_tree_make(ettin_root *root, const tree_desc *desc);
// Frees its memory, and leaves it empty. The places of its entries are not zeroed.
void loose_tree_release(loose_tree *t);

// Inserts the entries whose places are zeroed, and moves the others, which must be in this tree.
// After a failure each entry is where it was or where it should be.
ettin_status loose_tree_update(loose_tree *t, const ettin_changes *changes);
// Takes an entry out, if it is filed, and zeroes its place. It cannot fail.
void loose_tree_remove(loose_tree *t, void *nodes, uint32_t item);

// Offers the search all that it reaches, from near to far, and adds to its counts of cells.
// `tests` is ETTIN_ALL_TESTS, or what is left for a box round the whole tree. See also walk.h.
void loose_tree_search(const loose_tree *t, ettin_search *search, ettin_tests tests);

uint32_t loose_tree_count(const loose_tree *t);
// Round all its entries, perhaps with room to spare.
ettin_box loose_tree_bounds(const loose_tree *t);
// `depth` is the one to give its root.
void loose_tree_describe(const loose_tree *t, uint32_t depth, const ettin_cell_sink *sink);

#endif
