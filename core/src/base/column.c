// Large arrays that start on a cache line.
#include "base/column.h"

#include <string.h>

enum { LINE = 64 };

// The byte before a column says how far into its block it starts.
static char *block_of(char *column) { return column ? column - (unsigned char)column[-1] : NULL; }

ettin_status ettin_column_resize(ettin_root *root, void *address, size_t used, size_t capacity,
                                 size_t size) {
    char *old = NULL;
    memcpy(&old, address, sizeof old);
    const size_t old_offset = (size_t)(old ? old - block_of(old) : 0);
    char *block = ettin_reallocate(root, block_of(old), capacity + LINE / size + 1, size);
    if (!block) return ETTIN_OUT_OF_MEMORY;

    const size_t offset = LINE - (uintptr_t)block % LINE;
    char *column = block + offset;
    if (offset != old_offset) memmove(column, block + old_offset, used * size);
    column[-1] = (char)offset;
    memcpy(address, &column, sizeof column);
    return ETTIN_OK;
}

void ettin_column_free(ettin_root *root, void *column) { ettin_free(root, block_of(column)); }
