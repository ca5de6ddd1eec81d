// Culling the parts of the split meshes that a camera has kept.
#ifndef ETTIN_VIEW_PARTS_H
#define ETTIN_VIEW_PARTS_H

#include "view/bins.h"
#include "view/sieve.h"

typedef struct {
    // Each key is a draw above one of its parts, or above 0 for its whole submesh; each value is an
    // item. Sorted, and followed by as many again to sort with.
    ettin_keyed *entries;
    uint32_t count, capacity;
    uint32_t *unlisted; // the items that no batch will name with submesh 0
    uint32_t unlisted_count, unlisted_capacity;
} ettin_visible_parts;

// Takes the entities that are large enough on screen out of their bins, and lists their parts.
ettin_status ettin_cull_parts(ettin_visible_parts *visible, ettin_bins *bins,
                              ettin_audience audience, const ettin_volume *volume,
                              const ettin_sieve *sieve);

// The place of the draw's first entry, or of where that would be.
uint32_t ettin_first_visible_part(const ettin_visible_parts *visible, uint32_t draw);

#endif
