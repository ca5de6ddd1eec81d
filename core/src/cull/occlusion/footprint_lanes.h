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

// What each axis adds to one of the screen's rows, at the low side of a box and at the high.
typedef struct {
    floats x[2], y[2], z[2];
} row_terms;

SIMD_INLINE row_terms terms_of(const float row[4], const box_lanes *b) {
    return (row_terms){{row[0] * b->min[0], row[0] * b->max[0]},
                       {row[1] * b->min[1], row[1] * b->max[1]},
                       {row[2] * b->min[2] + row[3], row[2] * b->max[2] + row[3]}};
}

SIMD_INLINE floats at_corner(const row_terms *t, int corner) {
    return t->x[corner >> 2] + t->y[corner >> 1 & 1] + t->z[corner & 1];
}

SIMD_INLINE floats least_of(const row_terms *t) {
    return lesser(t->x[0], t->x[1]) + lesser(t->y[0], t->y[1]) + lesser(t->z[0], t->z[1]);
}

SIMD_INLINE floats most_of(const row_terms *t) {
    return greater(t->x[0], t->x[1]) + greater(t->y[0], t->y[1]) + greater(t->z[0], t->z[1]);
}

typedef struct {
    floats x0, x1, y0, y1;
} rectangle_lanes;

SIMD_INLINE rectangle_lanes span_corners(const row_terms *x, const row_terms *y,
                                         const row_terms *w) {
    rectangle_lanes r;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        const floats scale = 1 / at_corner(w, i);
        const floats across = at_corner(x, i) * scale, up = at_corner(y, i) * scale;
        r = i ? (rectangle_lanes){lesser(r.x0, across), greater(r.x1, across), lesser(r.y0, up),
                                  greater(r.y1, up)}
              : (rectangle_lanes){across, across, up, up};
    }
    return r;
}

// The boxes are relative to the screen's origin. A `caution` of 1 outweighs rounding; with 4, a
// box's footprint contains what 1 gives for any box inside it.
SIMD_INLINE footprint_lanes project_boxes(const ettin_screen *screen, box_lanes b, float caution) {
    const floats growth =
        reach_of(&b) * (screen->growth * caution) + screen->least_growth * caution;
    b = grow_boxes(b, growth);

    const row_terms x = terms_of(screen->box_rows[0], &b), y = terms_of(screen->box_rows[1], &b);
    const row_terms w = terms_of(screen->box_rows[2], &b);
    footprint_lanes f;
    rectangle_lanes r;
    ints reaches_eye = {0};
    f.depth = least_of(&w);
    if (screen->orthographic) {
        r = (rectangle_lanes){least_of(&x), most_of(&x), least_of(&y), most_of(&y)};
        f.nearness = greater(screen->horizon - f.depth, splat(0));
    } else {
        r = span_corners(&x, &y, &w);
        reaches_eye = f.depth <= growth;
        f.nearness = choose(reaches_eye, splat(INFINITY), 1 / f.depth);
    }
    const float margin = caution / 1024;
    f.x0 = pixel_at(r.x0 - margin, WIDTH - 1) & ~reaches_eye;
    f.y0 = pixel_at(r.y0 - margin, HEIGHT - 1) & ~reaches_eye;
    f.x1 = pixel_at(choose(reaches_eye, splat(WIDTH), r.x1 + margin), WIDTH - 1);
    f.y1 = pixel_at(choose(reaches_eye, splat(HEIGHT), r.y1 + margin), HEIGHT - 1);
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

// The footprint's tiles in a page that have a pixel no nearer than it is, with a byte for
// each column.
SIMD_INLINE uint32_t open_tiles(const ettin_occlusion_buffer *buffer, int column, int row,
                                const ettin_footprint *f) {
    const float *tiles = &buffer->maps[0][column * TILE_PITCH + row];
    uint32_t open = 0;
#pragma GCC unroll 8
    for (int bit = 0; bit < PAGE_COLUMNS * PAGE_ROWS; bit += LANES) {
        const floats least = load_floats(&tiles[bit / PAGE_ROWS * TILE_PITCH + bit % PAGE_ROWS]);
        open |= lane_bits(least <= f->nearness) << bit;
    }
    const int columns = smaller_int((f->x1 >> 3) - column + 1, PAGE_COLUMNS);
    const uint32_t rows = bit_range(0, smaller_int((f->y1 >> 3) - row, PAGE_ROWS - 1));
    return open & (rows * 0x01010101U) >> PAGE_ROWS * (PAGE_COLUMNS - columns);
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
    // One pixel settles most of what shows: the top of a thing is what clears those in front of it.
    if (buffer->pixels[f->y1][(f->x0 + f->x1) / 2] <= f->nearness) return true;
    for (int row = f->y0 >> 3; row <= f->y1 >> 3; row += PAGE_ROWS)
        for (int column = f->x0 >> 3; column <= f->x1 >> 3; column += PAGE_COLUMNS)
            for (uint32_t open = open_tiles(buffer, column, row, f); open; open &= open - 1) {
                const int x = column + __builtin_ctz(open) / PAGE_ROWS,
                          y = row + __builtin_ctz(open) % PAGE_ROWS;
                if (tile_shows(buffer, x * TILE, y * TILE, f)) return true;
            }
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
