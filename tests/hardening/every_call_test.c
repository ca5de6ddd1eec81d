// What every public call must do with bad arguments, without memory, and inside a callback.
#include "calls.h"

#include <stdio.h>
#include <string.h>

// Far less than any input that is past a limit would need.
enum { MODEST_MEMORY = 1 << 17 };

static int fault_count;

// A run lists all the faults that it finds, and fails at its end.
static void require(bool right, const attempt *a, const char *fault) {
    if (right) return;
    fault_count++;
    print_error("%.100s\n    %s (spoiler %d, refusal %ld): %d, %s\n", a->text, fault, a->spoiler,
                a->refusal, a->error.status, a->error.message);
}

static int start_counting(void **state) {
    (void)state;
    fault_count = 0;
    return 0;
}

static digest digest_when_untouched(void) {
    stage s;
    stage_open(&s, "quadtree");
    const digest untouched = stage_digest(&s);
    stage_close(&s);
    return untouched;
}

static bool is_about(const char *call, const char *function) {
    const char *name = strstr(call, "ettin_");
    while (name && name[strspn(name, "abcdefghijklmnopqrstuvwxyz_0123456789")] != '(')
        name = strstr(name + 1, "ettin_");
    return name && !strncmp(name, function, strlen(function)) && name[strlen(function)] == '(';
}

static void no_public_call_is_left_out(void **state) {
    (void)state;
    static const char *calls[1000];
    int call_count = 0, function_count = 0;
    for (bool more = true; more; call_count += more) {
        stage s;
        stage_open(&s, "quadtree");
        attempt a = {call_count, NONE, NONE};
        more = make_call(&s, &a);
        calls[call_count] = a.text;
        stage_close(&s);
    }
    FILE *abi = fopen(ABI_FILE, "r");
    assert_non_null(abi);
    char line[1024], function[100];
    while (fgets(line, sizeof line, abi)) {
        if (sscanf(line, "function %99s", function) != 1) continue;
        char *suffix = strstr(function, "_sized"); // called through its inline form
        if (suffix) *suffix = 0;
        int i = 0;
        while (i < call_count && !is_about(calls[i], function)) i++;
        require(i < call_count, &(attempt){.text = function}, "has no line in calls.c");
        function_count++;
    }
    fclose(abi);
    assert_int_equal(fault_count, 0);
    assert_int_equal(function_count, call_count);
}

// Spoils each argument in turn, and then none. False past the last call.
static bool spoil_each_argument(int number, digest untouched) {
    stage s;
    stage_open(&s, "quadtree");
    attempt a;
    for (int spoiler = 0;; spoiler++) {
        a = (attempt){number, spoiler, NONE};
        const size_t bytes_asked = s.memory.bytes_asked;
        if (!make_call(&s, &a) || !a.spoilt) break;
        require(s.memory.bytes_asked - bytes_asked < MODEST_MEMORY, &a, "took memory to refuse it");
        require(!a.answered, &a, "took a bad argument");
        require(a.error.status == a.due, &a, "recorded the wrong status");
        require(stage_digest(&s) == untouched, &a, "changed something");
    }
    require(!a.text || (a.answered && a.error.status == ETTIN_OK), &a, "refused sound arguments");
    stage_close(&s);
    return a.text;
}

static void each_bad_argument_is_refused_and_changes_nothing(void **state) {
    (void)state;
    const digest untouched = digest_when_untouched();
    for (int number = 0; spoil_each_argument(number, untouched);) number++;
    assert_int_equal(fault_count, 0);
}

static bool refuse_each_allocation(int number, digest untouched) {
    for (long refusal = 0;; refusal++) {
        stage s;
        stage_open(&s, "quadtree");
        attempt a = {number, NONE, refusal}, again = {number, NONE, NONE};
        make_call(&s, &a);
        if (s.memory.refused) {
            require(!a.answered && a.error.status == ETTIN_OUT_OF_MEMORY, &a, "did not report it");
            require(stage_digest(&s) == untouched, &a, "changed something");
            require(make_call(&s, &again) && again.answered, &a, "failed again with memory");
        }
        stage_close(&s);
        if (!s.memory.refused) return a.text;
    }
}

static void each_refused_allocation_is_reported_and_changes_nothing(void **state) {
    (void)state;
    const digest untouched = digest_when_untouched();
    for (int number = 0; refuse_each_allocation(number, untouched);) number++;
    assert_int_equal(fault_count, 0);
}

static bool is_edit(const attempt *a) { return a->edits; }

