// A radix sort that passes over the bits in which all keys agree.
#include "ettin/sort.h"

enum { FEW = 48, DIGIT_BITS = 9, DIGITS = 1 << DIGIT_BITS };

static void sort_by_insertion(ettin_keyed *entries, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const ettin_keyed entry = entries[i];
        uint32_t place = i;
        for (; place && entries[place - 1].key > entry.key; place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

static void sort_by_digit(const ettin_keyed *from, ettin_keyed *to, uint32_t count, int shift) {
    uint32_t places[DIGITS] = {0};
    for (uint32_t i = 0; i < count; i++) places[(from[i].key >> shift) % DIGITS]++;
    for (uint32_t digit = 0, before = 0; digit < DIGITS; digit++) {
        const uint32_t here = places[digit];
        places[digit] = before;
        before += here;
    }
    for (uint32_t i = 0; i < count; i++) to[places[(from[i].key >> shift) % DIGITS]++] = from[i];
}

ettin_keyed *ettin_sort(ettin_keyed *entries, ettin_keyed *scratch, uint32_t count) {
    if (!entries || !scratch) return NULL;
    if (count <= FEW) {
        sort_by_insertion(entries, count);
        return entries;
    }
    uint64_t differing = 0;
    for (uint32_t i = 1; i < count; i++) differing |= entries[i].key ^ entries[0].key;
    while (differing) {
        const int shift = __builtin_ctzll(differing);
        differing &= ~((uint64_t)(DIGITS - 1) << shift);
        ettin_keyed *sorted = scratch;
        sort_by_digit(entries, sorted, count, shift);
        scratch = entries;
        entries = sorted;
    }
    return entries;
}
