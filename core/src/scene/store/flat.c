// The `flat` scene manager: one bucket, and so brute force.
#include "base/host.h"
#include "scene/store/index.h"

// So that a small scene whose objects come and go stops allocating.
enum { KEPT_ROOM = 1024 };

typedef struct {
    ettin_manager base;
    ettin_root *root;
    ettin_bucket bucket;
} flat_manager;

typedef struct {
    uint32_t place; // its slot plus one
} flat_node;

static ettin_status update_bounds(ettin_manager *manager, const ettin_changes *changes) {
    flat_manager *flat = (flat_manager *)manager;
    flat_node *nodes = changes->nodes;
    for (uint32_t i = 0; i < changes->count; i++) {
        flat_node *node = &nodes[changes->tags[i].item];
        if (node->place) {
            flat->bucket.boxes[node->place - 1] = changes->boxes[i];
            continue;
        }
        ETTIN_TRY(
            ettin_bucket_add(flat->root, &flat->bucket, changes->tags[i], &changes->boxes[i]));
        node->place = flat->bucket.count;
    }
    return ETTIN_OK;
}

static void remove_node(ettin_manager *manager, void *own_nodes, uint32_t item) {
    flat_manager *flat = (flat_manager *)manager;
    flat_node *nodes = own_nodes;
    const uint32_t place = nodes[item].place;
    if (!place) return;
    nodes[ettin_bucket_remove(&flat->bucket, place - 1)].place = place;
    if (flat->bucket.capacity > KEPT_ROOM) ettin_bucket_trim(flat->root, &flat->bucket);
}

static void walk(const ettin_manager *manager, ettin_search *search) {
    ettin_search_take(search, &((const flat_manager *)manager)->bucket, ETTIN_ALL_TESTS);
}

static const ettin_manager_vtable vtable = {
    .size = sizeof vtable,
    .node_size = sizeof(flat_node),
    .update_bounds = update_bounds,
    .remove = remove_node,
    .walk = walk,
};

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    (void)name, (void)values;
    flat_manager *flat = ettin_allocate(root, 1, sizeof *flat);
    if (!flat) return NULL;
    *flat = (flat_manager){.base = {&vtable}, .root = root};
    return &flat->base;
}

static void destroy_instance(ettin_manager *manager) {
    flat_manager *flat = (flat_manager *)manager;
    ettin_bucket_release(flat->root, &flat->bucket);
    ettin_free(flat->root, flat);
}

const ettin_manager_factory ettin_flat_factory = {
    .size = sizeof ettin_flat_factory,
    .metadata = {.type_name = "flat",
                 .description =
                     "No index: tests every object. For small scenes, and as a reference.",
                 .scene_type_mask = ETTIN_SCENE_GENERIC},
    .create_instance = create_instance,
    .destroy_instance = destroy_instance,
};
