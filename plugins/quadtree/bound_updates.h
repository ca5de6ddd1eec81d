// The vtable's slots that change the tree.
#ifndef QUADTREE_BOUND_UPDATES_H
#define QUADTREE_BOUND_UPDATES_H

#include <ettin/manager.h>

ettin_status tree_update_bounds(ettin_manager *manager, const ettin_changes *changes);
void tree_remove(ettin_manager *manager, void *nodes, uint32_t item);

#endif
