// What a scene manager stores, and how it answers a search: buckets of boxes, and three questions
// that serve cameras and every kind of query alike.
#ifndef ETTIN_SEARCH_H
#define ETTIN_SEARCH_H

#include "ettin/math.h"

// Names one entry of an index: a scene node with one of its attached objects. A node that holds
// several objects has an entry for each, and one that holds none has no entry.
typedef struct {
    uint32_t item;  // the index of the manager's own node; unique in its scene
    uint32_t style; // the core's business
} ettin_tag;

// The contents of a cell, laid out for the core's SIMD tests. A zeroed bucket is empty. To move
// an entry, assign its box.
typedef struct {
    ettin_box *boxes;
    ettin_tag *tags;
    uint32_t count, capacity;
} ettin_bucket;

// Makes room, so that adding up to `count` entries in all cannot fail.
ETTIN_API ettin_status ettin_bucket_reserve(ettin_root *root, ettin_bucket *bucket, uint32_t count);
// The entry lands in slot count - 1.
ETTIN_API ettin_status ettin_bucket_add(ettin_root *root, ettin_bucket *bucket, ettin_tag tag,
                                        const ettin_box *box);
// Fills the slot with the last entry, and returns the item of that entry.
ETTIN_API uint32_t ettin_bucket_remove(ettin_bucket *bucket, uint32_t slot);
ETTIN_API ettin_box ettin_bucket_bounds(const ettin_bucket *bucket);
// Frees the bucket's memory, and leaves it empty.
ETTIN_API void ettin_bucket_release(ettin_root *root, ettin_bucket *bucket);

// The tests that a cell's contents have yet to pass. Start a walk with ETTIN_ALL_TESTS, and hand
// each cell's result on to its children. Zero means that the cell is wholly inside.
typedef uint32_t ettin_tests;
#define ETTIN_ALL_TESTS 0xffffffffU

typedef struct {
    uint32_t visited, rejected, hidden;
} ettin_cell_counts;

// One camera's cull, or one query. Use it through the functions below.
typedef struct ettin_search ettin_search;
struct ettin_search {
    ettin_vec3 origin;       // cells nearer to this should come first
    ettin_box extent;        // nothing outside this can be found; may be infinite
    ettin_cell_counts cells; // for the manager to fill in, if it counts
    bool (*reaches)(ettin_search *search, const ettin_box *box, ettin_tests *tests);
    bool (*hides)(ettin_search *search, const ettin_box *box);
    void (*take)(ettin_search *search, const ettin_bucket *bucket, ettin_tests tests);
};

// Whether anything in `box` could be found. Narrows `tests`. The box must not be empty.
static inline bool ettin_search_reaches(ettin_search *search, const ettin_box *box,
                                        ettin_tests *tests) {
    return !*tests || search->reaches(search, box, tests);
}

// Whether occluders hide all of `box`.
static inline bool ettin_search_hides(ettin_search *search, const ettin_box *box) {
    return search->hides && search->hides(search, box);
}

// Tests a bucket's entries, and keeps those that pass. Offer each entry at most once. A manager
// that already knows what is visible (portals, a PVS) passes no tests, and all are kept that no
// occluder hides. The bucket must stay as it is until the search ends.
static inline void ettin_search_take(ettin_search *search, const ettin_bucket *bucket,
                                     ettin_tests tests) {
    if (bucket->count) search->take(search, bucket, tests);
}

#endif
