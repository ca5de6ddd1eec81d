// A camera's render queue, and the memory behind it.
#ifndef ETTIN_VIEW_QUEUE_H
#define ETTIN_VIEW_QUEUE_H

#include "cull/volume.h"
#include "ettin/sort.h"
#include "scene/update/layout.h"

typedef struct {
    ettin_queue queue;
    uint32_t epoch;      // the scene's, at the cull
    uint32_t held_count; // batches whose resources it holds

    uint32_t *items;   // the layout's bins
    uint32_t *cursors; // where each bin ends
    uint32_t *used_draws, *lights, *sorted_items;
    ettin_batch *batches;
    ettin_keyed *transparent; // and as many again, to sort with
    uint32_t item_capacity, cursor_capacity, used_draw_capacity, light_capacity;
    uint32_t sorted_capacity, batch_capacity, transparent_capacity;
} ettin_queue_store;

typedef struct {
    const ettin_volume *volume;
    uint32_t visibility_mask;
    bool shadow_casters_only;
} ettin_queue_view;

// Empties the queue, and makes room for all of a prepared scene.
ettin_status ettin_queue_begin(ettin_queue_store *store, ettin_scene *scene);
// Turns the bins into batches.
ettin_status ettin_queue_finish(ettin_queue_store *store, const ettin_queue_view *view);
// Empties it, and blames the scene manager for offering more than the scene holds.
ettin_status ettin_queue_refuse_overflow(ettin_queue *queue);
void ettin_queue_store_release(ettin_root *root, ettin_queue_store *store);

// Each tag's `style` is its bin. Between begin and finish, no more than the scene's objects.
static inline void ettin_queue_add(ettin_queue_store *store, const ettin_tag *tags,
                                   uint32_t count) {
    uint32_t *restrict items = store->items, *restrict cursors = store->cursors;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++) items[cursors[tags[i].style]++] = tags[i].item;
}

#endif
