// Plugin_OctreeSceneManager: the quadtree plugin's tree, split along all three axes.
#include "tree.h"

#include <ettin/plugin.h>

// A split deals a leaf out eight ways, so leaves hold twice what the quadtree's do.
static const ettin_option options[] = {TREE_OPTIONS(384)};

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    (void)name;
    return tree_create(root, values, 3, (const uint32_t[]){0, 2, 1});
}

static const ettin_manager_factory factory = {
    .size = sizeof factory,
    .metadata = {.type_name = "octree",
                 .description = "A loose octree. For tall buildings and space.",
                 .scene_type_mask = ETTIN_SCENE_GENERIC | ETTIN_SCENE_INTERIOR},
    .options = options,
    .option_count = sizeof options / sizeof *options,
    .create_instance = create_instance,
    .destroy_instance = tree_destroy,
};

static ettin_status install(ettin_root *root, void **state) {
    (void)state;
    return ettin_root_add_factory(root, &factory);
}

ETTIN_PLUGIN(octree, .name = "Plugin_OctreeSceneManager", .install = install);
