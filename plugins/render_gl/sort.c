// A radix sort that passes over the bits in which all keys agree.
#include "sort.h"

#include <string.h>

enum { FEW = 24, DIGIT_BITS = 9, DIGITS = 1 << DIGIT_BITS };

ettin_status gl_sorter_reserve(ettin_root *root, gl_sorter *sorter, uint32_t count) {
    TRY(ETTIN_RESERVE(root, sorter->entries, sorter->entry_capacity, 2 * (size_t)count));
    return ETTIN_RESERVE(root, sorter->values, sorter->value_capacity, count);
}

static const gl_sort_entry *insertion_sort(gl_sort_entry *entries, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const gl_sort_entry entry = entries[i];
        uint32_t place = i;
        for (; place && entries[place - 1].key > entry.key; place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
    return entries;
}

static void sort_by_digit(const gl_sort_entry *from, gl_sort_entry *to, uint32_t count, int shift) {
    uint32_t places[DIGITS] = {0};
    for (uint32_t i = 0; i < count; i++) places[(from[i].key >> shift) % DIGITS]++;
    for (uint32_t digit = 0, before = 0; digit < DIGITS; digit++) {
        const uint32_t here = places[digit];
        places[digit] = before;
        before += here;
    }
    for (uint32_t i = 0; i < count; i++) to[places[(from[i].key >> shift) % DIGITS]++] = from[i];
}

static const gl_sort_entry *radix_sort(gl_sort_entry *entries, uint32_t count) {
    uint32_t differing = 0;
    for (uint32_t i = 0; i < count; i++) differing |= entries[i].key ^ entries[0].key;

    gl_sort_entry *spare = entries + count;
    while (differing) {
        const int shift = __builtin_ctz(differing);
        sort_by_digit(entries, spare, count, shift);
        differing &= ~((DIGITS - 1U) << shift);
        gl_sort_entry *sorted = spare;
        spare = entries;
        entries = sorted;
    }
    return entries;
}

const uint32_t *gl_sorter_sort(gl_sorter *sorter, uint32_t count) {
    const gl_sort_entry *sorted =
        count <= FEW ? insertion_sort(sorter->entries, count) : radix_sort(sorter->entries, count);
    for (uint32_t i = 0; i < count; i++) sorter->values[i] = sorted[i].value;
    return sorter->values;
}

const uint32_t *gl_sorter_sort_items(gl_sorter *sorter, const uint32_t *items, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) sorter->entries[i] = (gl_sort_entry){items[i], items[i]};
    return gl_sorter_sort(sorter, count);
}

void gl_sorter_release(ettin_root *root, gl_sorter *sorter) {
    ettin_free(root, sorter->entries);
    ettin_free(root, sorter->values);
}

uint32_t gl_sort_key(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}
