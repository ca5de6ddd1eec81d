// Passes moves down the hierarchy, a level at a time and without recursion.
#include "scene/objects.h"
#include "scene/transform_kernel.h"
#include "scene/update.h"

// With workers, a level goes in waves: one task files the last wave while others transform the
// next. The manager sees the same batches in the same order as without them.
enum { WAVE_BLOCKS = 32, WAVE_SIZE = WAVE_BLOCKS * ETTIN_BLOCK_SIZE, TASK_BLOCKS = 2 };

struct ettin_updater {
    ettin_change_block waves[2][WAVE_BLOCKS];
};

typedef struct {
    ettin_scene *scene;
    const uint32_t *list;
    uint32_t count;
    ettin_change_block *filling, *filled;
    uint32_t filling_count, filled_count;
    ettin_status status;
} wave;

static ettin_status file_block(ettin_scene *scene, ettin_change_block *block) {
    for (uint32_t i = 0; i < block->odd_count; i++) {
        ettin_object_demote(scene, block->odd_items[i]);
        ettin_object_touch(scene, block->odd_items[i]);
    }
    return ettin_file_changes(scene, block);
}

static void run_wave_task(void *context, size_t task) {
    wave *w = context;
    if (task == 0) {
        for (uint32_t i = 0; i < w->filled_count && w->status == ETTIN_OK; i++)
            w->status = file_block(w->scene, &w->filled[i]);
        return;
    }
    const uint32_t first = ((uint32_t)task - 1) * TASK_BLOCKS;
    for (uint32_t i = first; i < first + TASK_BLOCKS && i < w->filling_count; i++) {
        const uint32_t done = i * ETTIN_BLOCK_SIZE;
        ETTIN_DISPATCH(w->scene->root, ettin_transform_nodes)
        (w->scene, w->list + done, w->count - done, &w->filling[i]);
    }
}

static ettin_status transform_in_waves(ettin_scene *scene, const uint32_t *list, uint32_t count) {
    if (!scene->updater) scene->updater = ettin_allocate(scene->root, 1, sizeof *scene->updater);
    if (!scene->updater) return ETTIN_OUT_OF_MEMORY;
    wave w = {scene, list, count, scene->updater->waves[0], scene->updater->waves[1]};
    while ((w.count || w.filled_count) && w.status == ETTIN_OK) {
        const uint32_t size = w.count < WAVE_SIZE ? w.count : WAVE_SIZE;
        w.filling_count = (size + ETTIN_BLOCK_SIZE - 1) / ETTIN_BLOCK_SIZE;
        ettin_run_tasks(scene->root, run_wave_task, &w,
                        1 + (w.filling_count + TASK_BLOCKS - 1) / TASK_BLOCKS);
        w = (wave){scene, w.list + size,   w.count - size, w.filled, w.filling,
                   0,     w.filling_count, w.status};
    }
    return w.status;
}

void ettin_updater_destroy(ettin_scene *scene) { ettin_free(scene->root, scene->updater); }

static ettin_status transform_level(ettin_scene *scene, const uint32_t *list, uint32_t count) {
    if (scene->root->workers.parallel_for && count > WAVE_SIZE / 2)
        return transform_in_waves(scene, list, count);
    ettin_change_block block;
    for (uint32_t done = 0; done < count; done += ETTIN_BLOCK_SIZE) {
        ETTIN_DISPATCH(scene->root, ettin_transform_nodes)
        (scene, list + done, count - done, &block);
        ETTIN_TRY(file_block(scene, &block));
    }
    return ETTIN_OK;
}

// Notes the answer on each ancestor that it passes, so that none is climbed through twice. Those
// are listed downwards from `*noted`.
static bool has_moved_ancestor(ettin_node_table *nodes, uint32_t node, uint32_t **noted) {
    enum { YES = ETTIN_NODE_MOVED | ETTIN_NODE_BELOW_MOVED, KNOWN = YES | ETTIN_NODE_BELOW_STILL };
    uint32_t *const first_noted = *noted;
    uint32_t above = nodes->mounts[node].parent;
    for (; above && !(nodes->states[above] & KNOWN); above = nodes->mounts[above].parent)
        *--*noted = above;
    const bool answer = nodes->states[above] & YES;
    for (const uint32_t *at = *noted; at < first_noted; at++)
        nodes->states[*at] |= answer ? ETTIN_NODE_BELOW_MOVED : ETTIN_NODE_BELOW_STILL;
    return answer;
}

