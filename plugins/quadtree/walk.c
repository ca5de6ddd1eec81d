// The walk: from near to far, culling cells by frustum and occluders, then offering their entries.
#include "walk.h"

#include "camera.h"

// The nearest child goes on last, so that it comes off first.
static tree_visit *push_children(const tree *t, const tree_camera *camera, const tree_cell *cell,
                                 ettin_tests tests, tree_visit *top) {
    static const uint8_t slabs_from[4][4] = {
        {0, 1, 2, 3}, {1, 0, 2, 3}, {2, 3, 1, 0}, {3, 2, 1, 0}};
    const uint32_t nearest = tree_child_toward(t, cell, camera->eye);
    for (uint32_t rank = t->child_count; rank--;) {
        const uint32_t child =
            cell->first_child + (cell->slab > 0 ? slabs_from[nearest][rank] : rank ^ nearest);
        *top = (tree_visit){child, tests};
        top += t->cells[child].population != 0;
    }
    return top;
}

void tree_find_visible(const ettin_manager *manager, void *own_camera, ettin_search *search) {
    const tree *t = (const tree *)manager;
    tree_camera *camera = own_camera;
    tree_camera_aim(camera, search);
    tree_visit *top = camera->stack;
    if (t->cells[TREE_ROOT].population) *top++ = (tree_visit){TREE_ROOT, ETTIN_ALL_TESTS};

    while (top > camera->stack) {
        tree_visit visit = *--top;
        const tree_cell *cell = &t->cells[visit.cell];
        if (tree_camera_classify(camera, &cell->bounds, &visit.tests) == ETTIN_OUTSIDE) continue;
        if (cell->first_child) top = push_children(t, camera, cell, visit.tests, top);
        ettin_search_take(search, &cell->bucket, visit.tests);
    }
    search->cells = camera->counts;
}

// A query has no camera, so it borrows one for the walk.
void tree_walk(const ettin_manager *manager, ettin_search *search) {
    tree_camera camera;
    tree_find_visible(manager, &camera, search);
}

void tree_describe_cells(const ettin_manager *manager, const ettin_cell_sink *sink) {
    const tree *t = (const tree *)manager;
    for (const tree_cell *cell = &t->cells[TREE_ROOT]; cell < t->cells + t->cell_count; cell++) {
        if (!cell->population) continue;
        ettin_cell described = {cell->bounds, 0, cell->bucket.count};
        for (uint32_t above = cell->parent; above; above = t->cells[above].parent)
            described.depth++;
        sink->add(sink->user, &described);
    }
}
