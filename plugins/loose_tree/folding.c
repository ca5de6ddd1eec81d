// Taking cells away, as soon as their entries have left. None of it allocates, so it cannot fail.
#include "loose_tree/shaping.h"
#include "loose_tree/storage.h"

void tree_refit(const loose_tree *t, tree_cell *cell) {
    cell->bounds = ettin_bucket_bounds(&cell->bucket);
    if (!cell->first_child) cell->haven = cell->bounds;
    for (uint32_t child = cell->first_child; child < tree_children_end(t, cell); child++)
        cell->bounds = ettin_box_merge(cell->bounds, t->cells[child].bounds);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree
static void absorb_family(loose_tree *t, void *nodes, uint32_t cell, uint32_t family) {
    for (uint32_t i = 0; i < t->child_count; i++) {
        const tree_cell *child = &t->cells[family + i];
        for (uint32_t slot = 0; slot < child->bucket.count; slot++)
            tree_file(t, nodes, cell, child->bucket.tags[slot], &child->bucket.boxes[slot]);
        if (child->first_child) absorb_family(t, nodes, cell, child->first_child);
    }
    tree_free_family(t, family);
}

void tree_fold(loose_tree *t, void *nodes, uint32_t cell) {
    tree_cell *parent = &t->cells[cell];
    absorb_family(t, nodes, cell, parent->first_child);
    parent->first_child = 0;
    parent->slab = 0;
    parent->split_at = t->shape.leaf_size + 1;
    tree_refit(t, parent);
}

// Into the family's roomiest bucket. If that is too small, it waits for more entries to leave.
static void fold_if_there_is_room(loose_tree *t, void *nodes, uint32_t cell) {
    tree_cell *parent = &t->cells[cell], *roomiest = parent;
    for (uint32_t child = parent->first_child; child < tree_children_end(t, parent); child++)
        if (t->cells[child].bucket.capacity > roomiest->bucket.capacity)
            roomiest = &t->cells[child];
    if (roomiest->bucket.capacity < parent->population) return;

    const ettin_bucket own = parent->bucket;
    parent->bucket = roomiest->bucket;
    roomiest->bucket = own;
    tree_readdress(t, nodes, cell);
    tree_fold(t, nodes, cell);
}

uint32_t tree_sole_heir(const loose_tree *t, const tree_cell *cell) {
    for (uint32_t child = cell->first_child; child < tree_children_end(t, cell); child++)
        if (t->cells[child].population)
            return t->cells[child].population == cell->population ? child : 0;
    return 0;
}

static void give_way(loose_tree *t, void *nodes, uint32_t cell, uint32_t heir) {
    const tree_cell old = t->cells[cell];
    t->cells[cell] = t->cells[heir];
    t->cells[cell].parent = old.parent;
    t->cells[heir].bucket = old.bucket;
    tree_free_family(t, old.first_child);
    tree_readdress(t, nodes, cell);
}

// Undoes growth. A heap stays below the root, or an entry that comes and goes would have all of the
// heap readdressed each time.
static void shrink_root(loose_tree *t, void *nodes) {
    for (uint32_t heir; (heir = tree_sole_heir(t, &t->cells[TREE_ROOT]));) {
        const tree_cell *cell = &t->cells[heir];
        if (cell->slab > 0 || (cell->first_child && cell->bucket.count > t->shape.leaf_size))
            return;
        give_way(t, nodes, TREE_ROOT, heir);
    }
}

void tree_contract(loose_tree *t, void *nodes, uint32_t cell) {
    // A fold takes a quarter of what a split does, so that neither soon undoes the other.
    const uint32_t sparse = t->shape.leaf_size / 4;
    tree_cell *left = &t->cells[cell];
    if (!left->population && !left->first_child) {
        tree_refit(t, left);
        // Perhaps a far entry has gone, which was all that made the capped leaves so deep.
        if (t->is_capped && 16 * left->half >= t->cells[TREE_ROOT].half) t->review_credit = 0;
    }
    for (; cell; cell = t->cells[cell].parent) {
        const tree_cell *above = &t->cells[cell];
        if (above->population > sparse && !t->has_slabs) break;
        if (above->first_child && above->population <= sparse)
            fold_if_there_is_room(t, nodes, cell);
        const uint32_t heir = above->slab > 0 ? tree_sole_heir(t, above) : 0;
        if (heir) give_way(t, nodes, cell, heir);
    }
    shrink_root(t, nodes);
}
