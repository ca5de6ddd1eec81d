// A list of weights for each entity that has any, in a column that ends with the last of those.
#include "scene/store/morph_weights.h"

static ettin_status reach_item(ettin_root *root, ettin_weight_column *column, uint32_t item) {
    ETTIN_TRY(ETTIN_RESERVE(root, column->lists, column->capacity, item + 1));
    while (column->count <= item) column->lists[column->count++] = (ettin_morph_weights){0};
    return ETTIN_OK;
}

ettin_status ettin_store_weights(ettin_scene *scene, uint32_t item, ettin_morph_weights weights) {
    ettin_weight_column *column = &scene->objects.weights;
    const ettin_morph_weights old = ettin_own_weights(scene, item);
    float *values = (float *)old.values;
    if (weights.count > old.count) {
        ETTIN_TRY(reach_item(scene->root, column, item));
        values = ettin_reallocate(scene->root, values, weights.count, sizeof *values);
        if (!values) return ETTIN_OUT_OF_MEMORY;
    }
    if (weights.count) {
        memcpy(values, weights.values, weights.count * sizeof *values);
        column->lists[item] = (ettin_morph_weights){values, weights.count};
    } else if (values) {
        ettin_free(scene->root, values);
        column->lists[item] = (ettin_morph_weights){0};
    }
    return ETTIN_OK;
}

void ettin_weight_column_release(ettin_root *root, ettin_weight_column *column) {
    for (uint32_t item = 0; item < column->count; item++)
        ettin_free(root, (void *)column->lists[item].values);
    ettin_free(root, column->lists);
}
