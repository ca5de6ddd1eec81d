// The steps that act on a scene's world, and on the markers that describe it.
#include "judge.h"
#include "random.h"
#include "views.h"

#include <ettin/vec3d.h>
#include <stdlib.h>
#include <string.h>

static bool set_world(testbed *bed, const char *file, finding *out) {
    if (!bed->subject.world_file) return true;
    if (!testbed_expect_ok(bed, ettin_scene_set_world(bed->scene, file), out)) return false;
    bed->has_world = file != NULL;
    bed->origin = (ettin_vec3){0};
    const ettin_box bounds = ettin_scene_bounds(bed->scene);
    bed->world_size =
        (float)vec3d_length(vec3d_sub(vec3d_from(bounds.max), vec3d_from(bounds.min)));
    return true;
}

static bool move_world(testbed *bed, ettin_vec3 offset, finding *out) {
    bed->origin = vec3d_round(vec3d_sub(vec3d_from(bed->origin), vec3d_from(offset)));
    const ettin_node top = ettin_scene_world(bed->scene);
    return testbed_expect_ok(bed, ettin_node_translate(bed->scene, top, offset, ETTIN_SPACE_WORLD),
                             out);
}

enum { MOST_RANDOM_BYTES = 256 };

// One of the world's markers, or else one of the manager's types with nothing in it yet.
static bool choose_marker(const testbed *bed, random_source *source, ettin_marker_desc *desc) {
    const char *const *types = ettin_scene_factory(bed->scene)->marker_types;
    uint32_t type_count = 0, seen = 0;
    while (types && types[type_count]) type_count++;
    if (!type_count) return false;
    *desc = (ettin_marker_desc){types[random_below(source, type_count)],
                                .size = random_below(source, MOST_RANDOM_BYTES)};
    for (ettin_object object = {0}; next_object(bed->scene, &object);)
        if (ettin_object_kind(bed->scene, object) == ETTIN_KIND_MARKER &&
            !random_below(source, ++seen))
            *desc = *ettin_marker_describe(bed->scene, object);
    return true;
}

// Cuts it short or not, and overwrites some words with what counts and coordinates should not be.
static void damage(uint32_t *words, ettin_marker_desc *desc, random_source *source) {
    static const uint32_t wrong[] = {0, 1, 3, 1000, 0x7fffffff, 0x7f800000, 0x7f7fffff, 0xffffffff};
    if (desc->bytes) memcpy(words, desc->bytes, desc->size);
    const uint32_t count = (uint32_t)(desc->size / sizeof *words) + 1;
    for (uint32_t left = desc->bytes ? 1 + random_below(source, 3) : count; left--;) {
        const uint32_t reach =
            random_below(source, 2) && count > 8 ? 8 : count; // headers matter most
        words[random_below(source, reach)] =
            wrong[random_below(source, sizeof wrong / sizeof *wrong)];
    }
    if (!random_below(source, 3)) desc->size = random_below(source, (uint32_t)desc->size + 1);
    desc->bytes = words;
}

// While it is there the manager may refuse anything, or hide anything, but must not crash or hang.
// Later questions show whether it has recovered.
static bool try_damaged_marker(testbed *bed, const step *s, finding *out) {
    random_source source = {s->number};
    ettin_marker_desc desc;
    if (!choose_marker(bed, &source, &desc)) return true;
    uint32_t *words = calloc(desc.size / sizeof *words + 1, sizeof *words);
    if (!words) return report(out, FAULT_REFUSAL, "out of memory");
    damage(words, &desc, &source);
    const ettin_node node = ettin_node_create(bed->scene, &(ettin_node_desc){.position = s->point});
    ettin_marker_create(bed->scene, node, &desc);
    free(words);

    const step view = {CULL_PERSPECTIVE, .point = s->point, random_vec3(&source, 1), s->amount};
    aim_camera(bed, &view, &(finding){0});
    ettin_scene_prepare_frame(bed->scene);
    ettin_camera_cull(camera_of(bed, &view));
    ettin_query_box(bed->scene, ettin_box_infinite(), NULL, NULL, 0, &(uint32_t){0});
    return testbed_expect_ok(bed, ettin_node_destroy(bed->scene, node), out);
}

// The entities that are kept by a view from each of the step's slots.
static bool count_kept(testbed *bed, const step *s, uint32_t *kept, finding *out) {
    *kept = 0;
    for (uint32_t i = s->first; i < s->first + s->count; i++) {
        const ettin_node node = bed->slots[i].node;
        if (!ettin_node_exists(bed->scene, node)) continue;
        const step view = {CULL_PERSPECTIVE,
                           .point = ettin_node_world_pose(bed->scene, node).position,
                           random_vec3(&(random_source){i}, 1), s->amount};
        if (!aim_camera(bed, &view, out) ||
            !testbed_expect_ok(bed, ettin_scene_prepare_frame(bed->scene), out))
            return false;
        const ettin_queue *queue = ettin_camera_cull(camera_of(bed, &view));
        if (!queue) return testbed_report_refusal(bed, out);
        *kept += queue->counts.entities;
    }
    return true;
}

static bool swap_to(testbed *bed, const char *manager, finding *out) {
    return testbed_expect_ok(bed, ettin_scene_set_manager(bed->scene, manager), out);
}

// A manager that has lost its world sees everything, and no ray can object to that. So it must
// still drop about as much as it did, of what `flat` keeps.
static bool compare_after_swaps(testbed *bed, const step *s, finding *out) {
    enum { TOO_FEW_TO_JUDGE = 16 };
    static const char *const names[] = {"a swap", "a reload", "an origin shift"};
    const step changes[] = {{REBUILD}, {RELOAD}, {SHIFT_ORIGIN, .point = s->point}};
    uint32_t before = 0, all = 0, after = 0;
    if (!count_kept(bed, s, &before, out) || !swap_to(bed, "flat", out) ||
        !count_kept(bed, s, &all, out) || !swap_to(bed, bed->subject.manager, out))
        return false;
    for (int i = 0; i < 3 && all >= before + TOO_FEW_TO_JUDGE; i++) {
        if (!testbed_take_step(bed, &changes[i], out) || !count_kept(bed, s, &after, out))
            return false;
        if (after > before + (all - before) / 2)
            return report(out, FAULT_ANSWER,
                          "it has lost its world: the same views kept %u of %u entities, and keep "
                          "%u after %s",
                          before, all, after, names[i]);
    }
    return true;
}

bool edit_world(testbed *bed, const step *s, finding *out) {
    if (s->kind == DAMAGE_MARKERS) return try_damaged_marker(bed, s, out);
    if (s->kind == MOVE_WORLD) return !bed->has_world || move_world(bed, s->vector, out);
    if (s->kind == COMPARE_AFTER_SWAPS) return !bed->has_world || compare_after_swaps(bed, s, out);
    return set_world(bed, s->kind == SET_WORLD ? bed->subject.world_file : NULL, out);
}
