// Sizes the lamp grid and fills it, by counting sort.
#include "lamp_grid.h"

#include <math.h>
#include <string.h>

enum { CELLS_PER_LAMP = 32, ENTRIES_PER_LAMP = 64 };

// Within this many cells of the eye, a shader's rounding moves a point by less than the margin.
static const float farthest_cell = 65536;
static const float margin = 1.0F / 64;

typedef struct {
    int32_t first[3], count[3];
} cell_span;

static int32_t cell_at(float place) {
    const int32_t whole = (int32_t)place;
    return whole - (place < (float)whole);
}

static cell_span span_of(const gl_lamp_grid *grid, const gl_lamp *lamp) {
    const float center[] = {lamp->position.x, lamp->position.y, lamp->position.z};
    const float range = lamp->range * grid->scale;
    const float reach = (range < 4 * farthest_cell ? range : 4 * farthest_cell) + margin;
    cell_span span;
    for (int axis = 0; axis < 3; axis++) {
        span.first[axis] = cell_at(center[axis] * grid->scale - reach);
        const int32_t more = cell_at(center[axis] * grid->scale + reach) - span.first[axis];
        span.count[axis] = 1 + (more < grid->mask[axis] ? more : grid->mask[axis]);
    }
    return span;
}

static size_t cell_count(const gl_lamp_grid *grid) {
    return (size_t)(grid->mask[0] + 1) * (size_t)(grid->mask[1] + 1) * (size_t)(grid->mask[2] + 1);
}

// Doubles whichever axis would repeat most often, until none does or the cells run out.
static void choose_masks(gl_lamp_grid *grid, ettin_box extent, size_t most_cells) {
    float repeats[] = {(extent.max.x - extent.min.x) * grid->scale + 1,
                       (extent.max.y - extent.min.y) * grid->scale + 1,
                       (extent.max.z - extent.min.z) * grid->scale + 1};
    memset(grid->mask, 0, sizeof grid->mask);
    while (2 * cell_count(grid) <= most_cells) {
        int axis = repeats[1] > repeats[0];
        if (repeats[2] > repeats[axis]) axis = 2;
        if (repeats[axis] <= 1) return;
        grid->mask[axis] = 2 * grid->mask[axis] + 1;
        repeats[axis] /= 2;
    }
}

static size_t count_entries(const gl_lamp_grid *grid, const gl_lamp *lamps, uint32_t count) {
    size_t entries = 0;
    for (uint32_t i = 0; i < count; i++) {
        const cell_span span = span_of(grid, &lamps[i]);
        entries += (size_t)span.count[0] * (size_t)span.count[1] * (size_t)span.count[2];
    }
    return entries;
}

// Starts with cells about as wide as a typical lamp's range, and widens them until the lists are
// short enough in all. Returns that length.
static size_t choose_cells(gl_lamp_grid *grid, const gl_lamp *lamps, uint32_t count) {
    ettin_box extent = ettin_box_empty();
    float farthest = 0;
    float log_range = 0;
    for (const gl_lamp *lamp = lamps; lamp < lamps + count; lamp++) {
        const ettin_vec3 at = lamp->position;
        const float range = lamp->range;
        extent = ettin_box_merge(extent, (ettin_box){{at.x - range, at.y - range, at.z - range},
                                                     {at.x + range, at.y + range, at.z + range}});
        farthest = fmaxf(farthest, fabsf(at.x) + fabsf(at.y) + fabsf(at.z));
        log_range += logf(range) / (float)count;
    }
    grid->scale = 1 / fmaxf(0.75F * expf(log_range), farthest / farthest_cell);
    for (;;) {
        choose_masks(grid, extent, (size_t)CELLS_PER_LAMP * count);
        const size_t entries = count_entries(grid, lamps, count);
        if (entries <= (size_t)ENTRIES_PER_LAMP * count) return entries;
        grid->scale /= 1.5F;
    }
}

// Counts the lamp in each of its cells; or, given its index, writes that before each cell's start.
static inline void visit_cells(gl_lamp_grid *grid, const gl_lamp *lamp, const int32_t *index) {
    const cell_span span = span_of(grid, lamp);
    const int32_t mask[] = {grid->mask[0], grid->mask[1], grid->mask[2]};
    int32_t *table = grid->table;
    for (int32_t z = span.first[2]; z < span.first[2] + span.count[2]; z++)
        for (int32_t y = span.first[1]; y < span.first[1] + span.count[1]; y++) {
            const int32_t row = ((z & mask[2]) * (mask[1] + 1) + (y & mask[1])) * (mask[0] + 1);
            for (int32_t x = span.first[0]; x < span.first[0] + span.count[0]; x++) {
                int32_t *cell = &table[row + (x & mask[0])];
                if (index)
                    table[--*cell] = *index;
                else
                    ++*cell;
            }
        }
}

ettin_status gl_lamp_grid_build(ettin_root *root, gl_lamp_grid *grid, const gl_lamp *lamps,
                                uint32_t count) {
    const size_t entries = choose_cells(grid, lamps, count);
    const size_t starts = cell_count(grid) + 1;
    TRY(ETTIN_RESERVE(root, grid->table, grid->capacity, starts + entries));
    grid->size = (uint32_t)(starts + entries);

    memset(grid->table, 0, starts * sizeof *grid->table);
    for (uint32_t i = 0; i < count; i++) visit_cells(grid, &lamps[i], NULL);
    grid->table[0] += (int32_t)starts;
    for (size_t cell = 1; cell < starts; cell++) grid->table[cell] += grid->table[cell - 1];
    for (int32_t i = (int32_t)count - 1; i >= 0; i--) visit_cells(grid, &lamps[i], &i);
    return ETTIN_OK;
}
