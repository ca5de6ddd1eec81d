// Ending a benchmark on failure. The library has logged why.
#ifndef BENCH_REQUIRE_H
#define BENCH_REQUIRE_H

#include <stdbool.h>
#include <stdlib.h>

static inline void require(bool succeeded) {
    if (!succeeded) exit(EXIT_FAILURE);
}

void *allocate_or_exit(size_t count, size_t size);

#endif
