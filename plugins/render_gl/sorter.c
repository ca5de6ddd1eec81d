// Memory to sort in, which is kept between frames.
#include "sorter.h"

ettin_status gl_sorter_reserve(ettin_root *root, gl_sorter *sorter, uint32_t count) {
    TRY(ETTIN_RESERVE(root, sorter->entries, sorter->entry_capacity, 2 * (size_t)count));
    return ETTIN_RESERVE(root, sorter->values, sorter->value_capacity, count);
}

const uint32_t *gl_sorter_sort(gl_sorter *sorter, uint32_t count) {
    if (!count) return sorter->values;
    const ettin_keyed *sorted = ettin_sort(sorter->entries, sorter->entries + count, count);
    for (uint32_t i = 0; i < count; i++) sorter->values[i] = sorted[i].value;
    return sorter->values;
}

const uint32_t *gl_sorter_sort_items(gl_sorter *sorter, const uint32_t *items, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) sorter->entries[i] = (ettin_keyed){items[i], items[i]};
    return gl_sorter_sort(sorter, count);
}

void gl_sorter_release(ettin_root *root, gl_sorter *sorter) {
    ettin_free(root, sorter->entries);
    ettin_free(root, sorter->values);
}
