// Adding cells: below a full leaf, and above the root.
//
// A full leaf splits whether or not that parts its entries. A heap at one point thus sinks to a
// cell of its entries' own size, and each of them is filed anew as soon as it strays from the heap.
#include "loose_tree/shaping.h"
#include "loose_tree/storage.h"

#include <float.h>

#define SMALLEST_HALF 0x1p-30F

// Below this, entries' centres are too coarse to be told apart.
static float least_half_at(double center) {
    return fmaxf(SMALLEST_HALF, 4 * FLT_EPSILON * (float)fabs(center));
}

static float least_half_of(const loose_tree *t, const double center[3]) {
    float least = 0;
    for (int axis = 0; axis < 3; axis++)
        if (t->shape.bits[axis]) least = fmaxf(least, least_half_at(center[axis]));
    return least;
}

// The box round the centres of all that is in and below a cell.
static ettin_box centers_below(const loose_tree *t, uint32_t top) {
    ettin_box centers = ettin_box_empty();
    for (uint32_t index = top; index; index = tree_next_below(t, top, index)) {
        const ettin_bucket *bucket = &t->cells[index].bucket;
        for (uint32_t slot = 0; slot < bucket->count; slot++) {
            const footprint f = footprint_of(t, &bucket->boxes[slot]);
            const ettin_vec3 center = {f.center[0], f.center[1], f.center[2]};
            centers = ettin_box_merge(centers, (ettin_box){center, center});
        }
    }
    return centers;
}

// Wide enough for its entries' centres, and for the smallest of them to sink. A thin layer goes a
// third of the way up, which no halving ever reaches, so that it is not cut in two for nothing.
static void size_root(loose_tree *t) {
    tree_cell *root = &t->cells[TREE_ROOT];
    const ettin_box centers = centers_below(t, TREE_ROOT);
    const footprint spread = footprint_of(t, &centers);
    float smallest = INFINITY;
    for (uint32_t slot = 0; slot < root->bucket.count; slot++)
        smallest = fminf(smallest, footprint_of(t, &root->bucket.boxes[slot]).half);
    for (int axis = 0; axis < 3; axis++) root->center[axis] = spread.center[axis];
    root->half = 1.0625F * fmaxf(spread.half, 2 * fmaxf(smallest, least_half_of(t, root->center)));

    const float lows[3] = {centers.min.x, centers.min.y, centers.min.z};
    for (int axis = 0; axis < 3; axis++)
        if (spread.center[axis] - lows[axis] < root->half / 4) root->center[axis] += root->half / 3;
}

// The root's size is only a guess from a few entries, so it is never cut into slabs.
bool tree_plan_slabs(const loose_tree *t, uint32_t cell, tree_cell *plan) {
    if (cell == TREE_ROOT || !tree_is_taller(t, plan, TREE_TALL)) return false;
    const ettin_box centers = centers_below(t, cell);
    const footprint spread = footprint_of(t, &centers);
    const float middle = spread.center[t->shape.up];
    if (spread.half_height <= fmaxf(TREE_TALL * plan->half, least_half_at(middle))) return false;
    plan->center[t->shape.up] = middle;
    plan->slab = spread.half_height / 2;
    return true;
}

// Decides how a leaf would split, and says whether it can.
static bool plan_split(loose_tree *t, uint32_t cell, tree_cell *plan) {
    if (tree_depth_of(t, &t->cells[cell]) >= t->shape.max_depth) {
        t->is_capped = true;
        return false;
    }
    if (cell == TREE_ROOT) size_root(t);
    *plan = t->cells[cell];
    return tree_plan_slabs(t, cell, plan) || plan->half > least_half_of(t, plan->center);
}

static ettin_status make_room_in_family(loose_tree *t, const tree_cell *plan, uint32_t family) {
    uint32_t counts[TREE_MAX_CHILDREN + 1] = {0};
    tree_count_destinations(t, &plan->bucket, plan, counts);
    ettin_status status = ETTIN_OK;
    for (uint32_t i = 0; i < t->child_count && status == ETTIN_OK; i++)
        status = tree_reserve(t, family + i, counts[i] + counts[i] / 2);
    return status;
}

