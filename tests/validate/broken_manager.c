// A scene manager with a choice of deliberate faults, to prove that ettin-validate can fail:
// "broken fault=forgets_moves". It gives each entry a cell of its own.
#include <ettin/ettin.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

typedef enum {
    NONE,
    FORGETS_MOVES,
    FORGETS_REMOVALS,
    REPORTS_TWICE,
    CULLS_TOO_MUCH,
    HIDES_TOO_MUCH,
    SKIPS_TESTS,
    SHRINKS_CELLS,
    HAS_A_WORLD_SIZE,
    SHARES_ITS_WALK,
    IGNORES_FAILURES,
    LEAKS,
    LEAKS_WITH_MALLOC,
    CRASHES,
    CRASHES_AND_IGNORES_FAILURES,
    RECURSES_FOR_EVER,
    HANGS,
    NONE_AGAIN, // the options check tries the first choice and the last
} fault;

static const char *const fault_names[] = {"none",
                                          "forgets_moves",
                                          "forgets_removals",
                                          "reports_twice",
                                          "culls_too_much",
                                          "hides_too_much",
                                          "skips_tests",
                                          "shrinks_cells",
                                          "has_a_world_size",
                                          "shares_its_walk",
                                          "ignores_failures",
                                          "leaks",
                                          "leaks_with_malloc",
                                          "crashes",
                                          "crashes_and_ignores_failures",
                                          "recurses_for_ever",
                                          "hangs",
                                          "none_again",
                                          NULL};

typedef struct {
    ettin_manager base;
    ettin_root *root;
    fault fault;
    ettin_bucket *cells; // indexed by item
    uint32_t count, capacity;
    atomic_bool walking;
    void *from_malloc;
} broken;

static uint32_t descend(const volatile uint32_t *count) {
    const volatile uint32_t here = *count;
    return here ? descend(&here) + here : 0;
}

static bool has_fault(const broken *self, fault flaw) {
    return self->fault == flaw || self->fault == CRASHES_AND_IGNORES_FAILURES;
}

static ettin_status update_entry(broken *self, ettin_tag tag, const ettin_box *box) {
    const ettin_status status =
        ETTIN_RESERVE(self->root, self->cells, self->capacity, tag.item + 1);
    if (status != ETTIN_OK) return status;
    while (self->count <= tag.item) self->cells[self->count++] = (ettin_bucket){0};

    ettin_bucket *cell = &self->cells[tag.item];
    if (cell->count && self->fault == FORGETS_MOVES) return ETTIN_OK;
    if (cell->count && has_fault(self, CRASHES)) raise(SIGSEGV);
    if (self->fault == RECURSES_FOR_EVER) cell->count = descend(&cell->count);
    if (box->min.x > 1e6F && self->fault == HAS_A_WORLD_SIZE) return ETTIN_OK;
    if (cell->count) ettin_bucket_remove(cell, 0);
    return ettin_bucket_add(self->root, cell, tag, box);
}

static ettin_status update_bounds(ettin_manager *manager, const ettin_changes *changes) {
    broken *self = (broken *)manager;
    ettin_status status = ETTIN_OK;
    for (uint32_t i = 0; i < changes->count && status == ETTIN_OK; i++)
        status = update_entry(self, changes->tags[i], &changes->boxes[i]);
    return has_fault(self, IGNORES_FAILURES) ? ETTIN_OK : status;
}

static void remove_entry(ettin_manager *manager, void *nodes, uint32_t item) {
    (void)nodes;
    broken *self = (broken *)manager;
    if (item < self->count && self->fault != FORGETS_REMOVALS)
        ettin_bucket_release(self->root, &self->cells[item]);
}

static void visit(fault flaw, const ettin_bucket *cell, ettin_search *search, bool culling) {
    ettin_box bounds = cell->boxes[0];
    const ettin_box corner = {bounds.min, bounds.min};
    if (flaw == CULLS_TOO_MUCH && culling) bounds = corner;
    if (flaw == SHRINKS_CELLS && bounds.max.x - bounds.min.x > 0.01F) bounds.max.x -= 0.001F;

    ettin_tests tests = flaw == SKIPS_TESTS ? 0 : ETTIN_ALL_TESTS;
    if (!ettin_search_reaches(search, &bounds, &tests)) return;
    if (ettin_search_hides(search, flaw == HIDES_TOO_MUCH ? &corner : &bounds)) return;
    ettin_search_take(search, cell, tests);
    if (flaw == REPORTS_TWICE) ettin_search_take(search, cell, tests);
}

static void visit_all(const ettin_manager *manager, ettin_search *search, bool culling) {
    broken *self = (broken *)manager;
    if (self->fault == HANGS && self->count) pause();
    if (self->fault == SHARES_ITS_WALK) {
        if (atomic_exchange(&self->walking, true)) return;
        sched_yield();
    }
    for (uint32_t i = self->count; i--;)
        if (self->cells[i].count) visit(self->fault, &self->cells[i], search, culling);
    self->walking = false;
}

static void walk(const ettin_manager *manager, ettin_search *search) {
    visit_all(manager, search, false);
}

static void find_visible(const ettin_manager *manager, void *camera, ettin_search *search) {
    (void)camera;
    visit_all(manager, search, true);
}

static const ettin_manager_vtable vtable = {
    .size = sizeof vtable,
    .update_bounds = update_bounds,
    .remove = remove_entry,
    .walk = walk,
    .find_visible = find_visible,
};

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    (void)name;
    broken *self = ettin_allocate(root, 1, sizeof *self);
    if (!self) return NULL;
    *self = (broken){{&vtable}, root, (fault)values[0], .from_malloc = malloc(1)};
    return &self->base;
}

static void destroy_instance(ettin_manager *manager) {
    broken *self = (broken *)manager;
    for (uint32_t i = 0; i < self->count; i++) ettin_bucket_release(self->root, &self->cells[i]);
    if (self->fault != LEAKS) ettin_free(self->root, self->cells);
    if (self->fault != LEAKS_WITH_MALLOC || !self->capacity) free(self->from_malloc);
    ettin_free(self->root, self);
}

static const ettin_manager_factory factory = {
    .size = sizeof factory,
    .metadata = {"broken", "Goes wrong in the way that it is told to"},
    .options =
        &(ettin_option){"fault", "what goes wrong", ETTIN_OPTION_CHOICE, .choices = fault_names},
    .option_count = 1,
    .create_instance = create_instance,
    .destroy_instance = destroy_instance,
};

static ettin_status install(ettin_root *root, void **state) {
    (void)state;
    return ettin_root_add_factory(root, &factory);
}

ETTIN_PLUGIN(broken, .name = "Plugin_BrokenSceneManager", .install = install);
