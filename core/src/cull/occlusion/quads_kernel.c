// Taking eight quads to the screen, and sorting those that face the eye into patches.
#include "cull/occlusion/solid_lanes.h"

enum { HALF = LANES / 2, EVERY_LANE = 0xff };

// A face that is turned away only lowers the winding number, so drawing one is safe. Those that are
// narrower than this many pixels are drawn, since they join their neighbours across a small fold.
#define THIN 0.3F

// A quad joins a patch if one ramp serves both to within this share of their nearness. A large one
// is worth a closer fit, as its pixels cost more than another patch does. So is a plain one.
#define SMALL_SPREAD (1.0F / 14)
#define LARGE_SPREAD (1.0F / 128)
#define LARGE_AREA 512

typedef double doubles __attribute__((vector_size(sizeof(floats))));
typedef float half_floats __attribute__((vector_size(sizeof(floats) / 2)));

SIMD_INLINE doubles load_doubles(const double *from) { return (doubles)load_floats(from); }

SIMD_INLINE doubles widen(const float *from) {
#if LANES == 8
    return _mm256_cvtps_pd(_mm_loadu_ps(from));
#else
    return (doubles){from[0], from[1]};
#endif
}

SIMD_INLINE floats round_doubles(doubles low, doubles high) {
    const half_floats a = __builtin_convertvector(low, half_floats);
    const half_floats b = __builtin_convertvector(high, half_floats);
#if LANES == 8
    return __builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7);
#else
    return __builtin_shufflevector(a, b, 0, 1, 2, 3);
#endif
}

// It rounds as vec3d_transform_point does.
void ETTIN_KERNEL(ettin_transform_cluster)(const ettin_cluster *cluster,
                                           const ettin_transform *world,
                                           ettin_corner_block *block) {
    for (int axis = 0; axis < 3; axis++) {
        const float *row = world->rows[axis];
        const double a = row[0], b = row[1], c = row[2], d = row[3];
#pragma GCC unroll 8
        for (int i = 0; i < CLUSTER_CORNERS; i += HALF)
            store_floats(&block->world[axis][i], (floats)(widen(&cluster->corners[0][i]) * a +
                                                          widen(&cluster->corners[1][i]) * b +
                                                          widen(&cluster->corners[2][i]) * c + d));
    }
}

static void read_quad(const ettin_corner_block *block, uint32_t lane, vec3d corners[4]) {
    for (uint32_t k = 0, i = lane; k < 4; k++, i += FAN_OUT)
        corners[k] = (vec3d){block->world[0][i], block->world[1][i], block->world[2][i]};
}

// False if no corner has moved.
static bool add_skirts(const ettin_screen *screen, ettin_corner_block *block, uint32_t lanes) {
    // Opposite corners are enough to look at, since every edge has one of them.
    uint32_t reaching = 0;
    for (uint32_t i = 0; i < FAN_OUT; i += HALF) {
        const double *levels = &block->world[screen->upright_axis][i];
        const doubles a = load_doubles(levels), b = load_doubles(levels + 2 * (size_t)FAN_OUT);
        reaching |= lane_bits((ints)((a <= screen->floor) | (a >= screen->ceiling) |
                                     (b <= screen->floor) | (b >= screen->ceiling)))
                    << 2 * i;
    }
    bool added = false;
    EACH_LANE (bit, reaching & 0x5555) {
        vec3d corners[4];
        read_quad(block, bit / 2, corners);
        if (!(lanes >> bit / 2 & 1) || !ettin_screen_add_skirts(screen, corners, 4)) continue;
        for (uint32_t k = 0; k < 4; k++)
            ettin_block_set_corner(block, FAN_OUT * k + bit / 2, corners[k]);
        added = true;
    }
    return added;
}

// A row of the screen, at LANES points relative to the eye. It rounds as ettin_row_at does.
SIMD_INLINE floats row_at(const ettin_row row, doubles offsets[3][2]) {
    doubles at[2];
    for (int half = 0; half < 2; half++)
        at[half] = row[0] * offsets[0][half] + row[1] * offsets[1][half] +
                   row[2] * offsets[2][half] + row[3];
    return round_doubles(at[0], at[1]);
}

// What is known of each quad on screen. Its areas are doubled.
typedef struct {
    // The least x, y, -x and -y of its corners.
    float4 extents[FAN_OUT];
    float4 last_pixels;
    bool is_plain;
    float least[FAN_OUT], nearest[FAN_OUT], areas[FAN_OUT];
    uint32_t whole, clipped; // lanes that are in view, and need no clipping or do
    uint32_t clockwise, thin;
} quad_facts;

