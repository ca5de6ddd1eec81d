// Reading a file's bytes without trusting the offsets in them.
#ifndef ETTIN_BASE_BYTES_H
#define ETTIN_BASE_BYTES_H

#include "ettin/file.h"

#include <string.h>

static inline bool ettin_bytes_hold(const ettin_bytes *bytes, size_t offset, size_t size) {
    return offset <= bytes->size && size <= bytes->size - offset;
}

// Copies one record of the table that starts at `offset`; false if the bytes end before it does.
static inline bool ettin_bytes_record(const ettin_bytes *bytes, size_t offset, size_t index,
                                      void *record, size_t size) {
    if (!ettin_bytes_hold(bytes, offset, (index + 1) * size)) return false;
    memcpy(record, bytes->data + offset + index * size, size);
    return true;
}

#endif
