// What every kind of resource shares: a stamp, a count of holds, and a place in its root.
#ifndef ETTIN_RESOURCE_LIFETIME_H
#define ETTIN_RESOURCE_LIFETIME_H

#include "base/host.h"
#include "resource/resources.h"

// The first member of every resource.
typedef struct ettin_resource ettin_resource;

typedef struct {
    const char *noun;
    void (*release_contents)(ettin_resource *resource);
} ettin_resource_class;

struct ettin_resource {
    const ettin_resource_class *class;
    ettin_root *root;
    ettin_resource *next, *previous;
    uint64_t id;
    uint32_t revision;
    uint32_t listing; // its number among those that are published, or 0
    atomic_uint holds;
    atomic_bool held_by_creator;
};

// Lists a zeroed resource from ettin_allocate, with its creator's hold.
void ettin_resource_add(ettin_root *root, ettin_resource *resource,
                        const ettin_resource_class *class);

// Lets others find the resource, by a hash of its contents, for as long as it lives.
ettin_status ettin_resource_publish(ettin_resource *resource, uint64_t hash);
// The first published resource of that class and hash that `accepts` takes, with a hold on it; or
// NULL. No resource is freed while `accepts` runs.
void *ettin_resource_look_up(ettin_root *root, const ettin_resource_class *class, uint64_t hash,
                             bool (*accepts)(void *context, ettin_resource *resource),
                             void *context);

// These take a resource of any kind, or NULL.
void ettin_resource_retain(void *resource);
void ettin_resource_release(void *resource);
void ettin_resource_destroy(void *resource);
ettin_resource_stamp ettin_resource_stamp_of(const void *resource);
ettin_status ettin_resource_check_root(ettin_root *root, const void *resource);
ettin_status ettin_resource_check_edit(const void *resource);
ettin_status ettin_resource_check_create(ettin_root *root);

#endif
