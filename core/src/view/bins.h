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

// All that an append reads. A closed bin has no room, so it takes the slow path as a full one does.
typedef struct {
    uint32_t next, end; // in the items
} ettin_bin;

typedef struct {
    ettin_batch batch; // but for its items
    ettin_audience audience;
    const struct ettin_split *split; // NULL unless it may be drawn in parts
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
    bool is_finished;    // the last cull did not fail, so only its used bins hold anything

    // A variant's own bin has its number. The bins of coarser levels come after all of those.
    ettin_bin *bins;
    uint32_t *starts;
    uint32_t *links; // a variant's: its first coarser bin, or 0; a coarser bin's: its tag's style
    uint32_t *items;
    uint32_t variant_room, bin_count, item_count;
    uint32_t bin_capacity, start_capacity, link_capacity, item_capacity;

    ettin_draw *draws;
    ettin_draw_rank *ranks;
    ettin_draw_ref *order; // of the open bins' draws; sorted as far as `sorted_count`
    ettin_draw_ref *used;  // in order, those whose bins the last cull filled
    ettin_keyed *sorting;
    uint32_t draw_count, order_count, sorted_count, used_count;
    uint32_t draw_capacity, rank_capacity, order_capacity, used_capacity, sorting_capacity;

    bool has_splits;
    bool has_orphans;           // `order` has draws whose bins have been closed
    uint32_t sparse_culls;      // in a row, that used few of the draws
    uint32_t abandoned_items;   // the room that closed bins had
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

// Points a tag at the bin for one of its style's coarser levels.
ettin_tag ettin_bins_at_level(ettin_bins *bins, ettin_tag tag, uint32_t level);
// Each tag's `style` is its bin.
void ettin_bins_add(ettin_bins *bins, const ettin_tag *tags, uint32_t count);

static inline ettin_index_list ettin_bin_items(const ettin_bins *bins, uint32_t bin) {
    return (ettin_index_list){bins->items + bins->starts[bin],
                              bins->bins[bin].next - bins->starts[bin]};
}

#endif
