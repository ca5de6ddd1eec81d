// A stable sort for each frame's work: unlike qsort, it never allocates.
#ifndef ETTIN_BASE_SORT_H
#define ETTIN_BASE_SORT_H

#include <stdint.h>
#include <string.h>

typedef struct {
    uint64_t key;
    uint32_t value;
} ettin_keyed;

// By rising key. Returns whichever of the two arrays holds the result.
ettin_keyed *ettin_sort(ettin_keyed *entries, ettin_keyed *scratch, uint32_t count);

// An integer that sorts as the float does.
static inline uint32_t ettin_sortable(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000U;
}

#endif
