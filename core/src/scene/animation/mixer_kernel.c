// Interpolating and averaging, across tracks.
#include "scene/animation/mixer_kernel.h"

#include "base/unroll.h"

SIMD_INLINE floats dot(const floats a[4], const floats b[4]) {
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
}

SIMD_INLINE floats times_sign(floats v, floats of) {
    return (floats)((ints)v ^ ((ints)of & INT32_MIN));
}

// The square of acos(x), for x from 0 to 1: Abramowitz and Stegun's formula 4.4.46, good to 2e-8.
SIMD_INLINE floats squared_angle(floats x) {
    const floats x2 = x * x;
    const floats low =
        (1.5707963050F - 0.2145988016F * x) + (0.0889789874F - 0.0501743046F * x) * x2;
    const floats high =
        (0.0308918810F - 0.0170881256F * x) + (0.0066700901F - 0.0012624911F * x) * x2;
    const floats factor = low + high * (x2 * x2);
    return (1 - x) * (factor * factor);
}

// sin(t a) / a, by its Taylor series, which is good to 4e-8 up to a right angle.
SIMD_INLINE floats slerp_weight(floats t, floats a_squared) {
    const floats u = t * t * a_squared, u2 = u * u;
    return t * ((1 - u * (1 / 6.0F)) + u2 * ((1 / 120.0F - u * (1 / 5040.0F)) +
                                             u2 * (1 / 362880.0F - u * (1 / 39916800.0F))));
}

void ETTIN_KERNEL(ettin_interpolate_turns)(ettin_turn_batch *batch, uint32_t count) {
    for (; count % LANES; count++) {
        batch->keys[count] = batch->keys[0];
        batch->results[count] = batch->results[0];
        batch->shares[count] = batch->shares[0];
    }
    for (uint32_t i = 0; i < count; i += LANES) {
        floats from[4], to[4], q[4];
        gather4(batch->keys + i, 0, from);
        gather4(batch->keys + i, sizeof(float[4]), to);
        const floats t = load_floats(batch->shares + i), cosine = dot(from, to);
        const floats angle = squared_angle(absolute(cosine));
        const floats from_weight = slerp_weight(1 - t, angle);
        const floats to_weight = times_sign(slerp_weight(t, angle), cosine);
        EACH_COLUMN q[column] = from[column] * from_weight + to[column] * to_weight;
        const floats scale = 1 / square_root(dot(q, q));
        scatter4(batch->results + i, 0, q[0] * scale, q[1] * scale, q[2] * scale, q[3] * scale);
    }
}

// No two are farther apart than the sum of the two widest angles from the first, whose cosines
// these are.
SIMD_INLINE ints may_disagree(floats least, floats next_least) {
    const floats sines = square_root((1 - least * least) * (1 - next_least * next_least));
    return least * next_least - sines < ETTIN_AGREEING_COSINE;
}

// Sums the differences from the first sample, so that equal values come through exactly. A lane
// whose list has ended reads sample 0, and is left as it is.
SIMD_INLINE unsigned average_group(const ettin_sample *samples, ettin_blend_batch *batch,
                                   size_t i) {
    const ints is_rotation = (ints)load_floats(batch->are_rotations + i);
    const void *at[LANES];
    floats first[4], mean[4], value[4], link[4], least = splat(1), next_least = least;
    EACH_LANE
        at[lane] = &samples[batch->lists[i + lane]];
    gather4(at, offsetof(ettin_sample, value), first);
    gather4(at, offsetof(ettin_sample, weight), link);
    EACH_COLUMN mean[column] = first[column];
    for (ints goes_on; lane_bits(goes_on = (ints)link[1] != 0);) {
        EACH_LANE
            at[lane] = &samples[((const ettin_sample *)at[lane])->next];
        gather4(at, offsetof(ettin_sample, value), value);
        gather4(at, offsetof(ettin_sample, weight), link);
        const floats cosine = choose(is_rotation & goes_on, dot(first, value), splat(1));
        EACH_COLUMN mean[column] = choose(
            goes_on, mean[column] + (times_sign(value[column], cosine) - first[column]) * link[0],
            mean[column]);
        next_least = lesser(next_least, greater(least, absolute(cosine)));
        least = lesser(least, absolute(cosine));
    }
    const floats scale = choose(is_rotation, 1 / square_root(dot(mean, mean)), splat(1));
    void *to[LANES];
    EACH_LANE
        to[lane] = batch->means[i + lane];
    scatter4(to, 0, mean[0] * scale, mean[1] * scale, mean[2] * scale, mean[3] * scale);
    return lane_bits(may_disagree(least, next_least));
}

uint64_t ETTIN_KERNEL(ettin_average_samples)(const ettin_sample *samples, ettin_blend_batch *batch,
                                             uint32_t count) {
    for (; count % LANES; count++) batch->lists[count] = batch->are_rotations[count] = 0;
    uint64_t far_apart = 0;
    for (uint32_t i = 0; i < count; i += LANES)
        far_apart |= (uint64_t)average_group(samples, batch, i) << i;
    return far_apart;
}
