// Worker threads to lend to a root.
#ifndef SAMPLES_THREAD_POOL_H
#define SAMPLES_THREAD_POOL_H

#include <ettin/root.h>

// `count` includes the calling thread; zero means one for each processor. With one thread, or
// when no others can be started, the result is zeroed, and a root runs its tasks itself.
ettin_workers thread_pool_create(uint32_t count);

// After every root that borrowed the workers is destroyed.
void thread_pool_destroy(ettin_workers workers);

#endif
