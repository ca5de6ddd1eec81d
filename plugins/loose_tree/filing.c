// Filing: each entry is inserted, stays in its cell, is filed anew, or leaves.
#include "loose_tree/cells.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

// An entry stays until its centre is this far out, so that one on a border does not flit.
#define LOOSENESS 1.25F

static inline bool contains(const ettin_box *outer, const ettin_box *inner) {
#ifdef __SSE__
    // The minima are the first three of the first four floats; the maxima, the last of the last.
    const __m128 low = _mm_cmplt_ps(_mm_loadu_ps(&inner->min.x), _mm_loadu_ps(&outer->min.x));
    const __m128 high = _mm_cmplt_ps(_mm_loadu_ps(&outer->min.z), _mm_loadu_ps(&inner->min.z));
    return !(_mm_movemask_ps(_mm_or_ps(low, _mm_shuffle_ps(high, high, _MM_SHUFFLE(3, 3, 2, 1)))) &
             7);
#else
    return inner->min.x >= outer->min.x && inner->min.y >= outer->min.y &&
           inner->min.z >= outer->min.z && inner->max.x <= outer->max.x &&
           inner->max.y <= outer->max.y && inner->max.z <= outer->max.z;
#endif
}

static void enclose(loose_tree *t, uint32_t cell, const ettin_box *box) {
    for (; cell && !contains(&t->cells[cell].bounds, box); cell = t->cells[cell].parent)
        t->cells[cell].bounds = ettin_box_merge(t->cells[cell].bounds, *box);
}

static void count_in(loose_tree *t, uint32_t cell, int change) {
    for (; cell; cell = t->cells[cell].parent) t->cells[cell].population += (uint32_t)change;
}

static void take_out(loose_tree *t, void *nodes, tree_place place) {
    tree_unfile(t, nodes, place);
    count_in(t, place.cell, -1);
}

static uint32_t find_home(const loose_tree *t, const footprint *f) {
    uint32_t home = TREE_ROOT;
    for (const tree_cell *cell = &t->cells[home];
         cell->first_child && footprint_fits_child(f, cell); cell = &t->cells[home])
        home = cell->first_child + tree_child_toward(t, cell, f->center);
    return home;
}

// Room is found before the entry leaves its old cell, so that a failure loses nothing.
static ettin_status file_anew(loose_tree *t, void *nodes, ettin_tag tag, const ettin_box *box,
                              const footprint *f) {
    ettin_status status = tree_grow_toward(t, nodes, f);
    if (status != ETTIN_OK) return status;
    const uint32_t home = find_home(t, f);
    tree_cell *cell = &t->cells[home];
    if (cell->bucket.count == cell->bucket.capacity)
        status = ettin_bucket_reserve(t->root, &cell->bucket, cell->bucket.count + 1);
    if (status != ETTIN_OK) return status;

    if (tree_place_of(t, nodes, tag.item)->cell)
        take_out(t, nodes, *tree_place_of(t, nodes, tag.item));
    tree_file(t, nodes, home, tag, box);
    count_in(t, home, 1);
    enclose(t, home, box);
    return !cell->first_child && cell->bucket.count >= cell->split_at ? tree_split(t, nodes, home)
                                                                      : ETTIN_OK;
}

static bool is_in_its_slabs(const loose_tree *t, const tree_cell *cell, const footprint *f) {
    for (; t->has_slabs && cell->parent; cell = &t->cells[cell->parent]) {
        const tree_cell *parent = &t->cells[cell->parent];
        if (parent->slab > 0 &&
            cell != &t->cells[parent->first_child + tree_child_toward(t, parent, f->center)])
            return false;
    }
    return true;
}

static bool may_stay(const loose_tree *t, const tree_cell *cell, const footprint *f) {
    if (!cell->parent && !cell->first_child) return true;
    if (cell->first_child && footprint_fits_child(f, cell)) return false;
    return footprint_is_within(t, f, cell, LOOSENESS) && is_in_its_slabs(t, cell, f) &&
           (!cell->parent || f->half <= cell->half * LOOSENESS);
}

