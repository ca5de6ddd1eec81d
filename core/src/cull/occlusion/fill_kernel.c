// Filling a piece in from its outline.
//
// The winding number at a point is the number of edges below it that run rightwards, less those
// that run leftwards. So each edge leaves steps in the columns that it reaches, and summing those
// upwards gives, for every pixel at once, two numbers: how many edges touch it, and a bound on its
// winding number over all its area. They share 16 bits, the first in the lower byte.
#include "cull/occlusion/pixel_lanes.h"

enum { TOUCH = 1, WINDING = 256, LIST_SIZE = 1024, BATCH = 32 };

// A tally this low takes no more, so that it cannot wrap round.
enum { HOPELESS = -16384 };

// A piece's steps lie together: by strips, by rows in each, and then a row that is never summed.
typedef struct {
    int x0, x1, y0, y_end; // y0 and y_end are whole tiles
    int first_strip, strip_size;
} step_area;

// For each column of each edge: where its rows start and end, and what to add at both.
typedef struct {
    int32_t starts[LIST_SIZE + MOST_WIDTH + LANES], ends[LIST_SIZE + MOST_WIDTH + LANES];
    int16_t amounts[LIST_SIZE + MOST_WIDTH + LANES][2];
    int count;
} step_list;

static void take_steps(int16_t *steps, step_list *list) {
    for (int i = 0; i < list->count; i++) {
        steps[list->starts[i]] = (int16_t)(steps[list->starts[i]] + list->amounts[i][0]);
        steps[list->ends[i]] = (int16_t)(steps[list->ends[i]] + list->amounts[i][1]);
    }
    list->count = 0;
}

// In column x, the rows that an edge touches start or end at this line, which stops at its ends.
typedef struct {
    floats x, y, least, most;
} row_line;

SIMD_INLINE ints row_in_column(floats x, floats slope, const row_line *line, uint32_t lane) {
    return to_ints(clamp((x - line->x[lane]) * slope + line->y[lane], splat(line->least[lane]),
                         splat(line->most[lane])));
}

SIMD_INLINE ints pack_amounts(ints at_start, ints at_end) {
    return ((at_start + TOUCH) & 0xffff) | (ints)((words)(at_end - TOUCH) << 16);
}

typedef struct {
    row_line start, end;
    floats slope;
    ints first, last, first_crossed; // columns
    ints entering, crossing;         // amounts
} edge_lanes;

// A column is measured along its left side, moved out by MARGIN. An edge that crosses that line
// changes the winding number somewhere in the rows that it touches, and takes the worst case: it
// adds after them, or subtracts before them. One that starts within the column changes nothing
// along the line, but if it runs upwards then its face ends to the line's right, so it takes one
// from those rows. So does one that is too level to tell. A twin takes the very same rows, since
// all is worked out from the left end, and gives back what its edge took.
SIMD_INLINE edge_lanes set_up_edges(const void *const edges[LANES], ints is_twin,
                                    const step_area *area) {
    floats ends[4];
    gather4(edges, offsetof(ettin_edge, ends), ends);
    const floats ax = ends[0], ay = ends[1], bx = ends[2], by = ends[3];
    const ints rightwards = (ax < bx) | ((ax == bx) & (ay < by));
    const floats left = lesser(ax, bx), right = greater(ax, bx),
                 left_y = choose(rightwards, ay, by);
    const floats low = lesser(ay, by), high = greater(ay, by);
    edge_lanes e;
    e.slope = (choose(rightwards, by, ay) - left_y) / greater(right - left, splat(0x1p-20F));

    const floats left_side = left + MARGIN, right_side = left - (1 + MARGIN);
    const floats bottom = splat((float)area->y0), top = splat((float)area->y_end);
    const ints falls = e.slope < 0;
    e.start = (row_line){choose(falls, right_side, left_side), left_y - MARGIN,
                         clamp(low - MARGIN, bottom, top), clamp(high - MARGIN, bottom, top)};
    e.end =
        (row_line){choose(falls, left_side, right_side), left_y + (1 + MARGIN),
                   clamp(low + (1 + MARGIN), bottom, top), clamp(high + (1 + MARGIN), bottom, top)};

    // All three are limited to what is not negative, so that truncating rounds them down.
    const floats x0 = splat((float)area->x0), x1 = splat((float)area->x1);
    e.first = to_ints(greater(left - MARGIN, x0));
    e.last = to_ints(clamp(right + (1 + MARGIN), x0, x1 + 1)) - 1;
    e.last |= low - MARGIN >= top;
    e.first_crossed = to_ints(greater(left + (1 + MARGIN), x0));

    const ints step = (rightwards & 2 * WINDING) - WINDING, is_late = rightwards ^ is_twin;
    const ints takes = ((ay < by) ^ is_twin) | (high - low < MARGIN / 4);
    const ints taken = takes & ((is_twin & 2 * WINDING) - WINDING);
    e.crossing = pack_amounts(step & ~is_late, step & is_late);
    e.entering = pack_amounts(taken, -taken);
    return e;
}

