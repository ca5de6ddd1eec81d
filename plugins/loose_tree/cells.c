// Splitting, growing, refitting and folding cells.
#include "loose_tree/cells.h"

#include <float.h>

#define SMALLEST_HALF 0x1p-30F

// A quadtree's leaf is cut into slabs when its contents are so many times taller than it is wide.
#define TALL 8.0F

// So many changes pay for refitting one entry.
enum { CHANGES_PER_TIDY = 32 };

static tree_cell empty_cell(const loose_tree *t, uint32_t parent) {
    const ettin_box none = ettin_box_empty();
    return (tree_cell){
        .own_bounds = none, .bounds = none, .parent = parent, .split_at = t->shape.leaf_size + 1};
}

static void add_children(loose_tree *t, uint32_t cell, uint32_t family) {
    tree_cell *parent = &t->cells[cell];
    parent->first_child = family;
    for (uint32_t i = 0; i < t->child_count; i++) {
        tree_cell *child = &t->cells[family + i];
        const ettin_bucket bucket = child->bucket;
        *child = empty_cell(t, cell);
        child->bucket = bucket;
        child->half = parent->slab > 0 ? parent->half : parent->half / 2;
        const float step = parent->half - child->half;
        for (uint32_t bit = 0; bit < t->shape.axis_count; bit++) {
            const uint32_t axis = t->shape.axes[bit];
            child->center[axis] = parent->center[axis] + (i >> bit & 1 ? step : -step);
        }
    }
}

// A free family keeps its buckets, so that cells which come and go stop allocating.
static void free_family(loose_tree *t, uint32_t family) {
    for (uint32_t i = 0; i < t->child_count; i++) {
        tree_cell *cell = &t->cells[family + i];
        *cell = (tree_cell){
            .bucket = {cell->bucket.boxes, cell->bucket.tags, 0, cell->bucket.capacity}};
    }
    t->cells[family].parent = t->first_free_family;
    t->first_free_family = family;
}

static ettin_status claim_family(loose_tree *t, uint32_t *family) {
    if (t->first_free_family) {
        *family = t->first_free_family;
        t->first_free_family = t->cells[*family].parent;
        return ETTIN_OK;
    }
    const ettin_status status =
        ETTIN_RESERVE(t->root, t->cells, t->cell_capacity, t->cell_count + t->child_count);
    if (status != ETTIN_OK) return status;
    *family = t->cell_count;
    for (uint32_t i = 0; i < t->child_count; i++) t->cells[t->cell_count++] = (tree_cell){0};
    return ETTIN_OK;
}

ettin_status tree_plant(loose_tree *t) {
    const ettin_status status = ETTIN_RESERVE(t->root, t->cells, t->cell_capacity, TREE_ROOT + 1U);
    while (status == ETTIN_OK && t->cell_count <= TREE_ROOT)
        t->cells[t->cell_count++] = empty_cell(t, 0);
    return status;
}

// The box round the centres of a leaf's entries, of those at least that are small enough to sink.
static ettin_box sinking_centers(const loose_tree *t, const tree_cell *leaf) {
    ettin_box centers = ettin_box_empty();
    for (uint32_t slot = 0; slot < leaf->bucket.count; slot++) {
        const footprint f = footprint_of(t, &leaf->bucket.boxes[slot]);
        const ettin_vec3 c = {f.center[0], f.center[1], f.center[2]};
        if (!leaf->parent || footprint_fits_child(&f, leaf))
            centers = ettin_box_merge(centers, (ettin_box){c, c});
    }
    return centers;
}

static bool can_halve(float half, float center) {
    return half >= SMALLEST_HALF && half > 4 * FLT_EPSILON * fabsf(center);
}

// A thin layer goes a third of the way up, which no halving ever reaches, so that it is not cut in
// two for nothing.
static void size_root(tree_cell *root, const ettin_box *centers, const footprint *spread) {
    const float lows[3] = {centers->min.x, centers->min.y, centers->min.z};
    root->half = spread->half * 1.0625F;
    for (int axis = 0; axis < 3; axis++) {
        const bool thin = spread->center[axis] - lows[axis] < root->half / 4;
        root->center[axis] = spread->center[axis] + (thin ? root->half / 3 : 0);
    }
}

