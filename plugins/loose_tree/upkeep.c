// When upkeep is done: a little with each change, so that a still scene pays nothing.
#include "loose_tree/upkeep.h"

#include "loose_tree/shaping.h"
#include "loose_tree/storage.h"

enum {
    CHANGES_PER_REFIT = 32,  // of one entry
    CHANGES_PER_REMOVAL = 8, // it leaves more slack than a move does
};

// Goes backwards, because children mostly come after their parents.
static void refit_some(loose_tree *t, uint32_t changes) {
    t->refit_credit += changes;
    for (uint32_t steps = 0; steps < t->cell_count; steps++) {
        if (t->refit_cursor < TREE_ROOT) t->refit_cursor = t->cell_count - 1;
        tree_cell *cell = &t->cells[t->refit_cursor];
        const uint64_t price = CHANGES_PER_REFIT * ((uint64_t)cell->bucket.count + t->child_count);
        if (t->refit_credit < price) return;
        t->refit_credit -= price;
        t->refit_cursor--;
        tree_refit(t, cell);
        cell->judged_height = 0; // so that no verdict stands for good
    }
    t->refit_credit = 0;
}

// A small tree is validated after every call, and a large one as often as a constant cost allows.
static void validate_if_due(loose_tree *t, void *nodes, uint32_t changes) {
#ifdef NDEBUG
    (void)t, (void)nodes, (void)changes;
#else
    t->unvalidated_changes += changes + 64;
    if (t->unvalidated_changes < (uint64_t)loose_tree_count(t) + t->cell_count) return;
    t->unvalidated_changes = 0;
    const char *rule = tree_broken_rule(t, nodes);
    if (rule) ettin_log(t->root, ETTIN_LOG_ERROR, "a loose tree breaks the rule that %s", rule);
    assert(!rule);
#endif
}

ettin_status tree_keep_up_with_changes(loose_tree *t, void *nodes, uint32_t count,
                                       uint32_t examined) {
    refit_some(t, count);
    t->review_credit += examined + count / TREE_CHANGES_PER_EXAMINATION;
    ettin_status status = t->review_credit >= 0 ? tree_review(t, nodes) : ETTIN_OK;
    if (status == ETTIN_OK) status = tree_pack_cells(t, nodes);
    tree_trim_buckets(t);
    validate_if_due(t, nodes, count);
    return status;
}

void tree_keep_up_with_removal(loose_tree *t, void *nodes) {
    refit_some(t, CHANGES_PER_REMOVAL);
    (void)tree_pack_cells(t, nodes); // without the memory, the cells serve as they are
    tree_trim_buckets(t);
    validate_if_due(t, nodes, 1);
}
