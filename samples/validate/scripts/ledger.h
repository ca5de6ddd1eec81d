// An allocator for a root that keeps account of its blocks, and fails on request.
#ifndef VALIDATE_LEDGER_H
#define VALIDATE_LEDGER_H

#include <ettin/root.h>
#include <pthread.h>
#include <stddef.h>

// It stands just before the memory that it describes.
typedef struct ledger_block {
    _Alignas(max_align_t) struct ledger_block *older;
    struct ledger_block *newer;
    size_t size;
    uint64_t serial; // tells it from any other block that has had its address
} ledger_block;

// Use its fields only while no other thread allocates.
typedef struct {
    pthread_mutex_t lock;
    ledger_block *newest;
    size_t blocks, bytes;
    uint64_t serial;
    uint32_t allocations_until_failure; // zero: none fails
} ledger;

// Starts an empty ledger, which must then stay where it is.
ettin_allocator ledger_open(ledger *account);

// What malloc has handed out, a root's blocks included. Zero where the C library does not say.
size_t heap_in_use(void);

#endif
