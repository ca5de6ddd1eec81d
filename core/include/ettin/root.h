// The root: where a program starts, and what it lends the library.
#ifndef ETTIN_ROOT_H
#define ETTIN_ROOT_H

#include "ettin/base.h"

typedef struct {
    // As realloc, but a size of zero always frees. May be called from several threads at once.
    void *(*reallocate)(void *user, void *block, size_t size);
    void *user;
} ettin_allocator;

typedef struct {
    void (*write)(void *user, ettin_log_level level, const char *message);
    void *user;
} ettin_logger;

typedef void ettin_task(void *context, size_t index);

// The library starts no threads of its own. Results do not depend on how tasks are run.
typedef struct {
    // Calls task(context, i) for each i below `count`, on any threads, and returns when all have.
    void (*parallel_for)(void *user, ettin_task *task, void *context, size_t count);
    void *user;
    ETTIN_SPARE(16);
} ettin_workers;

typedef struct {
    const char *plugins_file;  // NULL: the bundled plugins.cfg
    bool no_plugins_file;      // start with only the `flat` scene manager
    bool copy_plugins;         // run plugins from copies, so that their files may be overwritten
    bool baseline_kernels;     // ignore AVX2, as ETTIN_KERNELS=baseline does; results are the same
    ettin_allocator allocator; // zero: the C library's
    ettin_logger logger;       // zero: warnings and errors go to standard error
    ettin_workers workers;     // zero: everything runs on the calling thread
} ettin_root_desc;

// `desc` may be NULL. Fails, and logs why, if the plugins file cannot be read; a plugin that it
// lists and that does not load is logged and passed over.
ETTIN_SIZED ettin_root *ettin_root_create(const ettin_root_desc *desc);

// Destroys the scenes that are left, stops plugins in reverse order, then frees the resources.
ETTIN_API void ettin_root_destroy(ettin_root *root);

// [shared] Calls task(context, i) for each i below `count`, on the root's workers if it has any,
// and returns when all have run. A task is a callback.
ETTIN_API void ettin_root_run_tasks(ettin_root *root, ettin_task *task, void *context,
                                    size_t count);

// "major.minor.patch"
ETTIN_API const char *ettin_version(void);

#include "ettin/sized/root.h"

#endif
