// A scene manager instance, with the nodes that the core stores for it.
#ifndef ETTIN_SCENE_STORE_INDEX_H
#define ETTIN_SCENE_STORE_INDEX_H

#include "base/host.h"
#include "ettin/scene.h"
#include "plugin/registry.h"

typedef struct {
    ettin_manager *manager;
    ettin_manager_vtable vtable; // a copy, with NULL for slots newer than the plugin
    char *nodes;
    uint32_t node_count, node_capacity;
    bool is_bypassed; // new bounds are kept from it
    ettin_manager_choice choice;
} ettin_index;

extern const ettin_manager_factory ettin_flat_factory;

static inline bool ettin_fits_index(const ettin_box *b) {
    return b->min.x >= -ETTIN_INDEX_LIMIT && b->min.y >= -ETTIN_INDEX_LIMIT &&
           b->min.z >= -ETTIN_INDEX_LIMIT && b->max.x <= ETTIN_INDEX_LIMIT &&
           b->max.y <= ETTIN_INDEX_LIMIT && b->max.z <= ETTIN_INDEX_LIMIT;
}

ettin_status ettin_index_create(ettin_scene *scene, const ettin_manager_choice *choice,
                                ettin_index *index);
// Safe on a zeroed index.
void ettin_index_destroy(ettin_root *root, ettin_index *index);

// Makes sure that items below `count` have nodes.
ettin_status ettin_index_reserve(ettin_root *root, ettin_index *index, uint32_t count);
ettin_status ettin_index_update(ettin_root *root, ettin_index *index, const ettin_tag *tags,
                                const ettin_box *boxes, uint32_t count);
void ettin_index_remove(ettin_root *root, ettin_index *index, uint32_t item);
ettin_status ettin_index_end_update(ettin_root *root, ettin_index *index);

// Gives a slot's `status`. If it failed without saying why since there were so many `failures`,
// records that the manager could not do `what`.
ettin_status ettin_index_blame(ettin_root *root, const ettin_index *index, unsigned failures,
                               ettin_status status, const char *what);

// These bracket a slot that may fail, and must not edit.
static inline unsigned ettin_index_enter(ettin_root *root) {
    ettin_callback_enter(root);
    return ettin_thread_failure_count();
}

static inline ettin_status ettin_index_leave(ettin_root *root, const ettin_index *index,
                                             unsigned failures, ettin_status status,
                                             const char *what) {
    ettin_callback_leave(root);
    return ettin_index_blame(root, index, failures, status, what);
}

#endif
