// Keeps a root's blocks in a list.
#include "ledger.h"

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static void enter(ledger *account, ledger_block *block, size_t size) {
    *block = (ledger_block){.older = account->newest, .size = size, .serial = ++account->serial};
    if (block->older) block->older->newer = block;
    account->newest = block;
    account->blocks++;
    account->bytes += size;
}

static void strike_out(ledger *account, ledger_block *block) {
    if (!block->serial || block->serial > account->serial) abort(); // freed twice, or not ours
    block->serial = 0;
    if (block->older) block->older->newer = block->newer;
    *(block->newer ? &block->newer->older : &account->newest) = block->older;
    account->blocks--;
    account->bytes -= block->size;
}

static bool is_to_fail(ledger *account) {
    return account->allocations_until_failure && !--account->allocations_until_failure;
}

static ledger_block *resize(ledger *account, ledger_block *block, size_t size) {
    if (size > SIZE_MAX - sizeof *block || (size && is_to_fail(account))) return NULL;
    if (block) strike_out(account, block);
    if (!size) {
        free(block);
        return NULL;
    }
    ledger_block *resized = realloc(block, sizeof *block + size);
    if (resized)
        enter(account, resized, size);
    else if (block)
        enter(account, block, block->size);
    return resized;
}

static void *reallocate(void *user, void *memory, size_t size) {
    ledger *account = user;
    pthread_mutex_lock(&account->lock);
    ledger_block *block = resize(account, memory ? (ledger_block *)memory - 1 : NULL, size);
    pthread_mutex_unlock(&account->lock);
    return block ? block + 1 : NULL;
}

ettin_allocator ledger_open(ledger *account) {
    *account = (ledger){.lock = PTHREAD_MUTEX_INITIALIZER};
    return (ettin_allocator){reallocate, account};
}

#ifdef __GLIBC__
// glibc counts as in use the small blocks that a thread keeps at hand: up to 7 of each size to 1032
// bytes. With all of those there, they are at least always the same.
static void fill_thread_cache(void) {
    enum { KEPT = 7, LARGEST = 1032, STEP = 16 };
    for (int size = LARGEST; size > STEP; size -= STEP) {
        void *volatile blocks[KEPT];
        for (int i = 0; i < KEPT; i++) blocks[i] = malloc((size_t)size);
        for (int i = 0; i < KEPT; i++) free(blocks[i]);
    }
}

size_t heap_in_use(void) {
    fill_thread_cache();
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}
#else
size_t heap_in_use(void) { return 0; }
#endif
