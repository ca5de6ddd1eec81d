// Plugin_QuadtreeSceneManager: a loose tree, split along the two axes of the ground.
#include "camera.h"
#include "node.h"
#include "quadtree.h"

#include <ettin/plugin.h>

enum { OPTION_UP = TREE_OPTION_COUNT };

static const ettin_option options[] = {
    TREE_OPTIONS(QUADTREE_LEAF_SIZE),
    {"up", "the axis that is not split", ETTIN_OPTION_CHOICE,
     .choices = (const char *const[]){"y", "z", NULL}},
};

static const ettin_manager_vtable vtable = {
    .size = sizeof vtable,
    .node_size = sizeof(quadtree_node),
    .camera_size = sizeof(quadtree_camera),
    .update_bounds = quadtree_update_bounds,
    .remove = quadtree_remove,
    .walk = quadtree_walk,
    .find_visible = quadtree_find_visible,
    .describe_cells = quadtree_describe_cells,
};

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    (void)name;
    quadtree *self = ettin_allocate(root, 1, sizeof *self);
    if (!self) return NULL;
    const tree_desc desc = {
        .axes = values[OPTION_UP] ? TREE_SPLIT_XY : TREE_SPLIT_XZ,
        .leaf_size = (uint32_t)values[TREE_OPTION_LEAF_SIZE],
        .max_depth = (uint32_t)values[TREE_OPTION_MAX_DEPTH],
        .node_size = vtable.node_size,
    };
    *self = (quadtree){.base = {&vtable}, .tree = loose_tree_make(root, &desc)};
    return &self->base;
}

static void destroy_instance(ettin_manager *manager) {
    quadtree *self = (quadtree *)manager;
    loose_tree_release(&self->tree);
    ettin_free(self->tree.root, self);
}

static const ettin_manager_factory factory = {
    .size = sizeof factory,
    .metadata = {.type_name = "quadtree",
                 .description = "A loose quadtree. For worlds that are wider than they are tall.",
                 .scene_type_mask = ETTIN_SCENE_GENERIC | ETTIN_SCENE_EXTERIOR_CLOSE |
                                    ETTIN_SCENE_EXTERIOR_FAR | ETTIN_SCENE_EXTERIOR_REAL_FAR},
    .options = options,
    .option_count = sizeof options / sizeof *options,
    .create_instance = create_instance,
    .destroy_instance = destroy_instance,
};

static ettin_status install(ettin_root *root, void **state) {
    (void)state;
    return ettin_root_add_factory(root, &factory);
}

ETTIN_PLUGIN(quadtree, .name = "Plugin_QuadtreeSceneManager", .install = install);