// Steps diagonally, to the side on which a child lies.
static void step_toward(const loose_tree *t, double to[3], const double from[3], uint32_t child,
                        float step) {
    for (int axis = 0; axis < 3; axis++)
        if (t->shape.bits[axis])
            to[axis] = from[axis] + (child & t->shape.bits[axis] ? step : -step);
}

static void add_children(loose_tree *t, uint32_t cell, uint32_t family) {
    tree_cell *parent = &t->cells[cell];
    parent->first_child = family;
    parent->haven = ettin_box_empty();
    t->has_slabs |= parent->slab > 0;
    for (uint32_t i = 0; i < t->child_count; i++) {
        tree_cell *child = &t->cells[family + i];
        const ettin_bucket bucket = child->bucket;
        *child = tree_empty_cell(t, cell);
        child->bucket = bucket;
        child->half = parent->slab > 0 ? parent->half : parent->half / 2;
        step_toward(t, child->center, parent->center, i, parent->half - child->half);
    }
}

static void deal_to_children(loose_tree *t, void *nodes, uint32_t cell) {
    tree_cell *parent = &t->cells[cell];
    const uint32_t count = parent->bucket.count;
    parent->bucket.count = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        const ettin_box box = parent->bucket.boxes[slot];
        const footprint f = footprint_of(t, &box);
        const uint32_t child = footprint_destination(t, &f, parent);
        tree_file(t, nodes, child < t->child_count ? parent->first_child + child : cell,
                  parent->bucket.tags[slot], &box);
    }
    for (uint32_t i = 0; i < t->child_count; i++) {
        tree_cell *child = &t->cells[parent->first_child + i];
        child->bounds = child->haven;
        child->population = child->bucket.count;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than TREE_MAX_DEPTH
ettin_status tree_split(loose_tree *t, void *nodes, uint32_t cell) {
    assert(!t->cells[cell].first_child);
    tree_cell plan;
    if (!plan_split(t, cell, &plan)) {
        // Trying ever more rarely keeps filling such a leaf linear.
        t->cells[cell].split_at = 2 * t->cells[cell].bucket.count;
        return ETTIN_OK;
    }
    const bool cells_come_and_go = t->first_free_family;
    uint32_t family = 0;
    ettin_status status = tree_claim_family(t, &family);
    if (status != ETTIN_OK) return status;
    status = make_room_in_family(t, &plan, family);
    if (status != ETTIN_OK) {
        tree_free_family(t, family);
        return status;
    }
    t->cells[cell] = plan;
    add_children(t, cell, family);
    deal_to_children(t, nodes, cell);
    if (!cells_come_and_go && !t->cells[cell].bucket.count) tree_release_bucket(t, cell);
    for (uint32_t child = family; child < family + t->child_count && status == ETTIN_OK; child++)
        if (t->cells[child].bucket.count >= t->cells[child].split_at)
            status = tree_split(t, nodes, child);
    return status;
}

ettin_status tree_grow_toward(loose_tree *t, void *nodes, const footprint *f) {
    while (t->cells[TREE_ROOT].first_child && !footprint_is_within(t, f, &t->cells[TREE_ROOT], 1)) {
        uint32_t family = 0;
        const ettin_status status = tree_claim_family(t, &family);
        if (status != ETTIN_OK) return status;

        tree_cell *root = &t->cells[TREE_ROOT];
        const tree_cell old = *root;
        const uint32_t toward = tree_child_toward(t, root, f->center);
        step_toward(t, root->center, old.center, toward, old.half);
        root->half *= 2;
        add_children(t, TREE_ROOT, family);

        // The old root becomes the child on the far side, in exchange for that child's empty
        // bucket.
        const uint32_t heir = family + (toward ^ (t->child_count - 1));
        root->bucket = t->cells[heir].bucket;
        t->cells[heir] = old;
        t->cells[heir].parent = TREE_ROOT;
        tree_readdress(t, nodes, heir);
    }
    return ETTIN_OK;
}
