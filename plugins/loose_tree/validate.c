// The rules that a tree keeps between calls.
#include "loose_tree/upkeep.h"

static const char *broken_by_entries(const loose_tree *t, void *nodes, uint32_t index) {
    const tree_cell *cell = &t->cells[index];
    if (cell->bucket.count > cell->bucket.capacity) return "a bucket has room for its entries";
    for (uint32_t slot = 0; slot < cell->bucket.count; slot++) {
        const tree_place *place = tree_place_of(t, nodes, cell->bucket.tags[slot].item);
        if (place->cell != index || place->slot != slot) return "an entry is at its place";
        if (!tree_box_contains(&cell->bounds, &cell->bucket.boxes[slot]))
            return "a cell's bounds hold its entries";
    }
    return NULL;
}

static const char *broken_by_family(const loose_tree *t, uint32_t index) {
    const tree_cell *cell = &t->cells[index];
    if (tree_children_end(t, cell) > t->cell_count) return "a cell's children exist";
    uint32_t population = cell->bucket.count;
    for (uint32_t i = cell->first_child; i < tree_children_end(t, cell); i++) {
        const tree_cell *child = &t->cells[i];
        if (child->parent != index) return "a child knows its parent";
        if (!tree_box_contains(&cell->bounds, &child->bounds))
            return "a cell's bounds hold its children's";
        if (child->half != (cell->slab > 0 ? cell->half : cell->half / 2))
            return "a child is half as wide as its parent, or a slab of it";
        population += child->population;
    }
    if (population != cell->population) return "a population counts all that is below";
    if (!tree_box_contains(&cell->bounds, &cell->haven)) return "a cell's bounds hold its haven";
    if (!cell->first_child) return cell->slab > 0 ? "a leaf has no slabs" : NULL;
    if (!ettin_box_is_empty(cell->haven)) return "only a leaf has a haven";
    return population ? NULL : "an empty cell is a leaf";
}

static const char *broken_by_storage(const loose_tree *t, uint32_t cells_in_tree) {
    uint32_t free_cells = 0;
    for (uint32_t family = t->first_free_family; family && free_cells < t->cell_count;
         family = t->cells[family].parent)
        free_cells += t->child_count;
    if (free_cells != t->free_cell_count || TREE_ROOT + cells_in_tree + free_cells != t->cell_count)
        return "each cell is in the tree or free";
    uint64_t room = 0;
    for (uint32_t i = 0; i < t->cell_count; i++) room += t->cells[i].bucket.capacity;
    return room == t->room ? NULL : "all room is accounted for";
}

const char *tree_broken_rule(const loose_tree *t, void *nodes) {
    if (!t->cells) return NULL;
    uint32_t cells_in_tree = 0;
    for (uint32_t index = TREE_ROOT; index; index = tree_next_below(t, TREE_ROOT, index)) {
        const char *rule = broken_by_family(t, index);
        if (!rule) rule = broken_by_entries(t, nodes, index);
        if (rule) return rule;
        cells_in_tree++;
    }
    return broken_by_storage(t, cells_in_tree);
}
