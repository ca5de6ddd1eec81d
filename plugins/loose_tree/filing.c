// Filing: each entry is inserted, stays in its cell, is filed anew, or leaves.
#include "loose_tree/shaping.h"
#include "loose_tree/storage.h"
#include "loose_tree/upkeep.h"

// An entry stays until its centre is this far out, so that one on a border does not flit.
#define LOOSENESS 1.25F

// Some of a batch's changes.
typedef struct {
    uint32_t count, indices[ETTIN_MAX_CHANGES];
} selection;

static void enclose(loose_tree *t, uint32_t cell, const ettin_box *box) {
    for (; cell && !tree_box_contains(&t->cells[cell].bounds, box); cell = t->cells[cell].parent)
        t->cells[cell].bounds = ettin_box_merge(t->cells[cell].bounds, *box);
}

static void count_in(loose_tree *t, uint32_t cell, int change) {
    for (; cell; cell = t->cells[cell].parent) t->cells[cell].population += (uint32_t)change;
}

static void take_out(loose_tree *t, void *nodes, tree_place place) {
    tree_unfile(t, nodes, place);
    count_in(t, place.cell, -1);
}

// The child in which an entry belongs, or else the cell itself.
static inline uint32_t step_down(const loose_tree *t, uint32_t index, const footprint *f) {
    const tree_cell *cell = &t->cells[index];
    if (!cell->first_child || !footprint_fits_child(f, cell)) return index;
    return cell->first_child + tree_child_toward(t, cell, f->center);
}

// Files an entry in or below `home`. Room is found before it leaves its old cell, so that a failure
// loses nothing.
static ettin_status file_anew(loose_tree *t, void *nodes, ettin_tag tag, const ettin_box *box,
                              const footprint *f, uint32_t home) {
    ettin_status status = tree_grow_toward(t, nodes, f);
    if (status != ETTIN_OK) return status;
    for (uint32_t below; (below = step_down(t, home, f)) != home;) home = below;
    status = tree_reserve(t, home, t->cells[home].bucket.count + 1);
    if (status != ETTIN_OK) return status;

    const tree_place old = *tree_place_of(t, nodes, tag.item);
    if (old.cell) take_out(t, nodes, old);
    tree_file(t, nodes, home, tag, box);
    count_in(t, home, 1);
    enclose(t, home, box);
    const tree_cell *cell = &t->cells[home];
    if (!cell->first_child && cell->bucket.count >= cell->split_at)
        status = tree_split(t, nodes, home);
    if (old.cell) tree_contract(t, nodes, old.cell);
    return status;
}

// Takes new entries down the tree side by side, so that their cache misses overlap. The cells that
// they come to stay good as others are filed: a split keeps them, and the root has grown already,
// unless it was a leaf and so is the cell of them all.
static ettin_status insert(loose_tree *t, const ettin_changes *changes, const selection *fresh) {
    footprint prints[ETTIN_MAX_CHANGES];
    uint32_t homes[ETTIN_MAX_CHANGES];
    const uint32_t count = fresh->count;
    for (uint32_t i = 0; i < count; i++) {
        prints[i] = footprint_of(t, &changes->boxes[fresh->indices[i]]);
        homes[i] = TREE_ROOT;
        const ettin_status status = tree_grow_toward(t, changes->nodes, &prints[i]);
        if (status != ETTIN_OK) return status;
    }
    for (bool sinking = true; sinking;) {
        sinking = false;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t below = step_down(t, homes[i], &prints[i]);
            sinking |= below != homes[i];
            homes[i] = below;
            __builtin_prefetch(&t->cells[below].first_child);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const ettin_bucket *bucket = &t->cells[homes[i]].bucket;
        if (!bucket->count) continue;
        __builtin_prefetch(&bucket->boxes[bucket->count], 1);
        __builtin_prefetch(&bucket->tags[bucket->count], 1);
    }
    ettin_status status = ETTIN_OK;
    for (uint32_t i = 0; i < count && status == ETTIN_OK; i++)
        status = file_anew(t, changes->nodes, changes->tags[fresh->indices[i]],
                           &changes->boxes[fresh->indices[i]], &prints[i], homes[i]);
    return status;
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
    const ettin_box own = cell->haven;
    const float most = cell->half / 8;
    const ettin_box wide = {
        {-stretched(-own.min.x, own.min.x - box->min.x, most),
         -stretched(-own.min.y, own.min.y - box->min.y, most),
         -stretched(-own.min.z, own.min.z - box->min.z, most)},
        {stretched(own.max.x, box->max.x - own.max.x, most),
         stretched(own.max.y, box->max.y - own.max.y, most),
         stretched(own.max.z, box->max.z - own.max.z, most)},
    };
    cell->haven = ettin_box_merge(wide, *box);
    enclose(t, index, &cell->haven);
    // In so tall a haven, the rest of the leaf could follow unexamined.
    if (tree_is_taller(t, cell, 2 * TREE_TALL)) t->review_credit += TREE_REVIEW_PRICE;
}

