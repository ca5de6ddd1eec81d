// A frame of animation: advancing each player, and sampling its tracks.
#include "base/finite.h"
#include "scene/animation/blend.h"
#include "scene/animation/mixer.h"
#include "scene/store/node_table.h"

#include <math.h>

// Samples are blended once there are this many, while they and their nodes are still in cache.
enum { SAMPLES_WORTH_BLENDING = 256 };

typedef struct {
    ettin_blender blender;
    ettin_turn_batch turns;
    uint32_t turn_count;
} frame;

static void advance(ettin_player *player, float seconds) {
    const double length = player->clip->length;
    double time = player->time + (double)seconds * player->state.speed;
    if (player->state.loop && length > 0 && (time < 0 || time >= length))
        time = fmod(time, length) + (time < 0 ? length : 0);
    player->time = time < 0 ? 0 : time > length ? length : time;
    player->state.time = (float)player->time;
}

static void finish_turns(frame *f) {
    ETTIN_DISPATCH(f->blender.scene->root, ettin_interpolate_turns)(&f->turns, f->turn_count);
    f->turn_count = 0;
}

static void sample(frame *f, const ettin_keys *keys, ettin_key_span span, uint32_t node,
                   float *to) {
    if (keys->target == ETTIN_TRACK_ORIENTATION && keys->interpolation == ETTIN_LINEAR &&
        span.share > 0) {
        f->turns.keys[f->turn_count] = ettin_keys_at(keys, span.key);
        f->turns.results[f->turn_count] = to;
        f->turns.shares[f->turn_count] = span.share;
        if (++f->turn_count == ETTIN_MIXER_BATCH) finish_turns(f);
        return;
    }
    const float4 value = ettin_keys_value(keys, span);
    if (ETTIN_IS_FINITE(value) || keys->target == ETTIN_TRACK_MORPH_WEIGHT) {
        ettin_track_store(to, &value, keys->target);
        return;
    }
    f->blender.overflowed_node = node;
    memmove(to, ettin_node_floats(&f->blender.scene->nodes, node, keys->target),
            ettin_track_width(keys->target) * sizeof *to);
}

// A track that has its channel to itself, at full weight, writes straight to its node. A morph
// weight is not kept in one place, so it is always left to the blender to check and to write.
static void play(frame *f, const ettin_player *player) {
    ettin_scene *scene = f->blender.scene;
    const ettin_channel *channels = f->blender.table->channels;
    const ettin_animation_state state = player->state;
    const ettin_clip *clip = player->clip;
    const float *times = NULL;
    ettin_key_span span = {0};
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const ettin_keys *keys = &clip->tracks[i];
        const ettin_channel channel = channels[player->channels[i]];
        if (!ettin_node_lives(scene, channel.node)) continue;
        const uint32_t node = channel.node.index;
        const float weight = state.weight * (player->track_weights ? player->track_weights[i] : 1);
        const bool moves_node = keys->target != ETTIN_TRACK_MORPH_WEIGHT;
        float *to = channel.playing == 1 && weight >= 1 && moves_node
                        ? ettin_node_floats(&scene->nodes, node, keys->target)
                        : ettin_blender_add(&f->blender, player->channels[i], weight, state.layer);
        if (moves_node) ettin_node_mark_moved(scene, node);
        if (weight == 0) continue;
        if (keys->times != times) span = ettin_keys_span(keys, state.time);
        times = keys->times;
        sample(f, keys, span, node, to);
    }
}

static void finish(frame *f) {
    finish_turns(f);
    ettin_blender_apply(&f->blender);
}

ettin_status ettin_scene_animate(ettin_scene *scene, float seconds) {
    ETTIN_TRY(ettin_check_edit(scene));
    if (!isfinite(seconds))
        return ettin_fail(scene->root, ETTIN_INVALID, "the time to animate by is not finite");
    const ettin_mixer *mixer = scene->mixer;
    if (!mixer) return ETTIN_OK;

    frame f = {{scene, &mixer->table, mixer->samples, ETTIN_FIRST_SAMPLE}};
    for (uint32_t i = 0; i < mixer->player_count; i++) {
        advance(mixer->players[i], seconds);
        play(&f, mixer->players[i]);
        if (f.blender.end > SAMPLES_WORTH_BLENDING && !f.blender.awaited) finish(&f);
    }
    finish(&f);
    if (f.blender.out_of_memory) return ETTIN_OUT_OF_MEMORY;
    const uint32_t node = f.blender.overflowed_node;
    if (!node) return ETTIN_OK;
    return ettin_fail(scene->root, ETTIN_INVALID, "an animation of node %u \"%s\" has overflowed",
                      node, ettin_labels_name(&scene->nodes.labels, node));
}
