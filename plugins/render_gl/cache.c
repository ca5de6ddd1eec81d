// A chained hash table of copies. Retiring one only relinks it, so that cannot fail.
#include "cache.h"

enum { FIRST_CHAIN_COUNT = 256 };

// Ids count upwards, so their low bits spread well.
static gl_copy **chain_of(const gl_cache *cache, uint64_t id) {
    return &cache->chains[id & (cache->chain_count - 1)];
}

static gl_copy **link_to(const gl_cache *cache, uint64_t id) {
    gl_copy **link = chain_of(cache, id);
    while (*link && (*link)->stamp.id != id) link = &(*link)->next;
    return link;
}

static void move_first(gl_copy **from, gl_copy **to) {
    gl_copy *copy = *from;
    *from = copy->next;
    copy->next = *to;
    *to = copy;
}

static void retire(void *user, uint64_t id) {
    gl_cache *cache = user;
    pthread_mutex_lock(&cache->lock);
    gl_copy **link = link_to(cache, id);
    if (*link) {
        move_first(link, &cache->retired);
        cache->count--;
    }
    pthread_mutex_unlock(&cache->lock);
}

static bool rehash(gl_cache *cache, uint32_t chain_count) {
    gl_copy **chains = ettin_allocate(cache->device->root, chain_count, sizeof(gl_copy *));
    if (!chains) return false;
    gl_copy **old = cache->chains;
    const uint32_t old_count = cache->chain_count;
    cache->chains = chains;
    cache->chain_count = chain_count;
    for (uint32_t i = 0; i < old_count; i++)
        while (old[i]) move_first(&old[i], chain_of(cache, old[i]->stamp.id));
    ettin_free(cache->device->root, old);
    return true;
}

ettin_status gl_cache_start(gl_cache *cache, const gl_device *device) {
    *cache = (gl_cache){.device = device, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!rehash(cache, FIRST_CHAIN_COUNT)) return ETTIN_OUT_OF_MEMORY;
    const ettin_status status = ettin_root_add_resource_listener(device->root, retire, cache);
    if (status != ETTIN_OK) ettin_free(device->root, cache->chains);
    return status;
}

void gl_cache_stop(gl_cache *cache) {
    ettin_root_remove_resource_listener(cache->device->root, retire, cache);
    for (uint32_t i = 0; i < cache->chain_count; i++)
        while (cache->chains[i]) move_first(&cache->chains[i], &cache->retired);
    gl_cache_sweep(cache);
    ettin_free(cache->device->root, cache->chains);
    pthread_mutex_destroy(&cache->lock);
}

void *gl_cache_find(gl_cache *cache, ettin_resource_stamp stamp) {
    pthread_mutex_lock(&cache->lock);
    gl_copy *copy = *link_to(cache, stamp.id);
    pthread_mutex_unlock(&cache->lock);
    return copy && copy->stamp.revision == stamp.revision ? copy : NULL;
}

void *gl_cache_add(gl_cache *cache, const gl_copy *header, size_t size) {
    gl_copy *copy = ettin_allocate(cache->device->root, 1, size);
    if (!copy) return NULL;
    *copy = (gl_copy){.stamp = header->stamp, .release = header->release};
    retire(cache, copy->stamp.id);

    pthread_mutex_lock(&cache->lock);
    const bool has_room = cache->count < cache->chain_count || rehash(cache, 2 * cache->count);
    if (has_room) {
        *link_to(cache, copy->stamp.id) = copy;
        cache->count++;
    }
    pthread_mutex_unlock(&cache->lock);
    if (has_room) return copy;
    ettin_free(cache->device->root, copy);
    return NULL;
}

void gl_cache_sweep(gl_cache *cache) {
    pthread_mutex_lock(&cache->lock);
    gl_copy *copy = cache->retired;
    cache->retired = NULL;
    pthread_mutex_unlock(&cache->lock);
    while (copy) {
        gl_copy *next = copy->next;
        copy->release(cache->device, copy);
        ettin_free(cache->device->root, copy);
        copy = next;
    }
}
