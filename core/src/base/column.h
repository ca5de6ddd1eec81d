// Large arrays that start on a cache line, so that no record straddles one without need.
#ifndef ETTIN_BASE_COLUMN_H
#define ETTIN_BASE_COLUMN_H

#include "ettin/base.h"

// Resizes the column whose pointer is at `address`, keeping its first `used` records.
ettin_status ettin_column_resize(ettin_root *root, void *address, size_t used, size_t capacity,
                                 size_t size);
void ettin_column_free(ettin_root *root, void *column);

#define ETTIN_RESIZE_COLUMN(root, column, used, capacity)                                          \
    ettin_column_resize(root, &(column), used, capacity, sizeof *(column))

#endif
