// The morph weights that entities have been given.
#ifndef ETTIN_SCENE_STORE_MORPH_WEIGHTS_H
#define ETTIN_SCENE_STORE_MORPH_WEIGHTS_H

#include "resource/morphs.h"
#include "scene/store/store.h"

static inline ettin_morph_weights ettin_own_weights(const ettin_scene *scene, uint32_t item) {
    const ettin_weight_column *column = &scene->objects.weights;
    return item < column->count ? column->lists[item] : (ettin_morph_weights){0};
}

// Copies them, and cannot fail if there are none. The caller then has the object measured again.
ettin_status ettin_store_weights(ettin_scene *scene, uint32_t item, ettin_morph_weights weights);
void ettin_weight_column_release(ettin_root *root, ettin_weight_column *column);

#endif
