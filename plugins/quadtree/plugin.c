// Plugin_QuadtreeSceneManager: the tree, split along the two axes of the ground.
#include "tree.h"

#include <ettin/plugin.h>

enum { OPTION_UP = TREE_OPTION_COUNT };

static const ettin_option options[] = {
    TREE_OPTIONS(192),
    {"up", "the axis that is not split", ETTIN_OPTION_CHOICE,
     .choices = (const char *const[]){"y", "z", NULL}},
};

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    (void)name;
    static const uint32_t ground_axes[][2] = {{0, 2}, {0, 1}};
    return tree_create(root, values, 2, ground_axes[(int)values[OPTION_UP]]);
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
    .destroy_instance = tree_destroy,
};

static ettin_status install(ettin_root *root, void **state) {
    (void)state;
    return ettin_root_add_factory(root, &factory);
}

ETTIN_PLUGIN(quadtree, .name = "Plugin_QuadtreeSceneManager", .install = install);