SIMD_INLINE void list_steps(const edge_lanes *e, uint32_t lane, const step_area *area,
                            step_list *list) {
    const int first = e->first[lane], count = e->last[lane] - first + 1;
    const floats slope = splat(e->slope[lane]);
    const int origin = area->first_strip * area->strip_size + area->y0 * STRIP;
    ints x = to_ints(lane_numbers()) + first;
    for (int i = list->count; i < list->count + count; i += LANES, x += LANES) {
        const floats at = __builtin_convertvector(x, floats);
        const ints column =
            (ints)((words)x / STRIP) * area->strip_size + (x & (STRIP - 1)) - origin;
        const ints enters = x < e->first_crossed[lane];
        store_floats(&list->starts[i],
                     (floats)(column + row_in_column(at, slope, &e->start, lane) * STRIP));
        store_floats(&list->ends[i],
                     (floats)(column + row_in_column(at, slope, &e->end, lane) * STRIP));
        store_floats(&list->amounts[i],
                     (floats)((enters & e->entering[lane]) | (~enters & e->crossing[lane])));
    }
    list->count += count;
}

static void trace_outline(ettin_occlusion_buffer *buffer, uint32_t first, const step_area *area) {
    step_list list;
    list.count = 0;
    for (; first < buffer->edge_count; first += LANES) {
        const void *edges[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++)
            edges[lane] = &buffer->edges[first + lane < buffer->edge_count ? first + lane : first];
        // Each edge's kind is the third byte of its last word.
        _Static_assert(offsetof(ettin_edge, kind) == sizeof(ettin_edge) - 2, "see `kinds`");
        floats tails[4];
        gather4(edges, sizeof(ettin_edge) - sizeof(float4), tails);
        const ints kinds = (ints)tails[3] >> 16 & 0xff;
        const edge_lanes e = set_up_edges(edges, kinds == EDGE_TWIN, area);
        EACH_LANE (lane, lane_bits((e.first <= e.last) & (kinds != EDGE_INSIDE)) &
                             first_lanes(buffer->edge_count - first)) {
            list_steps(&e, lane, area, &list);
            if (list.count > LIST_SIZE) take_steps(buffer->steps, &list);
        }
    }
    take_steps(buffer->steps, &list);
}

typedef struct {
    int x, y;
} place;

// A piece's ramps along the lowest row of the screen, at the worst point of each pixel.
typedef struct {
    floats even[MOST_RAMPS], odd[MOST_RAMPS];
} ramp_rows;

SIMD_INLINE ramp_rows start_ramps(const ettin_piece *piece, int x, int count) {
    // An edge can be 2 MARGIN outside a pixel that it is said to touch. Two more outweigh rounding
    // in a ramp, whose terms reach 2^11 times its slope and are rounded fewer than 16 times.
    const float reach = 0.5F + 4 * MARGIN;
    const floats columns = lane_numbers() * 2 + (float)x;
    ramp_rows rows;
#pragma GCC unroll 3
    for (int i = 0; i < count; i++) {
        const ettin_ramp *ramp = &piece->ramps[i];
        const float worst = ramp->at_origin + 0.5F * (ramp->per_column + ramp->per_row) -
                            reach * (fabsf(ramp->per_column) + fabsf(ramp->per_row));
        rows.even[i] = columns * ramp->per_column + worst;
        rows.odd[i] = (columns + 1) * ramp->per_column + worst;
    }
    return rows;
}