// Moves a side that was overstepped well past the step, so that the next steps take the fast path.
static float stretched(float side, float overstep, float most) {
    const float lead = 16 * overstep;
    return overstep > 0 ? side + overstep + (lead < most ? lead : most) : side;
}

static void stretch(loose_tree *t, uint32_t index, const ettin_box *box) {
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

static ettin_status insert_or_refile(loose_tree *t, void *nodes, ettin_tag tag,
                                     const ettin_box *box) {
    const tree_place place = *tree_place_of(t, nodes, tag.item);
    const footprint f = footprint_of(t, box);
    if (!place.cell || !may_stay(t, &t->cells[place.cell], &f))
        return file_anew(t, nodes, tag, box, &f);
    t->cells[place.cell].bucket.boxes[place.slot] = *box;
    stretch(t, place.cell, box);
    return ETTIN_OK;
}

static void prefetch_for_refiling(const tree_cell *cells, tree_place node) {
    if (!node.cell) return;
    const tree_cell *cell = &cells[node.cell];
    const uint32_t last = cell->bucket.count - 1;
    __builtin_prefetch(cell->center);
    __builtin_prefetch(cells[cell->parent].center);
    __builtin_prefetch(&cell->bucket.boxes[node.slot]);
    __builtin_prefetch(&cell->bucket.boxes[last]);
    __builtin_prefetch(&cell->bucket.tags[last]);
}

// Nearly every move stays inside its cell's box, and costs one store. Finding all the places first
// lets their cache misses overlap. Returns how many others there are, and lists them.
static uint32_t move_within_cells(const loose_tree *t, const ettin_changes *changes,
                                  uint32_t *others) {
    void *const nodes = changes->nodes;
    const tree_cell *const cells = t->cells;
    const ettin_tag *const tags = changes->tags;
    const ettin_box *const boxes = changes->boxes;
    const size_t count = changes->count;
    ettin_box *places[ETTIN_MAX_CHANGES], nowhere;
    uint32_t other_count = 0;
    for (size_t i = 0; i < count; i++) __builtin_prefetch(tree_place_of(t, nodes, tags[i].item));
    for (size_t i = 0; i < count; i++) {
        // Cell 0 has empty bounds, so an entry that is not filed never seems to stay.
        const tree_place node = *tree_place_of(t, nodes, tags[i].item);
        const tree_cell *cell = &cells[node.cell];
        if (__builtin_expect(contains(&cell->own_bounds, &boxes[i]), 1)) {
            places[i] = &cell->bucket.boxes[node.slot];
            __builtin_prefetch(places[i], 1);
            __builtin_prefetch(&places[i]->max.z, 1); // a quarter of them span two lines
        } else {
            prefetch_for_refiling(cells, node);
            places[i] = &nowhere;
            others[other_count++] = (uint32_t)i;
        }
    }
    for (size_t i = 0; i < count; i++) *places[i] = boxes[i];
    return other_count;
}

ettin_status loose_tree_update(loose_tree *t, const ettin_changes *changes) {
    if (!t->cells && tree_plant(t) != ETTIN_OK) return ETTIN_OUT_OF_MEMORY;
    uint32_t others[ETTIN_MAX_CHANGES];
    for (uint32_t i = 0, count = move_within_cells(t, changes, others); i < count; i++) {
        const ettin_status status = insert_or_refile(t, changes->nodes, changes->tags[others[i]],
                                                     &changes->boxes[others[i]]);
        if (status != ETTIN_OK) return status;
    }
    t->tidy_credit += changes->count;
    tree_tidy(t, changes->nodes);
    return ETTIN_OK;
}

void loose_tree_remove(loose_tree *t, void *nodes, uint32_t item) {
    const tree_place place = *tree_place_of(t, nodes, item);
    if (!place.cell) return;
    take_out(t, nodes, place);
    *tree_place_of(t, nodes, item) = (tree_place){0};
    t->tidy_credit += 8; // a removal leaves more to tidy than a move does
    tree_tidy(t, nodes);
}
