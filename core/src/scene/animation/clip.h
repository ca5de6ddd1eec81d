// Clips: an animation's keyframes, in one counted block that all of its copies share.
#ifndef ETTIN_SCENE_ANIMATION_CLIP_H
#define ETTIN_SCENE_ANIMATION_CLIP_H

#include "scene/animation/track.h"

// Its holders may be in scenes on different threads, so only a sole holder may change it.
typedef struct {
    atomic_uint holders;
    float length;
    uint32_t track_count;
    ettin_keys tracks[]; // those with the same times, one after another, have one copy of them
} ettin_clip;

// `desc` has been checked. NULL when out of memory.
ettin_clip *ettin_clip_create(ettin_root *root, const ettin_animation_desc *desc);
ettin_clip *ettin_clip_retain(ettin_clip *clip);
void ettin_clip_release(ettin_root *root, ettin_clip *clip);

#endif
