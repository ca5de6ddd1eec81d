// Stepping through the entries of a tree whose boxes touch a box:
//
//     for (nearby_begin(&near, tree, box); nearby_next(&near);) use(near.tag, near.box);
#ifndef PCZ_NEARBY_H
#define PCZ_NEARBY_H

#include "loose_tree/walk.h"

typedef struct {
    ettin_tag tag;
    const ettin_box *box;

    ettin_search search;
    const ettin_bucket *bucket;
    uint32_t slot;
    tree_walk walk;
} nearby;

static inline bool boxes_touch(const ettin_box *a, const ettin_box *b) {
    return (a->min.x <= b->max.x) & (a->min.y <= b->max.y) & (a->min.z <= b->max.z) &
           (b->min.x <= a->max.x) & (b->min.y <= a->max.y) & (b->min.z <= a->max.z);
}

// NOLINTNEXTLINE(readability-non-const-parameter): it fills a search's slot
static inline bool nearby_reaches(ettin_search *search, const ettin_box *box, ettin_tests *tests) {
    (void)tests;
    return boxes_touch(box, &search->extent);
}

static inline void nearby_begin(nearby *near, const loose_tree *tree, ettin_box box) {
    near->search = (ettin_search){.origin = box.min, .extent = box, .reaches = nearby_reaches};
    near->bucket = NULL;
    tree_walk_begin(&near->walk, tree, &near->search, ETTIN_ALL_TESTS);
}

static inline bool nearby_next(nearby *near) {
    for (ettin_tests tests = 0;; near->slot = 0) {
        while (near->bucket && near->slot < near->bucket->count) {
            near->box = &near->bucket->boxes[near->slot];
            near->tag = near->bucket->tags[near->slot++];
            if (boxes_touch(near->box, &near->search.extent)) return true;
        }
        near->bucket = tree_walk_next(&near->walk, &tests);
        if (!near->bucket) return false;
    }
}

#endif