// Decides how a leaf would split, and says whether that would part any of its entries.
static bool plan_split(loose_tree *t, uint32_t cell) {
    tree_cell *leaf = &t->cells[cell];
    leaf->slab = 0;
    const ettin_box centers = sinking_centers(t, leaf);
    if (ettin_box_is_empty(centers) || tree_depth_of(t, leaf) >= t->shape.max_depth) return false;

    const footprint spread = footprint_of(t, &centers);
    if (cell == TREE_ROOT) size_root(leaf, &centers, &spread);
    // The root's first size is only a guess from a few entries, so it is never cut into slabs.
    const uint32_t up = t->shape.up;
    if (t->shape.axis_count == 2 && cell != TREE_ROOT && spread.half_height > TALL * leaf->half &&
        can_halve(spread.half_height, spread.center[up])) {
        leaf->center[up] = spread.center[up];
        leaf->slab = spread.half_height / 2;
        t->has_slabs = true;
        return true;
    }
    bool parts = spread.half > 0;
    for (uint32_t bit = 0; bit < t->shape.axis_count; bit++)
        parts &= can_halve(leaf->half, leaf->center[t->shape.axes[bit]]);
    return parts;
}

// A child's number, or the count of children for an entry that stays.
static uint32_t destination(const loose_tree *t, const tree_cell *cell, uint32_t slot) {
    const footprint f = footprint_of(t, &cell->bucket.boxes[slot]);
    return footprint_fits_child(&f, cell) ? tree_child_toward(t, cell, f.center) : t->child_count;
}

static ettin_status make_room_in_family(loose_tree *t, uint32_t cell, uint32_t family) {
    uint32_t counts[TREE_MAX_CHILDREN + 1] = {0};
    for (uint32_t slot = 0; slot < t->cells[cell].bucket.count; slot++)
        counts[destination(t, &t->cells[cell], slot)]++;
    ettin_status status = ETTIN_OK;
    for (uint32_t i = 0; i < t->child_count && status == ETTIN_OK; i++)
        status =
            ettin_bucket_reserve(t->root, &t->cells[family + i].bucket, counts[i] + counts[i] / 2);
    return status;
}