SIMD_INLINE void project_quads(const ettin_screen *screen, ettin_corner_block *block, int first,
                               quad_facts *facts) {
    const float width = (float)screen->width, height = (float)screen->height;
    floats x[4], y[4], nearness[4];
    ints cut = {0}, beyond[6] = {~cut, ~cut, ~cut, ~cut, ~cut, screen->cut_count > 1 ? ~cut : cut};
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++) {
        const int i = FAN_OUT * k + first;
        doubles offsets[3][2];
        for (int half = 0; half < 2; half++) {
            offsets[0][half] = load_doubles(&block->world[0][i + half * HALF]) - screen->eye.x;
            offsets[1][half] = load_doubles(&block->world[1][i + half * HALF]) - screen->eye.y;
            offsets[2][half] = load_doubles(&block->world[2][i + half * HALF]) - screen->eye.z;
        }
        const floats across = row_at(screen->rows[0], offsets);
        const floats up = row_at(screen->rows[1], offsets);
        const floats depth = row_at(screen->rows[2], offsets);
        const floats w = screen->orthographic ? splat(1) : depth, shrink = 1 / w;
        store_floats(&block->x[i], x[k] = across * shrink);
        store_floats(&block->y[i], y[k] = up * shrink);
        nearness[k] = lesser((screen->orthographic ? screen->horizon - depth : shrink) *
                                 (screen->scale * NEARNESS_CAUTION),
                             splat(MOST_NEARNESS));
        store_floats(&block->nearness[i], nearness[k]);

        // A quad is out of view if all its corners are beyond one plane. These use sign bits.
        beyond[0] &= (ints)(across + w);
        beyond[1] &= (ints)(up + w);
        beyond[2] &= (ints)((width + 1) * w - across);
        beyond[3] &= (ints)((height + 1) * w - up);
        const ints before = (ints)row_at(screen->cuts[0], offsets);
        const ints behind =
            screen->cut_count > 1 ? (ints)row_at(screen->cuts[1], offsets) : (ints){0};
        beyond[4] &= before;
        beyond[5] &= behind;
        cut |= before | behind | (ints)w |
               ~((absolute(x[k] - width / 2.0F) < GUARD + width / 2.0F) &
                 (absolute(y[k] - height / 2.0F) < GUARD + height / 2.0F));
    }
#define OVER_CORNERS(pick, v) pick(pick((v)[0], (v)[1]), pick((v)[2], (v)[3]))
    const floats x0 = OVER_CORNERS(lesser, x), x1 = OVER_CORNERS(greater, x);
    const floats y0 = OVER_CORNERS(lesser, y), y1 = OVER_CORNERS(greater, y);
    store_floats(&facts->least[first], OVER_CORNERS(lesser, nearness));
    store_floats(&facts->nearest[first], OVER_CORNERS(greater, nearness));
    void *extents[LANES];
    for (int lane = 0; lane < LANES; lane++) extents[lane] = &facts->extents[first + lane];
    scatter4(extents, 0, x0, y0, -x1, -y1);

    const floats area = (x[2] - x[0]) * (y[3] - y[1]) - (y[2] - y[0]) * (x[3] - x[1]);
    store_floats(&facts->areas[first], absolute(area));
    const ints in_view = ~(beyond[0] | beyond[1] | beyond[2] | beyond[3] | beyond[4] | beyond[5]);
    facts->whole |= lane_bits(in_view & ~cut) << first;
    facts->clipped |= lane_bits(in_view & cut) << first;
    facts->clockwise |= lane_bits(area < 0) << first;
    facts->thin |= lane_bits(absolute(area) < 2 * THIN * greater(x1 - x0, y1 - y0)) << first;
}

// The slopes of one quad, from its diagonals.
static void slope_like(const ettin_corner_block *block, uint32_t lane, ettin_ramp *ramp) {
    const float *x = &block->x[lane], *y = &block->y[lane], *n = &block->nearness[lane];
    enum { B = FAN_OUT, C = 2 * FAN_OUT, D = 3 * FAN_OUT };
    const float area = (x[C] - x[0]) * (y[D] - y[B]) - (y[C] - y[0]) * (x[D] - x[B]);
    const float per_area = fabsf(area) > 1 ? 1 / area : 0;
    ramp->per_column = ((n[C] - n[0]) * (y[D] - y[B]) - (n[D] - n[B]) * (y[C] - y[0])) * per_area;
    ramp->per_row = ((x[C] - x[0]) * (n[D] - n[B]) - (x[D] - x[B]) * (n[C] - n[0])) * per_area;
}

typedef struct {
    uint32_t members;
    uint32_t behind; // the lanes that do not stand out in front of its ramps
} grouping;

