// What a scene manager stores, and how it answers a search: buckets of boxes, and three questions
// that serve cameras and every kind of query alike.
#ifndef ETTIN_SEARCH_H
#define ETTIN_SEARCH_H

#include "ettin/cull.h"

// An index holds an entry for each attached object: its box, and this tag.
typedef struct {
    uint32_t item;  // the object's index, and that of the manager's own node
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

#define ETTIN_BUCKET_SLACK 32

// Call it after removing. A bucket with room for over twice its entries and ETTIN_BUCKET_SLACK more
// moves to smaller arrays. If there is no memory for those, it stays as it is.
static inline void ettin_bucket_trim(ettin_root *root, ettin_bucket *bucket) {
    if (!root || !bucket || bucket->capacity <= 2 * bucket->count + ETTIN_BUCKET_SLACK) return;
    ettin_bucket smaller = {NULL, NULL, 0, 0};
    if (ettin_bucket_reserve(root, &smaller, bucket->count + bucket->count / 2) != ETTIN_OK) return;
    for (uint32_t slot = 0; slot < bucket->count; slot++)
        ettin_bucket_add(root, &smaller, bucket->tags[slot], &bucket->boxes[slot]);
    ettin_bucket_release(root, bucket);
    *bucket = smaller;
}

// The tests that a cell's contents have yet to pass. Start a walk with ETTIN_ALL_TESTS, and hand
// each cell's result on to its children. Only ettin_search_reaches takes tests away, and zero means
// that it found the cell wholly inside.
typedef uint32_t ettin_tests;
#define ETTIN_ALL_TESTS 0xffffffffU

typedef struct {
    uint32_t visited, rejected, hidden;
} ettin_cell_counts;

typedef struct ettin_camera ettin_camera;

// One camera's cull, or one query. Use it through the functions below.
typedef struct ettin_search ettin_search;
struct ettin_search {
    ettin_vec3 origin;       // cells nearer to this should come first
    ettin_box extent;        // nothing outside this can be found; may be infinite
    ettin_cell_counts cells; // for the manager to fill in, if it counts
    bool (*reaches)(ettin_search *search, const ettin_box *box, ettin_tests *tests);
    bool (*hides)(ettin_search *search, const ettin_box *box);
    void (*take)(ettin_search *search, const ettin_bucket *bucket, ettin_tests tests);
    const ettin_camera *camera; // NULL for a query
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

// Tests a bucket's entries, and keeps those that pass. Offer each entry at most once, and leave the
// bucket as it is until the search ends. A manager that knows what is hidden (portals, a PVS)
// leaves that out of a cull; what it offers still needs its tests. A query is offered everything.
static inline void ettin_search_take(ettin_search *search, const ettin_bucket *bucket,
                                     ettin_tests tests) {
    if (bucket->count) search->take(search, bucket, tests);
}

// Steering a cull, for managers that decide what is seen. A query cannot be steered, and ignores
// these calls.

// The view's frustum, whether it is perspective, orthographic, mirrored or from matrices. Valid
// until the search ends; NULL for a query.
ETTIN_API const ettin_frustum *ettin_search_frustum(ettin_search *search);

#define ETTIN_MAX_NARROWING_PLANES 24

// From now on the search reaches only what is also inside these planes, in place of any that it was
// narrowed by before, so start again from ETTIN_ALL_TESTS. They are relative to the frustum's eye,
// and need not have unit normals. What touches one is inside it, whatever the rounding.
//
// Once narrowed, even by no planes, a cull takes an entry any number of times and queues it once,
// and is done with each bucket when ettin_search_take returns.
ETTIN_API void ettin_search_narrow(ettin_search *search, const ettin_plane *planes, uint32_t count);

#endif
