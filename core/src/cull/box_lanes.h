// For kernels: a bucket's boxes, one to a lane, and the plane tests on them.
#ifndef ETTIN_CULL_BOX_LANES_H
#define ETTIN_CULL_BOX_LANES_H

#include "base/simd.h"
#include "cull/plane_set.h"

typedef struct {
    floats min[3], max[3];
} box_lanes;

// Lanes past `count` repeat the first box.
SIMD_INLINE box_lanes load_boxes(const ettin_box *boxes, uint32_t count) {
    const void *records[LANES];
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < LANES; lane++) records[lane] = &boxes[lane < count ? lane : 0];
    floats low[4], high[4];
    gather4(records, 0, low);
    gather4(records, 2 * sizeof(float), high);
    return (box_lanes){{low[0], low[1], low[2]}, {low[3], high[2], high[3]}};
}

SIMD_INLINE ettin_box box_round_lanes(const box_lanes *b) {
    return (ettin_box){{least_lane(b->min[0]), least_lane(b->min[1]), least_lane(b->min[2])},
                       {-least_lane(-b->max[0]), -least_lane(-b->max[1]), -least_lane(-b->max[2])}};
}

SIMD_INLINE box_lanes boxes_relative_to(box_lanes b, ettin_vec3 origin) {
    return (box_lanes){{b.min[0] - origin.x, b.min[1] - origin.y, b.min[2] - origin.z},
                       {b.max[0] - origin.x, b.max[1] - origin.y, b.max[2] - origin.z}};
}

// The lanes that none of the planes in `tests` rejects. The boxes are relative to the set's origin.
SIMD_INLINE unsigned lanes_within_planes(const ettin_plane_set *set, ettin_tests tests,
                                         const box_lanes *b) {
    ints behind = {0};
    for (; tests; tests &= tests - 1) {
        const int i = __builtin_ctz(tests);
        const floats reach = greater(set->x[i] * b->min[0], set->x[i] * b->max[0]) +
                             greater(set->y[i] * b->min[1], set->y[i] * b->max[1]) +
                             greater(set->z[i] * b->min[2], set->z[i] * b->max[2]);
        behind |= reach < set->limit[i];
    }
    return ~lane_bits(behind) & ALL_LANES;
}

// One box against all the planes at once, as ettin_search_reaches asks.
SIMD_INLINE bool planes_reach_box(const ettin_plane_set *set, const ettin_box *box,
                                  ettin_tests *tests) {
    const ettin_vec3 min = {box->min.x - set->origin.x, box->min.y - set->origin.y,
                            box->min.z - set->origin.z};
    const ettin_vec3 max = {box->max.x - set->origin.x, box->max.y - set->origin.y,
                            box->max.z - set->origin.z};
    ettin_tests behind = 0, crossing = 0;
    for (unsigned i = 0; i < ETTIN_MAX_PLANES && set->mask >> i; i += LANES) {
        const floats x = load_floats(set->x + i), y = load_floats(set->y + i);
        const floats z = load_floats(set->z + i), limit = load_floats(set->limit + i);
        const floats x0 = x * min.x, x1 = x * max.x, y0 = y * min.y, y1 = y * max.y;
        const floats z0 = z * min.z, z1 = z * max.z;
        behind |= lane_bits(greater(x0, x1) + greater(y0, y1) + greater(z0, z1) < limit) << i;
        crossing |= lane_bits(lesser(x0, x1) + lesser(y0, y1) + lesser(z0, z1) < limit) << i;
    }
    *tests &= crossing;
    return !behind;
}

// Appends the tags of the `kept` lanes, of which `count` exist, without branching on them. May
// write up to LANES tags past those it keeps.
SIMD_INLINE ettin_tag *append_tags(ettin_tag *out, const ettin_tag *tags, unsigned kept,
                                   uint32_t count) {
#if LANES == 8
    // For each choice from four tags, the order of words that packs them.
#define TAGS(a, b, c)                                                                              \
    { 2 * (a), 2 * (a) + 1, 2 * (b), 2 * (b) + 1, 2 * (c), 2 * (c) + 1, 6, 7 }
    static const ints packings[16] = {
        TAGS(0, 0, 0), TAGS(0, 0, 0), TAGS(1, 0, 0), TAGS(0, 1, 0), TAGS(2, 0, 0), TAGS(0, 2, 0),
        TAGS(1, 2, 0), TAGS(0, 1, 2), TAGS(3, 0, 0), TAGS(0, 3, 0), TAGS(1, 3, 0), TAGS(0, 1, 3),
        TAGS(2, 3, 0), TAGS(0, 2, 3), TAGS(1, 2, 3), TAGS(0, 1, 2),
    };
#undef TAGS
    if (count == LANES) {
        for (int half = 0; half < 2; half++, kept >>= 4, tags += 4) {
            store_floats(out,
                         _mm256_permutevar8x32_ps(load_floats(tags), (__m256i)packings[kept & 15]));
            out += __builtin_popcount(kept & 15);
        }
        return out;
    }
#endif
    for (uint32_t lane = 0; lane < count; lane++) {
        *out = tags[lane];
        out += kept >> lane & 1;
    }
    return out;
}

#endif
