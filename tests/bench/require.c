// A benchmark that meets a failure has nothing to report.
#include "require.h"

#include <stdio.h>
#include <stdlib.h>

void *allocate_or_exit(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (!block) fprintf(stderr, "out of memory for %zu times %zu bytes\n", count, size);
    require(block != NULL);
    return block;
}
