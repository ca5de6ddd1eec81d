// Bound updates: each entry is inserted, stays in its cell, is filed anew, or leaves.
#include "bound_updates.h"

#include "cells.h"

#include <string.h>

// An entry stays until its centre is this far out, so that one on a border does not flit.
#define LOOSENESS 1.125F

typedef float float4 __attribute__((vector_size(16)));
typedef int32_t int4 __attribute__((vector_size(16)));

static inline float4 load4(const ettin_box *box, size_t first) {
    float4 v;
    memcpy(&v, (const char *)box + first * sizeof(float), sizeof v);
    return v;
}

static inline bool contains(const ettin_box *outer, const ettin_box *inner) {
    // Lanes 0 to 2 of the first are the minima; lanes 1 to 3 of the second are the maxima.
    const int4 low = load4(inner, 0)<load4(outer, 0), high = load4(inner, 2)> load4(outer, 2);
    const int4 out = (low & (int4){-1, -1, -1, 0}) | (high & (int4){0, -1, -1, -1});
    uint64_t halves[2];
    memcpy(halves, &out, sizeof halves);
    return !(halves[0] | halves[1]);
}

static void enclose(tree *t, uint32_t cell, const ettin_box *box) {
    for (; cell && !contains(&t->cells[cell].bounds, box); cell = t->cells[cell].parent)
        t->cells[cell].bounds = ettin_box_merge(t->cells[cell].bounds, *box);
}

static void count_in(tree *t, uint32_t cell, int change) {
    for (; cell; cell = t->cells[cell].parent) t->cells[cell].population += (uint32_t)change;
}

static void take_out(tree *t, tree_node *nodes, tree_node place) {
    tree_node_unfile(t, nodes, place);
    count_in(t, place.cell, -1);
}

static uint32_t find_home(const tree *t, const footprint *f) {
    uint32_t home = TREE_ROOT;
    for (const tree_cell *cell = &t->cells[home];
         cell->first_child && footprint_fits_child(f, cell); cell = &t->cells[home])
        home = cell->first_child + tree_child_toward(t, cell, f->center);
    return home;
}

// Room is found before the entry leaves its old cell, so that a failure loses nothing.
static ettin_status file_anew(tree *t, tree_node *nodes, ettin_tag tag, const ettin_box *box,
                              const footprint *f) {
    ettin_status status = tree_grow_toward(t, nodes, f);
    if (status != ETTIN_OK) return status;
    const uint32_t home = find_home(t, f);
    tree_cell *cell = &t->cells[home];
    if (cell->bucket.count == cell->bucket.capacity)
        status = ettin_bucket_reserve(t->root, &cell->bucket, cell->bucket.count + 1);
    if (status != ETTIN_OK) return status;

    if (nodes[tag.item].cell) take_out(t, nodes, nodes[tag.item]);
    tree_node_file(t, nodes, home, tag, box);
    count_in(t, home, 1);
    enclose(t, home, box);
    return !cell->first_child && cell->bucket.count >= cell->split_at ? tree_split(t, nodes, home)
                                                                      : ETTIN_OK;
}

static bool may_stay(const tree *t, const tree_cell *cell, const footprint *f) {
    if (!cell->parent && !cell->first_child) return true;
    if (cell->first_child && footprint_fits_child(f, cell)) return false;
    return footprint_is_within(t, f, cell, LOOSENESS) &&
           (!cell->parent || f->half <= cell->half * LOOSENESS);
}

// Moves a side that was overstepped well past the step, so that the next steps take the fast path.
static float stretched(float side, float overstep, float most) {
    const float lead = 16 * overstep;
    return overstep > 0 ? side + overstep + (lead < most ? lead : most) : side;
}

static void stretch(tree *t, uint32_t index, const ettin_box *box) {
    tree_cell *cell = &t->cells[index];
    const ettin_box own = cell->own_bounds;
    const float most = cell->half / 8;
    const ettin_box wide = {
        {-stretched(-own.min.x, own.min.x - box->min.x, most),
         -stretched(-own.min.y, own.min.y - box->min.y, most),
         -stretched(-own.min.z, own.min.z - box->min.z, most)},
        {stretched(own.max.x, box->max.x - own.max.x, most),
         stretched(own.max.y, box->max.y - own.max.y, most),
         stretched(own.max.z, box->max.z - own.max.z, most)},
    };
    cell->own_bounds = ettin_box_merge(wide, *box);
    enclose(t, index, &cell->own_bounds);
}

static __attribute__((noinline)) ettin_status
insert_or_refile(tree *t, tree_node *nodes, ettin_tag tag, const ettin_box *box) {
    const tree_node place = nodes[tag.item];
    const footprint f = footprint_of(t, box);
    if (!place.cell || !may_stay(t, &t->cells[place.cell], &f))
        return file_anew(t, nodes, tag, box, &f);
    t->cells[place.cell].bucket.boxes[place.slot] = *box;
    stretch(t, place.cell, box);
    return ETTIN_OK;
}

ettin_status tree_update_bounds(ettin_manager *manager, const ettin_changes *changes) {
    tree *t = (tree *)manager;
    tree_node *const nodes = changes->nodes;
    const ettin_tag *const tags = changes->tags;
    const ettin_box *const boxes = changes->boxes;
    const uint32_t count = changes->count;
    for (uint32_t i = 0; i < count; i++) {
        // Cell 0 has empty bounds, so an entry that is not filed takes the slow path too.
        const tree_node place = nodes[tags[i].item];
        const tree_cell *cell = &t->cells[place.cell];
        if (contains(&cell->own_bounds, &boxes[i])) {
            cell->bucket.boxes[place.slot] = boxes[i];
            continue;
        }
        const ettin_status status = insert_or_refile(t, nodes, tags[i], &boxes[i]);
        if (status != ETTIN_OK) return status;
    }
    t->tidy_credit += count;
    tree_tidy(t, nodes);
    return ETTIN_OK;
}

void tree_remove(ettin_manager *manager, void *nodes, uint32_t item) {
    tree *t = (tree *)manager;
    const tree_node place = ((tree_node *)nodes)[item];
    if (!place.cell) return;
    take_out(t, nodes, place);
    t->tidy_credit += 4; // a removal leaves more to tidy than a move does
    tree_tidy(t, nodes);
}
