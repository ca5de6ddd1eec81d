// How long resources live, and who hears when they go.
#include "resource/lifetime.h"

#include "ettin/table.h"

#include <string.h>

typedef struct {
    ettin_resource_listener *freed;
    void *user;
} listener;

typedef struct {
    ettin_resource *resource;
    uint64_t hash;
} listing;

struct ettin_resources {
    // Scenes on different threads may each drop a last hold. Recursive, because freeing one
    // resource may free another.
    pthread_mutex_t lock;
    ettin_resource *first;
    uint64_t last_id;
    listener *listeners;
    uint32_t listener_count, listener_capacity;
    ettin_table published;
    listing *listings; // from 1
    uint32_t listing_count, listing_capacity;
};

ettin_status ettin_resources_start(ettin_root *root) {
    root->resources = ettin_allocate(root, 1, sizeof *root->resources);
    if (!root->resources) return ETTIN_OUT_OF_MEMORY;
    ettin_mutex_init_recursive(&root->resources->lock);
    return ETTIN_OK;
}

static void announce_freed(ettin_root *root, uint64_t id) {
    const struct ettin_resources *resources = root->resources;
    for (uint32_t i = 0; i < resources->listener_count; i++) {
        ettin_callback_enter(root);
        resources->listeners[i].freed(resources->listeners[i].user, id);
        ettin_callback_leave(root);
    }
}

static void empty_resource(ettin_resource *resource) {
    announce_freed(resource->root, resource->id);
    resource->class->release_contents(resource);
}

void ettin_resources_stop(ettin_root *root) {
    struct ettin_resources *resources = root->resources;
    if (!resources) return;
    // An extra hold on each keeps the list whole while they let go of one another.
    for (ettin_resource *each = resources->first; each; each = each->next)
        ettin_resource_retain(each);
    for (ettin_resource *each = resources->first; each; each = each->next) empty_resource(each);
    while (resources->first) {
        ettin_resource *resource = resources->first;
        resources->first = resource->next;
        ettin_free(root, resource);
    }
    pthread_mutex_destroy(&resources->lock);
    ettin_table_release(root, &resources->published);
    ettin_free(root, resources->listings);
    ettin_free(root, resources->listeners);
    ettin_free(root, resources);
    root->resources = NULL;
}

void ettin_resource_add(ettin_root *root, ettin_resource *resource,
                        const ettin_resource_class *class) {
    struct ettin_resources *resources = root->resources;
    resource->class = class;
    resource->root = root;
    resource->revision = 1;
    atomic_init(&resource->holds, 1);
    atomic_init(&resource->held_by_creator, true);

    pthread_mutex_lock(&resources->lock);
    resource->id = ++resources->last_id;
    resource->next = resources->first;
    if (resource->next) resource->next->previous = resource;
    resources->first = resource;
    pthread_mutex_unlock(&resources->lock);
}

static void list_at(struct ettin_resources *resources, uint32_t number, listing entry) {
    resources->listings[number] = entry;
    entry.resource->listing = number;
    ettin_table_add(&resources->published, entry.hash, number);
}

ettin_status ettin_resource_publish(ettin_resource *resource, uint64_t hash) {
    ettin_root *root = resource->root;
    struct ettin_resources *resources = root->resources;
    pthread_mutex_lock(&resources->lock);
    const uint32_t number = resources->listing_count + 1;
    ettin_status status =
        ETTIN_RESERVE(root, resources->listings, resources->listing_capacity, number + 1);
    if (status == ETTIN_OK) status = ettin_table_reserve(root, &resources->published, number);
    if (status == ETTIN_OK)
        list_at(resources, ++resources->listing_count, (listing){resource, hash});
    pthread_mutex_unlock(&resources->lock);
    return status;
}

// The last listing fills the gap.
static void unpublish(struct ettin_resources *resources, uint32_t number) {
    const uint32_t last = resources->listing_count--;
    ettin_table_remove(&resources->published, number);
    if (last == number) return;
    ettin_table_remove(&resources->published, last);
    list_at(resources, number, resources->listings[last]);
}

// Another thread may have given up the last hold, and be waiting for the lock to free it.
static bool retain_unless_dying(ettin_resource *resource) {
    unsigned holds = atomic_load(&resource->holds);
    while (holds && !atomic_compare_exchange_weak(&resource->holds, &holds, holds + 1)) continue;
    return holds;
}

