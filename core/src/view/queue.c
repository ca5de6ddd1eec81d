// Turns filled bins into batches, in drawing order.
#include "view/queue.h"

#include "resource/split.h"
#include "scene/store/object_table.h"
#include "view/grading.h"
#include "view/resource_holds.h"

#include <string.h>

ettin_status ettin_queue_begin(ettin_queue_store *store, ettin_scene *scene,
                               ettin_audience audience) {
    ettin_queue_release_resources(store);
    store->queue = (ettin_queue){.scene = scene};
    store->epoch = atomic_load_explicit(&scene->epoch, memory_order_relaxed);
    store->audience = audience;
    store->parts.count = store->parts.unlisted_count = 0;
    return ettin_bins_begin(&store->bins, scene);
}

void ettin_queue_store_release(ettin_root *root, ettin_queue_store *store) {
    ettin_queue_release_resources(store);
    ettin_bins_release(root, &store->bins);
    ettin_table_release(root, &store->by_mesh);
    void *arrays[] = {store->lights,      store->sorted_items,  store->batches,
                      store->transparent, store->parts.entries, store->parts.unlisted};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) ettin_free(root, arrays[i]);
}

typedef struct {
    ettin_queue_store *store;
    ettin_root *root;
    const ettin_volume *volume;
    const ettin_batch *waiting_stage; // any of the transparent draws that wait to be sorted
    uint32_t waiting_count, sorted_count;
} builder;

// There is always room for a batch for each used draw that is still to come. A batch with no
// `items` takes the next of the sorted ones, once those have stopped moving.
static inline ettin_batch *add_batch(const builder *b, const ettin_batch *model,
                                     const uint32_t *items, uint32_t count) {
    ettin_batch *batch = &b->store->batches[b->store->queue.batch_count++];
    *batch = *model;
    batch->items = items;
    batch->count = count;
    batch->mirrored = model->mirrored != b->volume->mirrored;
    return batch;
}

static ettin_status reserve_batches(const builder *b, uint32_t more) {
    ettin_queue_store *store = b->store;
    return ETTIN_RESERVE(b->root, store->batches, store->batch_capacity,
                         (size_t)store->queue.batch_count + store->bins.used_count + more);
}

static ettin_status reserve_sorted_items(const builder *b, uint32_t more) {
    return ETTIN_RESERVE(b->root, b->store->sorted_items, b->store->sorted_capacity,
                         (size_t)b->sorted_count + more);
}

// Ties go by item, so that the order does not depend on the manager.
static ettin_status await_sorting(builder *b, uint32_t draw, const uint32_t *items,
                                  uint32_t count) {
    ettin_queue_store *store = b->store;
    const ettin_scene *scene = store->queue.scene;
    const ettin_object_record *records = scene->objects.records;
    b->waiting_stage = &store->bins.draws[draw].batch;
    ETTIN_TRY(ETTIN_RESERVE(b->root, store->transparent, store->transparent_capacity,
                            2 * ((size_t)b->waiting_count + count)));
    for (uint32_t i = 0; i < count; i++) {
        if (i + 16 < count) __builtin_prefetch(&records[items[i + 16]]);
        if (i + 8 < count) __builtin_prefetch(&scene->nodes.frames[records[items[i + 8]].node]);
        const ettin_box box =
            ettin_object_measure_submesh(scene, items[i], b->waiting_stage->submesh);
        const uint64_t nearness = ettin_sortable(-(float)ettin_view_depth(b->volume, &box));
        store->transparent[b->waiting_count++] = (ettin_keyed){nearness << 32 | items[i], draw};
    }
    return ETTIN_OK;
}

static ettin_status add_back_to_front(builder *b) {
    ettin_queue_store *store = b->store;
    const uint32_t count = b->waiting_count;
    const ettin_keyed *sorted = ettin_sort(store->transparent, store->transparent + count, count);
    ETTIN_TRY(reserve_sorted_items(b, count));
    ettin_batch *batch = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (!batch || sorted[i].value != sorted[i - 1].value) {
            ETTIN_TRY(reserve_batches(b, 1));
            batch = add_batch(b, &store->bins.draws[sorted[i].value].batch, NULL, 0);
        }
        store->sorted_items[b->sorted_count++] = (uint32_t)sorted[i].key;
        batch->count++;
    }
    b->waiting_count = 0;
    return ETTIN_OK;
}

