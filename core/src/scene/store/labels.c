// Names and user data, with a hash table from names to indices.
#include "scene/store/labels.h"

#include "base/host.h"

#include <string.h>

static void drop_name(ettin_root *root, ettin_labels *labels, uint32_t index) {
    if (index >= labels->count || !labels->labels[index].name) return;
    ettin_table_remove(&labels->by_name, index);
    ettin_free(root, labels->labels[index].name);
    labels->labels[index].name = NULL;
}

ettin_status ettin_labels_reserve(ettin_root *root, ettin_labels *labels, uint32_t index) {
    ETTIN_TRY(ETTIN_RESERVE(root, labels->labels, labels->capacity, index + 1));
    while (labels->count <= index) labels->labels[labels->count++] = (ettin_label){0};
    return ETTIN_OK;
}

ettin_status ettin_labels_set_name(ettin_root *root, ettin_labels *labels, uint32_t index,
                                   const char *name) {
    if (!name || !*name) {
        drop_name(root, labels, index);
        return ETTIN_OK;
    }
    ETTIN_TRY(ettin_labels_reserve(root, labels, index));
    ETTIN_TRY(ettin_table_reserve(root, &labels->by_name, index));
    char *copy = ettin_copy_text(root, name);
    if (!copy) return ETTIN_OUT_OF_MEMORY;
    drop_name(root, labels, index);
    labels->labels[index].name = copy;
    ettin_table_add(&labels->by_name, ettin_hash_text(copy), index);
    return ETTIN_OK;
}

ettin_status ettin_labels_set_user_data(ettin_root *root, ettin_labels *labels, uint32_t index,
                                        void *data) {
    if (data) ETTIN_TRY(ettin_labels_reserve(root, labels, index));
    if (index < labels->count) labels->labels[index].user_data = data;
    return ETTIN_OK;
}

void ettin_labels_clear(ettin_root *root, ettin_labels *labels, uint32_t index) {
    if (index >= labels->count) return;
    drop_name(root, labels, index);
    labels->labels[index].user_data = NULL;
}

void ettin_labels_release(ettin_root *root, ettin_labels *labels) {
    for (uint32_t i = 0; i < labels->count; i++) ettin_free(root, labels->labels[i].name);
    ettin_free(root, labels->labels);
    ettin_table_release(root, &labels->by_name);
}

const char *ettin_labels_name(const ettin_labels *labels, uint32_t index) {
    return index < labels->count && labels->labels[index].name ? labels->labels[index].name : "";
}

void *ettin_labels_user_data(const ettin_labels *labels, uint32_t index) {
    return index < labels->count ? labels->labels[index].user_data : NULL;
}

uint32_t ettin_labels_find(const ettin_labels *labels, const char *name) {
    uint32_t index = name ? ettin_table_last(&labels->by_name, ettin_hash_text(name)) : 0;
    while (index && strcmp(labels->labels[index].name, name) != 0)
        index = ettin_table_previous(&labels->by_name, index);
    return index;
}
