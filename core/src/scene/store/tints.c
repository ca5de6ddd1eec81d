// The column of tints.
#include "scene/store/tints.h"

#include "base/host.h"

ettin_status ettin_tints_set(ettin_root *root, ettin_tints *tints, uint32_t item,
                             ettin_color tint) {
    if (item >= tints->count && ettin_is_white(tint)) return ETTIN_OK;
    ETTIN_TRY(ETTIN_RESERVE(root, tints->colors, tints->capacity, item + 1));
    while (tints->count <= item) tints->colors[tints->count++] = ETTIN_WHITE;
    tints->colors[item] = tint;
    return ETTIN_OK;
}
