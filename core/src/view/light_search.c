// Finding the nearest lights that reach an object.
#include "cull/vec3d.h"
#include "scene/light.h"
#include "scene/objects.h"

#include <string.h>

// The search allocates nothing: until it ends, the caller's array is a heap with the worst light
// on top, and each handle holds a rank in place of its generation.
typedef struct {
    ettin_search search;
    const ettin_scene *scene;
    ettin_object *found;
    uint32_t count, capacity;
} light_search;

enum { DIRECTIONAL_RANK = 0 };

static double squared_distance(vec3d point, const ettin_box *box) {
    const vec3d nearest = vec3d_min(vec3d_max(point, vec3d_from(box->min)), vec3d_from(box->max));
    const vec3d gap = vec3d_sub(nearest, point);
    return vec3d_dot(gap, gap);
}

// The bits of floats that are not negative rise as their values do.
static uint32_t rank_of(const light_search *lights, const ettin_box *box) {
    const float distance = (float)squared_distance(vec3d_from(lights->search.origin), box);
    uint32_t bits = 0;
    memcpy(&bits, &distance, sizeof bits);
    return bits + 1;
}

// Ties go to the lower item, so that every manager gives the same list.
static bool is_worse(ettin_object a, ettin_object b) {
    return a.generation != b.generation ? a.generation > b.generation : a.index > b.index;
}

static void replace_top(ettin_object *heap, uint32_t count, ettin_object light) {
    uint32_t slot = 0;
    for (uint32_t child = 1; child < count; slot = child, child = 2 * child + 1) {
        if (child + 1 < count && is_worse(heap[child + 1], heap[child])) child++;
        if (!is_worse(heap[child], light)) break;
        heap[slot] = heap[child];
    }
    heap[slot] = light;
}

static void offer(light_search *lights, ettin_object light) {
    ettin_object *heap = lights->found;
    if (lights->count == lights->capacity) {
        if (is_worse(heap[0], light)) replace_top(heap, lights->count, light);
        return;
    }
    uint32_t slot = lights->count++;
    for (; slot && is_worse(light, heap[(slot - 1) / 2]); slot = (slot - 1) / 2)
        heap[slot] = heap[(slot - 1) / 2];
    heap[slot] = light;
}

// Tests the sphere round the box, so it errs towards reaching.
static bool cone_reaches(const ettin_light_state *light, const ettin_box *box) {
    const vec3d half = vec3d_scale(vec3d_sub(vec3d_from(box->max), vec3d_from(box->min)), 0.5);
    const vec3d center = vec3d_add(vec3d_from(box->min), half);
    const vec3d offset = vec3d_sub(center, vec3d_from(light->position));
    const vec3d axis = vec3d_from(light->direction);
    const double angle = light->desc.outer_angle;
    const double outside_cone =
        vec3d_length(vec3d_cross(offset, axis)) * cos(angle) - vec3d_dot(offset, axis) * sin(angle);
    return outside_cone <= vec3d_length(half);
}

static void consider(light_search *lights, uint32_t item) {
    const ettin_light_state light = ettin_light_state_of(lights->scene, item);
    if (light.desc.type == ETTIN_LIGHT_DIRECTIONAL) {
        offer(lights, (ettin_object){item, DIRECTIONAL_RANK});
        return;
    }
    const ettin_box *lit = &lights->search.extent;
    const double range = light.desc.range;
    if (squared_distance(vec3d_from(light.position), lit) > range * range) return;
    if (light.desc.type == ETTIN_LIGHT_SPOT && !cone_reaches(&light, lit)) return;
    offer(lights,
          (ettin_object){item, rank_of(lights, &(ettin_box){light.position, light.position})});
}

static bool overlap(const ettin_box *a, const ettin_box *b) {
    return (a->min.x <= b->max.x) & (b->min.x <= a->max.x) & (a->min.y <= b->max.y) &
           (b->min.y <= a->max.y) & (a->min.z <= b->max.z) & (b->min.z <= a->max.z);
}

// A light lies inside its own bounds, so a full list need not look into boxes past its worst.
static bool reaches(ettin_search *search, const ettin_box *box, ettin_tests *tests) {
    const light_search *lights = (light_search *)search;
    *tests = ETTIN_ALL_TESTS;
    if (!overlap(box, &search->extent)) return false;
    return lights->count < lights->capacity ||
           rank_of(lights, box) - 1 <= lights->found[0].generation;
}

static void take(ettin_search *search, const ettin_bucket *bucket, ettin_tests tests) {
    (void)tests;
    light_search *lights = (light_search *)search;
    const ettin_style *styles = lights->scene->styles.styles;
    for (uint32_t i = 0; i < bucket->count; i++) {
        const ettin_style_key *key = &styles[bucket->tags[i].style].key;
        if (key->kind == ETTIN_KIND_LIGHT && key->settings.visible &&
            overlap(&bucket->boxes[i], &search->extent))
            consider(lights, bucket->tags[i].item);
    }
}

static void sort_into_handles(const light_search *lights) {
    for (uint32_t left = lights->count; left--;) {
        const uint32_t worst = lights->found[0].index;
        replace_top(lights->found, left, lights->found[left]);
        lights->found[left] = ettin_object_handle(lights->scene, worst);
    }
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

    const vec3d center =
        vec3d_scale(vec3d_add(vec3d_from(bounds.min), vec3d_from(bounds.max)), 0.5);
    light_search search = {.search = {.origin = vec3d_round(center),
                                      .extent = bounds,
                                      .reaches = reaches,
                                      .take = take},
                           .scene = scene,
                           .found = lights,
                           .capacity = capacity};
    ettin_scene_walk(scene, &search.search);
    sort_into_handles(&search);
    return search.count;
}
