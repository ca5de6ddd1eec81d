// The root as the lowest layer sees it: what the host lends, and a slot for each layer above.
#ifndef ETTIN_BASE_HOST_H
#define ETTIN_BASE_HOST_H

#include "base/directory.h"
#include "ettin/root.h"

#include <pthread.h>
#include <stdatomic.h>

struct ettin_root {
    ettin_allocator allocator;
    ettin_logger logger;
    ettin_workers workers;
    bool avx2;

    pthread_mutex_t error_lock;
    ettin_error last_error;

    struct ettin_registry *registry;
    const struct ettin_archive_lender *archives;
    struct ettin_resource_folders *_Atomic resource_folders; // NULL until the first
    struct ettin_resources *resources;
    struct ettin_scene *first_scene;
    ettin_directory scenes;
    uint32_t scenes_made;
    atomic_uint private_scenes_made;
    pthread_mutex_t prefab_lock;
    struct ettin_prefab *first_prefab;
    uint64_t coverage_revision; // rises when any material comes to be blended or sided otherwise
};

// A root with only this layer's fields set; NULL, and logged, when out of memory.
ettin_root *ettin_host_create(const ettin_root_desc *desc);
void ettin_host_destroy(ettin_root *root);

// The callbacks that one thread is inside.
typedef struct {
    unsigned depth;
    unsigned foreign_depth; // of those that another root than `root` made
    const ettin_root *root; // which made the outermost
} ettin_callback_stack;

// Every setter reads this. With glibc, this model makes that one load rather than a call.
#ifdef __GLIBC__
#define ETTIN_QUICK_THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))
#else
#define ETTIN_QUICK_THREAD_LOCAL _Thread_local
#endif
extern ETTIN_QUICK_THREAD_LOCAL ettin_callback_stack ettin_callbacks;

// Bracket code that is not ours, so that what it tries to edit can be refused.
static inline void ettin_callback_enter(const ettin_root *root) {
    if (!ettin_callbacks.depth++) ettin_callbacks.root = root;
    ettin_callbacks.foreign_depth += root != ettin_callbacks.root;
}

static inline void ettin_callback_leave(const ettin_root *root) {
    ettin_callbacks.depth--;
    ettin_callbacks.foreign_depth -= root != ettin_callbacks.root;
}

static inline bool ettin_thread_is_in_callback(void) { return ettin_callbacks.depth; }

// One root's callback may edit another root.
static inline bool ettin_in_callback(const ettin_root *root) {
    return ettin_callbacks.depth && (root == ettin_callbacks.root || ettin_callbacks.foreign_depth);
}

// Records the failure if `root` is inside a callback; `what` is as in "a mesh cannot be made".
ettin_status ettin_refuse_in_callback(ettin_root *root, const char *what);

// While a thread is inside one, each failure of that root that does not mention the subject starts
// with it, and other threads' failures do not hide this one's. They nest.
typedef struct ettin_failure_scope {
    const ettin_root *root;
    const char *subject; // may be NULL
    ettin_error latest;
    struct ettin_failure_scope *outer;
} ettin_failure_scope;

void ettin_failure_scope_enter(ettin_failure_scope *scope);
void ettin_failure_scope_leave(const ettin_failure_scope *scope);
// Tells whether a plugin that failed has already said why.
unsigned ettin_thread_failure_count(void);

void ettin_mutex_init_recursive(pthread_mutex_t *mutex);

// Returns from the caller if `call` fails.
#define ETTIN_TRY(call)                                                                            \
    do {                                                                                           \
        const ettin_status tried = (call);                                                         \
        if (tried != ETTIN_OK) return tried;                                                       \
    } while (0)

#endif
