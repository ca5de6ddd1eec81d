// A hash table from text to pointers, with linear probing.
#include "importing/table.h"

#include <string.h>

uint64_t hash_bytes(const void *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    return hash;
}

// The entry that holds the key, or the empty one where it belongs.
static table_entry *probe(const import_table *table, const char *key) {
    const uint64_t hash = hash_bytes(key, strlen(key));
    for (uint32_t slot = (uint32_t)(hash ^ hash >> 32);; slot++) {
        table_entry *entry = &table->entries[slot & (table->capacity - 1)];
        if (!entry->key || strcmp(entry->key, key) == 0) return entry;
    }
}

const table_entry *table_find(const import_table *table, const char *key) {
    const table_entry *entry = table->count ? probe(table, key) : NULL;
    return entry && entry->key ? entry : NULL;
}

static ettin_status widen(ettin_root *root, import_table *table) {
    import_table wider = {.count = table->count,
                          .capacity = table->capacity ? table->capacity * 2 : 16};
    wider.entries = ettin_allocate(root, wider.capacity, sizeof *wider.entries);
    if (!wider.entries) return ETTIN_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->entries[i].key) *probe(&wider, table->entries[i].key) = table->entries[i];
    ettin_free(root, table->entries);
    *table = wider;
    return ETTIN_OK;
}

ettin_status table_put(ettin_root *root, import_table *table, const char *key, void *value) {
    if (table->count >= table->capacity / 2 && widen(root, table) != ETTIN_OK)
        return ETTIN_OUT_OF_MEMORY;
    table_entry *entry = probe(table, key);
    table->count += !entry->key;
    *entry = (table_entry){key, value};
    return ETTIN_OK;
}

void table_release(ettin_root *root, import_table *table) {
    ettin_free(root, table->entries);
    *table = (import_table){0};
}