// The codes of one row. Where the piece has no face they may be out of range, and mean nothing.
SIMD_INLINE shorts codes_in_row(const ettin_piece *piece, const ramp_rows *rows, int count,
                                floats y, float least) {
    floats even, odd;
#pragma GCC unroll 3
    for (int i = 0; i < count; i++) {
        const floats rise = piece->ramps[i].per_row * y;
        even = i ? lesser(even, rows->even[i] + rise) : rows->even[i] + rise;
        odd = i ? lesser(odd, rows->odd[i] + rise) : rows->odd[i] + rise;
    }
    const words low = (words)greater(even, splat(least)) >> CODE_SHIFT;
    const words high = (words)greater(odd, splat(least)) << (16 - CODE_SHIFT);
#if LANES == 8
    return (shorts)_mm256_blend_epi16((__m256i)low, (__m256i)high, 0xaa);
#else
    return (shorts)((low & 0xffff) | (high & 0xffff0000));
#endif
}

// The codes of a tile's rows. A code is a concave function of nearness, and so is the least of some
// ramps, so a straight line between the first row's code and the last's is never too near. That
// saves time where it fits: where both are in range, and within an eighth of each other.
typedef struct {
    shorts first, step, misfits; // a step is in 128ths, and rounded down
} code_line;

SIMD_INLINE code_line fit_line(const ettin_piece *piece, int count, place at) {
    const ramp_rows rows = start_ramps(piece, at.x, count);
    const floats bottom = splat((float)at.y);
    const shorts first = codes_in_row(piece, &rows, count, bottom, LEAST_NEARNESS);
    const shorts rise =
        codes_in_row(piece, &rows, count, bottom + (TILE - 1), LEAST_NEARNESS) - first;
    return (code_line){first, rise * 18 + (rise & (rise < 0)),
                       (first <= 256) | (rise > 128) | (rise < -128)};
}

SIMD_INLINE void follow_ramps(const ettin_piece *piece, int count, place at, const code_line *line,
                              shorts wanted, shorts codes[TILE]) {
    if (short_bits(wanted & line->misfits)) {
        const ramp_rows rows = start_ramps(piece, at.x, count);
#pragma GCC unroll 8
        for (int row = 0; row < TILE; row++)
            codes[row] =
                codes_in_row(piece, &rows, count, splat((float)at.y) + (float)row, piece->least);
        return;
    }
    shorts climb = {0};
#pragma GCC unroll 8
    for (int row = 0; row < TILE; row++, climb += line->step)
        codes[row] = line->first + (climb >> 7);
}

SIMD_INLINE void note_least(int16_t *tiles, shorts least) {
#if LANES == 8
    const __m256i both = (__m256i)least;
    tiles[0] = (int16_t)_mm_cvtsi128_si32(_mm_minpos_epu16(_mm256_castsi256_si128(both)));
    tiles[1] = (int16_t)_mm_cvtsi128_si32(_mm_minpos_epu16(_mm256_extracti128_si256(both, 1)));
#else
    least = farther(least, (shorts)SHUFFLE4((ints)least, (ints)least, 2, 3, 0, 1));
    least = farther(least, (shorts)SHUFFLE4((ints)least, (ints)least, 1, 0, 3, 2));
    *tiles = farther(least, (shorts)((words)least >> 16))[0];
#endif
}

// For tiles that no edge touches.
SIMD_INLINE shorts fill_inside(int16_t *pixels, shorts covered, const shorts *own) {
    shorts least = splat_short(LAST_CODE);
#pragma GCC unroll 8
    for (int y = 0; y < TILE; y++, pixels += PITCH) {
        const shorts codes = nearer(load_shorts(pixels), own[y] & covered);
        store_shorts(pixels, codes);
        least = farther(least, codes);
    }
    return least;
}

// What the pieces whose outlines touch a pixel come to, for a strip of a tile's height.
typedef struct {
    int16_t windings[TILE * STRIP]; // at most the number of their faces over any point of it
    int16_t gaps[TILE * STRIP];     // LAST_CODE less the code of the farthest of them
} tally_rows;

static const tally_rows blank;

