// Tracks of keyframes: checking them, and their value at a time.
#ifndef ETTIN_SCENE_ANIMATION_TRACK_H
#define ETTIN_SCENE_ANIMATION_TRACK_H

#include "ettin/animation.h"

// A position or a scale, whose last lane is zero, or an orientation.
typedef float ettin_track_value __attribute__((vector_size(16), aligned(4)));

static inline float ettin_track_value_dot(ettin_track_value a, ettin_track_value b) {
    const ettin_track_value products = a * b;
    return (products[0] + products[2]) + (products[1] + products[3]);
}

// Floats in a value, and in a key.
static inline size_t ettin_track_width(const ettin_track *track) {
    return track->target == ETTIN_TRACK_ORIENTATION ? 4 : 3;
}

static inline size_t ettin_track_stride(const ettin_track *track) {
    return ettin_track_width(track) * (track->interpolation == ETTIN_CUBIC_SPLINE ? 3 : 1);
}

// Where a key's own value starts, between its tangents if it has any.
static inline size_t ettin_track_offset(const ettin_track *track, uint32_t key) {
    const size_t tangent =
        track->interpolation == ETTIN_CUBIC_SPLINE ? ettin_track_width(track) : 0;
    return key * ettin_track_stride(track) + tangent;
}

static inline void ettin_track_prefetch(const ettin_track *track, uint32_t key) {
    const size_t stride = ettin_track_stride(track);
    __builtin_prefetch(track->values + key * stride);
    __builtin_prefetch(track->values + (key + 1) * stride);
}

// What is wrong with it, its node apart, or NULL.
const char *ettin_track_fault(const ettin_track *track);

// `cursor` is the key that was used last, which saves a search. Orientations must have unit length
// in all but a cubic spline, and come out with it.
ettin_track_value ettin_track_sample(const ettin_track *track, float time, uint32_t *cursor);

#endif
