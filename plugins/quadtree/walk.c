// The walk: the vtable's slots that only read the tree.
#include "camera.h"
#include "quadtree.h"

static const loose_tree *tree_of(const ettin_manager *manager) {
    return &((const quadtree *)manager)->tree;
}

// From near to far, offers the entries of each cell that is in the frustum and is not hidden.
void quadtree_find_visible(const ettin_manager *manager, void *own_camera, ettin_search *search) {
    quadtree_camera *camera = own_camera;
    ettin_tests tests = ETTIN_ALL_TESTS;
    tree_walk_begin(&camera->walk, tree_of(manager), search, tests);
    for (const ettin_bucket *bucket; (bucket = tree_walk_next(&camera->walk, &tests));)
        ettin_search_take(search, bucket, tests);
}

void quadtree_walk(const ettin_manager *manager, ettin_search *search) {
    loose_tree_search(tree_of(manager), search, ETTIN_ALL_TESTS);
}

void quadtree_describe_cells(const ettin_manager *manager, const ettin_cell_sink *sink) {
    loose_tree_describe(tree_of(manager), 0, sink);
}
