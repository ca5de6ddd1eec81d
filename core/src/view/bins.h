// A camera's bins: one for each variant of a style and level of detail that it has lately seen.
//
// A cull appends each survivor to its bin, without sorting. Each bin has a draw for each submesh,
// and the draws are kept in drawing order from one cull to the next. Only what comes into view is
// sorted, and what has long been out of it is dropped, so a frame follows the view, not the scene.
#ifndef ETTIN_VIEW_BINS_H
#define ETTIN_VIEW_BINS_H

#include "ettin/queue.h"
#include "ettin/sort.h"
#include "scene/store/store.h"

// A range of the items, filled up to `next`.
typedef struct {
    uint32_t next, end, start;
    uint32_t variant;
} ettin_bin;

typedef struct {
    ettin_batch batch; // but for its items
    ettin_audience audience;
} ettin_draw;

typedef struct {
    uint32_t bin, draw;
} ettin_draw_ref;

// Compared word by word.
typedef struct {
    uint64_t words[3];
} ettin_draw_rank;

typedef struct {
    const ettin_scene *scene;
    ettin_status status; // of this cull's appends

    // By variant; its coarser levels follow. The first ETTIN_MAX_LODS bins have no room, so 0 sends
    // an append to the slow path, as a full bin does.
    uint32_t *first_bins;
    ettin_bin *bins;
    uint32_t *items;
    uint32_t variant_count, bin_count, item_count;
    uint32_t variant_capacity, bin_capacity, item_capacity;

    ettin_draw *draws;
    ettin_draw_rank *ranks;
    ettin_draw_ref *order; // sorted as far as `sorted_count`
    ettin_draw_ref *used;  // in order, those whose bins the last cull filled
    ettin_keyed *sorting;
    uint32_t draw_count, sorted_count, used_count;
    uint32_t draw_capacity, rank_capacity, order_capacity, used_capacity, sorting_capacity;

    uint32_t sparse_culls;      // in a row, that used few of the draws
    uint64_t coverage_revision; // of the materials, when the draws were made
} ettin_bins;

// Empties every bin. The scene must be settled.
ettin_status ettin_bins_begin(ettin_bins *bins, const ettin_scene *scene);
// Lists the used draws, or reports an append that failed.
ettin_status ettin_bins_finish(ettin_bins *bins);
// Call when a style ends, or its draws would be made otherwise.
void ettin_bins_forget(ettin_bins *bins, uint32_t style);
void ettin_bins_release(ettin_root *root, ettin_bins *bins);

// Blames the scene manager for offering more than the scene holds.
ettin_status ettin_refuse_overflow(const ettin_scene *scene);

// On its way to a bin, a tag has its level of detail above its variant.
enum { ETTIN_LEVEL_SHIFT = 29, ETTIN_VARIANT_BITS = (1 << ETTIN_LEVEL_SHIFT) - 1 };

static inline ettin_tag ettin_tag_at_level(ettin_tag tag, uint32_t level) {
    return (ettin_tag){tag.item, tag.style | level << ETTIN_LEVEL_SHIFT};
}

void ettin_bins_add(ettin_bins *bins, const ettin_tag *tags, uint32_t count);

#endif
