// A dictionary from text to pointers.
#ifndef IMPORTING_TABLE_H
#define IMPORTING_TABLE_H

#include <ettin/ettin.h>

typedef struct {
    const char *key;
    void *value;
} table_entry;

// Zero is empty.
typedef struct {
    table_entry *entries;
    uint32_t count, capacity;
    ettin_table by_key; // numbers the entries from 1
} import_table;

// FNV-1a.
uint64_t hash_bytes(const void *bytes, size_t size);

// NULL if the key is absent. Valid until the next `table_put`.
const table_entry *table_find(const import_table *table, const char *key);
// Adds or replaces. The key is not copied.
ettin_status table_put(ettin_root *root, import_table *table, const char *key, void *value);
void table_release(ettin_root *root, import_table *table);

#endif
