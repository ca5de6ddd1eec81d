// Every kind of edit, before every [shared] call. The update that applies an edit runs inside one
// reader, so it must write nothing that another reads without waiting for it.
//
// ThreadSanitizer reports two accesses that nothing orders, however far apart in time. So the
// update runs first, and then each call on a thread of its own that has learnt of nothing since the
// edit. Without the sanitiser, this still checks that each call answers as it would alone.
#include "calls.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>

enum { MOST_READERS = 256 };

static bool mentions_any(const char *text, const char *const *words) {
    while (*words && !strstr(text, *words)) words++;
    return *words;
}

// Each reader has its own camera and queue.
static bool is_shared_read(const attempt *a) {
    static const char *const subjects[] = {"SCENE,",   "SCENE)",      "CAMERA",
                                           "GEOMETRY", "s->queue",    "s->animation",
                                           "s->mesh",  "s->material", NULL};
    return !a->edits && mentions_any(a->text, subjects) &&
           !mentions_any(a->text, (const char *[]){"_destroy(", "ettin_renderer_", NULL});
}

// Those that leave the stage's pointers alive.
static bool is_lasting_edit(const attempt *a) {
    return a->edits && (!strstr(a->text, "_destroy(") || strstr(a->text, "_destroy(SCENE, "));
}

static int calls_seen;

static bool count_shared_read(const attempt *a) {
    calls_seen += is_shared_read(a);
    return false;
}

typedef struct {
    stage view;
    attempt call;
    atomic_bool *go;
    pthread_t thread;
} reader;

static void *read_once(void *user) {
    reader *r = user;
    while (!atomic_load_explicit(r->go, memory_order_relaxed))
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    make_call(&r->view, &r->call);
    return NULL;
}

static int list_readers(stage *s, reader *readers) {
    int count = 0;
    for (int number = 0;; number++) {
        const int before = calls_seen;
        if (!make_call(s, &(attempt){number, NONE, NONE, count_shared_read})) return count;
        if (calls_seen == before) continue;
        assert_true(count < MOST_READERS);
        reader *r = &readers[count++];
        *r = (reader){*s, {number, NONE, NONE, is_shared_read, .among_threads = true}};
        const ettin_camera_desc desc = ettin_camera_describe(s->camera);
        r->view.camera = ettin_camera_create(s->scene, NULL, &desc);
        r->view.queue = ettin_camera_cull(r->view.camera);
    }
}

static void read_after_update(stage *s, reader *readers, int count) {
    atomic_bool go = false;
    s->is_on_threads = true;
    for (reader *r = readers; r < readers + count; r++) {
        r->go = &go;
        assert_int_equal(pthread_create(&r->thread, NULL, read_once, r), 0);
    }
    ettin_camera_cull(s->camera);
    atomic_store_explicit(&go, true, memory_order_relaxed);
    for (reader *r = readers; r < readers + count; r++)
        assert_int_equal(pthread_join(r->thread, NULL), 0);

    for (reader *r = readers; r < readers + count; r++) {
        attempt alone = {r->call.number, NONE, NONE, is_shared_read, .among_threads = true};
        make_call(&r->view, &alone);
        if (alone.answered != r->call.answered) fail_msg("this answered otherwise: %s", alone.text);
    }
}

// These give an update more to do than the plain arguments in calls.c.

static void mirror(stage *s) {
    assert_ok(ettin_node_set_scale(s->scene, s->parent, (ettin_vec3){-1, 1, 1}));
}

static void overflow(stage *s) {
    assert_ok(ettin_node_set_scale(s->scene, s->parent, (ettin_vec3){1e30F, 1, 1}));
    assert_ok(ettin_node_set_scale(s->scene, s->node, (ettin_vec3){1e30F, 1, 1}));
}

static void leave_the_index(stage *s) {
    assert_ok(ettin_node_set_position(s->scene, s->parent, (ettin_vec3){1e20F, 0, 0}));
}

static void turn_to_glass(stage *s) {
    assert_ok(
        ettin_material_edit(s->material, &(ettin_material_desc){.alpha_mode = ETTIN_ALPHA_BLEND}));
}

static void lose_a_joint(stage *s) { assert_ok(ettin_node_destroy(s->scene, s->sibling)); }

static void move_a_crowd(stage *s) {
    for (int i = 0; i < 5000; i++)
        ettin_node_create(s->scene, &(ettin_node_desc){.position.x = (float)i, .mesh = s->mesh});
}

// Makes one of those edits, or else the call of that number. False past the last call.
static bool try_edit(void (*edit)(stage *s), int number) {
    static reader readers[MOST_READERS];
    stage s;
    stage_open(&s, "quadtree");
    attempt a = {number, NONE, NONE, count_shared_read};
    const bool exists = edit || make_call(&s, &a);
    if (edit || (exists && is_lasting_edit(&a))) {
        assert_ok(ettin_scene_make_occluders(s.scene, (ettin_node){0}));
        const int count = list_readers(&s, readers);
        assert_true(count > 60);
        if (edit)
            edit(&s);
        else
            make_call(&s, &(attempt){number, NONE, NONE});
        read_after_update(&s, readers, count);
    }
    stage_close(&s);
    return exists;
}

static void no_read_races_with_the_update_after_any_call(void **state) {
    (void)state;
    for (int number = 0; try_edit(NULL, number);) number++;
}

static void no_read_races_with_an_update_that_has_much_to_do(void **state) {
    (void)state;
    void (*const edits[])(stage * s) = {mirror,        overflow,     leave_the_index,
                                        turn_to_glass, lose_a_joint, move_a_crowd};
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) try_edit(edits[i], NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_read_races_with_the_update_after_any_call),
        cmocka_unit_test(no_read_races_with_an_update_that_has_much_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
