// Reading a render queue, safely even after the scene has been edited.
#include "ettin/tint.h"
#include "view/queue.h"

// False if the object has been destroyed since the cull, even if a new one has its slot.
static inline bool is_still_there(const ettin_queue *queue, uint32_t item) {
    const ettin_scene *scene = queue->scene;
    if (item >= scene->objects.count) return false;
    const ettin_object_record *record = &scene->objects.records[item];
    const uint32_t culled = ((const ettin_queue_store *)queue)->epoch;
    const uint32_t now = atomic_load_explicit(&scene->epoch, memory_order_relaxed);
    return record->style && record->born - culled > now - culled;
}

ettin_object ettin_queue_object(const ettin_queue *queue, uint32_t item) {
    if (!queue || !is_still_there(queue, item)) return (ettin_object){0};
    return ettin_object_handle(queue->scene, item);
}

// 0 if it has been destroyed or detached since the cull.
static inline uint32_t node_of(const ettin_queue *queue, uint32_t item) {
    return is_still_there(queue, item) ? queue->scene->objects.records[item].node : 0;
}

uint32_t ettin_queue_transforms(const ettin_queue *queue, const ettin_batch *batch,
                                ettin_transform *transforms) {
    if (!queue || ettin_scene_update(queue->scene) != ETTIN_OK) return 0;
    const ettin_scene *scene = queue->scene;
    if (!batch || !transforms) {
        ettin_fail(scene->root, ETTIN_INVALID, "the batch or the transforms to fill are NULL");
        return 0;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t node = node_of(queue, batch->items[i]);
        if (node) transforms[count++] = scene->nodes.frames[node].world;
    }
    return count;
}

bool ettin_queue_tints(const ettin_queue *queue, const ettin_batch *batch, ettin_color *tints) {
    if (!queue) return false;
    if (!batch || !tints) {
        ettin_fail(queue->scene->root, ETTIN_INVALID, "the batch or the tints to fill are NULL");
        return false;
    }
    const ettin_tints *all = &queue->scene->objects.tints;
    bool any = false;
    for (uint32_t i = 0; all->count && !any && i < batch->count; i++)
        any = !ettin_is_white(ettin_tints_at(all, batch->items[i])) &&
              node_of(queue, batch->items[i]);
    for (uint32_t i = 0; any && i < batch->count; i++)
        if (node_of(queue, batch->items[i])) *tints++ = ettin_tints_at(all, batch->items[i]);
    return any;
}

static uint32_t list(const ettin_queue *queue, const uint32_t *items, uint32_t item_count,
                     ettin_object *objects, uint32_t capacity, uint32_t count) {
    for (uint32_t i = 0; i < item_count; i++) {
        if (!is_still_there(queue, items[i])) continue;
        if (objects && count < capacity)
            objects[count] = ettin_object_handle(queue->scene, items[i]);
        count++;
    }
    return count;
}

uint32_t ettin_queue_objects(const ettin_queue *queue, ettin_object *objects, uint32_t capacity) {
    if (!queue) return 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < queue->batch_count; i++) {
        const ettin_batch *batch = &queue->batches[i];
        if (!batch->submesh)
            count = list(queue, batch->items, batch->count, objects, capacity, count);
    }
    const ettin_visible_parts *parts = &((const ettin_queue_store *)queue)->parts;
    count = list(queue, parts->unlisted, parts->unlisted_count, objects, capacity, count);
    return list(queue, queue->lights, queue->light_count, objects, capacity, count);
}
