// Names and user data for numbered things. Those that have neither cost nothing.
#ifndef ETTIN_SCENE_STORE_LABELS_H
#define ETTIN_SCENE_STORE_LABELS_H

#include "ettin/table.h"

typedef struct {
    char *name;
    void *user_data;
} ettin_label;

typedef struct {
    ettin_label *labels;
    uint32_t count, capacity;
    ettin_table by_name;
} ettin_labels;

// Indices start at 1. A NULL or empty name is none; setting none, or NULL data, cannot fail.
ettin_status ettin_labels_set_name(ettin_root *root, ettin_labels *labels, uint32_t index,
                                   const char *name);
ettin_status ettin_labels_set_user_data(ettin_root *root, ettin_labels *labels, uint32_t index,
                                        void *data);
// After this, setting the user data of any index up to this one cannot fail.
ettin_status ettin_labels_reserve(ettin_root *root, ettin_labels *labels, uint32_t index);
void ettin_labels_clear(ettin_root *root, ettin_labels *labels, uint32_t index);
void ettin_labels_release(ettin_root *root, ettin_labels *labels);

const char *ettin_labels_name(const ettin_labels *labels, uint32_t index);
void *ettin_labels_user_data(const ettin_labels *labels, uint32_t index);
// The index given this name last, or 0.
uint32_t ettin_labels_find(const ettin_labels *labels, const char *name);

#endif
