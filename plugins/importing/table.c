// A dictionary from text to pointers.
#include "importing/table.h"

#include <string.h>

uint64_t hash_bytes(const void *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    return hash;
}

const table_entry *table_find(const import_table *table, const char *key) {
    for (uint32_t number = ettin_table_first(&table->by_key, ettin_hash_text(key)); number;
         number = ettin_table_next(&table->by_key, number))
        if (!strcmp(table->entries[number - 1].key, key)) return &table->entries[number - 1];
    return NULL;
}

ettin_status table_put(ettin_root *root, import_table *table, const char *key, void *value) {
    table_entry *entry = (table_entry *)table_find(table, key);
    if (!entry) {
        const uint32_t number = table->count + 1;
        if (ETTIN_RESERVE(root, table->entries, table->capacity, number) != ETTIN_OK ||
            ettin_table_reserve(root, &table->by_key, number) != ETTIN_OK)
            return ETTIN_OUT_OF_MEMORY;
        ettin_table_add(&table->by_key, ettin_hash_text(key), number);
        entry = &table->entries[table->count++];
    }
    *entry = (table_entry){key, value};
    return ETTIN_OK;
}

void table_release(ettin_root *root, import_table *table) {
    ettin_free(root, table->entries);
    ettin_table_release(root, &table->by_key);
    *table = (import_table){0};
}
