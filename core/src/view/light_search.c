// Finding the nearest lights that reach an object.
#include "cull/box_tree.h"
#include "scene/objects/light.h"
#include "scene/store/object_table.h"
#include "view/query_search.h"

#include <float.h>

// A list no longer than this needs no allocation.
enum { SHORT_LIST = 256 };

static double distance_to(ettin_vec3 point, const ettin_box *box) {
    const vec3d from = vec3d_from(point);
    const vec3d nearest = vec3d_min(vec3d_max(from, vec3d_from(box->min)), vec3d_from(box->max));
    return vec3d_length(vec3d_sub(nearest, from));
}

// Tests the sphere round the box, so it errs towards reaching.
static bool cone_reaches(const ettin_light_state *light, const ettin_box *box) {
    const vec3d offset = vec3d_sub(box_center(*box), vec3d_from(light->position));
    const vec3d axis = vec3d_from(light->direction);
    const double angle = light->desc.outer_angle;
    const double outside_cone =
        vec3d_length(vec3d_cross(offset, axis)) * cos(angle) - vec3d_dot(offset, axis) * sin(angle);
    return outside_cone <= box_diagonal(*box) / 2;
}

// Only directional lights are offered at a distance of zero, which puts them first.
static void consider(ettin_ranked_search *ranked, ettin_tag tag) {
    const ettin_search *search = &ranked->query.search;
    const ettin_light_state light = ettin_light_state_of(ranked->query.scene, tag.item);
    if (light.desc.type == ETTIN_LIGHT_DIRECTIONAL) {
        ettin_ranked_offer(ranked, tag, 0);
        return;
    }
    if (distance_to(light.position, &search->extent) > light.desc.range) return;
    if (light.desc.type == ETTIN_LIGHT_SPOT && !cone_reaches(&light, &search->extent)) return;
    const float distance =
        (float)distance_to(search->origin, &(ettin_box){light.position, light.position});
    ettin_ranked_offer(ranked, tag, distance > FLT_MIN ? distance : FLT_MIN);
}

// A light lies inside its own bounds, so a full list need not look into boxes past its farthest.
static bool reaches(ettin_search *search, const ettin_box *box, ettin_tests *tests) {
    *tests = ETTIN_ALL_TESTS;
    return ettin_boxes_overlap(box, &search->extent) &&
           (float)distance_to(search->origin, box) <= ((ettin_ranked_search *)search)->reach;
}

static void take(ettin_search *search, const ettin_bucket *bucket, ettin_tests tests) {
    ettin_ranked_search *ranked = (ettin_ranked_search *)search;
    for (uint32_t i = 0; i < bucket->count; i++) {
        const ettin_style_key *key = ettin_tag_key(ranked->query.scene, bucket->tags[i]);
        if (key->kind == ETTIN_KIND_LIGHT && key->settings.visible &&
            reaches(search, &bucket->boxes[i], &tests))
            consider(ranked, bucket->tags[i]);
    }
}

static uint32_t rank_lights(ettin_scene *scene, ettin_box lit, ettin_hit *hits, uint32_t capacity) {
    const ettin_search search = {
        .origin = vec3d_round(box_center(lit)), .extent = lit, .reaches = reaches, .take = take};
    ettin_ranked_search ranked = {.query = {search, scene},
                                  .mode = ETTIN_RANK_NEAREST,
                                  .reach = FLT_MAX,
                                  .hits = hits,
                                  .capacity = capacity};
    ettin_scene_walk(scene, &ranked.query.search);
    ettin_ranked_finish(&ranked);
    return ranked.count;
}

uint32_t ettin_object_find_lights(ettin_scene *scene, ettin_object object, ettin_object *lights,
                                  uint32_t capacity) {
    if (ettin_check_object(scene, object, 0) != ETTIN_OK || !capacity) return 0;
    if (!lights) {
        ettin_fail(scene->root, ETTIN_INVALID, "the array of lights is NULL");
        return 0;
    }
    if (ettin_scene_update(scene) != ETTIN_OK) return 0;
    const ettin_box bounds = ettin_object_measure(scene, object.index);
    if (ettin_box_is_empty(bounds)) return 0;

    ettin_hit short_list[SHORT_LIST];
    ettin_hit *hits = capacity <= SHORT_LIST
                          ? short_list
                          : ettin_reallocate(scene->root, NULL, capacity, sizeof *hits);
    const uint32_t count = hits ? rank_lights(scene, bounds, hits, capacity) : 0;
    for (uint32_t i = 0; i < count; i++) lights[i] = hits[i].object;
    if (hits != short_list) ettin_free(scene->root, hits);
    return count;
}