void *ettin_resource_look_up(ettin_root *root, const ettin_resource_class *class, uint64_t hash,
                             bool (*accepts)(void *context, ettin_resource *resource),
                             void *context) {
    struct ettin_resources *resources = root->resources;
    ettin_resource *found = NULL;
    pthread_mutex_lock(&resources->lock);
    for (uint32_t number = ettin_table_first(&resources->published, hash); number && !found;
         number = ettin_table_next(&resources->published, number)) {
        ettin_resource *each = resources->listings[number].resource;
        if (each->class == class && accepts(context, each) && retain_unless_dying(each))
            found = each;
    }
    pthread_mutex_unlock(&resources->lock);
    return found;
}

static void free_resource(ettin_resource *resource) {
    struct ettin_resources *resources = resource->root->resources;
    pthread_mutex_lock(&resources->lock);
    if (resource->listing) unpublish(resources, resource->listing);
    if (resource->next) resource->next->previous = resource->previous;
    *(resource->previous ? &resource->previous->next : &resources->first) = resource->next;
    empty_resource(resource);
    pthread_mutex_unlock(&resources->lock);
    ettin_free(resource->root, resource);
}

void ettin_resource_retain(void *resource) {
    ettin_resource *held = resource;
    if (held) atomic_fetch_add_explicit(&held->holds, 1, memory_order_relaxed);
}

void ettin_resource_release(void *resource) {
    ettin_resource *held = resource;
    if (held && atomic_fetch_sub(&held->holds, 1) == 1) free_resource(held);
}

void ettin_resource_destroy(void *resource) {
    ettin_resource *held = resource;
    if (!held) return;
    if (atomic_exchange(&held->held_by_creator, false))
        ettin_resource_release(held);
    else
        ettin_fail(held->root, ETTIN_STALE,
                   "this %s has been destroyed already, and lives on only while it is used",
                   held->class->noun);
}

ettin_resource_stamp ettin_resource_stamp_of(const void *resource) {
    const ettin_resource *stamped = resource;
    return stamped ? (ettin_resource_stamp){stamped->id, stamped->revision}
                   : (ettin_resource_stamp){0};
}

ettin_status ettin_resource_check_root(ettin_root *root, const void *resource) {
    const ettin_resource *used = resource;
    if (!used || used->root == root) return ETTIN_OK;
    return ettin_fail(root, ETTIN_INVALID, "the %s belongs to another root", used->class->noun);
}

ettin_status ettin_resource_check_edit(const void *resource) {
    const ettin_resource *edited = resource;
    return ettin_refuse_in_callback(edited ? edited->root : NULL, "a resource cannot be edited");
}

ettin_status ettin_resource_check_create(ettin_root *root) {
    return ettin_refuse_in_callback(root, "a resource cannot be created");
}

static ettin_status check_listener_edit(ettin_root *root) {
    return ettin_refuse_in_callback(root, "resource listeners cannot change");
}

ettin_status ettin_root_add_resource_listener(ettin_root *root, ettin_resource_listener *freed,
                                              void *user) {
    ETTIN_TRY(check_listener_edit(root));
    if (!freed) return ettin_fail(root, ETTIN_INVALID, "the resource listener is NULL");
    struct ettin_resources *resources = root->resources;
    pthread_mutex_lock(&resources->lock);
    const ettin_status status = ETTIN_RESERVE(
        root, resources->listeners, resources->listener_capacity, resources->listener_count + 1);
    if (status == ETTIN_OK)
        resources->listeners[resources->listener_count++] = (listener){freed, user};
    pthread_mutex_unlock(&resources->lock);
    return status;
}

void ettin_root_remove_resource_listener(ettin_root *root, ettin_resource_listener *freed,
                                         void *user) {
    if (check_listener_edit(root) != ETTIN_OK || !root->resources) return;
    struct ettin_resources *resources = root->resources;
    pthread_mutex_lock(&resources->lock);
    for (uint32_t i = 0; i < resources->listener_count; i++) {
        listener *each = &resources->listeners[i];
        if (each->freed != freed || each->user != user) continue;
        memmove(each, each + 1, (--resources->listener_count - i) * sizeof *each);
        break;
    }
    pthread_mutex_unlock(&resources->lock);
}
