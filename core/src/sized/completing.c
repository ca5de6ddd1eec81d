// Copying an older caller's array without the fields that it does not know.
#include "sized/completing.h"

ettin_trimmed ettin_trim(ettin_root *root, const void *elements, size_t count, size_t stride,
                         size_t known) {
    if (!root || !elements || !count) return (ettin_trimmed){elements};
    char *copy = ettin_allocate(root, count, stride);
    if (!copy) return (ettin_trimmed){.failed = true};
    for (size_t at = 0; at < count * stride; at += stride)
        memcpy(copy + at, (const char *)elements + at, known);
    return (ettin_trimmed){copy, copy};
}
