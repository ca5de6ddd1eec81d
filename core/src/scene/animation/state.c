// What a program sets on an animation: its state, its tracks' weights, and their values at rest.
#include "base/finite.h"
#include "scene/animation/animation.h"

#include <math.h>

static ettin_status check_edit(const ettin_animation *animation) {
    return ettin_check_edit(animation ? animation->belonging.scene : NULL);
}

static ettin_status refuse(const ettin_animation *animation, const char *need) {
    return ettin_fail(animation->belonging.scene->root, ETTIN_INVALID, "animation \"%s\" needs %s",
                      animation->name, need);
}

ettin_status ettin_animation_set_state(ettin_animation *animation,
                                       const ettin_animation_state *state) {
    ETTIN_TRY(check_edit(animation));
    if (!state || !isfinite(state->time) || !isfinite(state->speed) || !isfinite(state->weight) ||
        state->weight < 0)
        return refuse(animation,
                      "a finite time and speed, and a finite weight that is not negative");
    if (state->layer >= ETTIN_MAX_LAYERS)
        return refuse(animation, "a layer below ETTIN_MAX_LAYERS");
    ettin_scene *scene = animation->belonging.scene;
    if (state->enabled && !animation->player.state.enabled)
        ETTIN_TRY(ettin_mixer_reserve(scene, animation->player.clip));
    ettin_player_set_state(scene->mixer, &animation->player, state);
    return ETTIN_OK;
}

ettin_animation_state ettin_animation_get_state(const ettin_animation *animation) {
    return animation ? animation->player.state : (ettin_animation_state){0};
}

static ettin_status check_weight(const ettin_animation *animation, float weight) {
    return weight >= 0 && weight <= 1 ? ETTIN_OK : refuse(animation, "a mask from 0 to 1");
}

static ettin_status have_track_weights(ettin_animation *animation) {
    ettin_player *player = &animation->player;
    if (player->track_weights) return ETTIN_OK;
    player->track_weights =
        ettin_allocate(animation->belonging.scene->root, player->clip->track_count, sizeof(float));
    if (!player->track_weights) return ETTIN_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < player->clip->track_count; i++) player->track_weights[i] = 1;
    return ETTIN_OK;
}

ettin_status ettin_animation_set_track_weights(ettin_animation *animation, const float *weights) {
    ETTIN_TRY(check_edit(animation));
    ettin_player *player = &animation->player;
    if (!weights) {
        ettin_free(animation->belonging.scene->root, player->track_weights);
        player->track_weights = NULL;
        return ETTIN_OK;
    }
    for (uint32_t i = 0; i < player->clip->track_count; i++)
        ETTIN_TRY(check_weight(animation, weights[i]));
    ETTIN_TRY(have_track_weights(animation));
    memmove(player->track_weights, weights, player->clip->track_count * sizeof *weights);
    return ETTIN_OK;
}

const float *ettin_animation_track_weights(const ettin_animation *animation) {
    return animation ? animation->player.track_weights : NULL;
}

static bool is_at_or_below(const ettin_scene *scene, ettin_node node, ettin_node top) {
    uint32_t above = ettin_node_lives(scene, node) ? node.index : 0;
    while (above && above != top.index) above = scene->nodes.mounts[above].parent;
    return above;
}

ettin_status ettin_animation_mask(ettin_animation *animation, ettin_node top, float weight) {
    ETTIN_TRY(check_edit(animation));
    const ettin_scene *scene = animation->belonging.scene;
    ETTIN_TRY(ettin_check_node_or_none(scene, top));
    ETTIN_TRY(check_weight(animation, weight));
    ETTIN_TRY(have_track_weights(animation));
    for (uint32_t i = 0; i < ettin_animation_track_count(animation); i++)
        if (!top.generation || is_at_or_below(scene, ettin_animation_track_node(animation, i), top))
            animation->player.track_weights[i] = weight;
    return ETTIN_OK;
}

static ettin_status check_rest(const ettin_animation *animation, uint32_t track,
                               const float *value) {
    if (!animation) return ETTIN_INVALID;
    if (value && track < ettin_animation_track_count(animation)) return ETTIN_OK;
    return refuse(animation, "the number of one of its tracks, and a value that is not NULL");
}

ettin_status ettin_animation_get_rest(const ettin_animation *animation, uint32_t track,
                                      float *value) {
    ETTIN_TRY(check_rest(animation, track, value));
    const ettin_channel_record *record =
        &animation->belonging.scene->mixer->table.records[animation->player.channels[track]];
    ettin_track_store(value, record->rest, record->target);
    return ETTIN_OK;
}

ettin_status ettin_animation_set_rest(ettin_animation *animation, uint32_t track,
                                      const float *value) {
    ETTIN_TRY(check_edit(animation));
    ETTIN_TRY(check_rest(animation, track, value));
    ettin_channel_record *record =
        &animation->belonging.scene->mixer->table.records[animation->player.channels[track]];
    if (!ettin_all_finite(value, ettin_track_width(record->target) * sizeof *value))
        return refuse(animation, "a value at rest that is finite");
    ettin_track_store(record->rest, value, record->target);
    return ETTIN_OK;
}
