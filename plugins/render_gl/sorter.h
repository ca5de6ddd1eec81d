// Memory to sort in, which is kept between frames.
#ifndef RENDER_GL_SORTER_H
#define RENDER_GL_SORTER_H

#include "device.h"

// Reserve, write `entries`, and sort.
typedef struct {
    ettin_keyed *entries;
    uint32_t *values;
    uint32_t entry_capacity, value_capacity;
} gl_sorter;

ettin_status gl_sorter_reserve(ettin_root *root, gl_sorter *sorter, uint32_t count);
// The values, by rising key. They last until the sorter is next reserved or sorted.
const uint32_t *gl_sorter_sort(gl_sorter *sorter, uint32_t count);
// A queue's items come in an order that depends on the scene manager. This one does not.
const uint32_t *gl_sorter_sort_items(gl_sorter *sorter, const uint32_t *items, uint32_t count);
void gl_sorter_release(ettin_root *root, gl_sorter *sorter);

#endif
