// Which objects entered and left a camera's view.
#include "occluders.h"
#include "scarcity.h"

enum { OBJECTS = 200 };

static void report_events(fixture *f, bool on) {
    ettin_camera_desc desc = ettin_camera_describe(f->camera);
    desc.report_events = on;
    assert_ok(ettin_camera_edit(f->camera, &desc));
}

static void assert_events(fixture *f, uint32_t entered, uint32_t left) {
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_non_null(queue);
    assert_int_equal(queue->entered_count, entered);
    assert_int_equal(queue->left_count, left);
}

static bool lists(const ettin_object *objects, uint32_t count, ettin_object object) {
    for (uint32_t i = 0; i < count; i++)
        if (objects[i].index == object.index && objects[i].generation == object.generation)
            return true;
    return false;
}

typedef struct {
    ettin_object objects[OBJECTS];
    uint32_t count;
} object_set;

static void assert_difference(const ettin_object *listed, uint32_t count, const object_set *these,
                              const object_set *without) {
    uint32_t expected = 0;
    for (uint32_t i = 0; i < these->count; i++) {
        if (lists(without->objects, without->count, these->objects[i])) continue;
        assert_true(lists(listed, count, these->objects[i]));
        expected++;
    }
    assert_int_equal(count, expected);
}

static ettin_object add_anywhere(fixture *f, random_source *random) {
    const ettin_vec3 at = random_vec3(random, 20);
    return add_cube(f, at.x, at.y, at.z - 25);
}

// A new object takes the slot of the one just destroyed, and must not be mistaken for it.
static void events_are_the_difference_between_one_queue_and_the_next(void **state) {
    fixture *f = *state;
    random_source random = {1};
    ettin_object objects[OBJECTS];
    for (int i = 0; i < OBJECTS; i++) objects[i] = add_anywhere(f, &random);
    const ettin_object door = add_wall(f, -3, 3, -3, 3, -6);
    report_events(f, true);

    object_set before = {0}, now;
    uint32_t left = 0;
    for (int frame = 0; frame < 100; frame++) {
        ettin_object *replaced = &objects[random_below(&random, OBJECTS)];
        assert_ok(ettin_object_destroy(f->scene, *replaced));
        *replaced = add_anywhere(f, &random);
        assert_ok(ettin_object_set_visible(f->scene, objects[frame], frame % 4));
        assert_ok(ettin_object_set_visible(f->scene, door, frame / 3 % 2));
        if (frame % 2) aim(f, random_vec3(&random, 3), (ettin_vec3){0, 0, -10});

        const ettin_queue *queue = ettin_camera_cull(f->camera);
        now.count = ettin_queue_objects(queue, now.objects, OBJECTS);
        assert_difference(queue->entered, queue->entered_count, &now, &before);
        assert_difference(queue->left, queue->left_count, &before, &now);
        left += queue->left_count;
        before = now;
    }
    assert_true(left > OBJECTS);
}

static void an_object_is_reported_once_however_it_is_drawn(void **state) {
    fixture *f = *state;
    const ettin_submesh part = ettin_mesh_describe(f->cube)->submeshes[0];
    ettin_mesh *two_parts =
        ettin_mesh_create(f->root, &(ettin_mesh_desc){NULL, (ettin_submesh[]){part, part}, 2});
    const ettin_node node =
        ettin_node_create(f->scene, &(ettin_node_desc){.position = {0, 0, -5}, .mesh = two_parts});
    report_events(f, true);
    assert_events(f, 1, 0);
    assert_ok(ettin_node_set_scale(f->scene, node, (ettin_vec3){-1, 1, 1}));
    assert_events(f, 0, 0);
    assert_ok(ettin_node_destroy(f->scene, node));
    assert_events(f, 0, 1);
}

static void unused_they_take_no_memory_and_remember_nothing(void **state) {
    (void)state;
    scarcity s = {.countdown = -1};
    fixture *f = &s.f;
    f->root = ettin_root_create(
        &(ettin_root_desc){.no_plugins_file = true, .allocator = {scarcity_reallocate, &s}});
    f->scene = ettin_scene_create(f->root, "flat");
    f->camera = ettin_camera_create(f->scene, NULL, NULL);
    f->cube = ettin_mesh_create_box(f->root, (ettin_box){{0}, {1, 1, 1}}, NULL);
    add_cube(f, 0, 0, -5);
    assert_events(f, 0, 0);
    const long blocks = s.blocks;
    for (int round = 0; round < 2; round++) {
        report_events(f, true);
        assert_events(f, 1, 0);
        assert_true(s.blocks > blocks);
        report_events(f, false);
        assert_events(f, 0, 0);
        assert_int_equal(s.blocks, blocks);
    }
    ettin_root_destroy(f->root);
}

static void report_under_scarcity(scarcity *s) {
    fixture *f = &s->f;
    f->camera = ettin_camera_create(f->scene, NULL, &(ettin_camera_desc){.report_events = true});
    f->cube = ettin_mesh_create_box(f->root, (ettin_box){{0}, {1, 1, 1}}, NULL);
    const ettin_object first = add_cube(f, 0, 0, -5);
    assert_events(f, 1, 0);
    for (int i = 0; i < OBJECTS; i++) add_cube(f, 0, 0, -5);
    assert_ok(ettin_object_destroy(f->scene, first));
    scarcity_begin(s);
    const bool refused = scarcity_end(s, ettin_camera_cull(f->camera));
    assert_events(f, refused ? OBJECTS : 0, refused);
}

static void a_cull_that_fails_loses_no_event(void **state) {
    (void)state;
    under_scarcity(report_under_scarcity);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(events_are_the_difference_between_one_queue_and_the_next),
        SCENE_TEST(an_object_is_reported_once_however_it_is_drawn),
        cmocka_unit_test(unused_they_take_no_memory_and_remember_nothing),
        cmocka_unit_test(a_cull_that_fails_loses_no_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
