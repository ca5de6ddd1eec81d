// A tree over boxes that will not move, quick to build.
#ifndef ETTIN_CULL_BOX_TREE_H
#define ETTIN_CULL_BOX_TREE_H

#include "ettin/math.h"

// A leaf holds `count` boxes from `first` on. With a count of zero, `first` is the first of two
// adjacent child nodes.
typedef struct {
    ettin_box bounds;
    uint32_t first, count;
} ettin_box_node;

// Node 0 is the top, and no leaf is more than 160 below it. Free `nodes` with ettin_free.
typedef struct {
    ettin_box_node *nodes;
    uint32_t count, capacity;
} ettin_box_tree;

typedef struct {
    ettin_box *boxes; // finite, and at least one
    uint32_t *ids;    // follow their boxes as those are put in the order of the leaves
    uint32_t count;
    bool is_worth_care; // take a few times as long, for fuller and tighter leaves
} ettin_box_list;

// Replaces what the tree held.
ettin_status ettin_box_tree_build(ettin_root *root, ettin_box_tree *tree, ettin_box_list list,
                                  uint32_t leaf_size);

static inline float ettin_box_girth(ettin_box box) {
    return (box.max.x - box.min.x) + (box.max.y - box.min.y) + (box.max.z - box.min.z);
}

static inline bool ettin_boxes_overlap(const ettin_box *a, const ettin_box *b) {
    return (a->min.x <= b->max.x) & (b->min.x <= a->max.x) & (a->min.y <= b->max.y) &
           (b->min.y <= a->max.y) & (a->min.z <= b->max.z) & (b->min.z <= a->max.z);
}

#endif