// The entities that show the same part share a batch.
static ettin_status add_parts(builder *b, uint32_t number) {
    ettin_queue_store *store = b->store;
    const ettin_draw *draw = &store->bins.draws[number];
    const ettin_keyed *entries = store->parts.entries;
    ettin_batch *batch = NULL;
    for (uint32_t i = ettin_first_visible_part(&store->parts, number);
         i < store->parts.count && entries[i].key >> 32 == number; i++) {
        const uint32_t part = (uint32_t)entries[i].key;
        store->queue.counts.entities += !part && !draw->batch.submesh;
        if (draw->batch.transparent) {
            ETTIN_TRY(await_sorting(b, number, &entries[i].value, 1));
            continue;
        }
        if (!batch || entries[i].key != entries[i - 1].key) {
            ETTIN_TRY(reserve_batches(b, 1));
            batch = add_batch(b, &draw->batch, NULL, 0);
            if (part) batch->mesh = draw->split->mesh, batch->submesh = part;
        }
        ETTIN_TRY(reserve_sorted_items(b, 1));
        store->sorted_items[b->sorted_count++] = entries[i].value;
        batch->count++;
    }
    return ETTIN_OK;
}

static ettin_status add_lights(const builder *b, const uint32_t *items, uint32_t count) {
    ettin_queue_store *store = b->store;
    ETTIN_TRY(ETTIN_RESERVE(b->root, store->lights, store->light_capacity,
                            store->queue.light_count + count));
    memcpy(store->lights + store->queue.light_count, items, count * sizeof *items);
    store->queue.light_count += count;
    return ETTIN_OK;
}

static bool same_stage(const ettin_batch *a, const ettin_batch *b) {
    return a->queue_group == b->queue_group && a->priority == b->priority;
}

static ettin_status add_used_draws(builder *b) {
    const ettin_bins bins = b->store->bins;
    ETTIN_TRY(reserve_batches(b, 1));
    for (uint32_t i = 0; i < bins.used_count; i++) {
        if (i + 8 < bins.used_count) __builtin_prefetch(&bins.draws[bins.used[i + 8].draw]);
        const ettin_draw *draw = &bins.draws[bins.used[i].draw];
        const ettin_index_list bin = ettin_bin_items(&bins, bins.used[i].bin);
        const uint32_t *items = bin.indices, count = bin.count;
        if (!(draw->audience & b->store->audience)) continue;
        if (b->waiting_count && !same_stage(b->waiting_stage, &draw->batch))
            ETTIN_TRY(add_back_to_front(b));
        if (draw->split) ETTIN_TRY(add_parts(b, bins.used[i].draw));
        if (!count) continue;

        if (draw->batch.kind == ETTIN_KIND_ENTITY && !draw->batch.submesh)
            b->store->queue.counts.entities += count;
        if (draw->batch.kind == ETTIN_KIND_LIGHT)
            ETTIN_TRY(add_lights(b, items, count));
        else if (draw->batch.transparent)
            ETTIN_TRY(await_sorting(b, bins.used[i].draw, items, count));
        else
            add_batch(b, &draw->batch, items, count);
    }
    return b->waiting_count ? add_back_to_front(b) : ETTIN_OK;
}

static void hand_out_sorted_items(const builder *b) {
    ettin_batch *batch = b->store->batches;
    for (uint32_t handed = 0; handed < b->sorted_count; batch++) {
        if (batch->items) continue;
        batch->items = b->store->sorted_items + handed;
        handed += batch->count;
    }
}

ettin_status ettin_queue_finish(ettin_queue_store *store, const ettin_volume *volume,
                                const ettin_sieve *sieve) {
    ettin_queue *queue = &store->queue;
    builder b = {store, queue->scene->root, volume};
    ettin_status status = ettin_bins_finish(&store->bins);
    if (status == ETTIN_OK && store->bins.has_splits)
        status = ettin_cull_parts(&store->parts, &store->bins, store->audience, volume, sieve);
    if (status == ETTIN_OK) status = add_used_draws(&b);
    if (status != ETTIN_OK) {
        queue->batch_count = queue->light_count = store->parts.unlisted_count = 0;
        return status;
    }
    hand_out_sorted_items(&b);
    queue->counts.entities += store->parts.unlisted_count;
    queue->batches = store->batches;
    queue->lights = store->lights;
    return ETTIN_OK;
}
