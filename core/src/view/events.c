// Compares a queue with the one before, in time that follows what is in view.
#include "view/events.h"

#include "scene/store/store.h"

static ettin_status reserve(ettin_root *root, ettin_events *e, uint32_t item_count) {
    ETTIN_TRY(ETTIN_RESERVE(root, e->seen, e->seen_capacity, item_count));
    ETTIN_TRY(ETTIN_RESERVE(root, e->spare, e->spare_capacity, item_count));
    ETTIN_TRY(ETTIN_RESERVE(root, e->entered, e->entered_capacity, item_count));
    ETTIN_TRY(ETTIN_RESERVE(root, e->generations, e->generation_capacity, item_count));
    while (e->generation_count < item_count) e->generations[e->generation_count++] = 0;
    return ETTIN_OK;
}

ettin_status ettin_events_report(ettin_events *events, ettin_queue *queue) {
    const uint32_t item_count = queue->scene->objects.count;
    ETTIN_TRY(reserve(queue->scene->root, events, item_count));
    ettin_object *const now = events->spare, *const before = events->seen;
    uint32_t *const generations = events->generations;
    const uint32_t count = ettin_queue_objects(queue, now, item_count);

    // Those that stay are struck off, which leaves those that left.
    for (uint32_t i = 0; i < count; i++)
        if (generations[now[i].index] == now[i].generation)
            generations[now[i].index] = 0;
        else
            events->entered[queue->entered_count++] = now[i];
    for (uint32_t i = 0; i < events->seen_count; i++) {
        const ettin_object object = before[i];
        if (generations[object.index]) before[queue->left_count++] = object;
        generations[object.index] = 0;
    }
    for (uint32_t i = 0; i < count; i++) generations[now[i].index] = now[i].generation;

    const uint32_t now_capacity = events->spare_capacity;
    events->spare = before;
    events->spare_capacity = events->seen_capacity;
    events->seen = now;
    events->seen_capacity = now_capacity;
    events->seen_count = count;
    queue->entered = events->entered;
    queue->left = before;
    return ETTIN_OK;
}

void ettin_events_release(ettin_root *root, ettin_events *events) {
    ettin_free(root, events->seen);
    ettin_free(root, events->spare);
    ettin_free(root, events->entered);
    ettin_free(root, events->generations);
    *events = (ettin_events){0};
}
