// Animations: their own copy of their tracks, their state, and playing them.
#include "base/block.h"
#include "scene/animation/mixer.h"

#include <math.h>

enum { PREFETCH_DISTANCE = 16 };

typedef struct {
    uint32_t channel, key;
} playhead;

// The start of one block, which holds the tracks too.
struct ettin_animation {
    ettin_part part;
    ettin_animation_state state;
    double time; // state.time, without the error of adding up many small steps
    ettin_animation_desc desc;
    playhead *playheads;
    uint32_t dead_tracks; // at least this many, from the first, have lost their nodes
};

static void free_unused_mixer(ettin_scene *scene) {
    if (!scene->first_part[ETTIN_PART_ANIMATION]) ettin_mixer_destroy(scene);
}

static void destroy_animation(ettin_part *part) {
    const ettin_animation *animation = (ettin_animation *)part;
    ettin_scene *scene = part->scene;
    for (uint32_t i = 0; i < animation->desc.track_count; i++)
        ettin_mixer_leave(scene, animation->playheads[i].channel);
    ettin_free(scene->root, part);
    free_unused_mixer(scene);
}

static void shift_animation(ettin_part *part, ettin_vec3 new_origin) {
    const ettin_animation *animation = (ettin_animation *)part;
    ettin_scene *scene = part->scene;
    if (part == scene->first_part[ETTIN_PART_ANIMATION]) ettin_mixer_shift(scene, new_origin);
    for (uint32_t i = 0; i < animation->desc.track_count; i++) {
        if (!ettin_mixer_follows_origin(scene, animation->playheads[i].channel)) continue;
        const ettin_track *track = &animation->desc.tracks[i];
        for (uint32_t key = 0; key < track->key_count; key++) {
            float *position = (float *)track->values + ettin_track_offset(track, key);
            position[0] -= new_origin.x;
            position[1] -= new_origin.y;
            position[2] -= new_origin.z;
        }
    }
}

// It stays while it still moves a node, which must have been taken from below its owner.
static void orphan_animation(ettin_part *part) {
    ettin_animation *animation = (ettin_animation *)part;
    for (; animation->dead_tracks < animation->desc.track_count; animation->dead_tracks++) {
        const ettin_node heir = animation->desc.tracks[animation->dead_tracks].node;
        if (!ettin_node_lives(part->scene, heir)) continue;
        ettin_part_set_owner(part, heir.index);
        return;
    }
    ettin_part_destroy(part);
}

static const ettin_part_class animation_class = {ETTIN_PART_ANIMATION, destroy_animation,
                                                 shift_animation, .orphan = orphan_animation};

static ettin_status check_animation(const ettin_scene *scene, const ettin_animation_desc *desc) {
    ettin_root *root = scene->root;
    if (!desc || (desc->track_count && !desc->tracks))
        return ettin_fail(root, ETTIN_INVALID, "the animation's description or tracks are NULL");
    const char *name = desc->name ? desc->name : "";
    if (!isfinite(desc->length) || desc->length < 0)
        return ettin_fail(root, ETTIN_INVALID,
                          "animation \"%s\" has a length that is negative or not finite", name);
    uint64_t keys = 0;
    for (uint32_t i = 0; i < desc->track_count; i++) keys += desc->tracks[i].key_count;
    if (keys > ETTIN_MAX_KEYS)
        return ettin_fail(root, ETTIN_TOO_LARGE, "animation \"%s\" has over %u keys", name,
                          ETTIN_MAX_KEYS);

    for (uint32_t i = 0; i < desc->track_count; i++) {
        ETTIN_TRY(ettin_check_node(scene, desc->tracks[i].node));
        const char *fault = ettin_track_fault(&desc->tracks[i]);
        if (fault)
            return ettin_fail(root, ETTIN_INVALID, "track %u of animation \"%s\" has %s", i, name,
                              fault);
    }
    return ETTIN_OK;
}

static const float *pack_values(ettin_block *block, const ettin_track *track) {
    const size_t count = track->key_count * ettin_track_stride(track);
    if (track->target != ETTIN_TRACK_ORIENTATION || track->interpolation == ETTIN_CUBIC_SPLINE)
        return ETTIN_BLOCK_COPY(block, track->values, count);
    ettin_quat *rotations = ETTIN_BLOCK_COPY(block, track->values, count);
    for (uint32_t i = 0; rotations && i < track->key_count; i++)
        rotations[i] = ettin_quat_normalize(rotations[i]);
    return (const float *)rotations;
}

// Tracks sampled from one clip have the same times, and one copy stays in cache.
static bool has_same_times(const ettin_track *a, const ettin_track *b) {
    return a->key_count == b->key_count &&
           !memcmp(a->times, b->times, a->key_count * sizeof(float));
}

