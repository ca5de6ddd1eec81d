// A scene manager that files entries in a uniform grid on the XZ plane. The grid wraps round, so
// the world needs no size: places that are a whole grid apart share a cell.
#include <ettin/ettin.h>
#include <math.h>

typedef struct {
    ettin_bucket bucket;
    ettin_box bounds; // holds all that has been here since the cell was last empty
} grid_cell;

// The core keeps one of these for each entry, zeroed while that entry is not in the grid.
typedef struct {
    grid_cell *cell;
    uint32_t slot;
} grid_node;

typedef struct {
    ettin_manager base;
    ettin_root *root;
    double cell_size;
    uint32_t side;     // in cells
    grid_cell cells[]; // side * side of them, then one for entries too large for any
} grid;

static uint32_t large_cell(const grid *self) { return self->side * self->side; }

// A search's extent may be infinite, but no entry lies past the limit.
static int64_t line_before(const grid *self, float coordinate) {
    const float clamped = fminf(fmaxf(coordinate, -ETTIN_INDEX_LIMIT), ETTIN_INDEX_LIMIT);
    return (int64_t)floor(clamped / self->cell_size);
}

static uint32_t cell_at(const grid *self, int64_t x, int64_t z) {
    const int64_t side = self->side;
    return (uint32_t)((z % side + side) % side * side + (x % side + side) % side);
}

// An entry belongs to the cell of its lowest corner, and may reach into the next but no farther.
static uint32_t cell_for(const grid *self, const ettin_box *box) {
    const int64_t x = line_before(self, box->min.x), z = line_before(self, box->min.z);
    if (line_before(self, box->max.x) > x + 1 || line_before(self, box->max.z) > z + 1)
        return large_cell(self);
    return cell_at(self, x, z);
}

static void remove_entry(ettin_manager *manager, void *all_nodes, uint32_t item) {
    grid_node *nodes = all_nodes;
    const grid_node node = nodes[item];
    if (!node.cell) return;
    nodes[ettin_bucket_remove(&node.cell->bucket, node.slot)].slot = node.slot;
    ettin_root *root = ((grid *)manager)->root;
    if (!node.cell->bucket.count) ettin_bucket_release(root, &node.cell->bucket);
    ettin_bucket_trim(root, &node.cell->bucket);
}

static ettin_status file_entry(grid *self, grid_node *nodes, ettin_tag tag, const ettin_box *box) {
    grid_node *node = &nodes[tag.item];
    grid_cell *cell = &self->cells[cell_for(self, box)];
    if (cell == node->cell) {
        cell->bucket.boxes[node->slot] = *box;
    } else {
        // Adding comes first: it can fail, and the entry must then still be where it was.
        const ettin_status status = ettin_bucket_add(self->root, &cell->bucket, tag, box);
        if (status != ETTIN_OK) return status;
        remove_entry(&self->base, nodes, tag.item);
        *node = (grid_node){cell, cell->bucket.count - 1};
    }
    cell->bounds = cell->bucket.count == 1 ? *box : ettin_box_merge(cell->bounds, *box);
    return ETTIN_OK;
}

static ettin_status update_bounds(ettin_manager *manager, const ettin_changes *changes) {
    ettin_status status = ETTIN_OK;
    for (uint32_t i = 0; i < changes->count && status == ETTIN_OK; i++)
        status = file_entry((grid *)manager, changes->nodes, changes->tags[i], &changes->boxes[i]);
    return status;
}

static void visit(const grid_cell *cell, ettin_search *search) {
    if (!cell->bucket.count) return;
    ettin_tests tests = ETTIN_ALL_TESTS;
    search->cells.visited++;
    if (!ettin_search_reaches(search, &cell->bounds, &tests))
        search->cells.rejected++;
    else if (ettin_search_hides(search, &cell->bounds))
        search->cells.hidden++;
    else
        ettin_search_take(search, &cell->bucket, tests);
}

static void walk(const ettin_manager *manager, ettin_search *search) {
    const grid *self = (const grid *)manager;
    visit(&self->cells[large_cell(self)], search);

    // One cell more on the low sides, whose entries may reach in; never more than once round.
    const int64_t first_x = line_before(self, search->extent.min.x) - 1;
    const int64_t first_z = line_before(self, search->extent.min.z) - 1;
    const int64_t last_x = line_before(self, search->extent.max.x);
    const int64_t last_z = line_before(self, search->extent.max.z);
    for (int64_t z = first_z; z <= last_z && z < first_z + self->side; z++)
        for (int64_t x = first_x; x <= last_x && x < first_x + self->side; x++)
            visit(&self->cells[cell_at(self, x, z)], search);
}

static void describe_cells(const ettin_manager *manager, const ettin_cell_sink *sink) {
    const grid *self = (const grid *)manager;
    for (const grid_cell *cell = self->cells; cell <= &self->cells[large_cell(self)]; cell++)
        if (cell->bucket.count)
            sink->add(sink->user, &(ettin_cell){cell->bounds, .entry_count = cell->bucket.count});
}

static const ettin_manager_vtable vtable = {
    .size = sizeof vtable,
    .node_size = sizeof(grid_node),
    .update_bounds = update_bounds,
    .remove = remove_entry,
    .walk = walk,
    .describe_cells = describe_cells,
};

enum { CELL_SIZE, SIDE, OPTION_COUNT };

static const ettin_option options[OPTION_COUNT] = {
    [CELL_SIZE] = {"cell_size", "the width of a cell, in world units", ETTIN_OPTION_REAL,
                   .default_value = 64, .minimum = 0.001, .maximum = 1e9},
    [SIDE] = {"side", "the number of cells before the grid wraps round", ETTIN_OPTION_INTEGER,
              .default_value = 64, .minimum = 1, .maximum = 256},
};

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    (void)name;
    const uint32_t side = (uint32_t)values[SIDE];
    grid *self = ettin_allocate(root, 1, sizeof *self + (side * side + 1) * sizeof(grid_cell));
    if (!self) return NULL;
    *self = (grid){.base = {&vtable}, .root = root, .cell_size = values[CELL_SIZE], .side = side};
    return &self->base;
}

static void destroy_instance(ettin_manager *manager) {
    grid *self = (grid *)manager;
    for (uint32_t i = 0; i <= large_cell(self); i++)
        ettin_bucket_release(self->root, &self->cells[i].bucket);
    ettin_free(self->root, self);
}

static const ettin_manager_factory factory = {
    .size = sizeof factory,
    .metadata = {"grid", "A uniform grid, for evenly spread scenes", ETTIN_SCENE_EXTERIOR_CLOSE},
    .options = options,
    .option_count = OPTION_COUNT,
    .create_instance = create_instance,
    .destroy_instance = destroy_instance,
};

static ettin_status install(ettin_root *root, void **state) {
    (void)state;
    return ettin_root_add_factory(root, &factory);
}

ETTIN_PLUGIN(grid, .name = "Plugin_GridSceneManager", .install = install);
