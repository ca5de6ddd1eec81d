// The tree as a SceneManager: its vtable and its life.
#include "bound_updates.h"
#include "camera.h"
#include "cells.h"
#include "walk.h"

static const ettin_manager_vtable vtable = {
    .size = sizeof vtable,
    .node_size = sizeof(tree_node),
    .camera_size = sizeof(tree_camera),
    .update_bounds = tree_update_bounds,
    .remove = tree_remove,
    .walk = tree_walk,
    .find_visible = tree_find_visible,
    .describe_cells = tree_describe_cells,
};

ettin_manager *tree_create(ettin_root *root, const double *options, uint32_t axis_count,
                           const uint32_t *axes) {
    tree *t = ettin_allocate(root, 1, sizeof *t);
    if (!t) return NULL;
    *t = (tree){
        .base = {&vtable},
        .root = root,
        .shape = {.axis_count = axis_count,
                  .leaf_size = (uint32_t)options[TREE_OPTION_LEAF_SIZE],
                  .max_depth = (uint32_t)options[TREE_OPTION_MAX_DEPTH]},
        .child_count = 1U << axis_count,
    };
    for (uint32_t bit = 0; bit < axis_count; bit++) t->shape.axes[bit] = axes[bit];
    t->shape.up = 3 - axes[0] - axes[1];
    if (tree_plant(t) == ETTIN_OK) return &t->base;
    tree_destroy(&t->base);
    return NULL;
}

void tree_destroy(ettin_manager *manager) {
    tree *t = (tree *)manager;
    for (uint32_t cell = 0; cell < t->cell_count; cell++)
        ettin_bucket_release(t->root, &t->cells[cell].bucket);
    ettin_free(t->root, t->cells);
    ettin_free(t->root, t);
}