static ettin_animation *pack_animation(ettin_block *block, const ettin_animation_desc *desc) {
    ettin_animation *animation = ettin_block_take(block, 1, sizeof *animation);
    playhead *playheads = ettin_block_take(block, desc->track_count, sizeof *playheads);
    ettin_track *tracks = ETTIN_BLOCK_COPY(block, desc->tracks, desc->track_count);
    const float *times = NULL;
    for (uint32_t i = 0; i < desc->track_count; i++) {
        const ettin_track *from = &desc->tracks[i];
        if (!i || !has_same_times(from, from - 1))
            times = ETTIN_BLOCK_COPY(block, from->times, from->key_count);
        const float *values = pack_values(block, from);
        if (!tracks) continue;
        tracks[i].times = times;
        tracks[i].values = values;
    }
    const char *name = ettin_block_copy_text(block, desc->name);
    if (animation)
        *animation = (ettin_animation){.state = {.loop = true, .speed = 1, .weight = 1},
                                       .desc = {name, tracks, desc->track_count, desc->length},
                                       .playheads = playheads};
    return animation;
}

ettin_animation *ettin_animation_create(ettin_scene *scene, const ettin_animation_desc *desc) {
    if (ettin_check_edit(scene) != ETTIN_OK || check_animation(scene, desc) != ETTIN_OK)
        return NULL;
    ettin_block block = {0};
    pack_animation(&block, desc);
    if (ettin_mixer_reserve(scene, desc->track_count) != ETTIN_OK ||
        ettin_block_open(scene->root, &block) != ETTIN_OK) {
        free_unused_mixer(scene);
        return NULL;
    }
    ettin_animation *animation = pack_animation(&block, desc);
    for (uint32_t i = 0; i < desc->track_count; i++) {
        const ettin_track *track = &desc->tracks[i];
        animation->playheads[i] = (playhead){ettin_mixer_join(scene, track), 0};
        if (desc->length == 0)
            animation->desc.length =
                fmaxf(animation->desc.length, track->times[track->key_count - 1]);
    }
    ettin_part_add(scene, &animation->part, &animation_class);
    return animation;
}

void ettin_animation_destroy(ettin_animation *animation) {
    if (animation && ettin_check_edit(animation->part.scene) == ETTIN_OK)
        ettin_part_destroy(&animation->part);
}

ettin_status ettin_animation_set_state(ettin_animation *animation,
                                       const ettin_animation_state *state) {
    if (!animation) return ETTIN_INVALID;
    ETTIN_TRY(ettin_check_edit(animation->part.scene));
    if (!state || !isfinite(state->time) || !isfinite(state->speed) || !isfinite(state->weight) ||
        state->weight < 0)
        return ettin_fail(animation->part.scene->root, ETTIN_INVALID,
                          "animation \"%s\" needs a finite time and speed, and a finite weight "
                          "that is not negative",
                          animation->desc.name);
    animation->state = *state;
    animation->time = state->time;
    return ETTIN_OK;
}

static void advance(ettin_animation *animation, float seconds) {
    const double length = animation->desc.length;
    double time = animation->time + (double)seconds * animation->state.speed;
    if (animation->state.loop && length > 0 && (time < 0 || time >= length))
        time = fmod(time, length) + (time < 0 ? length : 0);
    animation->time = time < 0 ? 0 : fmin(time, length);
    animation->state.time = (float)animation->time;
}

// Each track's keys are in a cache line of their own, so they are asked for well ahead.
static void play(ettin_scene *scene, const ettin_animation *animation) {
    const ettin_animation_state state = animation->state;
    const ettin_track *tracks = animation->desc.tracks;
    playhead *heads = animation->playheads;
    const uint32_t count = animation->desc.track_count;
    for (uint32_t i = 0, fetched = 0; i < count; i++) {
        for (; fetched < count && fetched < i + PREFETCH_DISTANCE; fetched++)
            ettin_track_prefetch(&tracks[fetched], heads[fetched].key);
        const ettin_track_value value = ettin_track_sample(&tracks[i], state.time, &heads[i].key);
        ettin_mixer_add(scene, heads[i].channel, value, state.weight);
    }
}

ettin_status ettin_scene_animate(ettin_scene *scene, float seconds) {
    ETTIN_TRY(ettin_check_edit(scene));
    if (!isfinite(seconds))
        return ettin_fail(scene->root, ETTIN_INVALID, "the time to animate by is not finite");
    for (ettin_part *part = scene->first_part[ETTIN_PART_ANIMATION]; part; part = part->next) {
        ettin_animation *animation = (ettin_animation *)part;
        if (!animation->state.enabled) continue;
        advance(animation, seconds);
        play(scene, animation);
    }
    return ettin_mixer_apply(scene);
}

ettin_animation_state ettin_animation_get_state(const ettin_animation *animation) {
    return animation ? animation->state : (ettin_animation_state){0};
}

const ettin_animation_desc *ettin_animation_describe(const ettin_animation *animation) {
    return animation ? &animation->desc : NULL;
}

ettin_animation *ettin_scene_next_animation(const ettin_scene *scene,
                                            const ettin_animation *animation) {
    return ettin_part_after(scene, ETTIN_PART_ANIMATION, animation);
}

ettin_animation *ettin_animation_find(const ettin_scene *scene, const char *name) {
    ettin_animation *animation = name ? ettin_scene_next_animation(scene, NULL) : NULL;
    while (animation && strcmp(animation->desc.name, name))
        animation = ettin_scene_next_animation(scene, animation);
    return animation;
}
