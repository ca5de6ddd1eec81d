// Where objects keep their tints. A scene with none pays nothing.
#ifndef ETTIN_SCENE_STORE_TINTS_H
#define ETTIN_SCENE_STORE_TINTS_H

#include "ettin/math.h"

#define ETTIN_WHITE ((ettin_color){1, 1, 1, 1})

// Only as long as the last object that has had one needs.
typedef struct {
    ettin_color *colors;
    uint32_t count, capacity;
} ettin_tints;

static inline bool ettin_is_white(ettin_color c) {
    return c.r == 1 && c.g == 1 && c.b == 1 && c.a == 1;
}

static inline ettin_color ettin_tints_at(const ettin_tints *tints, uint32_t item) {
    return item < tints->count ? tints->colors[item] : ETTIN_WHITE;
}

// White cannot fail, nor can any tint once a later item has had one.
ettin_status ettin_tints_set(ettin_root *root, ettin_tints *tints, uint32_t item, ettin_color tint);

#endif
