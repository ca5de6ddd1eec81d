// The update's inner loop: world transforms, and the world bounds of each node's lead object.
#ifndef ETTIN_SCENE_TRANSFORM_KERNEL_H
#define ETTIN_SCENE_TRANSFORM_KERNEL_H

#include "base/kernel.h"
#include "scene/store.h"

enum { ETTIN_BLOCK_SIZE = ETTIN_MAX_CHANGES, ETTIN_LOOK_AHEAD = 96 };

typedef struct {
    ettin_box boxes[ETTIN_BLOCK_SIZE];
    ettin_tag tags[ETTIN_BLOCK_SIZE];
    // Leads that the slow path must see to: out of range, or mirrored unlike their style.
    uint32_t odd_items[ETTIN_BLOCK_SIZE];
    uint32_t count, odd_count;
    ettin_box bounds; // around `boxes`
} ettin_change_block;

// Transforms the first ETTIN_BLOCK_SIZE of `count` nodes, whose parents are up to date, and
// prefetches for the rest. It writes only their world transforms and the block.
ETTIN_DECLARE_KERNEL(void, ettin_transform_nodes,
                     (const ettin_scene *scene, const uint32_t *list, uint32_t count,
                      ettin_change_block *block));

#endif
