// Which animations are playing.
#include "scene/animation/mixer.h"

#include "scene/animation/blend.h"

ettin_status ettin_mixer_reserve(ettin_scene *scene, const ettin_clip *clip) {
    ettin_root *root = scene->root;
    if (!scene->mixer) scene->mixer = ettin_allocate(root, 1, sizeof *scene->mixer);
    ettin_mixer *mixer = scene->mixer;
    if (!mixer) return ETTIN_OUT_OF_MEMORY;
    ETTIN_TRY(ETTIN_RESERVE(root, mixer->samples, mixer->sample_capacity,
                            ETTIN_FIRST_SAMPLE + mixer->playing_tracks + clip->track_count));
    mixer->samples[0] = (ettin_sample){0};
    return ettin_grow(root, (void *)&mixer->players, &mixer->player_capacity,
                      mixer->player_count + 1, sizeof(ettin_player *));
}

void ettin_mixer_destroy(ettin_scene *scene) {
    if (!scene->mixer) return;
    ettin_channels_release(scene->root, &scene->mixer->table);
    ettin_free(scene->root, (void *)scene->mixer->players);
    ettin_free(scene->root, scene->mixer->samples);
    ettin_free(scene->root, scene->mixer->rest_anchors);
    ettin_free(scene->root, scene->mixer);
    scene->mixer = NULL;
}

static void start(ettin_mixer *mixer, ettin_player *player) {
    player->place = mixer->player_count++;
    mixer->players[player->place] = player;
    mixer->playing_tracks += player->clip->track_count;
    for (uint32_t i = 0; i < player->clip->track_count; i++)
        mixer->table.channels[player->channels[i]].playing++;
}

static void stop(ettin_mixer *mixer, const ettin_player *player) {
    ettin_player *last = mixer->players[--mixer->player_count];
    mixer->players[player->place] = last;
    last->place = player->place;
    mixer->playing_tracks -= player->clip->track_count;
    for (uint32_t i = 0; i < player->clip->track_count; i++)
        mixer->table.channels[player->channels[i]].playing--;
}

void ettin_player_set_state(ettin_mixer *mixer, ettin_player *player,
                            const ettin_animation_state *state) {
    if (state->enabled && !player->state.enabled) start(mixer, player);
    if (!state->enabled && player->state.enabled) stop(mixer, player);
    player->state = *state;
    player->time = state->time;
}
