// Hashes for the core's own tables.
#ifndef ETTIN_BASE_HASH_H
#define ETTIN_BASE_HASH_H

#include <stdint.h>

static inline uint64_t ettin_hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29);
}

// Spreads a hash over `count` places.
static inline uint32_t ettin_hash_place(uint64_t hash, uint32_t count) {
    return (uint32_t)((ettin_hash_mix(hash, 0) >> 32) * count >> 32);
}

#endif
