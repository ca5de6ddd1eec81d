// A scene manager whose answers are right on one thread, with a choice of bad habits in its use of
// memory: "careless fault=keeps_a_static_stack". Those listed before that one only look bad.
// It files entries in slices along X.
#include <ettin/ettin.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    NONE,
    KEEPS_A_STACK_FOR_EACH_THREAD,
    COUNTS_ITS_WALKS,
    FILLS_A_TABLE_ONCE,
    FILLS_A_LARGE_CACHE,
    KEEPS_A_STATIC_STACK,
    KEEPS_A_STATIC_HEAP_STACK,
    KEEPS_ITS_STACK_IN_ITSELF,
    SORTS_BY_A_STATIC_KEY,
    COPIES_CHANGES_TO_A_STATIC,
    NEVER_CLEARS_ITS_MOVES,
    KEEPS_A_RECORD_OF_THE_DEAD,
    REMEMBERS_EVERY_PLACE,
    LEAKS_IN_EACH_CULL,
} habit;

static const char *const habit_names[] = {"none",
                                          "keeps_a_stack_for_each_thread",
                                          "counts_its_walks",
                                          "fills_a_table_once",
                                          "fills_a_large_cache",
                                          "keeps_a_static_stack",
                                          "keeps_a_static_heap_stack",
                                          "keeps_its_stack_in_itself",
                                          "sorts_by_a_static_key",
                                          "copies_changes_to_a_static",
                                          "never_clears_its_moves",
                                          "keeps_a_record_of_the_dead",
                                          "remembers_every_place",
                                          "leaks_in_each_cull",
                                          NULL};

enum { SLICES = 4, SLICE_WIDTH = 64, CACHE_SIZE = 400000 };

typedef struct {
    const ettin_bucket *bucket;
    float x;
} visit;

typedef struct record {
    struct record *next;
} record;

typedef struct {
    ettin_manager base;
    ettin_root *root;
    habit habit;
    ettin_bucket slices[SLICES];
    visit stack[SLICES];
    uint32_t *list, listed, capacity;
    record *records;
} careless;

typedef struct {
    ettin_bucket *slice;
    uint32_t slot;
} careless_node;

static ettin_status add_to_list(careless *self, uint32_t value) {
    const ettin_status status =
        ETTIN_RESERVE(self->root, self->list, self->capacity, self->listed + 1);
    if (status == ETTIN_OK) self->list[self->listed++] = value;
    return status;
}

// As a sparse grid does, that makes each cell when it is first needed and never drops one.
static ettin_status remember_place(careless *self, ettin_vec3 point) {
    const uint32_t place =
        (uint32_t)(int64_t)(point.x / 512) << 16 ^ (uint32_t)(int64_t)(point.z / 512);
    for (uint32_t i = self->listed; i-- && i + 8 > self->listed;)
        if (self->list[i] == place) return ETTIN_OK;
    ettin_status status = ETTIN_OK;
    for (int word = 0; word < 32 && status == ETTIN_OK; word++) status = add_to_list(self, place);
    return status;
}

static ettin_status hoard(careless *self, ettin_tag tag, const ettin_box *box) {
    if (self->habit == REMEMBERS_EVERY_PLACE) return remember_place(self, box->min);
    const bool caches = self->habit == FILLS_A_LARGE_CACHE && self->listed < CACHE_SIZE;
    const bool lists = self->habit == NEVER_CLEARS_ITS_MOVES;
    return caches || lists ? add_to_list(self, tag.item) : ETTIN_OK;
}

static void take_out(careless_node *nodes, uint32_t item) {
    const careless_node node = nodes[item];
    if (node.slice) nodes[ettin_bucket_remove(node.slice, node.slot)].slot = node.slot;
}

static ettin_status file_entry(careless *self, careless_node *nodes, ettin_tag tag, ettin_box box) {
    ettin_bucket *slice = &self->slices[(uint64_t)fabsf(box.min.x / SLICE_WIDTH) % SLICES];
    if (slice == nodes[tag.item].slice) {
        slice->boxes[nodes[tag.item].slot] = box;
        return ETTIN_OK;
    }
    const ettin_status status = ettin_bucket_add(self->root, slice, tag, &box);
    if (status != ETTIN_OK) return status;
    take_out(nodes, tag.item);
    nodes[tag.item] = (careless_node){slice, slice->count - 1};
    return ETTIN_OK;
}

