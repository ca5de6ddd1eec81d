// Checking that input holds no infinity and no NaN.
#ifndef ETTIN_BASE_FINITE_H
#define ETTIN_BASE_FINITE_H

#include "base/simd.h"

// `step` is a constant in each call, which lets the copy become one load.
SIMD_INLINE bool ettin_steps_are_finite(const void *values, size_t size, size_t step) {
    const int32_t exponent = 0x7f800000;
    int4 faults = {0};
    for (size_t offset = 0; offset < size; offset += step) {
        // The last step overlaps the one before, rather than run past the end.
        const char *from = (const char *)values + (offset + step <= size ? offset : size - step);
        int4 bits = {0};
        memcpy(&bits, from, step);
        faults |= (bits & exponent) == exponent;
    }
    return !bits4(faults);
}

// `values` is any array or struct made of floats alone, `size` bytes long.
static inline bool ettin_all_finite(const void *values, size_t size) {
    return size < 4 * sizeof(float) ? ettin_steps_are_finite(values, size, sizeof(float))
                                    : ettin_steps_are_finite(values, size, 4 * sizeof(float));
}

#define ETTIN_IS_FINITE(value) ettin_all_finite(&(value), sizeof(value))

#endif
