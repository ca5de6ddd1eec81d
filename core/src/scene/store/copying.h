// A subtree being copied into another scene, as each kind of object and belonging sees it.
#ifndef ETTIN_SCENE_STORE_COPYING_H
#define ETTIN_SCENE_STORE_COPYING_H

#include "scene/store/object_table.h"

// Every node is copied before any object is, and every object before any belonging.
struct ettin_copying {
    const ettin_scene *from; // other threads may be reading it too
    ettin_scene *to;
    uint32_t *nodes, *items; // by their index in `from`; 0 for those that have no copy
};

// These give a zeroed handle for what is destroyed, or outside the subtree.

static inline ettin_node ettin_copied_node(const ettin_copying *copying, ettin_node node) {
    const bool lives = ettin_node_lives(copying->from, node);
    return ettin_node_handle(copying->to, lives ? copying->nodes[node.index] : 0);
}

static inline ettin_object ettin_copied_object(const ettin_copying *copying, ettin_object object) {
    const bool lives = ettin_object_lives(copying->from, object);
    return ettin_object_handle(copying->to, lives ? copying->items[object.index] : 0);
}

// Makes an object with the original's style key. Takes over `detail`, even if it fails.
static inline ettin_status ettin_copying_make(const ettin_copying *copying, uint32_t item,
                                              ettin_node node, ettin_detail *detail,
                                              ettin_object *copy) {
    const ettin_status status =
        ettin_object_make(copying->to, node, ettin_style_of(copying->from, item), detail, copy);
    if (status != ETTIN_OK && detail) detail->class->destroy(copying->to, detail);
    return status;
}

// Whether the belonging goes with a node that is being copied.
static inline bool ettin_copying_owns(const ettin_copying *copying,
                                      const ettin_belonging *belonging) {
    return copying->nodes[belonging->owner];
}

#endif
