// Running parts of a test on other threads. They must only report, because a failed assertion
// cannot leave another thread than the test's.
#ifndef TESTS_THREADING_H
#define TESTS_THREADING_H

#include "support.h"

#include <pthread.h>

enum { MOST_THREADS = 8 };

// One thread for each of `count` records of `user_size` bytes.
static inline void run_on_threads(void *(*work)(void *), void *users, size_t user_size, int count) {
    pthread_t threads[MOST_THREADS];
    assert_in_range(count, 1, MOST_THREADS);
    for (int i = 0; i < count; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, work, (char *)users + i * user_size), 0);
    for (int i = 0; i < count; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
}

static inline void run_on_small_stack(void *(*work)(void *), void *user) {
    pthread_attr_t small_stack;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&small_stack), 0);
    assert_int_equal(pthread_attr_setstacksize(&small_stack, (size_t)256 << 10), 0);
    assert_int_equal(pthread_create(&thread, &small_stack, work, user), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&small_stack);
}

typedef struct {
    int thread_count; // 0: last task first, on the calling thread
    int runs;
} pool;

typedef struct {
    ettin_task *task;
    void *context;
    size_t first, stride, count;
} pool_share;

static inline void *run_pool_share(void *user) {
    const pool_share *share = user;
    for (size_t i = share->first; i < share->count; i += share->stride)
        share->task(share->context, i);
    return NULL;
}

// For ettin_workers, with a `pool`. Tasks are dealt out, so that one thread cannot take them all.
static inline void pool_parallel_for(void *user, ettin_task *task, void *context, size_t count) {
    pool *p = user;
    p->runs++;
    pool_share shares[MOST_THREADS];
    for (size_t i = 0; i < MOST_THREADS; i++)
        shares[i] = (pool_share){task, context, i, (size_t)p->thread_count, count};
    if (p->thread_count)
        run_on_threads(run_pool_share, shares, sizeof *shares, p->thread_count);
    else
        while (count--) task(context, count);
}

#endif
