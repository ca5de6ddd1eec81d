// Making the structs of a caller that was built with older headers into those that the core knows.
#ifndef ETTIN_SIZED_COMPLETING_H
#define ETTIN_SIZED_COMPLETING_H

#include "ettin/base.h"

#include <string.h>

// `given` if it is NULL or whole. Otherwise its `size` bytes laid over a copy of `rest`, which is
// evaluated only then. The copy lives to the end of the enclosing block.
#define LAID_OVER(type, given, size, rest)                                                         \
    ((size) >= sizeof(type) || !(given)                                                            \
         ? (given)                                                                                 \
         : (const type *)memcpy((__typeof__(type)[]){rest}, (const void *)(given), size))

// The same, with zero for what it lacks.
#define COMPLETED(type, given, size) LAID_OVER(type, given, size, {0})

// Hands a result to a caller that has `size` bytes for it.
static inline void ettin_hand_back(void *result, size_t size, const void *whole,
                                   size_t whole_size) {
    if (!result) return;
    if (size == whole_size) { // apart, so that the usual copy has a constant size
        memcpy(result, whole, whole_size);
        return;
    }
    memset(result, 0, size);
    memcpy(result, whole, size < whole_size ? size : whole_size);
}

// An array as the core may read it.
typedef struct {
    const void *elements;
    void *copy; // to free after use; NULL if none was needed
    bool failed;
} ettin_trimmed;

ettin_trimmed ettin_trim(ettin_root *root, const void *elements, size_t count, size_t stride,
                         size_t known);

// Clears what follows the `known` bytes of each element, if the core would read it. An older caller
// may have copied newer fields there: say, a stream of vertices that no longer fits the others.
#define TRIMMED(root, type, elements, count, known)                                                \
    ((known) >= ETTIN_KNOWN(type) ? (ettin_trimmed){elements}                                      \
                                  : ettin_trim(root, elements, count, sizeof(type), known))

#endif
