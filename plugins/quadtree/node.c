// Keeps nodes and buckets pointing at each other.
#include "node.h"

void tree_node_file(tree *t, tree_node *nodes, uint32_t cell, ettin_tag tag, const ettin_box *box) {
    tree_cell *home = &t->cells[cell];
    const uint32_t slot = home->bucket.count++;
    home->bucket.boxes[slot] = *box;
    home->bucket.tags[slot] = tag;
    home->own_bounds = ettin_box_merge(home->own_bounds, *box);
    nodes[tag.item] = (tree_node){cell, slot};
}

void tree_node_unfile(tree *t, tree_node *nodes, tree_node place) {
    ettin_bucket *bucket = &t->cells[place.cell].bucket;
    const uint32_t filler = ettin_bucket_remove(bucket, place.slot);
    if (place.slot < bucket->count) nodes[filler].slot = place.slot;
}