static void deal_to_children(loose_tree *t, void *nodes, uint32_t cell) {
    tree_cell *parent = &t->cells[cell];
    const uint32_t count = parent->bucket.count;
    parent->bucket.count = 0;
    parent->own_bounds = ettin_box_empty();
    for (uint32_t slot = 0; slot < count; slot++) {
        const uint32_t child = destination(t, parent, slot);
        const ettin_box box = parent->bucket.boxes[slot];
        tree_file(t, nodes, child < t->child_count ? parent->first_child + child : cell,
                  parent->bucket.tags[slot], &box);
    }
    if (!parent->bucket.count) ettin_bucket_release(t->root, &parent->bucket);
    for (uint32_t i = 0; i < t->child_count; i++) {
        tree_cell *child = &t->cells[parent->first_child + i];
        child->bounds = child->own_bounds;
        child->population = child->bucket.count;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than TREE_MAX_DEPTH
ettin_status tree_split(loose_tree *t, void *nodes, uint32_t cell) {
    if (!plan_split(t, cell)) {
        // Trying ever more rarely keeps a heap of entries at one point linear.
        t->cells[cell].split_at = 2 * t->cells[cell].bucket.count;
        return ETTIN_OK;
    }
    uint32_t family = 0;
    ettin_status status = claim_family(t, &family);
    if (status != ETTIN_OK) return status;
    status = make_room_in_family(t, cell, family);
    if (status != ETTIN_OK) {
        free_family(t, family);
        return status;
    }
    add_children(t, cell, family);
    deal_to_children(t, nodes, cell);
    for (uint32_t child = family; child < family + t->child_count && status == ETTIN_OK; child++)
        if (t->cells[child].bucket.count >= t->cells[child].split_at)
            status = tree_split(t, nodes, child);
    return status;
}

// Exchanges two cells, each with all that it holds, but for their places in the tree.
static void swap_cells(loose_tree *t, void *nodes, uint32_t first, uint32_t second) {
    const tree_cell a = t->cells[first], b = t->cells[second];
    t->cells[first] = b;
    t->cells[second] = a;
    t->cells[first].parent = a.parent;
    t->cells[second].parent = b.parent;
    for (int side = 0; side < 2; side++) {
        const uint32_t index = side ? second : first;
        const tree_cell *cell = &t->cells[index];
        for (uint32_t slot = 0; slot < cell->bucket.count; slot++)
            tree_place_of(t, nodes, cell->bucket.tags[slot].item)->cell = index;
        for (uint32_t i = 0; cell->first_child && i < t->child_count; i++)
            t->cells[cell->first_child + i].parent = index;
    }
}

ettin_status tree_grow_toward(loose_tree *t, void *nodes, const footprint *f) {
    while (t->cells[TREE_ROOT].first_child && !footprint_is_within(t, f, &t->cells[TREE_ROOT], 1)) {
        uint32_t family = 0;
        const ettin_status status = claim_family(t, &family);
        if (status != ETTIN_OK) return status;

        tree_cell *root = &t->cells[TREE_ROOT];
        const tree_cell old = *root;
        const uint32_t toward = tree_child_toward(t, root, f->center);
        for (uint32_t bit = 0; bit < t->shape.axis_count; bit++)
            root->center[t->shape.axes[bit]] += toward >> bit & 1 ? old.half : -old.half;
        root->half *= 2;
        add_children(t, TREE_ROOT, family);

        // The old root becomes the child on the far side, and leaves that child's empty bucket.
        const uint32_t heir = family + (toward ^ (t->child_count - 1));
        tree_cell grown = *root;
        *root = old;
        swap_cells(t, nodes, TREE_ROOT, heir);
        grown.bucket = root->bucket;
        grown.own_bounds = root->own_bounds;
        *root = grown;
    }
    return ETTIN_OK;
}

// Takes a sparse cell's grandchildless family back into it. The bucket has to have room already,
// or be one of theirs, because removal cannot allocate.
static void fold(loose_tree *t, void *nodes, uint32_t cell) {
    const uint32_t family = t->cells[cell].first_child;
    uint32_t roomiest = cell;
    for (uint32_t child = family; child < family + t->child_count; child++) {
        if (t->cells[child].first_child) return;
        if (t->cells[child].bucket.capacity > t->cells[roomiest].bucket.capacity) roomiest = child;
    }
    tree_cell *parent = &t->cells[cell];
    if (t->cells[roomiest].bucket.capacity < parent->population) return;

    const ettin_bucket own = parent->bucket;
    parent->bucket = t->cells[roomiest].bucket;
    t->cells[roomiest].bucket = own;
    for (uint32_t slot = 0; slot < parent->bucket.count; slot++)
        tree_place_of(t, nodes, parent->bucket.tags[slot].item)->cell = cell;
    for (uint32_t child = family; child < family + t->child_count; child++) {
        const ettin_bucket *bucket = &t->cells[child].bucket;
        for (uint32_t slot = 0; slot < bucket->count; slot++)
            tree_file(t, nodes, cell, bucket->tags[slot], &bucket->boxes[slot]);
    }
    free_family(t, family);
    parent->first_child = 0;
    parent->split_at = t->shape.leaf_size + 1;
}

// Undoes growth: a root whose entries are all below one child gives way to that child.
static void shrink_root(loose_tree *t, void *nodes) {
    const uint32_t family = t->cells[TREE_ROOT].first_child;
    uint32_t heir = 0;
    for (uint32_t child = family; family && child < family + t->child_count; child++)
        if (t->cells[child].population == t->cells[TREE_ROOT].population && !heir)
            heir = child;
        else if (t->cells[child].first_child)
            return;
    if (!heir || t->cells[heir].slab > 0) return;
    t->cells[TREE_ROOT].first_child = 0;
    swap_cells(t, nodes, TREE_ROOT, heir);
    free_family(t, family);
}

static void refit(loose_tree *t, tree_cell *cell) {
    cell->bounds = cell->own_bounds = ettin_bucket_bounds(&cell->bucket);
    for (uint32_t i = 0; cell->first_child && i < t->child_count; i++)
        cell->bounds = ettin_box_merge(cell->bounds, t->cells[cell->first_child + i].bounds);
}

// Goes backwards, because children mostly come after their parents.
void tree_tidy(loose_tree *t, void *nodes) {
    for (uint32_t steps = 0; steps < t->cell_count; steps++) {
        if (t->tidy_cursor < TREE_ROOT) t->tidy_cursor = t->cell_count - 1;
        const uint32_t index = t->tidy_cursor;
        tree_cell *cell = &t->cells[index];
        const uint64_t price = CHANGES_PER_TIDY * ((uint64_t)cell->bucket.count + t->child_count);
        if (t->tidy_credit < price) return;
        t->tidy_credit -= price;
        t->tidy_cursor--;

        if (cell->first_child && cell->population <= t->shape.leaf_size / 4) fold(t, nodes, index);
        if (index == TREE_ROOT) shrink_root(t, nodes);
        refit(t, cell);
    }
    t->tidy_credit = 0;
}
