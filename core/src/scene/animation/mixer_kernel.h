// The mixer's inner loops: interpolating orientations, and blending, with one track in each lane.
#ifndef ETTIN_SCENE_ANIMATION_MIXER_KERNEL_H
#define ETTIN_SCENE_ANIMATION_MIXER_KERNEL_H

#include "base/kernel.h"
#include "scene/animation/sample.h"

// A multiple of every width of vector. The kernels pad a batch to one.
enum { ETTIN_MIXER_BATCH = 64 };

typedef struct {
    const void *keys[ETTIN_MIXER_BATCH]; // two unit quaternions, one after the other
    void *results[ETTIN_MIXER_BATCH];
    float shares[ETTIN_MIXER_BATCH];
} ettin_turn_batch;

ETTIN_DECLARE_KERNEL(void, ettin_interpolate_turns, (ettin_turn_batch * batch, uint32_t count));

typedef struct {
    uint32_t lists[ETTIN_MIXER_BATCH];        // of samples, whose weights sum to 1
    int32_t are_rotations[ETTIN_MIXER_BATCH]; // all bits, or none
    float means[ETTIN_MIXER_BATCH][4];
} ettin_blend_batch;

// Returns a bit for each list of rotations that are too far apart to be averaged this simply.
ETTIN_DECLARE_KERNEL(uint64_t, ettin_average_samples,
                     (const ettin_sample *samples, ettin_blend_batch *batch, uint32_t count));

#endif
