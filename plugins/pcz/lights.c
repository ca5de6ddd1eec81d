// A light counts if it shines into a zone in sight: from its own, through open portals in its
// range.
#include "manager.h"
#include "start.h"

#include <ettin/light.h>

// A light that has reached so many zones is kept, which bounds what each one costs.
enum { MAX_LIT_ZONES = 64 };

static bool is_in_range(void *context, const pcz_portal *portal, pcz_window *window) {
    (void)window;
    const ettin_light_state *light = context;
    const vec3d from = vec3d_from(light->position);
    const vec3d nearest =
        vec3d_min(vec3d_max(from, vec3d_from(portal->bounds.min)), vec3d_from(portal->bounds.max));
    return !portal->is_shut && vec3d_length(vec3d_sub(nearest, from)) <= light->desc.range;
}

static bool shines_into_sight(const pcz_manager *pcz, pcz_camera *camera, uint32_t item) {
    const pcz_level *level = &pcz->level;
    pcz_flood *glow = &camera->glow;
    ettin_light_state light;
    if (ettin_light_describe(pcz->scene, ettin_scene_object_at(pcz->scene, item), &light) !=
            ETTIN_OK ||
        !flood_begin(glow, level) || !start_glow(glow, level, light.position))
        return true;
    uint32_t checked = 0;
    do {
        for (; checked < glow->reached_count; checked++)
            if (glow->reached[checked] == OUTSIDE || checked == MAX_LIT_ZONES ||
                flood_has_reached(&camera->sight, glow->reached[checked]))
                return true;
    } while (flood_spread(glow, level, is_in_range, &light));
    return false;
}

void pcz_take_lights(const pcz_manager *pcz, pcz_camera *camera, ettin_search *search) {
    tree_walk walk;
    ettin_tests tests = ETTIN_ALL_TESTS;
    tree_walk_begin(&walk, &pcz->lights, search, tests);
    for (const ettin_bucket *bucket; (bucket = tree_walk_next(&walk, &tests));)
        for (uint32_t i = 0; i < bucket->count; i++) {
            ettin_tests own_tests = tests;
            if (ettin_search_reaches(search, &bucket->boxes[i], &own_tests) &&
                shines_into_sight(pcz, camera, bucket->tags[i].item))
                ettin_search_take(search, &(ettin_bucket){&bucket->boxes[i], &bucket->tags[i], 1},
                                  own_tests);
        }
}
