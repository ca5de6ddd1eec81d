// Vectors as wide as the instruction set that a *_kernel.c file is being compiled for: eight lanes
// under AVX2, and four under SSE2 or NEON. Every width must give the same results.
#ifndef ETTIN_BASE_SIMD_H
#define ETTIN_BASE_SIMD_H

#include "base/kernel.h"

#include <string.h>

#if defined(__SSE2__)
#include <immintrin.h>
#endif

#define SIMD_INLINE static inline __attribute__((always_inline))

#ifdef ETTIN_COMPILING_AVX2
#define LANES 8
#define X86(operation) _mm256_##operation
// The same shuffle in each group of four lanes; 4 to 7 pick from `b`.
#define SHUFFLE4(a, b, p, q, r, s)                                                                 \
    __builtin_shufflevector(a, b, WIDEN(p), WIDEN(q), WIDEN(r), WIDEN(s), WIDEN(p) + 4,            \
                            WIDEN(q) + 4, WIDEN(r) + 4, WIDEN(s) + 4)
#define WIDEN(lane) ((lane) + ((lane)&4))
#else
#define LANES 4
#define X86(operation) _mm_##operation
#define SHUFFLE4 __builtin_shufflevector
#endif

#define ALL_LANES ((1U << LANES) - 1)

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef float float4 __attribute__((vector_size(16)));
typedef int32_t int4 __attribute__((vector_size(16)));

SIMD_INLINE floats splat(float value) { return value - (floats){0}; }

SIMD_INLINE floats load_floats(const void *from) {
    floats v;
    memcpy(&v, from, sizeof v);
    return v;
}

SIMD_INLINE void store_floats(void *to, floats v) { memcpy(to, &v, sizeof v); }

SIMD_INLINE floats choose(ints condition, floats yes, floats no) {
    return (floats)((condition & (ints)yes) | (~condition & (ints)no));
}

SIMD_INLINE floats absolute(floats v) { return (floats)((ints)v & INT32_MAX); }

// `lesser` and `greater` give `b` where either is NaN. `lane_bits` gathers the sign bits.
#ifdef __SSE2__
SIMD_INLINE floats lesser(floats a, floats b) { return X86(min_ps)(a, b); }
SIMD_INLINE floats greater(floats a, floats b) { return X86(max_ps)(a, b); }
SIMD_INLINE floats square_root(floats v) { return X86(sqrt_ps)(v); }
SIMD_INLINE unsigned lane_bits(ints v) { return (unsigned)X86(movemask_ps)((floats)v); }
#else
SIMD_INLINE floats lesser(floats a, floats b) { return choose(a < b, a, b); }
SIMD_INLINE floats greater(floats a, floats b) { return choose(a > b, a, b); }
SIMD_INLINE floats square_root(floats v) {
    for (int lane = 0; lane < LANES; lane++) v[lane] = __builtin_sqrtf(v[lane]);
    return v;
}
SIMD_INLINE unsigned lane_bits(ints v) {
    const ints bits = (v >> 31) & (ints){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}
#endif

SIMD_INLINE floats lane_numbers(void) {
    return load_floats((const float[]){0, 1, 2, 3, 4, 5, 6, 7});
}

SIMD_INLINE floats gather_floats(const float *from, ints at) {
#if LANES == 8
    return _mm256_i32gather_ps(from, (__m256i)at, sizeof(float));
#else
    return (floats){from[at[0]], from[at[1]], from[at[2]], from[at[3]]};
#endif
}

// The same for exactly four lanes, such as the corners of a quad.
SIMD_INLINE float4 choose4(int4 condition, float4 yes, float4 no) {
    return (float4)((condition & (int4)yes) | (~condition & (int4)no));
}

#ifdef __SSE2__
SIMD_INLINE float4 lesser4(float4 a, float4 b) { return _mm_min_ps(a, b); }
SIMD_INLINE float4 greater4(float4 a, float4 b) { return _mm_max_ps(a, b); }
SIMD_INLINE unsigned bits4(int4 v) { return (unsigned)_mm_movemask_ps((float4)v); }
#else
SIMD_INLINE float4 lesser4(float4 a, float4 b) { return lesser(a, b); }
SIMD_INLINE float4 greater4(float4 a, float4 b) { return greater(a, b); }
SIMD_INLINE unsigned bits4(int4 v) { return lane_bits(v); }
#endif

SIMD_INLINE float least_of4(float4 v) {
    v = lesser4(v, __builtin_shufflevector(v, v, 2, 3, 0, 1));
    return lesser4(v, __builtin_shufflevector(v, v, 1, 0, 3, 2))[0];
}

SIMD_INLINE float least_lane(floats v) {
#if LANES == 8
    return least_of4(lesser4(_mm256_castps256_ps128(v), _mm256_extractf128_ps(v, 1)));
#else
    return least_of4(v);
#endif
}

// The first `count` lanes, or all of them.
SIMD_INLINE unsigned first_lanes(uint32_t count) {
    return count < LANES ? (1U << count) - 1 : ALL_LANES;
}

SIMD_INLINE void transpose4(floats v[4]) {
    const floats low01 = SHUFFLE4(v[0], v[1], 0, 4, 1, 5), low23 = SHUFFLE4(v[2], v[3], 0, 4, 1, 5);
    const floats high01 = SHUFFLE4(v[0], v[1], 2, 6, 3, 7);
    const floats high23 = SHUFFLE4(v[2], v[3], 2, 6, 3, 7);
    v[0] = SHUFFLE4(low01, low23, 0, 1, 4, 5);
    v[1] = SHUFFLE4(low01, low23, 2, 3, 6, 7);
    v[2] = SHUFFLE4(high01, high23, 0, 1, 4, 5);
    v[3] = SHUFFLE4(high01, high23, 2, 3, 6, 7);
}

// Writes a[0], b[0], a[1], b[1] and so on.
SIMD_INLINE void store_pairs(void *to, floats a, floats b) {
    const floats low = SHUFFLE4(a, b, 0, 4, 1, 5), high = SHUFFLE4(a, b, 2, 6, 3, 7);
#if LANES == 8
    _mm256_storeu2_m128((float *)to + 8, to, low);
    _mm256_storeu2_m128((float *)to + 12, (float *)to + 4, high);
#else
    store_floats(to, low);
    store_floats((float *)to + 4, high);
#endif
}

// Four floats for the first four lanes, and four for the next, if there are more.
SIMD_INLINE floats load_fours(const void *first, const void *second) {
#if LANES == 8
    return _mm256_loadu2_m128(second, first);
#else
    (void)second;
    return load_floats(first);
#endif
}

SIMD_INLINE void store_fours(void *first, void *second, floats v) {
#if LANES == 8
    _mm256_storeu2_m128(second, first, v);
#else
    (void)second;
    store_floats(first, v);
#endif
}

// Reads four floats at `offset` bytes into each lane's record, as four columns.
SIMD_INLINE void gather4(const void *const records[LANES], size_t offset, floats columns[4]) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        columns[i] = load_fours((const char *)records[i] + offset,
                                (const char *)records[i + LANES - 4] + offset);
    transpose4(columns);
}

// The reverse of gather4.
SIMD_INLINE void scatter4(void *const records[LANES], size_t offset, floats a, floats b, floats c,
                          floats d) {
    floats rows[4] = {a, b, c, d};
    transpose4(rows);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        store_fours((char *)records[i] + offset, (char *)records[i + LANES - 4] + offset, rows[i]);
}

#endif
