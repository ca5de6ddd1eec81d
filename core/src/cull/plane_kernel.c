// Tests boxes against planes: a bucket's entries, or one cell.
#include "cull/box_lanes.h"

SIMD_INLINE unsigned test_boxes(const ettin_plane_set *set, ettin_tests tests,
                                const ettin_box *boxes, uint32_t count) {
    const box_lanes b = boxes_relative_to(load_boxes(boxes, count), set->origin);
    return lanes_within_planes(set, tests, &b);
}

SIMD_INLINE uint32_t keep(const ettin_plane_set *restrict set, ettin_tests tests,
                          const ettin_box *boxes, const ettin_tag *tags, uint32_t count,
                          ettin_tag *restrict kept) {
    if (count < LANES)
        return (uint32_t)(append_tags(kept, tags, test_boxes(set, tests, boxes, count), count) -
                          kept);
    // The last group overlaps the one before, and leaves out the lanes that are done.
    const uint32_t last = count - LANES;
    ettin_tag *out = kept;
    uint32_t i = 0;
    for (; i < last; i += LANES)
        out = append_tags(out, tags + i, test_boxes(set, tests, boxes + i, LANES), LANES);
    const unsigned rest = test_boxes(set, tests, boxes + last, LANES) & ALL_LANES << (i - last);
    return (uint32_t)(append_tags(out, tags + last, rest, LANES) - kept);
}

uint32_t ETTIN_KERNEL(ettin_planes_keep)(const ettin_plane_set *set, ettin_tests tests,
                                         const ettin_box *boxes, const ettin_tag *tags,
                                         uint32_t count, ettin_tag *kept) {
    if (!count) return 0;
    // Most cells cross only one plane, and a copy of the loop for those keeps it in registers.
    if (tests && !(tests & (tests - 1)))
        return keep(set, 1U << __builtin_ctz(tests), boxes, tags, count, kept);
    return keep(set, tests, boxes, tags, count, kept);
}

bool ETTIN_KERNEL(ettin_plane_search_reaches)(ettin_search *search, const ettin_box *box,
                                              ettin_tests *tests) {
    return planes_reach_box(&((const ettin_plane_search *)search)->planes, box, tests);
}
