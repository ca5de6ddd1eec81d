// The tree's life, and what can be asked of it.
#include "loose_tree/walk.h"

loose_tree loose_tree_make(ettin_root *root, const tree_desc *desc) {
    static const tree_shape shapes[] = {
        [TREE_SPLIT_XZ] = {.bits = {1, 0, 2}, .up = 1},
        [TREE_SPLIT_XY] = {.bits = {1, 2, 0}, .up = 2},
        [TREE_SPLIT_XYZ] = {.bits = {1, 4, 2}, .up = 1},
    };
    loose_tree t = {.root = root, .shape = shapes[desc->axes], .node_size = desc->node_size};
    t.shape.leaf_size = desc->leaf_size;
    t.shape.max_depth = desc->max_depth;
    t.child_count = desc->axes == TREE_SPLIT_XYZ ? 8 : 4;
    return t;
}

void loose_tree_release(loose_tree *t) {
    for (uint32_t cell = 0; cell < t->cell_count; cell++)
        ettin_bucket_release(t->root, &t->cells[cell].bucket);
    ettin_free(t->root, t->cells);
    *t = (loose_tree){t->root, t->shape, t->child_count, t->node_size};
}

void loose_tree_search(const loose_tree *t, ettin_search *search, ettin_tests tests) {
    tree_walk walk;
    tree_walk_begin(&walk, t, search, tests);
    for (const ettin_bucket *bucket; (bucket = tree_walk_next(&walk, &tests));)
        ettin_search_take(search, bucket, tests);
}

uint32_t loose_tree_count(const loose_tree *t) {
    return t->cells ? t->cells[TREE_ROOT].population : 0;
}

ettin_box loose_tree_bounds(const loose_tree *t) {
    return loose_tree_count(t) ? t->cells[TREE_ROOT].bounds : ettin_box_empty();
}

void loose_tree_describe(const loose_tree *t, uint32_t depth, const ettin_cell_sink *sink) {
    for (uint32_t index = TREE_ROOT; index < t->cell_count; index++) {
        const tree_cell *cell = &t->cells[index];
        if (!cell->population) continue;
        const ettin_cell described = {cell->bounds, depth + tree_depth_of(t, cell),
                                      cell->bucket.count};
        sink->add(sink->user, &described);
    }
}
