// Samples: what tracks offer to a blend, and the mean of those that are rotations.
#ifndef ETTIN_SCENE_ANIMATION_SAMPLE_H
#define ETTIN_SCENE_ANIMATION_SAMPLE_H

#include <stdint.h>

// Those of one channel make a list. Sample 0 ends it, and is zeroed.
typedef struct {
    float value[4]; // the last is zero, but in an orientation
    float weight;
    uint32_t next, channel, layer;
} ettin_sample;

// Unit quaternions whose dot product is at least this, so rotations within 151 degrees, agree on
// which way round is the short one.
#define ETTIN_AGREEING_COSINE 0.25F

// Of any unit quaternions, with weights that sum to 1.
void ettin_mean_rotation(const ettin_sample *samples, uint32_t first, float mean[4]);

#endif
