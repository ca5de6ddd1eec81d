// A stable sort for each frame's work: it takes linear time and, unlike qsort, never allocates.
#ifndef ETTIN_SORT_H
#define ETTIN_SORT_H

#include "ettin/base.h"

#include <string.h>

typedef struct {
    uint64_t key;
    uint32_t value;
} ettin_keyed;

// [shared] By rising key. `scratch` has room for `count` more entries. Returns whichever of the two
// arrays holds the result, or NULL if either is.
ETTIN_API ettin_keyed *ettin_sort(ettin_keyed *entries, ettin_keyed *scratch, uint32_t count);

// An integer that sorts as the float does.
static inline uint32_t ettin_sortable(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000U;
}

#endif