// Each of these two lists in `order` some of the moved nodes that have no moved ancestor.
static uint32_t list_moved_at_top(ettin_node_table *table) {
    const ettin_node_table nodes = *table;
    uint32_t count = 0;
    for (uint32_t i = 0; i < nodes.moved_count; i++) {
        nodes.order[count] = nodes.moved[i];
        count += !(nodes.states[nodes.moved[i]] & ETTIN_NODE_HAS_PARENT);
    }
    return count;
}

static uint32_t list_moved_below_still(ettin_node_table *nodes) {
    uint32_t *const end = nodes->order + nodes->count, *noted = end, count = 0;
    for (uint32_t i = 0; i < nodes->moved_count; i++) {
        const uint32_t node = nodes->moved[i];
        if ((nodes->states[node] & ETTIN_NODE_HAS_PARENT) &&
            (nodes->moved_count == 1 || !has_moved_ancestor(nodes, node, &noted)))
            nodes->order[count++] = node;
    }
    for (; noted < end; noted++)
        nodes->states[*noted] &= ~(ETTIN_NODE_BELOW_MOVED | ETTIN_NODE_BELOW_STILL);
    return count;
}

// Appends the children of `order[begin..end)`, touches their followers, and returns the new end.
static uint32_t list_next_level(ettin_scene *scene, uint32_t begin, uint32_t end,
                                uint32_t *moves_met) {
    const ettin_node_table nodes = scene->nodes;
    uint32_t count = end, met = 0;
    for (uint32_t i = begin; i < end; i++) {
        const uint32_t node = nodes.order[i];
        const uint8_t state = nodes.states[node];
        met += state & ETTIN_NODE_MOVED;
        if (__builtin_expect(state & ETTIN_NODE_HAS_FOLLOWERS, 0))
            ettin_touch_followers(scene, node);
        if (!(state & ETTIN_NODE_HAS_CHILDREN)) continue;
        for (uint32_t child = nodes.first_children[node]; child; child = nodes.siblings[child].next)
            nodes.order[count++] = child;
    }
    *moves_met += met;
    return count;
}

// Of the first `count` nodes in `order`.
static ettin_status transform_subtrees(ettin_scene *scene, uint32_t count, uint32_t *moves_met) {
    for (uint32_t begin = 0, end = count; begin < end;) {
        const uint32_t next_end = list_next_level(scene, begin, end, moves_met);
        ETTIN_TRY(transform_level(scene, scene->nodes.order + begin, end - begin));
        begin = end;
        end = next_end;
    }
    return ETTIN_OK;
}

// Moves at the top often cover all the others, and then no ancestors need be climbed.
static ettin_status transform_hierarchy(ettin_scene *scene) {
    uint32_t moves_met = 0;
    ETTIN_TRY(transform_subtrees(scene, list_moved_at_top(&scene->nodes), &moves_met));
    if (moves_met == scene->nodes.moved_count) return ETTIN_OK;
    return transform_subtrees(scene, list_moved_below_still(&scene->nodes), &moves_met);
}

// When many have moved, a vectorised pass over all the states beats looking each one up.
static bool many_moved(const ettin_node_table *nodes) {
    return nodes->moved_count > nodes->count / 24;
}

// Whether no node that moved has a parent, children or followers.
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

static void forget_moves(ettin_node_table *nodes) {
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

// Nothing is marked as done until all is, so that after a failure the next update starts over.
ettin_status ettin_propagate_moves(ettin_scene *scene) {
    ettin_node_table *nodes = &scene->nodes;
    ETTIN_TRY(moved_stand_alone(nodes) ? transform_level(scene, nodes->moved, nodes->moved_count)
                                       : transform_hierarchy(scene));
    forget_moves(nodes);
    return ETTIN_OK;
}
