// A radix sort, least significant byte first.
#include "base/sort.h"

enum { FEW = 48 };

static void sort_by_insertion(ettin_keyed *entries, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const ettin_keyed entry = entries[i];
        uint32_t place = i;
        for (; place && entries[place - 1].key > entry.key; place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

static void sort_by_byte(const ettin_keyed *from, ettin_keyed *to, uint32_t count, int shift) {
    uint32_t places[257] = {0};
    for (uint32_t i = 0; i < count; i++) places[(from[i].key >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++) places[byte] += places[byte - 1];
    for (uint32_t i = 0; i < count; i++) to[places[from[i].key >> shift & 255]++] = from[i];
}

ettin_keyed *ettin_sort(ettin_keyed *entries, ettin_keyed *scratch, uint32_t count) {
    if (count <= FEW) {
        sort_by_insertion(entries, count);
        return entries;
    }
    uint64_t differing = 0;
    for (uint32_t i = 1; i < count; i++) differing |= entries[i].key ^ entries[0].key;
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(differing >> shift & 255)) continue;
        ettin_keyed *sorted = scratch;
        sort_by_byte(entries, sorted, count, shift);
        scratch = entries;
        entries = sorted;
    }
    return entries;
}
