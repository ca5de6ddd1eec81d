// Packing several arrays into one allocation. Run the same packing code twice: on a zeroed block,
// to measure it, and again once it has been opened.
#ifndef ETTIN_BASE_BLOCK_H
#define ETTIN_BASE_BLOCK_H

#include "ettin/base.h"

#include <string.h>

typedef struct {
    char *memory; // NULL while measuring; free it with ettin_free
    size_t size;
} ettin_block;

static inline ettin_status ettin_block_open(ettin_root *root, ettin_block *block) {
    *block = (ettin_block){ettin_reallocate(root, NULL, block->size, 1), 0};
    return block->memory ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}

// Room that is aligned for pointers, and not initialised. NULL while measuring.
static inline void *ettin_block_take(ettin_block *block, size_t count, size_t size) {
    void *room = block->memory ? block->memory + block->size : NULL;
    block->size += (count * size + 7) & ~(size_t)7;
    return room;
}

// A copy of NULL is NULL.
static inline void *ettin_block_copy(ettin_block *block, const void *from, size_t count,
                                     size_t size) {
    void *room = from ? ettin_block_take(block, count, size) : NULL;
    return room ? memcpy(room, from, count * size) : NULL;
}

// A copy of NULL is "".
static inline const char *ettin_block_copy_text(ettin_block *block, const char *text) {
    if (!text) text = "";
    return ettin_block_copy(block, text, strlen(text) + 1, 1);
}

#define ETTIN_BLOCK_COPY(block, array, count) ettin_block_copy(block, array, count, sizeof *(array))

#endif
