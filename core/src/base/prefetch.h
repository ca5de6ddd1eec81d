// Asking for memory a little before it is read.
#ifndef ETTIN_BASE_PREFETCH_H
#define ETTIN_BASE_PREFETCH_H

#include <stddef.h>

static inline __attribute__((always_inline)) void prefetch_bytes(const void *start, size_t size) {
    for (size_t offset = 0; offset < size; offset += 64)
        __builtin_prefetch((const char *)start + offset);
}

#endif
