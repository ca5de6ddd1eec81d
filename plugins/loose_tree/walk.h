// A walk from near to far, which stops at each bucket that a search reaches:
//
//     tree_walk_begin(&walk, tree, search, ETTIN_ALL_TESTS);
//     while ((bucket = tree_walk_next(&walk, &tests))) ettin_search_take(search, bucket, tests);
#ifndef LOOSE_TREE_WALK_H
#define LOOSE_TREE_WALK_H

#include "loose_tree/cell.h"

typedef struct {
    uint32_t cell;
    ettin_tests tests; // what its parent has left to test
} tree_visit;

typedef struct {
    const loose_tree *tree;
    ettin_search *search;
    float eye[3];
    tree_visit *top;
    tree_visit stack[TREE_MAX_DEPTH * (TREE_MAX_CHILDREN - 1) + 1];
} tree_walk;

static inline void tree_walk_begin(tree_walk *walk, const loose_tree *t, ettin_search *search,
                                   ettin_tests tests) {
    walk->tree = t;
    walk->search = search;
    walk->eye[0] = search->origin.x;
    walk->eye[1] = search->origin.y;
    walk->eye[2] = search->origin.z;
    walk->stack[0] = (tree_visit){TREE_ROOT, tests};
    walk->top = walk->stack + (loose_tree_count(t) != 0);
}

// The nearest child goes on last, so that it comes off first.
static inline tree_visit *tree_walk_push_children(const tree_walk *walk, const tree_cell *cell,
                                                  ettin_tests tests, tree_visit *top) {
    static const uint8_t slabs_from[4][4] = {
        {0, 1, 2, 3}, {1, 0, 2, 3}, {2, 3, 1, 0}, {3, 2, 1, 0}};
    const loose_tree *t = walk->tree;
    const uint32_t nearest = tree_child_toward(t, cell, walk->eye);
    const tree_cell *const cells = t->cells;
    const uint32_t family = cell->first_child;
    const bool slabs = cell->slab > 0;
    for (uint32_t rank = t->child_count; rank--;) {
        const uint32_t child = family + (slabs ? slabs_from[nearest][rank] : rank ^ nearest);
        *top = (tree_visit){child, tests};
        top += cells[child].population != 0;
    }
    return top;
}

// The volume first, then occluders. Narrows `tests`.
static inline bool tree_walk_enters(ettin_search *search, const tree_cell *cell,
                                    ettin_tests *tests) {
    search->cells.visited++;
    if (!ettin_search_reaches(search, &cell->bounds, tests)) {
        search->cells.rejected++;
        return false;
    }
    if (!ettin_search_hides(search, &cell->bounds)) return true;
    search->cells.hidden++;
    return false;
}

// The next bucket that has entries, and the tests that they have yet to pass; or NULL at the end.
static inline const ettin_bucket *tree_walk_next(tree_walk *walk, ettin_tests *tests) {
    for (tree_visit *top = walk->top; top > walk->stack;) {
        tree_visit visit = *--top;
        const tree_cell *cell = &walk->tree->cells[visit.cell];
        if (!tree_walk_enters(walk->search, cell, &visit.tests)) continue;
        if (cell->first_child) top = tree_walk_push_children(walk, cell, visit.tests, top);
        if (!cell->bucket.count) continue;
        walk->top = top;
        *tests = visit.tests;
        return &cell->bucket;
    }
    walk->top = walk->stack;
    return NULL;
}

#endif