// Takes the largest of the lanes, and all that its ramp nearly fits. Nearness is linear across each
// triangle, so a ramp that is behind its corners is behind all of it.
static grouping gather_flat(const ettin_corner_block *block, const quad_facts *facts,
                            uint32_t lanes, ettin_piece *piece) {
    uint32_t leader = (uint32_t)__builtin_ctz(lanes), members = 0, behind = 0;
    EACH_LANE (lane, lanes) leader = facts->areas[lane] > facts->areas[leader] ? lane : leader;
    ettin_ramp *ramp = piece->ramps;
    slope_like(block, leader, ramp);

    float lows[FAN_OUT], highs[FAN_OUT];
    for (int first = 0; first < FAN_OUT; first += LANES) {
        floats offsets[4];
#pragma GCC unroll 4
        for (int k = 0, i = first; k < 4; k++, i += FAN_OUT)
            offsets[k] =
                load_floats(&block->nearness[i]) - (ramp->per_column * load_floats(&block->x[i]) +
                                                    ramp->per_row * load_floats(&block->y[i]));
        store_floats(&lows[first], OVER_CORNERS(lesser, offsets));
        store_floats(&highs[first], OVER_CORNERS(greater, offsets));
    }
    const float share =
        facts->is_plain || facts->areas[leader] > 2 * LARGE_AREA ? LARGE_SPREAD : SMALL_SPREAD;
    for (int first = 0; first < FAN_OUT; first += LANES) {
        const floats spread =
            share * lesser(load_floats(&facts->least[first]), splat(facts->least[leader]));
        members |= lane_bits(load_floats(&lows[first]) + spread >= lows[leader]) << first;
        behind |= lane_bits(load_floats(&highs[first]) - spread <= highs[leader]) << first;
    }
    members = (members & behind & lanes) | 1U << leader;

    float4 extent = facts->extents[leader], depths = {INFINITY, INFINITY, INFINITY};
    EACH_LANE (lane, members) {
        extent = lesser4(extent, facts->extents[lane]);
        depths = lesser4(depths, (float4){lows[lane], facts->least[lane], -facts->nearest[lane]});
    }
    extent = greater4((extent - 2 * MARGIN) * (float4){1, 1, -1, -1}, (float4){0});
    const int4 sides = __builtin_convertvector(lesser4(extent, facts->last_pixels), int4);
    piece->footprint =
        (ettin_footprint){sides[0], sides[2], sides[1], sides[3], codes_of(splat(-depths[2]))[0]};
    piece->ramp_count = 1;
    ramp->at_origin = depths[0];
    piece->least = depths[1];
    return (grouping){members, behind};
}

// Where surfaces bend away from the eye, as round a box, the farthest of their ramps fits each.
static bool take_in(ettin_piece *piece, grouping *group, const ettin_piece *flat, grouping added) {
    ettin_footprint *f = &piece->footprint;
    const ettin_footprint *g = &flat->footprint;
    if (piece->ramp_count == MOST_RAMPS || (added.members & ~group->behind) ||
        (group->members & ~added.behind) || g->x0 > f->x1 || f->x0 > g->x1 || g->y0 > f->y1 ||
        f->y0 > g->y1)
        return false;
    *f = (ettin_footprint){smaller_int(f->x0, g->x0), larger_int(f->x1, g->x1),
                           smaller_int(f->y0, g->y0), larger_int(f->y1, g->y1),
                           larger_int(f->code, g->code)};
    piece->ramps[piece->ramp_count++] = flat->ramps[0];
    if (flat->least < piece->least) piece->least = flat->least;
    *group = (grouping){group->members | added.members, group->behind & added.behind};
    return true;
}

// Returns how many patches the lanes make. With `first_apart`, the largest takes in no others.
static uint32_t gather_patches(const ettin_corner_block *block, const quad_facts *facts,
                               uint32_t lanes, bool first_apart, ettin_patch *patches,
                               grouping *groups) {
    uint32_t count = 0;
    while (lanes) {
        ettin_piece *flat = &patches[count].piece;
        const grouping added = groups[count] = gather_flat(block, facts, lanes, flat);
        uint32_t i = first_apart && count;
        while (i < count && !take_in(&patches[i].piece, &groups[i], flat, added)) i++;
        count += i == count;
        lanes &= ~added.members;
    }
    return count;
}

