// A hash table, for the core and plugins alike. It lists numbers from 1 up, each under one hash;
// what they stand for, and their keys, stay in the caller's own array:
//
//     for (uint32_t n = ettin_table_first(&table, hash); n; n = ettin_table_next(&table, n))
//         if (!strcmp(things[n].name, name)) return &things[n];
//
// Any number of them may have the same hash. Only `reserve` can fail.
#ifndef ETTIN_TABLE_H
#define ETTIN_TABLE_H

#include "ettin/base.h"
#include "ettin/links.h"

#include <string.h>

static inline uint64_t ettin_hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29);
}

// It varies with byte order and may change, so it is not for storing.
static inline uint64_t ettin_hash_bytes(const void *bytes, size_t size) {
    const char *at = (const char *)bytes;
    uint64_t hash = size, word = 0;
    for (; size > sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = ettin_hash_mix(hash, word);
    }
    memcpy(&word, at, size);
    return ettin_hash_mix(hash, word);
}

static inline uint64_t ettin_hash_text(const char *text) {
    return ettin_hash_bytes(text, strlen(text));
}

// A zeroed table is empty.
typedef struct {
    ettin_link *links; // the start of one block
    uint32_t *digests; // of each number's hash
    uint32_t *chains;
    uint32_t capacity; // of all three
} ettin_table;

static inline uint32_t ettin_table_digest(uint64_t hash) {
    return (uint32_t)(ettin_hash_mix(hash, 0) >> 32);
}

static inline uint32_t *ettin_table_chain(const ettin_table *table, uint32_t digest) {
    return &table->chains[(uint64_t)digest * table->capacity >> 32];
}

static inline void ettin_table_link(ettin_table *table, uint32_t digest, uint32_t number) {
    table->digests[number] = digest;
    ettin_link_append(table->links, ettin_table_chain(table, digest), number);
}

static inline void ettin_table_release(ettin_root *root, ettin_table *table) {
    ettin_free(root, table->links);
    memset(table, 0, sizeof *table);
}

// Makes room for the numbers up to `highest`, in amortised constant time.
static inline ettin_status ettin_table_reserve(ettin_root *root, ettin_table *table,
                                               size_t highest) {
    if (highest < table->capacity) return ETTIN_OK;
    ettin_table wider = {NULL, NULL, NULL, table->capacity};
    const size_t size = sizeof *wider.links + sizeof *wider.digests + sizeof *wider.chains;
    const ettin_status status = ettin_grow(root, &wider.links, &wider.capacity, highest + 1, size);
    if (status != ETTIN_OK) return status;
    wider.digests = (uint32_t *)(wider.links + wider.capacity);
    wider.chains = wider.digests + wider.capacity;
    memset(wider.chains, 0, wider.capacity * sizeof *wider.chains);

    for (uint32_t chain = 0; chain < table->capacity; chain++)
        for (uint32_t number = table->chains[chain]; number; number = table->links[number].next)
            ettin_table_link(&wider, table->digests[number], number);
    ettin_free(root, table->links);
    *table = wider;
    return ETTIN_OK;
}

// It must have room, and not be there already.
static inline void ettin_table_add(ettin_table *table, uint64_t hash, uint32_t number) {
    ettin_table_link(table, ettin_table_digest(hash), number);
}

// It must be there.
static inline void ettin_table_remove(ettin_table *table, uint32_t number) {
    ettin_link_remove(table->links, ettin_table_chain(table, table->digests[number]), number);
}

// These four step through the numbers under one hash, in the order they were added or against it,
// and give 0 at the end. Rarely they give one of another hash too.

static inline uint32_t ettin_table_next(const ettin_table *table, uint32_t number) {
    const uint32_t digest = table->digests[number];
    do number = table->links[number].next;
    while (number && table->digests[number] != digest);
    return number;
}

static inline uint32_t ettin_table_first(const ettin_table *table, uint64_t hash) {
    const uint32_t digest = ettin_table_digest(hash);
    uint32_t number = table->capacity ? *ettin_table_chain(table, digest) : 0;
    while (number && table->digests[number] != digest) number = table->links[number].next;
    return number;
}

static inline uint32_t ettin_table_previous(const ettin_table *table, uint32_t number) {
    const uint32_t digest = table->digests[number], first = *ettin_table_chain(table, digest);
    do number = number == first ? 0 : table->links[number].previous;
    while (number && table->digests[number] != digest);
    return number;
}

static inline uint32_t ettin_table_last(const ettin_table *table, uint64_t hash) {
    if (!ettin_table_first(table, hash)) return 0;
    const uint32_t digest = ettin_table_digest(hash);
    uint32_t number = *ettin_table_chain(table, digest);
    do number = table->links[number].previous;
    while (table->digests[number] != digest);
    return number;
}

#endif