static void try_every_edit(stage *s) {
    for (int number = 0;; number++) {
        attempt a = {number, NONE, NONE, is_edit};
        if (!make_call(s, &a)) break;
        require(!a.edits || (!a.answered && a.error.status == ETTIN_BUSY), &a, "was not refused");
    }
    ettin_fail(s->root, ETTIN_OK, "no failure");
    ettin_root_destroy(s->root);
    assert_int_equal(ettin_root_last_error(s->root).status, ETTIN_BUSY);

    ettin_scene *elsewhere = ettin_scene_create(s->other.root, "flat");
    assert_ok(ettin_node_set_pose(elsewhere, ettin_node_create(elsewhere, NULL), &(ettin_pose){0}));
}

static void try_to_disturb_the_cull(stage *s) {
    const ettin_camera_desc desc = {0};
    const ettin_vec3 up = {0, 1, 0};
    assert_null(ettin_camera_cull(s->camera));
    assert_int_equal(ettin_camera_edit(s->camera, &desc), ETTIN_BUSY);
    assert_int_equal(ettin_camera_look_at(s->camera, up, (ettin_vec3){0}, up), ETTIN_BUSY);
    assert_int_equal(ettin_camera_set_matrices(s->camera, NULL, NULL, 0), ETTIN_BUSY);
    assert_true(camera_keeps(ettin_camera_companion(s->camera), s->entity));
}

static void try_to_read_what_is_half_updated(stage *s) {
    assert_null(ettin_camera_cull(s->camera));
    assert_int_equal(ettin_scene_update(s->scene), ETTIN_BUSY);
}

static void do_nothing(stage *s) { (void)s; }

static digest after_intruding(callback_kind kind, void (*intrude)(stage *s)) {
    stage s;
    stage_open(&s, "spy");
    s.intrude_in = kind;
    s.intrude = intrude;
    stage_provoke(&s, kind);
    assert_int_equal(s.intrude_in, IN_NO_CALLBACK);
    const digest result = stage_digest(&s);
    stage_close(&s);
    return result;
}

static void assert_harmless(callback_kind kind, void (*intrude)(stage *s)) {
    assert_int_equal(after_intruding(kind, intrude), after_intruding(kind, do_nothing));
}

static void each_edit_is_refused_inside_each_kind_of_callback(void **state) {
    (void)state;
    for (callback_kind kind = IN_ALLOCATOR; kind < CALLBACK_KINDS; kind++)
        assert_harmless(kind, try_every_edit);
    assert_int_equal(fault_count, 0);
}

static void a_callback_cannot_disturb_the_call_that_ran_it(void **state) {
    (void)state;
    assert_harmless(IN_FIND_VISIBLE, try_to_disturb_the_cull);
    assert_harmless(IN_UPDATE_BOUNDS, try_to_read_what_is_half_updated);
    assert_harmless(IN_REMOVE, try_to_read_what_is_half_updated);
}

// A handle may outlive what it names, but a pointer may not.
static bool leaves_pointers_valid(const attempt *a) {
    return !strstr(a->text, "_destroy(") || strstr(a->text, "_node_") ||
           strstr(a->text, "_object_");
}

static bool is_lasting_edit(const attempt *a) {
    return (a->edits || strstr(a->text, "ettin_camera_")) && leaves_pointers_valid(a) &&
           !strstr(a->text, "_root_") && !strstr(a->text, "_set_manager");
}

// With `scarce`, calls are refused memory now and then, and are then made again.
static digest after_random_calls(const char *manager, uint64_t seed, bool scarce) {
    random_source random = {seed};
    stage s;
    stage_open(&s, manager);
    digest d = 1;
    for (int step = 0; step < 200; step++) {
        const int number = (int)random_below(&random, 256), refusal = (int)random_below(&random, 4);
        attempt a = {number, NONE, scarce ? refusal : NONE, is_lasting_edit}, again = a;
        again.refusal = NONE;
        s.memory.refused = false;
        if (make_call(&s, &a) && s.memory.refused) make_call(&s, &again);
        if (step % 40 < 39) continue;
        const digest now = digest_scene(s.scene);
        d = DIGEST(d, now);
    }
    stage_close(&s);
    return d;
}

static void random_calls_end_alike_under_any_manager_and_with_memory_scarce(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        const digest expected = after_random_calls("flat", seed, false);
        if (after_random_calls("quadtree leaf_size=2", seed, true) != expected)
            fail_msg("seed %d", (int)seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(no_public_call_is_left_out, start_counting),
        cmocka_unit_test_setup(each_bad_argument_is_refused_and_changes_nothing, start_counting),
        cmocka_unit_test_setup(each_refused_allocation_is_reported_and_changes_nothing,
                               start_counting),
        cmocka_unit_test_setup(each_edit_is_refused_inside_each_kind_of_callback, start_counting),
        cmocka_unit_test(a_callback_cannot_disturb_the_call_that_ran_it),
        cmocka_unit_test(random_calls_end_alike_under_any_manager_and_with_memory_scarce),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
