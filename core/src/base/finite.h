// Checking that input holds no infinity and no NaN.
#ifndef ETTIN_BASE_FINITE_H
#define ETTIN_BASE_FINITE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// `step` is a constant in each call, which lets the copy become one load.
static inline __attribute__((always_inline)) bool ettin_steps_are_finite(const void *values,
                                                                         size_t size, size_t step) {
    typedef int32_t bits4 __attribute__((vector_size(16)));
    const int32_t exponent = 0x7f800000;
    bits4 faults = {0};
    for (size_t offset = 0; offset < size; offset += step) {
        // The last step overlaps the one before, rather than run past the end.
        const char *from = (const char *)values + (offset + step <= size ? offset : size - step);
        bits4 bits = {0};
        memcpy(&bits, from, step);
        faults |= (bits & exponent) == exponent;
    }
    uint64_t halves[2];
    memcpy(halves, &faults, sizeof halves);
    return !(halves[0] | halves[1]);
}

// `values` is any array or struct made of floats alone, `size` bytes long.
static inline bool ettin_all_finite(const void *values, size_t size) {
    return size < 4 * sizeof(float) ? ettin_steps_are_finite(values, size, sizeof(float))
                                    : ettin_steps_are_finite(values, size, 4 * sizeof(float));
}

#define ETTIN_IS_FINITE(value) ettin_all_finite(&(value), sizeof(value))

#endif
