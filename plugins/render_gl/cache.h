// OpenGL's copies of resources, by resource id, each kept until its resource is freed.
#ifndef RENDER_GL_CACHE_H
#define RENDER_GL_CACHE_H

#include "device.h"

#include <ettin/table.h>
#include <pthread.h>

// The first member of a copy, which is one block from ettin_allocate.
typedef struct gl_copy gl_copy;
struct gl_copy {
    ettin_resource_stamp stamp;
    void (*release)(const gl_device *device, gl_copy *copy); // deletes its OpenGL objects
    gl_copy *next_retired;
};

typedef struct {
    const gl_device *device;
    // Resources are freed on any thread, but OpenGL may be called only on one.
    pthread_mutex_t lock;
    gl_copy **copies; // from 1 to `count`
    uint32_t count, capacity;
    ettin_table by_id;
    gl_copy *retired;
} gl_cache;

ettin_status gl_cache_start(gl_cache *cache, const gl_device *device);
void gl_cache_stop(gl_cache *cache);

// NULL if there is none, or if the resource has been edited since.
void *gl_cache_find(gl_cache *cache, ettin_resource_stamp stamp);
// A zeroed copy of `size` bytes, in place of any older one. NULL when out of memory.
void *gl_cache_add(gl_cache *cache, const gl_copy *header, size_t size);
// Deletes the copies of resources that have been freed or edited.
void gl_cache_sweep(gl_cache *cache);

// Takes an upload off a budget. However small it is, its calls cost as much as some kilobytes do.
static inline void gl_spend(size_t *budget, size_t bytes) {
    bytes += 8192;
    *budget -= bytes < *budget ? bytes : *budget;
}

#endif
