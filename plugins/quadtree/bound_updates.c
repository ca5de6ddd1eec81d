// Bound updates: the vtable's slots that change the tree.
#include "quadtree.h"

ettin_status quadtree_update_bounds(ettin_manager *manager, const ettin_changes *changes) {
    return loose_tree_update(&((quadtree *)manager)->tree, changes);
}

void quadtree_remove(ettin_manager *manager, void *nodes, uint32_t item) {
    loose_tree_remove(&((quadtree *)manager)->tree, nodes, item);
}
