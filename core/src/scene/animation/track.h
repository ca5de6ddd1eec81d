// Tracks of keyframes: checking them, and finding their value at a time.
#ifndef ETTIN_SCENE_ANIMATION_TRACK_H
#define ETTIN_SCENE_ANIMATION_TRACK_H

#include "base/simd.h"
#include "ettin/animation.h"

// An ettin_track without its node. Orientations have unit length, but in a cubic spline. Three
// floats past the last value may be read, so that any value can be loaded as four.
typedef struct {
    const float *times, *values;
    uint32_t key_count;
    uint8_t target, interpolation;
    uint16_t morph;
} ettin_keys;

// Floats in a value, and in a key.
static inline size_t ettin_track_width(ettin_track_target target) {
    return target == ETTIN_TRACK_ORIENTATION ? 4 : target == ETTIN_TRACK_MORPH_WEIGHT ? 1 : 3;
}

static inline size_t ettin_track_stride(ettin_track_target target,
                                        ettin_interpolation interpolation) {
    return ettin_track_width(target) * (interpolation == ETTIN_CUBIC_SPLINE ? 3 : 1);
}

// Each width has a copy of its own, which is then a move or two rather than a call.
static inline void ettin_track_store(float *to, const void *value, ettin_track_target target) {
    if (ettin_track_width(target) == 4)
        memcpy(to, value, sizeof(float[4]));
    else if (ettin_track_width(target) == 3)
        memcpy(to, value, sizeof(float[3]));
    else
        memcpy(to, value, sizeof(float));
}

// A key's own value, between its tangents if it has any.
static inline const float *ettin_keys_at(const ettin_keys *keys, size_t key) {
    const size_t place = keys->interpolation == ETTIN_CUBIC_SPLINE ? 3 * key + 1 : key;
    return keys->values + place * ettin_track_width(keys->target);
}

// What is wrong with it, its node apart, or NULL.
const char *ettin_track_fault(const ettin_track *track);

// A time, as a share of the way from one key to the next. The share is 0 where there is no next.
typedef struct {
    uint32_t key;
    float share;
} ettin_key_span;

ettin_key_span ettin_keys_span(const ettin_keys *keys, float time);

// For any track but a linear one of orientations, which the mixer's kernel takes in batches.
float4 ettin_keys_value(const ettin_keys *keys, ettin_key_span span);

#endif
