// The mixer: a channel for each animated property of a node, in which its tracks are blended.
#ifndef ETTIN_SCENE_ANIMATION_MIXER_H
#define ETTIN_SCENE_ANIMATION_MIXER_H

#include "scene/animation/track.h"
#include "scene/store/store.h"

// Makes the scene's mixer if it has none, with room for `count` more tracks to join.
ettin_status ettin_mixer_reserve(ettin_scene *scene, uint32_t count);
void ettin_mixer_destroy(ettin_scene *scene);

// Returns the track's channel.
uint32_t ettin_mixer_join(ettin_scene *scene, const ettin_track *track);
void ettin_mixer_leave(ettin_scene *scene, uint32_t channel);

// Add each track's value, then apply them all to the nodes. A node whose value has overflowed
// stays as it is, and is reported.
void ettin_mixer_add(ettin_scene *scene, uint32_t channel, ettin_track_value value, float weight);
ettin_status ettin_mixer_apply(ettin_scene *scene);

// Whether moving the scene's origin moves this property.
bool ettin_mixer_follows_origin(const ettin_scene *scene, uint32_t channel);
void ettin_mixer_shift(ettin_scene *scene, ettin_vec3 new_origin);

#endif
