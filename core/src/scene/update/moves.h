// The order in which moves pass down the hierarchy: in batches, parents first, without recursion.
#ifndef ETTIN_SCENE_UPDATE_MOVES_H
#define ETTIN_SCENE_UPDATE_MOVES_H

#include "scene/update/transform_kernel.h"

typedef struct {
    ettin_node_table *nodes;
    // A stack of the nodes whose parents have been listed. It grows downwards.
    uint32_t *next, *end;
    bool stand_alone;   // no node that moved has a parent, children or followers
    uint32_t moves_due; // moved nodes that have yet to be listed
} ettin_moves;

// Starts with the moved nodes that have no parent. They often cover all the others, and then no
// ancestors need be climbed.
ettin_moves ettin_moves_at_top(ettin_node_table *nodes);
// Once those are done, goes on to the moves that they did not cover. False if there are none.
bool ettin_moves_below_still(ettin_moves *moves);
// False when the stack is empty.
bool ettin_moves_next(ettin_moves *moves, ettin_move_batch *batch);
// Marks all as done. Until then, the next update would start over.
void ettin_moves_forget(ettin_node_table *nodes);

#endif
