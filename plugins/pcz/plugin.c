// Plugin_PCZSceneManager: zones that are connected by portals.
#include "manager.h"

#include <ettin/plugin.h>

enum { ZONE_MARKER, PORTAL_MARKER };
static const char *const marker_types[] = {ETTIN_ZONE_MARKER, ETTIN_PORTAL_MARKER, NULL};

// Smaller than an octree's, since a cull searches a tree once for each zone in sight.
static const ettin_option options[] = {TREE_OPTIONS(QUADTREE_LEAF_SIZE)};

static const ettin_manager_vtable vtable;

static ettin_status attach(ettin_manager *manager, ettin_scene *scene, const char *const *texts) {
    (void)texts;
    ((pcz_manager *)manager)->scene = scene;
    return ETTIN_OK;
}

static ettin_status place_marker(ettin_manager *manager, const ettin_placed_marker *marker) {
    pcz_level *level = &((pcz_manager *)manager)->level;
    return marker->type == ZONE_MARKER ? level_place_zone(level, marker)
                                       : level_place_portal(level, marker);
}

static void remove_marker(ettin_manager *manager, uint32_t item) {
    level_remove(&((pcz_manager *)manager)->level, item);
}

static void describe_cells(const ettin_manager *manager, const ettin_cell_sink *sink) {
    const pcz_manager *pcz = (const pcz_manager *)manager;
    const pcz_level *level = &pcz->level;
    loose_tree_describe(&level->zones[OUTSIDE].entries, 0, sink);
    loose_tree_describe(&pcz->lights, 0, sink);
    for (const pcz_zone *zone = level->zones + 1; zone < level->zones + level->zone_count; zone++) {
        if (zone->object.generation) sink->add(sink->user, &(ettin_cell){zone->shape.bounds});
        loose_tree_describe(&zone->entries, 1, sink);
    }
}

static void release_camera(const ettin_manager *manager, void *own_camera) {
    ettin_root *root = ((const pcz_manager *)manager)->level.root;
    pcz_camera *camera = own_camera;
    flood_release(&camera->sight, root);
    flood_release(&camera->glow, root);
}

// NULL if the scene has changed to another manager.
static const pcz_level *level_of(ettin_scene *scene) {
    const ettin_manager *manager = ettin_scene_manager(scene);
    return manager && manager->vtable == &vtable ? &((const pcz_manager *)manager)->level : NULL;
}

static ettin_object zone_at(ettin_scene *scene, ettin_vec3 point) {
    const pcz_level *level = level_of(scene);
    return level ? level->zones[level_zone_at(level, point)].object : (ettin_object){0};
}

static bool saw_zone(ettin_camera *own_camera, ettin_object zone) {
    const pcz_level *level = level_of(ettin_camera_scene(own_camera));
    const pcz_camera *camera = ettin_camera_manager_state(own_camera);
    return !level || !camera || camera->saw_all || flood_has_reached(&camera->sight, OUTSIDE) ||
           flood_has_reached(&camera->sight, level_zone_of_item(level, zone.index));
}

static const void *extension(const ettin_manager *manager, const char *id) {
    (void)manager;
    static const ettin_pcz functions = {sizeof functions, zone_at, saw_zone};
    return strcmp(id, ETTIN_PCZ_EXTENSION) ? NULL : &functions;
}

static const ettin_manager_vtable vtable = {
    .size = sizeof vtable,
    .node_size = sizeof(pcz_node),
    .camera_size = sizeof(pcz_camera),
    .update_bounds = pcz_update_bounds,
    .remove = pcz_remove,
    .walk = pcz_walk,
    .find_visible = pcz_find_visible,
    .describe_cells = describe_cells,
    .attach = attach,
    .place_marker = place_marker,
    .remove_marker = remove_marker,
    .end_update = pcz_end_update,
    .release_camera = release_camera,
    .extension = extension,
};

static void destroy_instance(ettin_manager *manager) {
    pcz_manager *pcz = (pcz_manager *)manager;
    ettin_root *root = pcz->level.root;
    level_release(&pcz->level);
    loose_tree_release(&pcz->lights);
    ettin_bucket_release(root, &pcz->moving);
    ettin_free(root, pcz);
}

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    (void)name;
    pcz_manager *pcz = ettin_allocate(root, 1, sizeof *pcz);
    if (!pcz) return NULL;
    const tree_desc desc = {
        .axes = TREE_SPLIT_XYZ,
        .leaf_size = (uint32_t)values[TREE_OPTION_LEAF_SIZE],
        .max_depth = (uint32_t)values[TREE_OPTION_MAX_DEPTH],
        .node_size = vtable.node_size,
    };
    *pcz = (pcz_manager){.base = {&vtable}, .lights = loose_tree_make(root, &desc)};
    if (level_start(&pcz->level, root, &desc) == ETTIN_OK) return &pcz->base;
    destroy_instance(&pcz->base);
    return NULL;
}

static const ettin_manager_factory factory = {
    .size = sizeof factory,
    .metadata = {.type_name = "pcz",
                 .description = "Zones connected by portals. For interiors with doors.",
                 .scene_type_mask = ETTIN_SCENE_INTERIOR,
                 .world_geometry_supported = true},
    .options = options,
    .option_count = sizeof options / sizeof *options,
    .create_instance = create_instance,
    .destroy_instance = destroy_instance,
    .marker_types = marker_types,
};

static ettin_status install(ettin_root *root, void **state) {
    (void)state;
    return ettin_root_add_factory(root, &factory);
}

ETTIN_PLUGIN(pcz, .name = "Plugin_PCZSceneManager", .install = install);
