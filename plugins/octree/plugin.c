// Plugin_OctreeSceneManager: a loose tree, split along all three axes.
#include "loose_tree/loose_tree.h"

#include <ettin/plugin.h>

typedef struct {
    ettin_manager base;
    loose_tree tree;
} octree;

static const ettin_option options[] = {TREE_OPTIONS(OCTREE_LEAF_SIZE)};

static ettin_status update_bounds(ettin_manager *manager, const ettin_changes *changes) {
    return loose_tree_update(&((octree *)manager)->tree, changes);
}

static void remove_entry(ettin_manager *manager, void *nodes, uint32_t item) {
    loose_tree_remove(&((octree *)manager)->tree, nodes, item);
}

static void walk(const ettin_manager *manager, ettin_search *search) {
    loose_tree_search(&((const octree *)manager)->tree, search, ETTIN_ALL_TESTS);
}

static void describe_cells(const ettin_manager *manager, const ettin_cell_sink *sink) {
    loose_tree_describe(&((const octree *)manager)->tree, 0, sink);
}

static const ettin_manager_vtable vtable = {
    .size = sizeof vtable,
    .node_size = sizeof(tree_place),
    .update_bounds = update_bounds,
    .remove = remove_entry,
    .walk = walk,
    .describe_cells = describe_cells,
};

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    (void)name;
    octree *self = ettin_allocate(root, 1, sizeof *self);
    if (!self) return NULL;
    const tree_desc desc = {
        .axes = TREE_SPLIT_XYZ,
        .leaf_size = (uint32_t)values[TREE_OPTION_LEAF_SIZE],
        .max_depth = (uint32_t)values[TREE_OPTION_MAX_DEPTH],
        .node_size = vtable.node_size,
    };
    *self = (octree){.base = {&vtable}, .tree = loose_tree_make(root, &desc)};
    return &self->base;
}

static void destroy_instance(ettin_manager *manager) {
    octree *self = (octree *)manager;
    loose_tree_release(&self->tree);
    ettin_free(self->tree.root, self);
}

static const ettin_manager_factory factory = {
    .size = sizeof factory,
    .metadata = {.type_name = "octree",
                 .description = "A loose octree. For tall buildings and space.",
                 .scene_type_mask = ETTIN_SCENE_GENERIC | ETTIN_SCENE_INTERIOR},
    .options = options,
    .option_count = sizeof options / sizeof *options,
    .create_instance = create_instance,
    .destroy_instance = destroy_instance,
};

static ettin_status install(ettin_root *root, void **state) {
    (void)state;
    return ettin_root_add_factory(root, &factory);
}

ETTIN_PLUGIN(octree, .name = "Plugin_OctreeSceneManager", .install = install);
