// The quadtree as a SceneManager, and the slots of its vtable.
#ifndef QUADTREE_QUADTREE_H
#define QUADTREE_QUADTREE_H

#include "loose_tree/loose_tree.h"

typedef struct {
    ettin_manager base;
    loose_tree tree;
} quadtree;

// bound_updates.c
ettin_status quadtree_update_bounds(ettin_manager *manager, const ettin_changes *changes);
void quadtree_remove(ettin_manager *manager, void *nodes, uint32_t item);

// walk.c
void quadtree_find_visible(const ettin_manager *manager, void *own_camera, ettin_search *search);
void quadtree_walk(const ettin_manager *manager, ettin_search *search);
void quadtree_describe_cells(const ettin_manager *manager, const ettin_cell_sink *sink);

#endif