static ettin_status update_bounds(ettin_manager *manager, const ettin_changes *changes) {
    static ettin_box static_boxes[ETTIN_MAX_CHANGES];
    careless *self = (careless *)manager;
    const ettin_box *boxes = changes->boxes;
    if (self->habit == COPIES_CHANGES_TO_A_STATIC)
        boxes = memcpy(static_boxes, boxes, changes->count * sizeof *boxes);
    ettin_status status = ETTIN_OK;
    for (uint32_t i = 0; i < changes->count && status == ETTIN_OK; i++) {
        status = hoard(self, changes->tags[i], &boxes[i]);
        if (status == ETTIN_OK)
            status = file_entry(self, changes->nodes, changes->tags[i], boxes[i]);
    }
    return status;
}

static void remove_entry(ettin_manager *manager, void *nodes, uint32_t item) {
    careless *self = (careless *)manager;
    take_out(nodes, item);
    record *dead = self->habit == KEEPS_A_RECORD_OF_THE_DEAD ? malloc(sizeof *dead) : NULL;
    if (!dead) return;
    dead->next = self->records;
    self->records = dead;
}

static float static_key;

static int by_distance(const void *a, const void *b) {
    const float first = fabsf(((const visit *)a)->x - static_key);
    const float second = fabsf(((const visit *)b)->x - static_key);
    return (first > second) - (first < second);
}

static visit *choose_stack(careless *self, visit *own) {
    static visit static_stack[SLICES], *heap_stack;
    static _Thread_local visit thread_stack[SLICES];
    if (self->habit == KEEPS_A_STATIC_HEAP_STACK && !heap_stack)
        heap_stack = calloc(SLICES, sizeof *heap_stack);
    if (self->habit == KEEPS_A_STATIC_HEAP_STACK && heap_stack) return heap_stack;
    if (self->habit == KEEPS_A_STATIC_STACK) return static_stack;
    if (self->habit == KEEPS_ITS_STACK_IN_ITSELF) return self->stack;
    return self->habit == KEEPS_A_STACK_FOR_EACH_THREAD ? thread_stack : own;
}

static void walk(const ettin_manager *manager, ettin_search *search) {
    static atomic_uint walks, table[SLICES];
    careless *self = (careless *)manager;
    if (self->habit == COUNTS_ITS_WALKS) walks++;
    for (uint32_t i = 0; self->habit == FILLS_A_TABLE_ONCE && i < SLICES; i++)
        if (!table[i]) table[i] = i + 1;

    visit own[SLICES], *stack = choose_stack(self, own);
    for (int i = 0; i < SLICES; i++)
        stack[i] = (visit){&self->slices[i], (float)i * SLICE_WIDTH - search->origin.x};
    if (self->habit == SORTS_BY_A_STATIC_KEY) {
        static_key = search->origin.x;
        qsort(stack, SLICES, sizeof *stack, by_distance);
    }
    for (int i = 0; i < SLICES; i++) ettin_search_take(search, stack[i].bucket, ETTIN_ALL_TESTS);
}

static void find_visible(const ettin_manager *manager, void *camera, ettin_search *search) {
    const careless *self = (const careless *)manager;
    if (self->habit == LEAKS_IN_EACH_CULL) *(void **)camera = malloc(SLICES * sizeof(ettin_box));
    walk(manager, search);
}

static const ettin_manager_vtable vtable = {
    .size = sizeof vtable,
    .node_size = sizeof(careless_node),
    .camera_size = sizeof(void *),
    .update_bounds = update_bounds,
    .remove = remove_entry,
    .walk = walk,
    .find_visible = find_visible,
};

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    (void)name;
    careless *self = ettin_allocate(root, 1, sizeof *self);
    if (!self) return NULL;
    *self = (careless){{&vtable}, root, (habit)values[0]};
    return &self->base;
}

static void destroy_instance(ettin_manager *manager) {
    careless *self = (careless *)manager;
    for (int i = 0; i < SLICES; i++) ettin_bucket_release(self->root, &self->slices[i]);
    for (record *next = NULL; self->records; self->records = next) {
        next = self->records->next;
        free(self->records);
    }
    ettin_free(self->root, self->list);
    ettin_free(self->root, self);
}

static const ettin_manager_factory factory = {
    .size = sizeof factory,
    .metadata = {"careless", "Misuses memory in the way that it is told to"},
    .options = &(ettin_option){"fault", "its habit", ETTIN_OPTION_CHOICE, .choices = habit_names},
    .option_count = 1,
    .create_instance = create_instance,
    .destroy_instance = destroy_instance,
};

static ettin_status install(ettin_root *root, void **state) {
    (void)state;
    return ettin_root_add_factory(root, &factory);
}

ETTIN_PLUGIN(careless, .name = "Plugin_CarelessSceneManager", .install = install);
