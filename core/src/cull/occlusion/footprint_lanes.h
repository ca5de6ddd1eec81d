// For kernels: where boxes fall on screen, and whether the buffer leaves any of that open.
#ifndef ETTIN_OCCLUSION_FOOTPRINT_LANES_H
#define ETTIN_OCCLUSION_FOOTPRINT_LANES_H

#include "cull/box_lanes.h"
#include "cull/occlusion/buffer.h"

typedef struct {
    ints x0, x1, y0, y1;
    floats nearness, depth;
} footprint_lanes;

SIMD_INLINE ints pixel_at(floats place, float last) {
    return __builtin_convertvector(lesser(greater(place, splat(0)), splat(last)), ints);
}

SIMD_INLINE box_lanes grow_boxes(box_lanes b, floats by) {
    return (box_lanes){{b.min[0] - by, b.min[1] - by, b.min[2] - by},
                       {b.max[0] + by, b.max[1] + by, b.max[2] + by}};
}

// The greatest size of any coordinate.
SIMD_INLINE floats reach_of(const box_lanes *b) {
    return greater(greater(greater(b->max[0], b->max[1]), b->max[2]),
                   -lesser(lesser(b->min[0], b->min[1]), b->min[2]));
}

// One of the screen's rows at each corner.
SIMD_INLINE void apply_row(const float row[4], const box_lanes *b, floats corners[8]) {
    const floats x[2] = {row[0] * b->min[0], row[0] * b->max[0]};
    const floats y[2] = {row[1] * b->min[1], row[1] * b->max[1]};
    const floats z[2] = {row[2] * b->min[2] + row[3], row[2] * b->max[2] + row[3]};
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) corners[i] = x[i & 1] + y[i >> 1 & 1] + z[i >> 2];
}

SIMD_INLINE floats least_of(const floats v[8]) {
    return lesser(lesser(lesser(v[0], v[1]), lesser(v[2], v[3])),
                  lesser(lesser(v[4], v[5]), lesser(v[6], v[7])));
}

SIMD_INLINE floats most_of(const floats v[8]) {
    return greater(greater(greater(v[0], v[1]), greater(v[2], v[3])),
                   greater(greater(v[4], v[5]), greater(v[6], v[7])));
}

// The boxes are relative to the screen's origin. A `caution` of 1 outweighs rounding; with 4, a
// box's footprint contains what 1 gives for any box inside it.
SIMD_INLINE footprint_lanes project_boxes(const ettin_screen *screen, box_lanes b, float caution) {
    const floats growth =
        reach_of(&b) * (screen->growth * caution) + screen->least_growth * caution;
    b = grow_boxes(b, growth);

    floats x[8], y[8], w[8];
    footprint_lanes f;
    ints reaches_eye = {0};
    apply_row(screen->box_rows[2], &b, w);
    f.depth = least_of(w);
    apply_row(screen->box_rows[0], &b, x);
    apply_row(screen->box_rows[1], &b, y);
    if (screen->orthographic) {
        f.nearness = greater(screen->horizon - f.depth, splat(0));
    } else {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            const floats scale = 1 / w[i];
            x[i] *= scale;
            y[i] *= scale;
        }
        reaches_eye = f.depth <= growth;
        f.nearness = choose(reaches_eye, splat(INFINITY), 1 / f.depth);
    }
    const float margin = caution / 1024;
    f.x0 = pixel_at(least_of(x) - margin, WIDTH - 1) & ~reaches_eye;
    f.y0 = pixel_at(least_of(y) - margin, HEIGHT - 1) & ~reaches_eye;
    f.x1 = pixel_at(choose(reaches_eye, splat(WIDTH), most_of(x) + margin), WIDTH - 1);
    f.y1 = pixel_at(choose(reaches_eye, splat(HEIGHT), most_of(y) + margin), HEIGHT - 1);
    return f;
}

SIMD_INLINE ints pack_rectangles(const footprint_lanes *f) {
    typedef uint32_t words __attribute__((vector_size(sizeof(ints))));
    return f->x0 | f->x1 << 8 | f->y0 << 16 | (ints)((words)f->y1 << 24);
}

SIMD_INLINE ettin_footprint unpack_footprint(uint32_t rectangle, float nearness) {
    return (ettin_footprint){(int)(rectangle & 255), (int)(rectangle >> 8 & 255),
                             (int)(rectangle >> 16 & 255), (int)(rectangle >> 24), nearness};
}

SIMD_INLINE int smaller_int(int a, int b) { return a < b ? a : b; }

SIMD_INLINE int larger_int(int a, int b) { return a > b ? a : b; }

// Bits `first` to `last`.
SIMD_INLINE uint32_t bit_range(int first, int last) { return (2U << last) - (1U << first); }

// The rows of tiles in a column that have a pixel no nearer than this.
SIMD_INLINE uint32_t open_tiles(const ettin_occlusion_buffer *buffer, int column, float nearness) {
    const float *tiles = &buffer->maps[0][column * TILE_PITCH];
    uint32_t open = 0;
#pragma GCC unroll 8
    for (int row = 0; row < TILE_ROWS; row += LANES)
        open |= lane_bits(load_floats(tiles + row) <= nearness) << row;
    return open;
}

SIMD_INLINE bool tile_shows(const ettin_occlusion_buffer *buffer, int x, int y,
                            const ettin_footprint *f) {
    const int rows = (int)bit_range(larger_int(f->y0 - y, 0), smaller_int(f->y1 - y, TILE - 1));
    unsigned columns = 0;
#pragma GCC unroll 2
    for (int part = 0; part < TILE; part += LANES) {
        ints open = {0};
#pragma GCC unroll 8
        for (int row = 0; row < TILE; row++)
            open |= (load_floats(&buffer->pixels[y + row][x + part]) <= f->nearness) & (1 << row);
        columns |= lane_bits((open & rows) > 0) << part;
    }
    return columns & bit_range(larger_int(f->x0 - x, 0), smaller_int(f->x1 - x, TILE - 1));
}

// Whether any of its pixels is no nearer than it is. So a tie is visible.
SIMD_INLINE bool footprint_shows(const ettin_occlusion_buffer *buffer, const ettin_footprint *f) {
    const uint32_t rows = bit_range(f->y0 >> 3, f->y1 >> 3);
    for (int column = f->x0 >> 3; column <= f->x1 >> 3; column++)
        for (uint32_t open = open_tiles(buffer, column, f->nearness) & rows; open; open &= open - 1)
            if (tile_shows(buffer, column * TILE, __builtin_ctz(open) * TILE, f)) return true;
    return false;
}

// Whether drawing a face there could hide more. It cannot fill its border pixels alone, so those
// are left out, except at the edge of the screen.
SIMD_INLINE bool is_worth_drawing(const ettin_occlusion_buffer *buffer, ettin_footprint f) {
    const int wide = f.x1 - f.x0 > 1, tall = f.y1 - f.y0 > 1;
    f.x0 += wide & (f.x0 > 0);
    f.x1 -= wide & (f.x1 < WIDTH - 1);
    f.y0 += tall & (f.y0 > 0);
    f.y1 -= tall & (f.y1 < HEIGHT - 1);
    return footprint_shows(buffer, &f);
}

#endif
