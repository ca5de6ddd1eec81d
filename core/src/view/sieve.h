// The tests that a cull puts boxes through: the view's planes, then its occlusion buffer.
#ifndef ETTIN_VIEW_SIEVE_H
#define ETTIN_VIEW_SIEVE_H

#include "cull/occlusion.h"

typedef struct {
    const ettin_root *root;
    const ettin_plane_set *planes;
    const ettin_occlusion_buffer *occlusion; // NULL when nothing can be hidden
} ettin_sieve;

// Writes, in order, the tags of the boxes that pass, and returns how many. `kept` has room for
// `count` tags and eight more.
static inline uint32_t ettin_sift(const ettin_sieve *sieve, ettin_tests tests,
                                  const ettin_box *boxes, const ettin_tag *tags, uint32_t count,
                                  ettin_tag *kept) {
    if (sieve->occlusion)
        return ettin_occlusion_keep(sieve->occlusion, sieve->planes, tests, boxes, tags, count,
                                    kept);
    return ETTIN_DISPATCH(sieve->root, ettin_planes_keep)(sieve->planes, tests, boxes, tags, count,
                                                          kept);
}

#endif