// The edges of these lanes that have their twins among them.
SIMD_INLINE uint32_t inner_edges(const uint8_t *twins, uint32_t lanes) {
    uint32_t outer = 0;
    for (int i = 0; i < CLUSTER_CORNERS; i += (int)sizeof(shorts)) {
        typedef uint8_t bytes __attribute__((vector_size(sizeof(shorts))));
        outer |= short_bits((shorts)(((bytes)load_floats(twins + i) & (uint8_t)lanes) == 0)) << i;
    }
    return ~outer & lanes * 0x01010101U;
}

ettin_status ETTIN_KERNEL(ettin_place_quads)(ettin_occlusion_buffer *buffer, ettin_quads quads) {
    const ettin_screen *screen = &buffer->screen;
    const uint32_t number = buffer->block_count, lanes = quads.edges & EVERY_LANE;
    ettin_corner_block *block = &buffer->blocks[number];
    if (add_skirts(screen, block, lanes)) quads.twins = NULL;
    quad_facts facts;
    facts.last_pixels = __builtin_convertvector(
        (int4){screen->width, screen->height, screen->width, screen->height} - 1, float4);
    facts.is_plain = quads.is_plain;
    facts.whole = facts.clipped = facts.clockwise = facts.thin = 0;
    for (int first = 0; first < FAN_OUT; first += LANES)
        project_quads(screen, block, first, &facts);

    const uint32_t mirrored = screen->mirrored ? ~quads.mirrored : quads.mirrored;
    const uint32_t reversed = (quads.two_sided & facts.clockwise) | (~quads.two_sided & mirrored);
    const uint32_t folds = quads.twins && !quads.is_plain ? facts.thin : 0;
    uint32_t left = lanes & facts.whole & (~(reversed ^ facts.clockwise) | folds);
    if (left | (lanes & facts.clipped)) buffer->block_count++;
    if (quads.is_solid && left)
        note_backs(buffer, number, lanes & facts.whole & ~left, quads.mirrored);

    grouping groups[FAN_OUT];
    const uint32_t made = gather_patches(block, &facts, left, quads.is_solid,
                                         buffer->patches + buffer->patch_count, groups);
    for (uint32_t i = 0; i < made; i++) {
        ettin_patch *patch = &buffer->patches[buffer->patch_count++];
        patch->is_largest = i == 0;
        patch->edge_count = 0;
        patch->piece.is_plain = quads.is_plain;
        patch->quads = quads;
        patch->quads.edges &= groups[i].members * 0x01010101U;
        patch->block = number;
        patch->reversed = (uint8_t)reversed;
    }
    EACH_LANE (lane, lanes & facts.clipped) {
        vec3d corners[4];
        read_quad(&buffer->blocks[number], lane, corners);
        ETTIN_TRY(ettin_place_clipped_quad(buffer, corners, &quads, lane));
    }
    return ETTIN_OK;
}

// Joining adds to an outline, so that has to be the last of the edges.
static ettin_status draw_outline(ettin_occlusion_buffer *buffer, ettin_patch *patch) {
    ETTIN_TRY(ettin_reserve_edges(buffer, patch->edge_count));
    const uint32_t first = buffer->edge_count;
    memcpy(buffer->edges + first, buffer->edges + patch->first_edge,
           patch->edge_count * sizeof *buffer->edges);
    buffer->edge_count += patch->edge_count;
    ETTIN_KERNEL(ettin_draw_piece)(buffer, &patch->piece, first, patch->room);
    return ETTIN_OK;
}

ettin_status ETTIN_KERNEL(ettin_draw_patch)(ettin_occlusion_buffer *buffer, ettin_patch *patch) {
    if (patch->edge_count) return draw_outline(buffer, patch);
    ETTIN_TRY(ettin_reserve_edges(buffer, CLUSTER_CORNERS));
    const uint32_t first = buffer->edge_count, base = patch->block * CLUSTER_CORNERS;
    uint32_t edges = patch->quads.edges;
    if (patch->quads.is_solid) edges &= ~(buried_faces(buffer, patch) * 0x01010101U);
    const uint32_t lanes = edges & EVERY_LANE;
    if (!lanes) return ETTIN_OK;
    if (patch->quads.twins)
        edges &= ~inner_edges(patch->quads.twins, lanes & patch->reversed) &
                 ~inner_edges(patch->quads.twins, lanes & ~patch->reversed);
    EACH_LANE (edge, edges) {
        const uint32_t back = (patch->reversed >> edge % FAN_OUT & 1) * FAN_OUT;
        ettin_add_edge(buffer, base + (edge + back) % CLUSTER_CORNERS,
                       base + (edge + FAN_OUT - back) % CLUSTER_CORNERS);
    }
    ETTIN_KERNEL(ettin_draw_piece)(buffer, &patch->piece, first, MOST_IN_COLUMN - CLUSTER_CORNERS);
    return ETTIN_OK;
}