// A piece stays out of the tally of a pixel that is nearer than all of it. If a twin of its edge
// comes later, the tally gets back what it never gave; but it takes that twin's ramp too, which is
// no nearer than the edge, and so can never improve on that pixel. A splice makes the same
// true with the piece's `tally_limit`.
SIMD_INLINE shorts fill_border(int16_t *pixels, const tally_rows *before, tally_rows *tally,
                               const shorts *sums, shorts open, const shorts *own,
                               const ettin_piece *piece) {
    const shorts nearest = splat_short(piece->footprint.code) & open, empty = ~open & INT16_MAX;
    const shorts limit = splat_short(piece->tally_limit);
    shorts least = splat_short(LAST_CODE);
#pragma GCC unroll 8
    for (int y = 0; y < TILE; y++, pixels += PITCH) {
        const shorts old = load_shorts(pixels), untouched = (sums[y] & 0xff) == 0;
        shorts winding = load_shorts(&before->windings[y * STRIP]);
        const shorts joins = ~untouched & (nearest > old) & (winding > HOPELESS);
        winding += joins & sums[y] >> 8;
        const shorts given = nearer(farther(own[y], limit), (shorts)((ushorts)~joins >> 1));
        const shorts joint = farther(load_shorts(&before->gaps[y * STRIP]) ^ LAST_CODE, given);
        store_shorts(&tally->windings[y * STRIP], winding);
        store_shorts(&tally->gaps[y * STRIP], joint ^ LAST_CODE);

        const shorts alone = own[y] & untouched & (sums[y] > empty),
                     together = joint & (winding > 0);
        const shorts codes = nearer(old, nearer(alone, together));
        store_shorts(pixels, codes);
        least = farther(least, codes);
    }
    return least;
}

// What each tile of an area needs is hard to predict. So they are sorted without a branch, a batch
// at a time, and each sort is filled in by a loop of its own.
typedef struct {
    shorts sums[BATCH]; // of each one's first row
    int16_t *steps[BATCH];
    place places[BATCH];
} tile_batch;

// A bit for each tile of a batch.
typedef struct {
    uint32_t open, bordered, covered;
} tile_sorts;

SIMD_INLINE int16_t *tiles_at(ettin_occlusion_buffer *buffer, place at) {
    return &buffer->maps[0][(at.y >> 3) * TILE_PITCH + (at.x >> 3)];
}

// A piece stays out of tiles that are wholly nearer than this. Where the sweep has passed a tile,
// so does every later piece, so no twin comes to give back what was never taken there.
SIMD_INLINE int near_enough(const ettin_occlusion_buffer *buffer, const ettin_piece *piece) {
    return smaller_int(piece->footprint.code - 1, buffer->settled);
}

// The pixels of a strip whose tiles are not.
SIMD_INLINE shorts in_open_tiles(const int16_t *tiles, int enough) {
    const floats least = choose(lane_numbers() * 2 < TILE, (floats)splat_short(tiles[0]),
                                (floats)splat_short(tiles[STRIP / TILE - 1]));
    return (shorts)least <= splat_short(enough);
}

SIMD_INLINE void clear_steps(int16_t *steps) {
#pragma GCC unroll 8
    for (int row = 1; row < TILE; row++) store_shorts(steps + row * STRIP, (shorts){0});
}

SIMD_INLINE void fill_tiles(ettin_occlusion_buffer *restrict buffer,
                            const ettin_piece *restrict piece, const tile_batch *batch,
                            tile_sorts sorts, int ramp_count) {
    const int enough = near_enough(buffer, piece);
    code_line lines[BATCH];
    EACH_LANE (i, sorts.open & (sorts.bordered | sorts.covered))
        lines[i] = fit_line(piece, ramp_count, batch->places[i]);
    shorts own[TILE];
    EACH_LANE (i, sorts.open & ~sorts.bordered & sorts.covered) {
        const place at = batch->places[i];
        const shorts covered = (batch->sums[i] > 0) & in_open_tiles(tiles_at(buffer, at), enough);
        follow_ramps(piece, ramp_count, at, &lines[i], covered, own);
        note_least(tiles_at(buffer, at), fill_inside(&buffer->pixels[at.y][at.x], covered, own));
    }
    EACH_LANE (i, sorts.open & sorts.bordered) {
        const place at = batch->places[i];
        const shorts open = in_open_tiles(tiles_at(buffer, at), enough);
        int16_t *steps = batch->steps[i];
        shorts sums[TILE], any = sums[0] = batch->sums[i];
#pragma GCC unroll 8
        for (int row = 1; row < TILE; row++)
            any |= sums[row] = sums[row - 1] + load_shorts(steps + row * STRIP);
        clear_steps(steps);
        follow_ramps(piece, ramp_count, at, &lines[i], (any != 0) & open, own);
        bool *is_tallied = &buffer->is_tallied[at.x / STRIP][at.y >> 3];
        tally_rows *tally = (tally_rows *)buffer->tallies + at.x / STRIP * TILE_ROWS + (at.y >> 3);
        const tally_rows *before = (const tally_rows *[]){&blank, tally}[*is_tallied];
        *is_tallied = true;
        note_least(tiles_at(buffer, at),
                   fill_border(&buffer->pixels[at.y][at.x], before, tally, sums, open, own, piece));
    }
}

