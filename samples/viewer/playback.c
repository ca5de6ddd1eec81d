// Choosing which of a scene's animations play, and setting their time.
#include "playback.h"

static ettin_animation *first_animation(const ettin_scene *scene) {
    return ettin_scene_next_animation(scene, NULL);
}

static uint32_t count_node_slots(const ettin_scene *scene) {
    uint32_t count = 1;
    for (ettin_animation *a = first_animation(scene); a; a = ettin_scene_next_animation(scene, a)) {
        const ettin_animation_desc *desc = ettin_animation_describe(a);
        for (uint32_t i = 0; i < desc->track_count; i++)
            if (desc->tracks[i].node.index >= count) count = desc->tracks[i].node.index + 1;
    }
    return count;
}

// `taken` has a byte for each node, and in it a bit for each property.
static bool take_properties(uint8_t *taken, const ettin_animation *animation) {
    const ettin_animation_desc *desc = ettin_animation_describe(animation);
    for (uint32_t i = 0; i < desc->track_count; i++)
        if (taken[desc->tracks[i].node.index] & (1U << desc->tracks[i].target)) return false;
    for (uint32_t i = 0; i < desc->track_count; i++)
        taken[desc->tracks[i].node.index] |= (uint8_t)(1U << desc->tracks[i].target);
    return true;
}

ettin_status playback_choose(ettin_scene *scene, ettin_animation *first) {
    ettin_root *root = ettin_scene_root(scene);
    uint8_t *taken = ettin_allocate(root, count_node_slots(scene), 1);
    if (!taken) return ETTIN_OUT_OF_MEMORY;

    if (first) take_properties(taken, first);
    for (ettin_animation *a = first_animation(scene); a; a = ettin_scene_next_animation(scene, a)) {
        ettin_animation_state state = ettin_animation_get_state(a);
        state.enabled = a == first || take_properties(taken, a);
        ettin_animation_set_state(a, &state);
    }
    ettin_free(root, taken);
    return ETTIN_OK;
}

ettin_animation *playback_next(const ettin_scene *scene) {
    ettin_animation *first_idle = NULL;
    bool passed_playing = false;
    for (ettin_animation *a = first_animation(scene); a; a = ettin_scene_next_animation(scene, a)) {
        if (ettin_animation_get_state(a).enabled)
            passed_playing = true;
        else if (passed_playing)
            return a;
        else if (!first_idle)
            first_idle = a;
    }
    return first_idle;
}

ettin_status playback_seek(ettin_scene *scene, double seconds) {
    for (ettin_animation *a = first_animation(scene); a; a = ettin_scene_next_animation(scene, a)) {
        ettin_animation_state state = ettin_animation_get_state(a);
        state.time = (float)seconds * state.speed;
        ettin_animation_set_state(a, &state);
    }
    return ettin_scene_animate(scene, 0);
}
