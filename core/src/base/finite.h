// Checking that input holds no infinity and no NaN.
#ifndef ETTIN_BASE_FINITE_H
#define ETTIN_BASE_FINITE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// `floats` is any array or struct made of floats alone, `size` bytes long.
static inline bool ettin_all_finite(const void *floats, size_t size) {
    const uint32_t exponent = 0x7f800000U;
    uint32_t faults = 0;
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)floats + offset, sizeof bits);
        faults |= (bits & exponent) == exponent;
    }
    return !faults;
}

#define ETTIN_IS_FINITE(value) ettin_all_finite(&(value), sizeof(value))

#endif
