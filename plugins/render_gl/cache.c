// A table of copies. Retiring one only relinks it, so that cannot fail.
#include "cache.h"

// The lock is held in these three.
static uint32_t number_of(const gl_cache *cache, uint64_t id) {
    uint32_t number = ettin_table_first(&cache->by_id, id);
    while (number && cache->copies[number]->stamp.id != id)
        number = ettin_table_next(&cache->by_id, number);
    return number;
}

static void place(gl_cache *cache, uint32_t number, gl_copy *copy) {
    cache->copies[number] = copy;
    ettin_table_add(&cache->by_id, copy->stamp.id, number);
}

static void retire(gl_cache *cache, uint32_t number) {
    if (!number) return;
    cache->copies[number]->next_retired = cache->retired;
    cache->retired = cache->copies[number];
    ettin_table_remove(&cache->by_id, number);
    const uint32_t last = cache->count--;
    if (number == last) return;
    ettin_table_remove(&cache->by_id, last);
    place(cache, number, cache->copies[last]);
}

static void on_freed(void *user, uint64_t id) {
    gl_cache *cache = user;
    pthread_mutex_lock(&cache->lock);
    retire(cache, number_of(cache, id));
    pthread_mutex_unlock(&cache->lock);
}

ettin_status gl_cache_start(gl_cache *cache, const gl_device *device) {
    *cache = (gl_cache){.device = device, .lock = PTHREAD_MUTEX_INITIALIZER};
    return ettin_root_add_resource_listener(device->root, on_freed, cache);
}

void gl_cache_stop(gl_cache *cache) {
    ettin_root_remove_resource_listener(cache->device->root, on_freed, cache);
    while (cache->count) retire(cache, cache->count);
    gl_cache_sweep(cache);
    ettin_free(cache->device->root, cache->copies);
    ettin_table_release(cache->device->root, &cache->by_id);
    pthread_mutex_destroy(&cache->lock);
}

void *gl_cache_find(gl_cache *cache, ettin_resource_stamp stamp) {
    pthread_mutex_lock(&cache->lock);
    const uint32_t number = number_of(cache, stamp.id);
    gl_copy *copy = number ? cache->copies[number] : NULL;
    pthread_mutex_unlock(&cache->lock);
    return copy && copy->stamp.revision == stamp.revision ? copy : NULL;
}

void *gl_cache_add(gl_cache *cache, const gl_copy *header, size_t size) {
    ettin_root *root = cache->device->root;
    gl_copy *copy = ettin_allocate(root, 1, size);
    if (!copy) return NULL;
    *copy = (gl_copy){.stamp = header->stamp, .release = header->release};

    pthread_mutex_lock(&cache->lock);
    retire(cache, number_of(cache, copy->stamp.id));
    const uint32_t number = cache->count + 1;
    const bool has_room = ettin_grow(root, &cache->copies, &cache->capacity, number + 1,
                                     sizeof(gl_copy *)) == ETTIN_OK &&
                          ettin_table_reserve(root, &cache->by_id, number) == ETTIN_OK;
    if (has_room) place(cache, ++cache->count, copy);
    pthread_mutex_unlock(&cache->lock);
    if (has_room) return copy;
    ettin_free(root, copy);
    return NULL;
}

void gl_cache_sweep(gl_cache *cache) {
    pthread_mutex_lock(&cache->lock);
    gl_copy *copy = cache->retired;
    cache->retired = NULL;
    pthread_mutex_unlock(&cache->lock);
    while (copy) {
        gl_copy *next = copy->next_retired;
        copy->release(cache->device, copy);
        ettin_free(cache->device->root, copy);
        copy = next;
    }
}
