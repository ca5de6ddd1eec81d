// The update's inner loop: world transforms, and the world bounds of each node's lead object.
#ifndef ETTIN_SCENE_UPDATE_TRANSFORM_KERNEL_H
#define ETTIN_SCENE_UPDATE_TRANSFORM_KERNEL_H

#include "base/kernel.h"
#include "scene/store/store.h"

enum { ETTIN_BLOCK_SIZE = ETTIN_MAX_CHANGES, ETTIN_LOOK_AHEAD = 96 };

typedef struct {
    uint32_t nodes[ETTIN_BLOCK_SIZE + ETTIN_LOOK_AHEAD]; // its own, then later ones to prefetch
    uint32_t count, count_ahead;
    uint32_t states; // every bit that any of its own has
} ettin_move_batch;

typedef struct {
    ettin_box boxes[ETTIN_BLOCK_SIZE];
    ettin_tag tags[ETTIN_BLOCK_SIZE];
    // Leads that the slow path must see to: out of range, or mirrored unlike their variant.
    uint32_t odd_items[ETTIN_BLOCK_SIZE];
    uint32_t count, odd_count;
    ettin_box bounds; // around `boxes`
} ettin_change_block;

// The nodes' parents are up to date. It writes only their world transforms, and the block.
ETTIN_DECLARE_KERNEL(void, ettin_transform_nodes,
                     (const ettin_scene *scene, const ettin_move_batch *batch,
                      ettin_change_block *block));

#endif
