// Claiming, keeping and giving back cells and buckets.
#include "loose_tree/storage.h"

enum { FIRST_FAMILY = TREE_ROOT + 1, SPARE_CELLS = 64 };

ettin_status tree_plant(loose_tree *t) {
    t->cells = ettin_allocate(t->root, FIRST_FAMILY, sizeof *t->cells);
    if (!t->cells) return ETTIN_OUT_OF_MEMORY;
    t->cells[0] = t->cells[TREE_ROOT] = tree_empty_cell(t, 0);
    t->cell_count = t->cell_capacity = FIRST_FAMILY;
    return ETTIN_OK;
}

ettin_status tree_claim_family(loose_tree *t, uint32_t *family) {
    if (t->first_free_family) {
        *family = t->first_free_family;
        t->first_free_family = t->cells[*family].parent;
        t->free_cell_count -= t->child_count;
        return ETTIN_OK;
    }
    const ettin_status status =
        ETTIN_RESERVE(t->root, t->cells, t->cell_capacity, t->cell_count + t->child_count);
    if (status != ETTIN_OK) return status;
    *family = t->cell_count;
    for (uint32_t i = 0; i < t->child_count; i++) t->cells[t->cell_count++] = (tree_cell){0};
    return ETTIN_OK;
}

void tree_free_family(loose_tree *t, uint32_t family) {
    for (uint32_t i = 0; i < t->child_count; i++) {
        tree_cell *cell = &t->cells[family + i];
        *cell = (tree_cell){.bucket = cell->bucket};
        cell->bucket.count = 0;
    }
    t->cells[family].parent = t->first_free_family;
    t->first_free_family = family;
    t->free_cell_count += t->child_count;
}

ettin_status tree_grow_bucket(loose_tree *t, uint32_t cell, uint32_t count) {
    ettin_bucket *bucket = &t->cells[cell].bucket;
    t->room -= bucket->capacity;
    const ettin_status status = ettin_bucket_reserve(t->root, bucket, count);
    t->room += bucket->capacity;
    return status;
}

void tree_release_bucket(loose_tree *t, uint32_t cell) {
    assert(!t->cells[cell].bucket.count);
    t->room -= t->cells[cell].bucket.capacity;
    ettin_bucket_release(t->root, &t->cells[cell].bucket);
}

static uint32_t cells_in_use(const loose_tree *t) { return t->cell_count - t->free_cell_count; }

// Trimming leaves at most twice the population, and ETTIN_BUCKET_SLACK for each cell in use. The
// limit is a population more than that, so it takes changes in proportion to reach it again.
void tree_trim_buckets(loose_tree *t) {
    const uint64_t limit = 3 * (uint64_t)t->cells[TREE_ROOT].population +
                           ETTIN_BUCKET_SLACK * (uint64_t)cells_in_use(t) +
                           4 * (uint64_t)t->shape.leaf_size;
    if (t->room <= limit) return;
    t->room = 0;
    for (tree_cell *cell = t->cells; cell < t->cells + t->cell_count; cell++) {
        if (!cell->bucket.count) ettin_bucket_release(t->root, &cell->bucket);
        ettin_bucket_trim(t->root, &cell->bucket);
        t->room += cell->bucket.capacity;
    }
}

// Cheney's copying: the new array is its own queue, so the cells end up level by level.
ettin_status tree_pack_cells(loose_tree *t, void *nodes) {
    const uint32_t count = cells_in_use(t);
    if (t->cell_capacity / 4 <= count + SPARE_CELLS) return ETTIN_OK;
    tree_cell *const old = t->cells, *const packed = ettin_allocate(t->root, count, sizeof *packed);
    if (!packed) return ETTIN_OUT_OF_MEMORY;
    for (uint32_t family = t->first_free_family; family; family = old[family].parent)
        for (uint32_t i = 0; i < t->child_count; i++) tree_release_bucket(t, family + i);

    t->cells = packed;
    for (t->cell_count = 0; t->cell_count < FIRST_FAMILY; t->cell_count++)
        packed[t->cell_count] = old[t->cell_count];
    for (uint32_t index = TREE_ROOT; index < t->cell_count; index++) {
        const uint32_t family = packed[index].first_child;
        if (family) packed[index].first_child = t->cell_count;
        for (uint32_t i = 0; family && i < t->child_count; i++)
            packed[t->cell_count++] = old[family + i];
        tree_readdress(t, nodes, index);
    }
    assert(t->cell_count == count);
    ettin_free(t->root, old);
    t->cell_capacity = count;
    t->first_free_family = t->free_cell_count = t->refit_cursor = 0;
    return ETTIN_OK;
}
