// Keeps nodes and buckets pointing at each other.
#include "loose_tree/places.h"

void tree_file(loose_tree *t, void *nodes, uint32_t cell, ettin_tag tag, const ettin_box *box) {
    tree_cell *home = &t->cells[cell];
    const uint32_t slot = home->bucket.count++;
    home->bucket.boxes[slot] = *box;
    home->bucket.tags[slot] = tag;
    home->own_bounds = ettin_box_merge(home->own_bounds, *box);
    *tree_place_of(t, nodes, tag.item) = (tree_place){cell, slot};
}

void tree_unfile(loose_tree *t, void *nodes, tree_place place) {
    ettin_bucket *bucket = &t->cells[place.cell].bucket;
    const uint32_t filler = ettin_bucket_remove(bucket, place.slot);
    if (place.slot < bucket->count) tree_place_of(t, nodes, filler)->slot = place.slot;
}
