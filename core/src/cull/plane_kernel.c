// Tests a bucket's boxes against planes.
#include "cull/box_lanes.h"

uint32_t ETTIN_KERNEL(ettin_planes_keep)(const ettin_plane_set *set, ettin_tests tests,
                                         const ettin_box *boxes, const ettin_tag *tags,
                                         uint32_t count, ettin_tag *kept) {
    ettin_tag *out = kept;
    uint32_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        const box_lanes b = boxes_relative_to(load_boxes(boxes + i, LANES), set->origin);
        out = append_tags(out, tags + i, lanes_within_planes(set, tests, &b));
    }
    if (i < count) {
        const box_lanes b = boxes_relative_to(load_boxes(boxes + i, count - i), set->origin);
        out = append_tags(out, tags + i,
                          lanes_within_planes(set, tests, &b) & first_lanes(count - i));
    }
    return (uint32_t)(out - kept);
}

bool ETTIN_KERNEL(ettin_plane_search_reaches)(ettin_search *search, const ettin_box *box,
                                              ettin_tests *tests) {
    return planes_reach_box(&((const ettin_plane_search *)search)->planes, box, tests);
}
