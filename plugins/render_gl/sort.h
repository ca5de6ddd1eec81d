// A stable sort by 32-bit keys, in linear time and in memory that is kept between frames.
#ifndef RENDER_GL_SORT_H
#define RENDER_GL_SORT_H

#include "device.h"

typedef struct {
    uint32_t key, value;
} gl_sort_entry;

// Reserve, write `entries`, and sort.
typedef struct {
    gl_sort_entry *entries;
    uint32_t *values;
    uint32_t entry_capacity, value_capacity;
} gl_sorter;

ettin_status gl_sorter_reserve(ettin_root *root, gl_sorter *sorter, uint32_t count);
// The values, by rising key. They last until the sorter is next reserved or sorted.
const uint32_t *gl_sorter_sort(gl_sorter *sorter, uint32_t count);
// A queue's items come in an order that depends on the scene manager. This one does not.
const uint32_t *gl_sorter_sort_items(gl_sorter *sorter, const uint32_t *items, uint32_t count);
void gl_sorter_release(ettin_root *root, gl_sorter *sorter);

// Keys that rise as floats do.
uint32_t gl_sort_key(float value);

#endif
