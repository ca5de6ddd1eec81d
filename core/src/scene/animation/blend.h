// Blending the samples of channels that several tracks drive, or one at less than full weight.
#ifndef ETTIN_SCENE_ANIMATION_BLEND_H
#define ETTIN_SCENE_ANIMATION_BLEND_H

#include "scene/animation/channels.h"
#include "scene/animation/mixer_kernel.h"

// Those before it are the end of the lists, and a batch's values at rest.
enum { ETTIN_FIRST_SAMPLE = 1 + ETTIN_MIXER_BATCH };

typedef struct {
    ettin_scene *scene;
    const ettin_channel_table *table;
    ettin_sample *samples;
    uint32_t end;             // of the samples
    uint32_t awaited;         // samples that the channels which have some are yet to get
    uint32_t layers;          // a bit for each that has samples
    uint32_t overflowed_node; // whose value was not finite, and was left as it was
    bool out_of_memory;       // for an entity's morph weights
} ettin_blender;

// Returns where to write the value.
static inline float *ettin_blender_add(ettin_blender *blender, uint32_t number, float weight,
                                       uint32_t layer) {
    ettin_channel *channel = &blender->table->channels[number];
    ettin_sample *sample = &blender->samples[blender->end];
    *sample = (ettin_sample){{0}, weight, channel->latest_sample, number, layer};
    blender->awaited += (channel->latest_sample ? 0 : channel->playing) - 1;
    blender->layers |= 1U << layer;
    channel->latest_sample = blender->end++;
    return sample->value;
}

// Writes each channel's mean to its node, and forgets the samples. None may be awaited.
void ettin_blender_apply(ettin_blender *blender);

#endif
