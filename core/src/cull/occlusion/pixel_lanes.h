// For kernels: rows of 16-bit codes, and whether the buffer leaves any of a footprint open.
#ifndef ETTIN_OCCLUSION_PIXEL_LANES_H
#define ETTIN_OCCLUSION_PIXEL_LANES_H

#include "base/simd.h"
#include "cull/occlusion/buffer.h"

// The pixels in a vector, which are one tile's row or two.
enum { STRIP = 2 * LANES };

typedef int16_t shorts __attribute__((vector_size(sizeof(ints))));
typedef uint16_t ushorts __attribute__((vector_size(sizeof(ints))));
typedef uint32_t words __attribute__((vector_size(sizeof(ints))));

SIMD_INLINE shorts splat_short(int value) { return (int16_t)value - (shorts){0}; }
SIMD_INLINE shorts load_shorts(const int16_t *from) { return (shorts)load_floats(from); }
SIMD_INLINE void store_shorts(int16_t *to, shorts v) { store_floats(to, (floats)v); }
SIMD_INLINE ints to_ints(floats v) { return __builtin_convertvector(v, ints); }
SIMD_INLINE floats clamp(floats v, floats low, floats high) {
    return lesser(greater(v, low), high);
}
SIMD_INLINE int smaller_int(int a, int b) { return a < b ? a : b; }
SIMD_INLINE int larger_int(int a, int b) { return a > b ? a : b; }

// `short_bits` gathers the top bit of each byte, so a comparison gives two for each lane.
#ifdef __SSE2__
#if LANES == 8
typedef __m256i native;
#else
typedef __m128i native;
#endif
SIMD_INLINE shorts farther(shorts a, shorts b) {
    return (shorts)X86(min_epi16)((native)a, (native)b);
}
SIMD_INLINE shorts nearer(shorts a, shorts b) {
    return (shorts)X86(max_epi16)((native)a, (native)b);
}
SIMD_INLINE uint32_t short_bits(shorts v) { return (uint32_t)X86(movemask_epi8)((native)v); }
#else
SIMD_INLINE shorts farther(shorts a, shorts b) { return b ^ ((a ^ b) & (a < b)); }
SIMD_INLINE shorts nearer(shorts a, shorts b) { return b ^ ((a ^ b) & (a > b)); }
SIMD_INLINE uint32_t short_bits(shorts v) {
    const ushorts signs = ((ushorts)v >> 7 & 1) | ((ushorts)v >> 14 & 2);
    const ints pairs = (ints)(signs << (ushorts){0, 2, 4, 6, 8, 10, 12, 14});
    const uint32_t halves = (uint32_t)(pairs[0] | pairs[1] | pairs[2] | pairs[3]);
    return (halves | halves >> 16) & 0xffff;
}
#endif

// As short_bits has them, for the first `count` lanes or all. There is at least one.
SIMD_INLINE uint32_t first_shorts(int count) {
    return UINT32_MAX >> (32 - 2 * smaller_int(count, STRIP));
}

// Rounds down. What is nearer than any pixel can be gets LAST_CODE.
SIMD_INLINE ints codes_of(floats nearness) {
    const floats in_range = clamp(nearness, splat(LEAST_NEARNESS), splat(1.9999F * MOST_NEARNESS));
    return (ints)in_range >> CODE_SHIFT & LAST_CODE;
}

SIMD_INLINE ints pixel_at(floats place, int size) {
    return to_ints(clamp(place, splat(0), splat((float)(size - 1))));
}

// It reads two bytes past the last.
SIMD_INLINE ints gather_codes(const int16_t *from, ints at) {
#if LANES == 8
    return (ints)_mm256_i32gather_epi32((const int *)from, (__m256i)at, sizeof *from) & 0xffff;
#else
    return (ints){from[at[0]], from[at[1]], from[at[2]], from[at[3]]};
#endif
}

// Whether any pixel is no nearer than `code`, in a block of up to STRIP by `rows`. So a tie shows.
SIMD_INLINE bool block_shows(const ettin_occlusion_buffer *buffer, const ettin_footprint *f,
                             int rows) {
    const int16_t *first = &buffer->pixels[f->y0][f->x0];
    const int last = (f->y1 - f->y0) * PITCH;
    shorts least = farther(load_shorts(first), load_shorts(first + last));
#pragma GCC unroll 8
    for (int row = 1; row < rows - 1; row++)
        least = farther(least, load_shorts(first + smaller_int(row * PITCH, last)));
    return ~short_bits(least > splat_short(f->code)) & first_shorts(f->x1 - f->x0 + 1);
}

// Of the footprint's tiles in one row from `column` on, those with a pixel no nearer than it is.
SIMD_INLINE uint32_t open_tiles(const ettin_occlusion_buffer *buffer, const ettin_footprint *f,
                                int column, int row) {
    const shorts least = load_shorts(&buffer->maps[0][row * TILE_PITCH + column]);
    return ~short_bits(least > splat_short(f->code)) & first_shorts((f->x1 >> 3) - column + 1) &
           0x55555555;
}

SIMD_INLINE bool footprint_shows(const ettin_occlusion_buffer *buffer, const ettin_footprint *f) {
    // One pixel settles most of what shows: the top of a thing is what clears those in front of it.
    if (buffer->pixels[f->y1][(f->x0 + f->x1) >> 1] <= f->code) return true;
    const shorts code = splat_short(f->code);
    for (int column = f->x0 >> 3; column <= f->x1 >> 3; column += STRIP) {
        const uint32_t columns = first_shorts((f->x1 >> 3) - column + 1) & 0x55555555;
        for (int row = f->y1 >> 3; row >= f->y0 >> 3; row--) {
            uint32_t open =
                ~short_bits(load_shorts(&buffer->maps[0][row * TILE_PITCH + column]) > code) &
                columns;
            // Two tiles are read at once where a vector holds them.
            while (open) {
                const int bit = __builtin_ctz(open), x = (column + bit / 2) * TILE, y = row * TILE;
                if (block_shows(buffer,
                                &(ettin_footprint){larger_int(x, f->x0),
                                                   smaller_int(x + STRIP - 1, f->x1),
                                                   larger_int(y, f->y0),
                                                   smaller_int(y + TILE - 1, f->y1), f->code},
                                TILE))
                    return true;
                open &= ~(((1U << 2 * STRIP / TILE) - 1) << bit);
            }
        }
    }
    return false;
}

#endif
