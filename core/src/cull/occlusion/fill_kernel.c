// Writing the pixels that lie wholly inside a set of edges, a column of tiles at a time.
#include "cull/occlusion/footprint_lanes.h"

enum { PARTS = TILE / LANES };

typedef struct {
    const ettin_footprint *footprint;
    const ettin_row_limit *limits;
    const ettin_ramp *ramps;
    int limit_count, ramp_count;
} shape;

// In each column of pixels, the first and last row to write.
typedef struct {
    floats x[PARTS], low[PARTS], high[PARTS];
    int column;
    uint32_t tiles; // the rows of those that are yet to be filled
} strip;

// The rows of tiles in a column whose farthest pixel the shape could bring nearer.
SIMD_INLINE uint32_t improvable_tiles(const ettin_occlusion_buffer *buffer, const shape *s,
                                      int column) {
    const ettin_ramp *ramp = s->ramps;
    const float rise =
        (ramp->per_column > 0 ? ramp->per_column : 0) + (ramp->per_row > 0 ? ramp->per_row : 0);
    const float best =
        ramp->at_origin + (TILE - 1) * rise + ramp->per_column * (float)(column * TILE);
    const float *tiles = &buffer->maps[0][column * TILE_PITCH];
    uint32_t improvable = 0;
#pragma GCC unroll 8
    for (int row = 0; row < TILE_ROWS; row += LANES) {
        floats nearness = best + TILE * ramp->per_row * (lane_numbers() + (float)row);
        nearness = lesser(greater(nearness, splat(ramp->least)), splat(s->footprint->nearness));
        improvable |= lane_bits(load_floats(tiles + row) < nearness) << row;
    }
    return improvable;
}

// Returns the rows of tiles that it reaches.
SIMD_INLINE uint32_t cut_strip(const shape *s, int column, strip *out) {
    floats first = splat(HEIGHT), last = splat(-1);
#pragma GCC unroll 2
    for (int part = 0; part < PARTS; part++) {
        const floats x = lane_numbers() + (float)(column * TILE + part * LANES);
        floats low = splat((float)s->footprint->y0), high = splat((float)s->footprint->y1);
        for (int i = 0; i < s->limit_count; i++) {
            const floats rise = s->limits[i].slope * x;
            low = greater(low, rise + s->limits[i].low);
            high = lesser(high, rise + s->limits[i].high);
        }
        const ints some = low <= high;
        first = lesser(first, choose(some, low, first));
        last = greater(last, choose(some, high, last));
        out->x[part] = x;
        out->low[part] = low;
        out->high[part] = high;
    }
    // If it reaches none, these are past the top and below the bottom.
    const int first_row = (int)least_lane(first), last_row = (int)-least_lane(-last);
    return -(1U << (first_row >> 3)) & ((1U << ((last_row + TILE) >> 3)) - 1);
}

// Past its own edges, as in a patch, a face's plane may be farther than any of the face is.
SIMD_INLINE void ramp_rows(const shape *s, bool alone, floats x, float y, floats rows[TILE]) {
    for (int i = 0; i < (alone ? 1 : s->ramp_count); i++) {
        const ettin_ramp *ramp = &s->ramps[i];
        floats nearness = ramp->per_column * x + (ramp->at_origin + ramp->per_row * y);
#pragma GCC unroll 8
        for (int row = 0; row < TILE; row++) {
            rows[row] = alone ? nearness : lesser(rows[row], greater(nearness, splat(ramp->least)));
            nearness += ramp->per_row;
        }
    }
}

SIMD_INLINE void fill_tile(ettin_occlusion_buffer *buffer, const shape *s, bool alone,
                           const strip *limits, int row_of_tiles) {
    const int column = limits->column, y = row_of_tiles * TILE;
    floats least = splat(INFINITY);
#pragma GCC unroll 2
    for (int part = 0; part < PARTS; part++) {
        floats rows[TILE];
#pragma GCC unroll 8
        for (int row = 0; row < TILE; row++) rows[row] = splat(INFINITY);
        ramp_rows(s, alone, limits->x[part], (float)y, rows);

        const floats low = limits->low[part] - (float)y, high = limits->high[part] - (float)y;
#pragma GCC unroll 8
        for (int row = 0; row < TILE; row++) {
            float *pixels = &buffer->pixels[y + row][column * TILE + part * LANES];
            const ints inside = (low <= (float)row) & (high >= (float)row);
            const floats nearness =
                greater((floats)((ints)rows[row] & inside), load_floats(pixels));
            store_floats(pixels, nearness);
            least = lesser(least, nearness);
        }
    }
    buffer->maps[0][column * TILE_PITCH + row_of_tiles] = least_lane(least);
}

// In passes that do not branch on what they find, since little of it can be foreseen.
SIMD_INLINE void fill(ettin_occlusion_buffer *restrict buffer, const shape *s, bool alone) {
    const uint32_t rows = bit_range(s->footprint->y0 >> 3, s->footprint->y1 >> 3);
    strip strips[TILE_COLUMNS];
    int count = 0;
    for (int column = s->footprint->x0 >> 3; column <= s->footprint->x1 >> 3; column++) {
        strips[count].column = column;
        strips[count].tiles = rows & improvable_tiles(buffer, s, column);
        count += strips[count].tiles != 0;
    }
    strip *end = strips;
    for (int i = 0; i < count; i++) {
        end->column = strips[i].column;
        end->tiles = strips[i].tiles & cut_strip(s, end->column, end);
        end += end->tiles != 0;
    }
    for (strip *at = strips; at < end;) {
        const uint32_t tiles = at->tiles, rest = tiles & (tiles - 1);
        fill_tile(buffer, s, alone, at, __builtin_ctz(tiles));
        at->tiles = rest;
        at += !rest;
    }
}

void ETTIN_KERNEL(ettin_fill_outline)(ettin_occlusion_buffer *buffer,
                                      const ettin_outline *outline) {
    const int limit_count = 32 - __builtin_clz(outline->limit_mask);
    fill(buffer, &(shape){&outline->footprint, outline->limits, &outline->ramp, limit_count, 1},
         true);
}

void ETTIN_KERNEL(ettin_fill_patch)(ettin_occlusion_buffer *buffer, const ettin_patch *patch) {
    fill(buffer,
         &(shape){&patch->footprint, patch->limits, patch->ramps, patch->limit_count,
                  patch->ramp_count},
         false);
}
