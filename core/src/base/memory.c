// Memory from the host's allocator.
#include "base/host.h"

#include <string.h>

static void *ask_host(ettin_root *root, void *block, size_t size) {
    ettin_callback_enter(root);
    void *resized = root->allocator.reallocate(root->allocator.user, block, size);
    ettin_callback_leave(root);
    return resized;
}

void *ettin_reallocate(ettin_root *root, void *block, size_t count, size_t size) {
    if (!root) return NULL;
    size_t bytes = 0;
    void *resized = NULL;
    if (!__builtin_mul_overflow(count, size, &bytes) && bytes <= PTRDIFF_MAX)
        resized = ask_host(root, block, bytes ? bytes : 1);
    if (!resized)
        ettin_fail(root, ETTIN_OUT_OF_MEMORY, "out of memory for %zu times %zu bytes", count, size);
    return resized;
}

void *ettin_allocate(ettin_root *root, size_t count, size_t size) {
    void *block = ettin_reallocate(root, NULL, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

char *ettin_copy_text(ettin_root *root, const char *text) {
    if (!text) text = "";
    const size_t size = strlen(text) + 1;
    char *copy = ettin_reallocate(root, NULL, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void ettin_free(ettin_root *root, void *block) {
    if (root && block) ask_host(root, block, 0);
}

ettin_status ettin_grow(ettin_root *root, void *address, uint32_t *capacity, size_t needed,
                        size_t size) {
    if (!address || !capacity) return ettin_fail(root, ETTIN_INVALID, "the array to grow is NULL");
    if (needed <= *capacity) return ETTIN_OK;
    if (needed > UINT32_MAX / 2)
        return ettin_fail(root, ETTIN_TOO_LARGE, "an array cannot hold %zu elements", needed);

    const size_t roomy = *capacity + *capacity / 2 + 8;
    const size_t count = needed > roomy ? needed : roomy;
    void *array = NULL;
    memcpy(&array, address, sizeof array);
    array = ettin_reallocate(root, array, count, size);
    if (!array) return ETTIN_OUT_OF_MEMORY;
    memcpy(address, &array, sizeof array);
    *capacity = (uint32_t)count;
    return ETTIN_OK;
}
