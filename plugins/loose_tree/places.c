// Keeps nodes and buckets pointing at each other.
#include "loose_tree/places.h"

void tree_count_destinations(const loose_tree *t, const ettin_bucket *bucket, const tree_cell *cell,
                             uint32_t counts[TREE_MAX_CHILDREN + 1]) {
    for (uint32_t slot = 0; slot < bucket->count; slot++) {
        const footprint f = footprint_of(t, &bucket->boxes[slot]);
        counts[footprint_destination(t, &f, cell)]++;
    }
}

void tree_file(loose_tree *t, void *nodes, uint32_t cell, ettin_tag tag, const ettin_box *box) {
    tree_cell *home = &t->cells[cell];
    assert(home->bucket.count < home->bucket.capacity);
    const uint32_t slot = home->bucket.count++;
    home->bucket.boxes[slot] = *box;
    home->bucket.tags[slot] = tag;
    if (!home->first_child) home->haven = ettin_box_merge(home->haven, *box);
    *tree_place_of(t, nodes, tag.item) = (tree_place){cell, slot};
}

void tree_unfile(loose_tree *t, void *nodes, tree_place place) {
    ettin_bucket *bucket = &t->cells[place.cell].bucket;
    assert(place.slot < bucket->count);
    const uint32_t filler = ettin_bucket_remove(bucket, place.slot);
    if (place.slot < bucket->count) tree_place_of(t, nodes, filler)->slot = place.slot;
}

void tree_readdress(loose_tree *t, void *nodes, uint32_t index) {
    const tree_cell *cell = &t->cells[index];
    for (uint32_t slot = 0; slot < cell->bucket.count; slot++)
        tree_place_of(t, nodes, cell->bucket.tags[slot].item)->cell = index;
    for (uint32_t child = cell->first_child; child < tree_children_end(t, cell); child++)
        t->cells[child].parent = index;
}
