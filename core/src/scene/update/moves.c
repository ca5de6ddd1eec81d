// Lists the nodes to transform. A batch's children come right after it, while it is still in cache.
#include "scene/update/moves.h"

#include <string.h>

// When many have moved, a vectorised pass over all the states beats looking each one up.
static bool many_moved(const ettin_node_table *nodes) {
    return nodes->moved_count > nodes->count / 24;
}

static bool moved_stand_alone(const ettin_node_table *nodes) {
    const uint8_t *states = nodes->states;
    uint8_t ties = 0;
    if (many_moved(nodes))
        for (size_t node = 0; node < nodes->count; node++)
            ties |= states[node] & ETTIN_NODE_MOVED ? states[node] : 0;
    else
        for (size_t i = 0; i < nodes->moved_count; i++) ties |= states[nodes->moved[i]];
    return ties <= ETTIN_NODE_MOVED;
}

static void push_moved_at_top(ettin_moves *moves) {
    const uint8_t *const states = moves->nodes->states;
    const uint32_t *const moved = moves->nodes->moved;
    uint32_t *next = moves->next;
    for (size_t i = moves->nodes->moved_count; i--;)
        if (!(states[moved[i]] & ETTIN_NODE_HAS_PARENT)) *--next = moved[i];
    moves->next = next;
}

// Notes the answer on each ancestor that it passes, so that none is climbed through twice. Those
// are appended at `*noted`.
static bool has_moved_ancestor(ettin_node_table *nodes, uint32_t node, uint32_t **noted) {
    enum { YES = ETTIN_NODE_MOVED | ETTIN_NODE_BELOW_MOVED, KNOWN = YES | ETTIN_NODE_BELOW_STILL };
    const uint32_t *const first_noted = *noted;
    uint32_t above = nodes->mounts[node].parent;
    for (; above && !(nodes->states[above] & KNOWN); above = nodes->mounts[above].parent)
        *(*noted)++ = above;
    const bool answer = nodes->states[above] & YES;
    for (const uint32_t *at = first_noted; at < *noted; at++)
        nodes->states[*at] |= answer ? ETTIN_NODE_BELOW_MOVED : ETTIN_NODE_BELOW_STILL;
    return answer;
}

static void push_moved_below_still(ettin_moves *moves) {
    ettin_node_table *nodes = moves->nodes;
    uint32_t *noted = nodes->order;
    for (size_t i = nodes->moved_count; i--;) {
        const uint32_t node = nodes->moved[i];
        if ((nodes->states[node] & ETTIN_NODE_HAS_PARENT) &&
            (nodes->moved_count == 1 || !has_moved_ancestor(nodes, node, &noted)))
            *--moves->next = node;
    }
    while (noted > nodes->order)
        nodes->states[*--noted] &= ~(ETTIN_NODE_BELOW_MOVED | ETTIN_NODE_BELOW_STILL);
}

ettin_moves ettin_moves_at_top(ettin_node_table *nodes) {
    if (moved_stand_alone(nodes))
        return (ettin_moves){nodes, nodes->moved, nodes->moved + nodes->moved_count, true};
    uint32_t *const end = nodes->order + nodes->count;
    ettin_moves moves = {nodes, end, end, .moves_due = nodes->moved_count};
    push_moved_at_top(&moves);
    return moves;
}

static void push_children(ettin_moves *moves, ettin_move_batch *batch) {
    const ettin_node_table nodes = *moves->nodes;
    uint32_t *next = moves->next, moves_met = 0, all_states = 0;
    for (size_t i = batch->count; i--;) {
        const uint32_t state = nodes.states[batch->nodes[i]];
        moves_met += state & ETTIN_NODE_MOVED;
        all_states |= state;
        if (!(state & ETTIN_NODE_HAS_CHILDREN)) continue;
        const uint32_t first = nodes.first_children[batch->nodes[i]];
        uint32_t child = first;
        do *--next = child = nodes.siblings[child].previous;
        while (child != first);
    }
    moves->next = next;
    moves->moves_due -= moves_met;
    batch->states = all_states;
}

static uint32_t copy_next(const ettin_moves *moves, uint32_t *to, uint32_t most) {
    const uint32_t waiting = (uint32_t)(moves->end - moves->next);
    const uint32_t count = waiting < most ? waiting : most;
    memcpy(to, moves->next, count * sizeof *to);
    return count;
}

bool ettin_moves_next(ettin_moves *moves, ettin_move_batch *batch) {
    if (moves->next == moves->end) return false;
    batch->count = copy_next(moves, batch->nodes, ETTIN_BLOCK_SIZE);
    moves->next += batch->count;
    batch->states = ETTIN_NODE_MOVED;
    if (!moves->stand_alone) push_children(moves, batch);
    const uint32_t ahead = batch->count == ETTIN_BLOCK_SIZE ? ETTIN_LOOK_AHEAD : 0;
    batch->count_ahead = copy_next(moves, batch->nodes + batch->count, ahead);
    return true;
}

bool ettin_moves_below_still(ettin_moves *moves) {
    if (moves->moves_due) push_moved_below_still(moves);
    return moves->moves_due;
}

void ettin_moves_forget(ettin_node_table *nodes) {
    uint8_t *const states = nodes->states;
    const uint32_t *const moved = nodes->moved;
    if (many_moved(nodes))
        for (size_t node = 0, end = nodes->count; node < end; node++)
            states[node] &= ~ETTIN_NODE_MOVED;
    else
        for (size_t i = 0, end = nodes->moved_count; i < end; i++)
            states[moved[i]] &= ~ETTIN_NODE_MOVED;
    nodes->moved_count = 0;
}
