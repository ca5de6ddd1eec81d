// Seeded random numbers that are the same on every platform (Steele's SplitMix64).
#ifndef SAMPLES_RANDOM_H
#define SAMPLES_RANDOM_H

#include <ettin/math.h>

typedef struct {
    uint64_t state;
} random_source;

static inline uint64_t random_bits(random_source *source) {
    uint64_t bits = source->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline uint32_t random_below(random_source *source, uint32_t limit) {
    return (uint32_t)((random_bits(source) >> 32) * limit >> 32);
}

static inline float random_between(random_source *source, float low, float high) {
    return low + (high - low) * (float)(random_bits(source) >> 40) * 0x1p-24F;
}

static inline ettin_vec3 random_vec3(random_source *source, float reach) {
    const float x = random_between(source, -reach, reach);
    const float y = random_between(source, -reach, reach);
    return (ettin_vec3){x, y, random_between(source, -reach, reach)};
}

static inline ettin_quat random_quat(random_source *source) {
    const ettin_vec3 axis = random_vec3(source, 1);
    return ettin_quat_from_axis_angle(axis, random_between(source, 0, 6.2831853F));
}

#endif
