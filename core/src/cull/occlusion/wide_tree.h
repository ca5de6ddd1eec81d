// A tree of boxes with eight to a node, so that a kernel can project them together.
#ifndef ETTIN_OCCLUSION_WIDE_TREE_H
#define ETTIN_OCCLUSION_WIDE_TREE_H

#include "cull/box_tree.h"

enum { FAN_OUT = 8 };

// Marks a child that is not a node.
#define IS_LEAF 0x80000000U

typedef struct {
    float min[3][FAN_OUT], max[3][FAN_OUT];
    uint32_t children[FAN_OUT];
    uint8_t lanes; // a bit for each child

    // The rest serves trees whose leaves move.
    uint8_t stale_lanes;
    uint32_t place; // in its parent: FAN_OUT times that node's number, plus the lane
    float first_girth;
} ettin_wide_node;

// Node 0 is the top. Free `nodes` with ettin_free.
typedef struct {
    ettin_wide_node *nodes;
    uint32_t count, capacity;
} ettin_wide_tree;

// Makes a child of the `count` boxes of the list from `first` on, which are at most FAN_OUT.
typedef ettin_status ettin_leaf_maker(void *context, uint32_t first, uint32_t count,
                                      uint32_t *child);

// Fills an empty tree, and reorders the list.
ettin_status ettin_wide_tree_build(ettin_root *root, ettin_wide_tree *tree, ettin_box_list list,
                                   ettin_leaf_maker *make_leaf, void *context);
// Appends one with no children.
ettin_status ettin_wide_tree_add_node(ettin_root *root, ettin_wide_tree *tree, uint32_t *node);
ettin_box ettin_wide_node_bounds(const ettin_wide_node *node);

static inline ettin_box ettin_lane_box(const ettin_wide_node *node, uint32_t lane) {
    return (ettin_box){{node->min[0][lane], node->min[1][lane], node->min[2][lane]},
                       {node->max[0][lane], node->max[1][lane], node->max[2][lane]}};
}

static inline void ettin_set_lane_box(ettin_wide_node *node, uint32_t lane, ettin_box box) {
    node->min[0][lane] = box.min.x;
    node->min[1][lane] = box.min.y;
    node->min[2][lane] = box.min.z;
    node->max[0][lane] = box.max.x;
    node->max[1][lane] = box.max.y;
    node->max[2][lane] = box.max.z;
}

// For a loop over the lanes whose bits are set, lowest first.
#define EACH_LANE(lane, bits)                                                                      \
    for (uint32_t lane##_left = (bits), (lane) = 0;                                                \
         lane##_left && ((lane) = (uint32_t)__builtin_ctz(lane##_left), true);                     \
         lane##_left &= lane##_left - 1)

#endif
