// The work that keeps a tree as good as one built from what it holds now.
#ifndef LOOSE_TREE_UPKEEP_H
#define LOOSE_TREE_UPKEEP_H

#include "loose_tree/places.h"

enum {
    TREE_REVIEW_PRICE = 8,             // for each cell, in changes that were examined
    TREE_CHANGES_PER_EXAMINATION = 16, // so many moves within a haven count as one of those
};

// `examined` of the changes were not moves within a haven.
ettin_status tree_keep_up_with_changes(loose_tree *t, void *nodes, uint32_t count,
                                       uint32_t examined);
void tree_keep_up_with_removal(loose_tree *t, void *nodes);

// Looks over every cell, and takes what that cost from `review_credit`.
ettin_status tree_review(loose_tree *t, void *nodes);

// The first rule that the tree breaks, or NULL. Builds with asserts check this as the tree changes.
const char *tree_broken_rule(const loose_tree *t, void *nodes);

#endif