static ettin_status move_with_care(loose_tree *t, void *nodes, ettin_tag tag,
                                   const ettin_box *box) {
    const tree_place place = *tree_place_of(t, nodes, tag.item);
    const footprint f = footprint_of(t, box);
    if (!may_stay(t, &t->cells[place.cell], &f))
        return file_anew(t, nodes, tag, box, &f, TREE_ROOT);
    t->cells[place.cell].bucket.boxes[place.slot] = *box;
    if (t->cells[place.cell].first_child)
        enclose(t, place.cell, box);
    else
        stretch(t, place.cell, box);
    return ETTIN_OK;
}

static void prefetch_for_refiling(const tree_cell *cells, tree_place node) {
    const tree_cell *cell = &cells[node.cell];
    const uint32_t last = cell->bucket.count - 1;
    __builtin_prefetch(cell->center);
    __builtin_prefetch(cells[cell->parent].center);
    __builtin_prefetch(&cell->bucket.boxes[node.slot]);
    __builtin_prefetch(&cell->bucket.boxes[last]);
    __builtin_prefetch(&cell->bucket.tags[last]);
}

// Nearly every move stays inside its cell's haven, and costs one store. Finding all the places
// first lets their cache misses overlap. Lists the entries that are new, and those that strayed.
static void move_within_havens(const loose_tree *restrict t, const ettin_changes *changes,
                               selection *fresh, selection *strays) {
    void *const nodes = changes->nodes;
    const tree_cell *const cells = t->cells;
    const ettin_tag *const tags = changes->tags;
    const ettin_box *const boxes = changes->boxes;
    const size_t count = changes->count;
    ettin_box *places[ETTIN_MAX_CHANGES], nowhere;
    fresh->count = strays->count = 0;
    for (size_t i = 0; i < count; i++) __builtin_prefetch(tree_place_of(t, nodes, tags[i].item));
    for (size_t i = 0; i < count; i++) {
        // Cell 0 has no haven, so an entry that is not filed never seems to stay.
        const tree_place node = *tree_place_of(t, nodes, tags[i].item);
        const tree_cell *cell = &cells[node.cell];
        if (__builtin_expect(tree_box_contains(&cell->haven, &boxes[i]), 1)) {
            places[i] = &cell->bucket.boxes[node.slot];
            __builtin_prefetch(places[i], 1);
            __builtin_prefetch(&places[i]->max.z, 1); // a quarter of them span two lines
        } else {
            places[i] = &nowhere;
            selection *others = node.cell ? strays : fresh;
            others->indices[others->count++] = (uint32_t)i;
            if (node.cell) prefetch_for_refiling(cells, node);
        }
    }
    for (size_t i = 0; i < count; i++) *places[i] = boxes[i];
}

ettin_status loose_tree_update(loose_tree *t, const ettin_changes *changes) {
    assert(changes->count <= ETTIN_MAX_CHANGES);
    ettin_status status = t->cells ? ETTIN_OK : tree_plant(t);
    if (status != ETTIN_OK) return status;
    selection fresh, strays;
    move_within_havens(t, changes, &fresh, &strays);
    status = insert(t, changes, &fresh);
    for (uint32_t i = 0; i < strays.count && status == ETTIN_OK; i++)
        status = move_with_care(t, changes->nodes, changes->tags[strays.indices[i]],
                                &changes->boxes[strays.indices[i]]);
    if (status != ETTIN_OK) return status;
    return tree_keep_up_with_changes(t, changes->nodes, changes->count, fresh.count + strays.count);
}

void loose_tree_remove(loose_tree *t, void *nodes, uint32_t item) {
    const tree_place place = *tree_place_of(t, nodes, item);
    if (!place.cell) return;
    assert(t->cells[place.cell].bucket.tags[place.slot].item == item);
    take_out(t, nodes, place);
    *tree_place_of(t, nodes, item) = (tree_place){0};
    tree_contract(t, nodes, place.cell);
    tree_keep_up_with_removal(t, nodes);
}
