// Building a wide tree, by folding the levels of a binary one together.
#include "cull/occlusion/wide_tree.h"

#include "base/host.h"

typedef struct {
    ettin_root *root;
    ettin_wide_tree *tree;
    const ettin_box_node *binary;
    ettin_leaf_maker *make_leaf;
    void *context;
} builder;

ettin_status ettin_wide_tree_add_node(ettin_root *root, ettin_wide_tree *tree, uint32_t *node) {
    ETTIN_TRY(ETTIN_RESERVE(root, tree->nodes, tree->capacity, tree->count + 1));
    *node = tree->count++;
    tree->nodes[*node] = (ettin_wide_node){0};
    return ETTIN_OK;
}

ettin_box ettin_wide_node_bounds(const ettin_wide_node *node) {
    ettin_box bounds = ettin_box_empty();
    EACH_LANE (lane, node->lanes) bounds = ettin_box_merge(bounds, ettin_lane_box(node, lane));
    return bounds;
}

// Opens the largest branch, until there are FAN_OUT or all are leaves.
static uint32_t find_branches(const builder *b, const ettin_box_node *branches[FAN_OUT]) {
    for (uint32_t count = 1;; count++) {
        const ettin_box_node **largest = NULL;
        for (uint32_t i = 0; i < count; i++)
            if (!branches[i]->count && (!largest || ettin_box_girth(branches[i]->bounds) >
                                                        ettin_box_girth((*largest)->bounds)))
                largest = &branches[i];
        if (!largest || count == FAN_OUT) return count;
        *largest = &b->binary[(*largest)->first];
        branches[count] = *largest + 1;
    }
}

static ettin_status fold(const builder *b, const ettin_box_node *top, uint32_t *number) {
    const ettin_box_node *branches[FAN_OUT] = {top};
    const uint32_t count = find_branches(b, branches);
    ETTIN_TRY(ettin_wide_tree_add_node(b->root, b->tree, number));
    for (uint32_t lane = 0; lane < count; lane++) {
        const ettin_box_node *branch = branches[lane];
        uint32_t child = 0;
        ETTIN_TRY(branch->count ? b->make_leaf(b->context, branch->first, branch->count, &child)
                                : fold(b, branch, &child));
        ettin_wide_node *nodes = b->tree->nodes;
        ettin_set_lane_box(&nodes[*number], lane, branch->bounds);
        nodes[*number].children[lane] = child;
        nodes[*number].lanes |= 1U << lane;
        if (child & IS_LEAF) continue;
        nodes[child].place = FAN_OUT * *number + lane;
        nodes[child].first_girth = ettin_box_girth(branch->bounds);
    }
    return ETTIN_OK;
}

ettin_status ettin_wide_tree_build(ettin_root *root, ettin_wide_tree *tree, ettin_box_list list,
                                   ettin_leaf_maker *make_leaf, void *context) {
    ettin_box_tree binary = {0};
    uint32_t top = 0;
    ettin_status status = ettin_box_tree_build(root, &binary, list, FAN_OUT);
    if (status == ETTIN_OK)
        status = fold(&(builder){root, tree, binary.nodes, make_leaf, context}, binary.nodes, &top);
    if (status == ETTIN_OK) tree->nodes[top].first_girth = ettin_box_girth(binary.nodes->bounds);
    ettin_free(root, binary.nodes);
    return status;
}
