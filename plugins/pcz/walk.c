// The walks: of everything, for queries, and of what is seen through portals, for cameras.
#include "manager.h"
#include "nearby.h"
#include "start.h"

static void search_all_zones(const pcz_level *level, ettin_search *search) {
    loose_tree_search(&level->zones[OUTSIDE].entries, search, ETTIN_ALL_TESTS);
    tree_walk walk;
    ettin_tests tests = ETTIN_ALL_TESTS;
    tree_walk_begin(&walk, &level->zone_index, search, tests);
    for (const ettin_bucket *zones; (zones = tree_walk_next(&walk, &tests));)
        for (uint32_t i = 0; i < zones->count; i++)
            loose_tree_search(&level->zones[zones->tags[i].item].entries, search, tests);
}

void pcz_walk(const ettin_manager *manager, ettin_search *search) {
    const pcz_manager *pcz = (const pcz_manager *)manager;
    search_all_zones(&pcz->level, search);
    loose_tree_search(&pcz->lights, search, ETTIN_ALL_TESTS);
}

// To what is in the window, and in the shape if there is one.
static void narrow(ettin_search *search, const pcz_window *window, const zone_shape *shape) {
    const ettin_frustum *frustum = ettin_search_frustum(search);
    ettin_plane planes[4 + 6];
    const uint32_t count = window_planes(window, frustum, planes);
    if (shape) shape_planes(shape, frustum->eye, planes + count);
    ettin_search_narrow(search, planes, shape ? count + 6 : count);
}

typedef struct {
    const pcz_level *level;
    ettin_search *search;
} onlooker;

// A door may hang on this side of its portal, and yet be in the other zone.
static void search_doorway(const onlooker *o, const pcz_portal *portal, const pcz_window *window) {
    static const ettin_transform unmoved = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    zone_shape doorway;
    if (!shape_make(portal->doorway, &unmoved, &doorway)) return;
    narrow(o->search, window, &doorway);
    search_all_zones(o->level, o->search);
    narrow(o->search, &whole_window, NULL);
}

static bool is_seen_through(void *context, const pcz_portal *portal, pcz_window *window) {
    const onlooker *o = context;
    ettin_tests tests = ETTIN_ALL_TESTS;
    if (!portal->corner_count) return true;
    if (!ettin_search_reaches(o->search, &portal->doorway, &tests)) return false;
    if (!level_portal_is_snug(o->level, portal)) search_doorway(o, portal, window);
    return !portal->is_shut &&
           window_narrow(window, ettin_search_frustum(o->search),
                         (ettin_polygon){portal->corners, portal->corner_count}) &&
           !ettin_search_hides(o->search, &portal->bounds);
}

// A mirrored view that is not clipped looks through the mirror's wall from behind.
static bool is_stopped_by_walls(const ettin_camera *camera) {
    const ettin_camera_desc desc = ettin_camera_describe(camera);
    return !desc.no_occlusion && (vec3d_is_zero(vec3d_from(desc.reflection.normal)) ||
                                  !vec3d_is_zero(vec3d_from(desc.clip.normal)));
}

// False if everything may be seen.
static bool flood_with_sight(const pcz_level *level, pcz_flood *sight, ettin_search *search) {
    if (!loose_tree_count(&level->zone_index) || !is_stopped_by_walls(search->camera) ||
        !flood_begin(sight, level) || !start_sight(sight, level, ettin_search_frustum(search)))
        return false;
    while (flood_spread(sight, level, is_seen_through, &(onlooker){level, search})) continue;
    return true;
}

// What is in a zone and not in its tree straddles a wall, or is in a zone that overlaps it. Those
// trees are searched within its box.
static void search_zone(const pcz_manager *pcz, pcz_camera *camera, uint32_t index,
                        const pcz_window *window, ettin_search *search) {
    const pcz_level *level = &pcz->level;
    const pcz_zone *zone = &level->zones[index];
    narrow(search, window, NULL);
    if (index == OUTSIDE) {
        pcz_walk(&pcz->base, search);
        return;
    }
    loose_tree_search(&zone->entries, search, ETTIN_ALL_TESTS);

    const loose_tree *straddlers = &level->zones[OUTSIDE].entries;
    if (!zone->overlaps && !loose_tree_count(straddlers) && !loose_tree_count(&pcz->lights)) return;
    narrow(search, window, &zone->shape);
    loose_tree_search(straddlers, search, ETTIN_ALL_TESTS);
    pcz_take_lights(pcz, camera, search);
    if (!zone->overlaps) return;
    nearby near;
    for (nearby_begin(&near, &level->zone_index, zone->shape.bounds); nearby_next(&near);) {
        const pcz_zone *other = &level->zones[near.tag.item];
        if (other != zone && shapes_overlap(&zone->shape, &other->shape) &&
            !shape_encloses(&zone->shape, &other->shape))
            loose_tree_search(&other->entries, search, ETTIN_ALL_TESTS);
    }
}

void pcz_find_visible(const ettin_manager *manager, void *own_camera, ettin_search *search) {
    const pcz_manager *pcz = (const pcz_manager *)manager;
    pcz_camera *camera = own_camera;
    camera->saw_all = !flood_with_sight(&pcz->level, &camera->sight, search);
    if (camera->saw_all) {
        pcz_walk(manager, search);
        return;
    }
    for (uint32_t i = 0; i < camera->sight.reached_count; i++) {
        const uint32_t zone = camera->sight.reached[i];
        const pcz_windows *windows = &camera->sight.visits[zone].windows;
        for (uint32_t w = 0; w < windows->count; w++)
            search_zone(pcz, camera, zone, &windows->each[w], search);
    }
}
