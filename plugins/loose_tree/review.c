// Mending the cells that filing alone cannot keep in shape.
//
// Halving a square is right whatever it comes to hold, but whether and where to cut slabs depends
// on the entries of the moment. So, as in a scapegoat tree (Galperin and Rivest), a cell is built
// afresh once that would part over twice as many entries by height as it does now.
#include "loose_tree/shaping.h"
#include "loose_tree/storage.h"
#include "loose_tree/upkeep.h"

// How many entries the slabs keep apart from the fullest of them.
static uint32_t parted(const uint32_t counts[4]) {
    uint32_t all = 0, most = 0;
    for (int i = 0; i < 4; i++) {
        all += counts[i];
        most = counts[i] > most ? counts[i] : most;
    }
    return all - most;
}

// Counting visits every entry, so a cell waits until it is twice as tall as last time. A heap can
// spread without that, and pays for its counts instead.
static bool claim_count(loose_tree *t, tree_cell *cell) {
    const float height = 2 * footprint_of(t, &cell->bounds).half_height;
    if (height <= 2 * cell->judged_height) {
        if (cell->bucket.count <= t->shape.leaf_size) return false;
        t->review_credit -= cell->population / 4;
    }
    cell->judged_height = height;
    return true;
}

static bool needs_new_slabs(loose_tree *t, uint32_t top) {
    if (top == TREE_ROOT || !tree_is_taller(t, &t->cells[top], 2 * TREE_TALL)) return false;
    tree_cell plan = t->cells[top];
    uint32_t now[4] = {0}, afresh[TREE_MAX_CHILDREN + 1] = {0};
    for (uint32_t i = 0; plan.slab > 0 && i < 4; i++)
        now[i] = t->cells[plan.first_child + i].population;
    // The margin keeps a few high fliers from having the ground below them rebuilt.
    const uint32_t worthwhile = 2 * parted(now) + t->shape.leaf_size / 2;
    if (worthwhile >= plan.population / 4 * 3) return false; // the most that four slabs can part

    tree_cell *cell = &t->cells[top];
    if (!claim_count(t, cell)) return false;
    if (tree_depth_of(t, &plan) >= t->shape.max_depth || !tree_plan_slabs(t, top, &plan))
        return false;
    for (uint32_t index = top; index; index = tree_next_below(t, top, index))
        tree_count_destinations(t, &t->cells[index].bucket, &plan, afresh);
    if (parted(afresh) > cell->judged_parted) { // more may be on their way, so count again soon
        cell->judged_parted = parted(afresh);
        cell->judged_height = 0;
    }
    return parted(afresh) > worthwhile;
}

static ettin_status rebuild(loose_tree *t, void *nodes, uint32_t cell) {
    const ettin_status status = tree_reserve(t, cell, t->cells[cell].population);
    if (status != ETTIN_OK) return status;
    tree_fold(t, nodes, cell);
    return tree_split(t, nodes, cell);
}

static ettin_status review_leaf(loose_tree *t, void *nodes, uint32_t index) {
    tree_cell *leaf = &t->cells[index];
    // Only large entries reach so far out of the square, and they may have shrunk unexamined.
    if (leaf->population && footprint_of(t, &leaf->bounds).half > 1.5F * leaf->half) {
        t->review_credit -= leaf->population / TREE_CHANGES_PER_EXAMINATION;
        tree_refit(t, leaf);
    }
    if (leaf->population <= t->shape.leaf_size) return ETTIN_OK;
    // It was too deep or too small to split, or there was no memory.
    t->review_credit -= leaf->population / 2;
    return tree_split(t, nodes, index);
}

// A root that grew for entries now gone cannot shrink again if the rest lie across its middle.
static bool root_is_oversized(const loose_tree *t, const ettin_box *contents) {
    const tree_cell *root = &t->cells[TREE_ROOT];
    return root->population > t->shape.leaf_size && root->first_child && !tree_sole_heir(t, root) &&
           root->half > 64 * footprint_of(t, contents).half;
}

ettin_status tree_review(loose_tree *t, void *nodes) {
    t->review_credit = -TREE_REVIEW_PRICE * (int64_t)t->cell_count;
    t->is_capped = false;
    ettin_box contents = ettin_box_empty(); // the root's own bounds may be long out of date
    for (uint32_t index = TREE_ROOT; index; index = tree_next_below(t, TREE_ROOT, index)) {
        ettin_status status = ETTIN_OK;
        if (!t->cells[index].first_child)
            status = review_leaf(t, nodes, index);
        else if (needs_new_slabs(t, index))
            status = rebuild(t, nodes, index);
        if (status != ETTIN_OK) return status;
        const tree_cell *cell = &t->cells[index];
        if (cell->bucket.count) contents = ettin_box_merge(contents, cell->bounds);
    }
    if (!root_is_oversized(t, &contents)) return ETTIN_OK;
    t->review_credit -= loose_tree_count(t);
    return rebuild(t, nodes, TREE_ROOT);
}
