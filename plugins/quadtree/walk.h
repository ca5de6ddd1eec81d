// The vtable's slots that only read the tree.
#ifndef QUADTREE_WALK_H
#define QUADTREE_WALK_H

#include <ettin/manager.h>

void tree_find_visible(const ettin_manager *manager, void *camera, ettin_search *search);
void tree_walk(const ettin_manager *manager, ettin_search *search);
void tree_describe_cells(const ettin_manager *manager, const ettin_cell_sink *sink);

#endif
