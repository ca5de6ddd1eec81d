// Installed as libettin.so.1, where every call leads here. Without it, a program that was built for
// ABI 1 would be told only that a file is missing.
#include "ettin/abi.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

ETTIN_EXPORT void ettin_refuse_program(void);

void ettin_refuse_program(void) {
    fprintf(stderr,
            "ettin: %s was built for ABI 1, and this ettin has ABI %d.%d; rebuild it with this "
            "ettin's headers\n",
            program_invocation_name, ETTIN_ABI_MAJOR, ETTIN_ABI_MINOR);
    exit(EXIT_FAILURE);
}
