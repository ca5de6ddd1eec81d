// Names and user data, with a hash table from names to indices.
#include "scene/store/labels.h"

#include "base/hash.h"
#include "base/host.h"

#include <string.h>

static uint32_t *chain_of(const ettin_labels *table, const char *name) {
    uint64_t hash = 0;
    for (; *name; name++) hash = ettin_hash_mix(hash, (unsigned char)*name);
    return &table->chains[ettin_hash_place(hash, table->chain_count)];
}

static void chain(ettin_labels *table, uint32_t index) {
    ettin_label *label = &table->labels[index];
    uint32_t *first = chain_of(table, label->name);
    label->previous = 0;
    label->next = *first;
    table->labels[*first].previous = index;
    *first = index;
}

static void drop_name(ettin_root *root, ettin_labels *table, uint32_t index) {
    if (index >= table->count || !table->labels[index].name) return;
    ettin_label *label = &table->labels[index];
    table->labels[label->next].previous = label->previous;
    *(label->previous ? &table->labels[label->previous].next : chain_of(table, label->name)) =
        label->next;
    ettin_free(root, label->name);
    label->name = NULL;
    table->name_count--;
}

// Chains again from the oldest to the newest, so that the newest of a name stays first.
static void rechain(ettin_labels *table, uint32_t first) {
    uint32_t index = first;
    while (index && table->labels[index].next) index = table->labels[index].next;
    while (index) {
        const uint32_t newer = table->labels[index].previous;
        chain(table, index);
        index = newer;
    }
}

static ettin_status reserve_chain(ettin_root *root, ettin_labels *table) {
    if (table->name_count < table->chain_count) return ETTIN_OK;
    uint32_t *old = table->chains;
    const uint32_t old_count = table->chain_count, count = 2 * old_count + 16;
    uint32_t *chains = ettin_allocate(root, count, sizeof *chains);
    if (!chains) return ETTIN_OUT_OF_MEMORY;
    table->chains = chains;
    table->chain_count = count;
    for (uint32_t i = 0; i < old_count; i++) rechain(table, old[i]);
    ettin_free(root, old);
    return ETTIN_OK;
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
    ETTIN_TRY(reserve_chain(root, labels));
    char *copy = ettin_copy_text(root, name);
    if (!copy) return ETTIN_OUT_OF_MEMORY;
    drop_name(root, labels, index);
    labels->labels[index].name = copy;
    labels->name_count++;
    chain(labels, index);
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
    ettin_free(root, labels->chains);
}

const char *ettin_labels_name(const ettin_labels *labels, uint32_t index) {
    return index < labels->count && labels->labels[index].name ? labels->labels[index].name : "";
}

void *ettin_labels_user_data(const ettin_labels *labels, uint32_t index) {
    return index < labels->count ? labels->labels[index].user_data : NULL;
}

uint32_t ettin_labels_find(const ettin_labels *labels, const char *name) {
    uint32_t index = name && labels->name_count ? *chain_of(labels, name) : 0;
    while (index && strcmp(labels->labels[index].name, name) != 0)
        index = labels->labels[index].next;
    return index;
}
