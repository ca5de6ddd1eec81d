// What the host lends: its defaults, its workers, and the guard round its callbacks.
#include "base/host.h"

#include "base/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Arrays this large outgrow the processor's cache of page addresses.
enum { HUGE_BLOCK = 4 << 20 };

static void *reallocate_with_libc(void *user, void *block, size_t size) {
    (void)user;
    if (!size) {
        free(block);
        return NULL;
    }
    void *resized = realloc(block, size);
    if (resized && size >= HUGE_BLOCK) ettin_system_prefer_huge_pages(resized, size);
    return resized;
}

static void write_to_stderr(void *user, ettin_log_level level, const char *message) {
    (void)user;
    if (level == ETTIN_LOG_INFO) return;
    fprintf(stderr, "ettin: %s: %s\n", level == ETTIN_LOG_ERROR ? "error" : "warning", message);
}

static bool can_run_avx2(void) {
#ifdef ETTIN_HAS_AVX2_KERNELS
    const char *choice = getenv("ETTIN_KERNELS");
    if (choice && !strcmp(choice, "baseline")) return false;
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

ettin_root *ettin_host_create(const ettin_root_desc *desc) {
    ettin_allocator allocator = desc->allocator;
    ettin_logger logger = desc->logger;
    if (!allocator.reallocate) allocator.reallocate = reallocate_with_libc;
    if (!logger.write) logger.write = write_to_stderr;

    ettin_root *root = allocator.reallocate(allocator.user, NULL, sizeof *root);
    if (!root) {
        logger.write(logger.user, ETTIN_LOG_ERROR, "out of memory for a root");
        return NULL;
    }
    *root = (ettin_root){
        .allocator = allocator,
        .logger = logger,
        .workers = desc->workers,
        .avx2 = !desc->baseline_kernels && can_run_avx2(),
    };
    pthread_mutex_init(&root->error_lock, NULL);
    pthread_mutex_init(&root->prefab_lock, NULL);
    return root;
}

void ettin_host_destroy(ettin_root *root) {
    pthread_mutex_destroy(&root->error_lock);
    pthread_mutex_destroy(&root->prefab_lock);
    root->allocator.reallocate(root->allocator.user, root, 0);
}

void ettin_mutex_init_recursive(pthread_mutex_t *mutex) {
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(mutex, &recursive);
    pthread_mutexattr_destroy(&recursive);
}

ettin_status ettin_refuse_in_callback(ettin_root *root, const char *what) {
    if (!root) return ETTIN_INVALID;
    if (!ettin_in_callback(root)) return ETTIN_OK;
    return ettin_fail(root, ETTIN_BUSY,
                      "%s from inside a callback; wait until the call that ran it returns", what);
}

void ettin_root_run_tasks(ettin_root *root, ettin_task *task, void *context, size_t count) {
    if (!root || !task) {
        ettin_fail(root, ETTIN_INVALID, "the task to run is NULL");
        return;
    }
    ettin_callback_enter(root);
    if (root->workers.parallel_for && count > 1)
        root->workers.parallel_for(root->workers.user, task, context, count);
    else
        for (size_t i = 0; i < count; i++) task(context, i);
    ettin_callback_leave(root);
}
