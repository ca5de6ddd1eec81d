// A library that is not ettin's. Not even its constructor may run.
#include <ettin/base.h>

#include <stdlib.h>

ETTIN_EXPORT void SYMBOL(void);
void SYMBOL(void) {}

__attribute__((constructor)) static void construct(void) { abort(); }
