// Turns filled bins into batches, in drawing order.
#include "view/queue.h"

#include "scene/store/object_table.h"
#include "view/grading.h"
#include "view/resource_holds.h"

#include <string.h>

ettin_status ettin_queue_begin(ettin_queue_store *store, ettin_scene *scene) {
    ettin_root *root = scene->root;
    const ettin_layout *layout = scene->layout;
    ettin_queue_release_resources(store);
    store->queue = (ettin_queue){.scene = scene};
    store->epoch = atomic_load_explicit(&scene->epoch, memory_order_relaxed);

    // The tail keeps a manager that offers an entry twice from writing past the end.
    const size_t items = (size_t)layout->bin_starts[layout->bin_count] + scene->objects.count;
    const size_t transparent = layout->transparent_room;
    ETTIN_TRY(ETTIN_RESERVE(root, store->items, store->item_capacity, items));
    ETTIN_TRY(ETTIN_RESERVE(root, store->cursors, store->cursor_capacity, layout->bin_count));
    ETTIN_TRY(
        ETTIN_RESERVE(root, store->used_draws, store->used_draw_capacity, layout->draw_count));
    ETTIN_TRY(ETTIN_RESERVE(root, store->lights, store->light_capacity, layout->light_room));
    ETTIN_TRY(ETTIN_RESERVE(root, store->sorted_items, store->sorted_capacity, transparent));
    ETTIN_TRY(
        ETTIN_RESERVE(root, store->transparent, store->transparent_capacity, 2 * transparent));
    ETTIN_TRY(ETTIN_RESERVE(root, store->batches, store->batch_capacity,
                            layout->draw_count + transparent));
    memcpy(store->cursors, layout->bin_starts, layout->bin_count * sizeof *store->cursors);
    return ETTIN_OK;
}

void ettin_queue_store_release(ettin_root *root, ettin_queue_store *store) {
    ettin_queue_release_resources(store);
    void *arrays[] = {store->items,        store->cursors, store->used_draws, store->lights,
                      store->sorted_items, store->batches, store->transparent};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) ettin_free(root, arrays[i]);
}

typedef struct {
    ettin_queue_store *store;
    const ettin_layout *layout;
    const ettin_queue_view *view;
    const ettin_batch *waiting_stage; // any of the transparent draws that wait to be sorted
    size_t waiting_count, sorted_count;
} builder;

static inline ettin_batch *add_batch(const builder *b, const ettin_draw *draw,
                                     const uint32_t *items, uint32_t count) {
    ettin_batch *batch = &b->store->batches[b->store->queue.batch_count++];
    *batch = draw->batch;
    batch->items = items;
    batch->count = count;
    batch->mirrored = draw->batch.mirrored != b->view->volume->mirrored;
    return batch;
}

// Ties go by item, so that the order does not depend on the manager.
static void await_sorting(builder *b, uint32_t draw, const uint32_t *items, uint32_t count) {
    const ettin_scene *scene = b->store->queue.scene;
    const ettin_object_record *records = scene->objects.records;
    for (uint32_t i = 0; i < count; i++) {
        if (i + 16 < count) __builtin_prefetch(&records[items[i + 16]]);
        if (i + 8 < count) __builtin_prefetch(&scene->nodes.frames[records[items[i + 8]].node]);
        const ettin_box box = ettin_object_measure(scene, items[i]);
        const uint64_t nearness = ettin_sortable(-(float)ettin_view_depth(b->view->volume, &box));
        b->store->transparent[b->waiting_count++] = (ettin_keyed){nearness << 32 | items[i], draw};
    }
    b->waiting_stage = &b->layout->draws[draw].batch;
}

static void add_back_to_front(builder *b) {
    ettin_keyed *waiting = b->store->transparent;
    const ettin_keyed *sorted =
        ettin_sort(waiting, waiting + b->waiting_count, (uint32_t)b->waiting_count);
    ettin_batch *batch = NULL;
    for (size_t i = 0; i < b->waiting_count; i++) {
        uint32_t *item = &b->store->sorted_items[b->sorted_count++];
        *item = (uint32_t)sorted[i].key;
        if (!batch || sorted[i].value != sorted[i - 1].value)
            batch = add_batch(b, &b->layout->draws[sorted[i].value], item, 0);
        batch->count++;
    }
    b->waiting_count = 0;
}

static bool same_stage(const ettin_batch *a, const ettin_batch *b) {
    return a->queue_group == b->queue_group && a->priority == b->priority;
}

// Without branches, because which bins are empty cannot be foreseen.
static uint32_t list_used_draws(const ettin_queue_store *store, const ettin_layout *layout) {
    const uint32_t *bins = layout->draw_bins, *starts = layout->bin_starts,
                   *cursors = store->cursors;
    uint32_t *used = store->used_draws, count = 0;
    for (uint32_t draw = 0, end = layout->draw_count; draw < end; draw++) {
        used[count] = draw;
        count += cursors[bins[draw]] != starts[bins[draw]];
    }
    return count;
}

ettin_status ettin_queue_refuse_overflow(ettin_queue *queue) {
    queue->batch_count = queue->light_count = 0;
    return ettin_fail(queue->scene->root, ETTIN_PLUGIN_FAULT,
                      "scene manager \"%s\" offered an entry twice, or one that was removed",
                      ettin_scene_factory(queue->scene)->metadata.type_name);
}

ettin_status ettin_queue_finish(ettin_queue_store *store, const ettin_queue_view *view) {
    ettin_queue *queue = &store->queue;
    const ettin_layout *layout = queue->scene->layout;
    builder b = {store, layout, view};
    for (uint32_t i = 0, used = list_used_draws(store, layout); i < used; i++) {
        const uint32_t index = store->used_draws[i], bin = layout->draw_bins[index];
        const ettin_draw *draw = &layout->draws[index];
        const uint32_t *items = store->items + layout->bin_starts[bin];
        const uint32_t count = store->cursors[bin] - layout->bin_starts[bin];
        if (store->cursors[bin] > layout->bin_starts[bin + 1])
            return ettin_queue_refuse_overflow(queue);
        if (!(draw->visibility_mask & view->visibility_mask)) continue;
        if (view->shadow_casters_only &&
            (!draw->casts_shadows || draw->batch.kind == ETTIN_KIND_LIGHT))
            continue;
        if (b.waiting_count && !same_stage(b.waiting_stage, &draw->batch)) add_back_to_front(&b);

        if (draw->batch.kind == ETTIN_KIND_ENTITY && !draw->batch.submesh)
            queue->counts.entities += count;
        if (draw->batch.kind == ETTIN_KIND_LIGHT) {
            memcpy(store->lights + queue->light_count, items, count * sizeof *items);
            queue->light_count += count;
        } else if (!draw->batch.transparent) {
            add_batch(&b, draw, items, count);
        } else if (b.sorted_count + b.waiting_count + count <= layout->transparent_room) {
            await_sorting(&b, index, items, count);
        } else {
            return ettin_queue_refuse_overflow(queue);
        }
    }
    if (b.waiting_count) add_back_to_front(&b);
    queue->batches = store->batches;
    queue->lights = store->lights;
    return ETTIN_OK;
}
