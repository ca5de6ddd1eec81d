// ettin_workers on top of pthreadpool.
#include "thread_pool.h"

#include <pthreadpool.h>

static void parallel_for(void *pool, ettin_task *task, void *context, size_t count) {
    pthreadpool_parallelize_1d(pool, task, context, count, 0);
}

ettin_workers thread_pool_create(uint32_t count) {
    pthreadpool_t pool = count == 1 ? NULL : pthreadpool_create(count);
    return (ettin_workers){pool ? parallel_for : NULL, pool};
}

void thread_pool_destroy(ettin_workers workers) { pthreadpool_destroy(workers.user); }
