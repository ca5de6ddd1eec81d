// The mixer: it holds the enabled animations, samples their tracks, and blends them onto nodes.
#ifndef ETTIN_SCENE_ANIMATION_MIXER_H
#define ETTIN_SCENE_ANIMATION_MIXER_H

#include "scene/animation/channels.h"
#include "scene/animation/clip.h"
#include "scene/animation/sample.h"

// All of an animation that is its own to play.
typedef struct {
    ettin_clip *clip;
    uint32_t *channels;   // of each track
    float *track_weights; // NULL: all 1
    ettin_animation_state state;
    double time;    // state.time, without the error of adding up many small steps
    uint32_t place; // among the mixer's players, while it is enabled
} ettin_player;

typedef struct ettin_mixer {
    ettin_channel_table table;
    ettin_player **players;
    ettin_sample *samples; // room for a frame in which every track that plays is blended
    uint32_t player_count, player_capacity, sample_capacity;
    size_t playing_tracks;
    ettin_anchor *rest_anchors; // by channel, as far as the last that a shift has moved
    uint32_t rest_anchor_capacity;
} ettin_mixer;

// Makes the scene's mixer if it has none, with room to start one more player of `clip`.
ettin_status ettin_mixer_reserve(ettin_scene *scene, const ettin_clip *clip);
void ettin_mixer_destroy(ettin_scene *scene);

// Starts or stops the player, as `state` says. There must be room to start it.
void ettin_player_set_state(ettin_mixer *mixer, ettin_player *player,
                            const ettin_animation_state *state);

#endif
