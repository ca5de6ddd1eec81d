// How a scene is stored, and the checks that every call on one begins with.
#ifndef ETTIN_SCENE_STORE_H
#define ETTIN_SCENE_STORE_H

#include "base/host.h"
#include "cull/anchor.h"
#include "ettin/table.h"
#include "scene/store/index.h"
#include "scene/store/labels.h"
#include "scene/store/properties.h"
#include "scene/store/styles.h"
#include "scene/store/tints.h"

// A node is split by who reads it, so that a move touches two cache lines. Its lead is the one
// object whose bounds the transform kernel works out; item 0 if there is none.

// All that a setter touches.
typedef struct {
    ettin_pose pose;
    uint32_t lead_variant;
} ettin_node_motion;

// The rest of what the kernel reads and writes, for a node without a parent.
typedef struct {
    ettin_transform world;
    ettin_vec3 scale;
    uint32_t lead_item;
} ettin_node_frame;

typedef struct {
    uint32_t parent, first_object, first_watcher;
} ettin_node_mount;

enum {
    ETTIN_NODE_MOVED = 1, // is in the `moved` list
    ETTIN_NODE_HAS_PARENT = 2,
    ETTIN_NODE_HAS_CHILDREN = 4,
    ETTIN_NODE_HAS_FOLLOWERS = 8, // objects other than its lead may depend on it
    ETTIN_NODE_BELOW_MOVED = 16,  // these two are an update's notes on unmoved ancestors
    ETTIN_NODE_BELOW_STILL = 32,
};

// Apart from the states, which an update writes while getters read these.
enum {
    ETTIN_NODE_OWNS_BELONGINGS = 1, // or once did
    ETTIN_NODE_LOAD_TOP = 2,
};

// Node 0 is the scene's origin.
typedef struct {
    uint32_t *generations; // apart, so that checking a handle seldom waits for memory
    ettin_node_motion *motions;
    ettin_node_frame *frames;
    ettin_node_mount *mounts;
    ettin_link *siblings; // `next` also chains the free nodes
    uint32_t *first_children;
    uint8_t *states, *roles;
    uint32_t *moved, *order; // edited since the last update; scratch for that update
    // The newest belonging that each node owns; NULL until one does. The origin has the orphans.
    struct ettin_belonging **owned;
    uint32_t count, capacity, moved_count, live_count, first_free;
    // Of their positions. Only as long as the last node that has been shifted or set in doubles
    // needs.
    ettin_anchor *anchors;
    uint32_t anchor_count, anchor_capacity;
    ettin_labels labels;
    ettin_properties properties;
} ettin_node_table;

enum {
    ETTIN_OBJECT_STALE = 1,      // is in the `stale` list
    ETTIN_OBJECT_UNBOUNDED = 2,  // is in the scene's `unbounded` index
    ETTIN_OBJECT_OVERFLOWED = 4, // its transform is not finite, and the log has said so
    ETTIN_OBJECT_MIRRORED = 8,
};

typedef struct {
    uint32_t generation;
    uint32_t born;  // the scene's `epoch` then
    uint32_t style; // 0 while the slot is free
    uint32_t node;
    uint32_t flags;
} ettin_object_record;

typedef struct ettin_copying ettin_copying;

// The first member of the data that some kinds of object have.
typedef struct ettin_detail ettin_detail;

typedef struct {
    // The object's world bounds, given its node's transform. All transforms are up to date. Must
    // only read, and must not call the public API. NULL: it is not indexed.
    ettin_box (*measure)(const ettin_scene *scene, uint32_t item, const ettin_transform *world);
    void (*destroy)(ettin_scene *scene, ettin_detail *detail);
    // Optional, for what is not placed by its node alone. The same rules hold as for `measure`.
    bool (*is_mirrored)(const ettin_scene *scene, uint32_t item, const ettin_transform *world);
    // Likewise: from the mesh's space to the world, for the vertices that follow one joint.
    ettin_transform (*place_joint)(const ettin_scene *scene, uint32_t item, uint32_t joint,
                                   const ettin_transform *world);
    // Makes the object's copy on `node`. Its settings and its label are copied for it.
    ettin_status (*copy)(const ettin_copying *copying, uint32_t item, ettin_node node,
                         ettin_object *copy);
} ettin_detail_class;

struct ettin_detail {
    const ettin_detail_class *class;
};

typedef struct {
    struct ettin_morph_weights *lists;
    uint32_t count, capacity;
} ettin_weight_column;

