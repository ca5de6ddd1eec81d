// A camera's render queue, and the memory behind it.
#ifndef ETTIN_VIEW_QUEUE_H
#define ETTIN_VIEW_QUEUE_H

#include "view/parts.h"

typedef struct {
    ettin_queue queue;
    uint32_t epoch;          // the scene's, at the cull
    ettin_audience audience; // the camera's, likewise
    ettin_bins bins;
    ettin_visible_parts parts;

    ettin_batch *batches;
    uint32_t *lights;
    uint32_t *sorted_items;   // of the batches that are not a whole bin
    ettin_keyed *transparent; // and as many again, to sort with
    uint32_t batch_capacity, light_capacity, sorted_capacity, transparent_capacity;

    // For edits that come after the cull.
    uint32_t held_count;   // batches whose resources it holds
    uint32_t listed_count; // batches in `by_mesh`, where they are numbered from 1
    ettin_table by_mesh;
} ettin_queue_store;

// Empties the queue and its bins. The scene must be prepared.
ettin_status ettin_queue_begin(ettin_queue_store *store, ettin_scene *scene,
                               ettin_audience audience);
// Turns the bins into batches. After a failure the queue is empty.
ettin_status ettin_queue_finish(ettin_queue_store *store, const ettin_volume *volume,
                                const ettin_sieve *sieve);
void ettin_queue_store_release(ettin_root *root, ettin_queue_store *store);

#endif