static void fill_batch(ettin_occlusion_buffer *buffer, const ettin_piece *piece,
                       const tile_batch *batch, tile_sorts sorts) {
    EACH_LANE (i, ~sorts.open & sorts.bordered) clear_steps(batch->steps[i]);
    if (piece->ramp_count == 1)
        fill_tiles(buffer, piece, batch, sorts, 1);
    else
        fill_tiles(buffer, piece, batch, sorts, MOST_RAMPS);
}

// Leaves the steps zero.
static void fill_area(ettin_occlusion_buffer *buffer, const ettin_piece *piece, step_area area) {
    const int enough = near_enough(buffer, piece);
    tile_batch batch;
    uint32_t count = 0, open = 0, bordered = 0, covered = 0;
    int16_t *steps = buffer->steps;
    for (place at = {area.first_strip * STRIP}; at.x <= area.x1; at.x += STRIP, steps += STRIP) {
        shorts sum = {0};
        for (at.y = area.y0; at.y < area.y_end; at.y += TILE, steps += TILE * STRIP) {
            const shorts first = sum + load_shorts(steps);
            shorts any = first & 0xff, rest = {0};
            store_shorts(steps, (shorts){0});
#pragma GCC unroll 8
            for (int row = 1; row < TILE; row++) {
                any |= load_shorts(steps + row * STRIP);
                rest += load_shorts(steps + row * STRIP);
            }
            sum = first + rest;
            const int16_t *tiles = tiles_at(buffer, at);
            open |= (uint32_t)(smaller_int(tiles[0], tiles[STRIP / TILE - 1]) <= enough) << count;
            bordered |= (uint32_t)(short_bits(any == 0) != first_shorts(STRIP)) << count;
            covered |= (uint32_t)(short_bits(first > 0) != 0) << count;
            batch.sums[count] = first;
            batch.steps[count] = steps;
            batch.places[count] = at;
            if (++count < BATCH) continue;
            fill_batch(buffer, piece, &batch, (tile_sorts){open, bordered, covered});
            count = open = bordered = covered = 0;
        }
        store_shorts(steps, (shorts){0});
    }
    fill_batch(buffer, piece, &batch, (tile_sorts){open, bordered, covered});
}

// To the tiles that it could bring nearer. False if there are none.
static bool narrow(const ettin_occlusion_buffer *buffer, ettin_footprint *f) {
    ettin_footprint open = {MOST_WIDTH, -1, MOST_HEIGHT, -1};
    const int code = f->code;
    f->code = smaller_int(code, buffer->settled);
    for (int column = f->x0 >> 3; column <= f->x1 >> 3; column += STRIP) {
        uint32_t columns = 0;
        uint64_t rows = 0;
        for (int row = f->y0 >> 3; row <= f->y1 >> 3; row++) {
            const uint32_t bits = open_tiles(buffer, f, column, row);
            columns |= bits;
            rows |= (uint64_t)(bits != 0) << row;
        }
        if (!columns) continue;
        open = (ettin_footprint){smaller_int(open.x0, column + __builtin_ctz(columns) / 2),
                                 column + 15 - __builtin_clz(columns) / 2,
                                 smaller_int(open.y0, __builtin_ctzll(rows)),
                                 larger_int(open.y1, 63 - __builtin_clzll(rows))};
    }
    *f = (ettin_footprint){larger_int(f->x0, open.x0 * TILE),
                           smaller_int(f->x1, open.x1 * TILE + TILE - 1), open.y0 * TILE,
                           open.y1 * TILE + TILE - 1, code};
    return open.x1 >= 0;
}

void ETTIN_KERNEL(ettin_draw_piece)(ettin_occlusion_buffer *buffer, ettin_piece *piece,
                                    uint32_t first, int room) {
    ettin_footprint *f = &piece->footprint;
    if (!narrow(buffer, f)) {
        buffer->edge_count = first;
        return;
    }
    buffer->piece_count++;
    ettin_join_piece(buffer, piece, first, room);
    if (piece->ramp_count == 2) piece->ramps[2] = piece->ramps[1];
    if (piece->least < LEAST_NEARNESS) piece->least = LEAST_NEARNESS;

    step_area area = {f->x0, f->x1, f->y0 & -TILE, (f->y1 & -TILE) + TILE, f->x0 / STRIP};
    area.strip_size = (area.y_end - area.y0 + 1) * STRIP;
    trace_outline(buffer, first, &area);
    fill_area(buffer, piece, area);
}