// An object's index is its item. Item 0 is none.
typedef struct {
    ettin_object_record *records;
    ettin_link *siblings; // on one node; `next` also chains the free objects
    ettin_link *peers;    // of one style; NULL until an edit of a resource first needs them
    uint32_t *stale;      // to be measured and filed one by one in the next update
    uint32_t count, capacity, stale_count, first_free;
    ettin_detail **details; // only as long as the last object that has one needs
    uint32_t detail_count, detail_capacity;
    ettin_weight_column weights;
    ettin_labels labels;
    ettin_tints tints;
} ettin_object_table;

typedef struct {
    ettin_object object;
    uint32_t next;
} ettin_watcher;

typedef struct {
    ettin_watcher *watchers;
    uint32_t count, capacity, first_free;
} ettin_watcher_table;

// The first member of the larger things that a scene owns, such as cameras and animations.
typedef struct ettin_belonging ettin_belonging;

typedef enum {
    ETTIN_BELONGING_CAMERA,
    ETTIN_BELONGING_ANIMATION,
    ETTIN_BELONGING_STATIC_GEOMETRY,
    ETTIN_BELONGING_KINDS,
} ettin_belonging_kind;

typedef struct {
    ettin_belonging_kind kind;
    void (*destroy)(ettin_belonging *belonging); // frees it; it is already unlisted
    void (*shift)(ettin_belonging *belonging, const ettin_anchor *new_origin); // for cameras
    // For cameras, whose queues name resources that the scene may let go of.
    void (*hold_resources)(ettin_belonging *belonging);
    void (*forget_style)(ettin_belonging *belonging, uint32_t style);
    ettin_status (*expect_mesh_edit)(ettin_belonging *belonging);
    void (*fit_to_mesh)(ettin_belonging *belonging, const ettin_mesh *mesh);
    void (*leave_manager)(ettin_belonging *belonging); // for cameras too, before a swap
    // Its owner has been destroyed. It must find another, or destroy itself.
    void (*orphan)(ettin_belonging *belonging);
    // Makes its copy, unless it has nothing to do with the subtree. An owner is found for it.
    ettin_status (*copy)(const ettin_copying *copying, const ettin_belonging *belonging,
                         ettin_belonging **copy);
} ettin_belonging_class;

struct ettin_belonging {
    const ettin_belonging_class *class;
    ettin_scene *scene;
    ettin_belonging *next, *previous; // of the same kind, oldest first
    uint64_t serial;                  // the scene's `parts_made` before it
    uint32_t listing;                 // among the named belongings of its kind, or 0
    uint32_t owner;                   // the node that it goes with, or 0
    ettin_belonging *next_owned, *previous_owned;
};

struct ettin_scene {
    ettin_root *root;
    ettin_node_table nodes;
    ettin_object_table objects;
    ettin_styles styles;
    ettin_watcher_table watchers;

    // The first reader after an edit applies it under `lock`. Settled reads never take it.
    atomic_bool unsettled, unprepared;
    pthread_mutex_t lock;
    uint32_t salt;     // where generations start, so that another scene's handles do not fit
    atomic_uint epoch; // rises before the first cull after an edit, to date objects against queues

    ettin_index index;
    ettin_index unbounded;   // a flat one, for what reaches past ETTIN_INDEX_LIMIT
    bool manager_is_editing; // it is inside its `prepare_frame`
    ettin_node world;
    ettin_box contents; // holds all that `index` has held

    struct ettin_occluder_set *occluders; // NULL until the first

    struct ettin_updater *updater;
    struct ettin_mixer *mixer; // belongs to the animations, which free it with the last of them

    ettin_belonging *first_belonging[ETTIN_BELONGING_KINDS], *last_belonging[ETTIN_BELONGING_KINDS];
    ettin_directory named_belongings[ETTIN_BELONGING_KINDS];
    uint64_t parts_made;

    // The top of the saved scene that was loaded last, if the program did not ask for it. It stays
    // put as the origin shifts, so that what was saved as top-level regains precision as it did.
    ettin_node at_origin;
    ettin_anchor origin; // on the map

    ettin_environment environment;
    char *name;
    bool is_private;
    ettin_scene *next, *previous; // in the root, unless it is private
    uint32_t listing;
};

// These record the failure. `scene` may be NULL.
ettin_status ettin_check_edit(const ettin_scene *scene);
// For what would destroy its manager.
ettin_status ettin_check_manager_idle(const ettin_scene *scene);
ettin_status ettin_check_node(const ettin_scene *scene, ettin_node node);
ettin_status ettin_check_node_or_none(const ettin_scene *scene, ettin_node node);
// `kinds` are the ettin_kind bits that will do; 0 is any.
ettin_status ettin_check_object(const ettin_scene *scene, ettin_object object, uint32_t kinds);
// ettin_check_edit, and then the handle.
ettin_status ettin_check_node_edit(const ettin_scene *scene, ettin_node node);
ettin_status ettin_check_object_edit(const ettin_scene *scene, ettin_object object, uint32_t kinds);

static inline void ettin_scene_unsettle(ettin_scene *scene) {
    atomic_store_explicit(&scene->unsettled, true, memory_order_relaxed);
}

// A free slot has a generation that no handle has been given yet.
static inline bool ettin_node_lives(const ettin_scene *scene, ettin_node node) {
    return node.index < scene->nodes.count &&
           scene->nodes.generations[node.index] == node.generation;
}

// Whether shifting the origin moves what hangs from this node, and not the node.
static inline bool ettin_node_stands_for_origin(const ettin_scene *scene, uint32_t index) {
    return !index || (index == scene->at_origin.index && ettin_node_lives(scene, scene->at_origin));
}

static inline bool ettin_node_follows_origin(const ettin_scene *scene, uint32_t index) {
    return !ettin_node_stands_for_origin(scene, index) &&
           ettin_node_stands_for_origin(scene, scene->nodes.mounts[index].parent);
}

static inline bool ettin_object_lives(const ettin_scene *scene, ettin_object object) {
    return object.index < scene->objects.count &&
           scene->objects.records[object.index].generation == object.generation;
}

static inline uint32_t ettin_next_generation(uint32_t generation) {
    return generation == UINT32_MAX ? 1 : generation + 1;
}

static inline ettin_node ettin_node_handle(const ettin_scene *scene, uint32_t index) {
    return (ettin_node){index, index ? scene->nodes.generations[index] : 0};
}

static inline ettin_object ettin_object_handle(const ettin_scene *scene, uint32_t item) {
    return (ettin_object){item, item ? scene->objects.records[item].generation : 0};
}

static inline const ettin_style_key *ettin_style_of(const ettin_scene *scene, uint32_t item) {
    return &scene->styles.styles[scene->objects.records[item].style].key;
}

static inline ettin_tag ettin_tag_of(const ettin_scene *scene, uint32_t item) {
    const ettin_object_record *record = &scene->objects.records[item];
    return (ettin_tag){item, ettin_variant(record->style, record->flags & ETTIN_OBJECT_MIRRORED)};
}

static inline const ettin_style_key *ettin_tag_key(const ettin_scene *scene, ettin_tag tag) {
    return &scene->styles.styles[ettin_variant_style(tag.style)].key;
}

// NULL if it has none.
static inline void *ettin_detail_of(const ettin_scene *scene, uint32_t item) {
    return item < scene->objects.detail_count ? scene->objects.details[item] : NULL;
}

void ettin_belonging_add(ettin_scene *scene, ettin_belonging *belonging,
                         const ettin_belonging_class *class);
// There must be room in the scene's `named_belongings`. The name must last as long as the
// belonging.
void ettin_belonging_name(ettin_belonging *belonging, const char *name);
// Unlists it, then has its class destroy it.
void ettin_belonging_destroy(ettin_belonging *belonging);
// Cannot fail once any node of the scene has owned a belonging.
ettin_status ettin_belonging_set_owner(ettin_belonging *belonging, uint32_t node);
// The belongings of a node that is being destroyed wait as orphans, until the hierarchy is whole
// again.
void ettin_belongings_bereave(ettin_scene *scene, uint32_t node);
void ettin_belongings_settle_orphans(ettin_scene *scene);
// The first of that kind comes after NULL. Another scene's belonging is refused.
void *ettin_belonging_after(const ettin_scene *scene, ettin_belonging_kind kind,
                            const void *belonging);

// Call before the scene's styles may lose their hold on a mesh or a material.
void ettin_scene_let_queues_hold(ettin_scene *scene);
// Call when a style ends, or would be drawn otherwise.
void ettin_scene_let_queues_forget(ettin_scene *scene, uint32_t style);
// Call before an edit of a mesh, so that fitting them cannot fail.
ettin_status ettin_scene_prepare_queues(ettin_scene *scene);
// Call after a mesh has lost submeshes or levels of detail.
void ettin_scene_fit_queues(ettin_scene *scene, const ettin_mesh *mesh);

// A settled scene's whole index, the unbounded objects included. Boxes never reach past
// ETTIN_UNBOUNDED, which stands in for infinity so that no test meets 0 times infinity.
#define ETTIN_UNBOUNDED 1e30F
void ettin_scene_walk(const ettin_scene *scene, ettin_search *search);

#endif
