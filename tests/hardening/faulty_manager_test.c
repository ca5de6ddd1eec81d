// Scene managers that break their contract get the blame, and harm nothing.
#include "unit/content.h"

// The faulty manager is the flat one with this vtable, which each test spoils.
static ettin_manager_vtable spoilt, flat;
static const ettin_manager_factory *flat_factory;
static bool makes_instances;

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    ettin_manager *manager =
        makes_instances ? flat_factory->create_instance(root, name, values) : NULL;
    if (manager) manager->vtable = &spoilt;
    return manager;
}

static void destroy_instance(ettin_manager *manager) { flat_factory->destroy_instance(manager); }

static fixture *with_a_faulty_manager(void **state) {
    static const ettin_manager_factory factory = {sizeof factory,  {"faulty", ""},  NULL, 0,
                                                  create_instance, destroy_instance};
    fixture *f = *state;
    flat_factory = ettin_root_find_factory(f->root, "flat");
    ettin_manager *sample = flat_factory->create_instance(f->root, "sample", NULL);
    spoilt = flat = *sample->vtable;
    destroy_instance(sample);
    makes_instances = true;
    assert_ok(ettin_root_add_factory(f->root, &factory));
    return f;
}

static void assert_swap_refused(fixture *f, const char *words) {
    const ettin_object cube = add_cube(f, 0, 0, -10);
    assert_int_equal(ettin_scene_set_manager(f->scene, "faulty"), ETTIN_PLUGIN_FAULT);
    assert_refused(f, ETTIN_PLUGIN_FAULT, words);
    assert_string_equal(ettin_scene_factory(f->scene)->metadata.type_name, f->manager);
    assert_true(camera_keeps(f->camera, cube));
    spoilt = flat;
}

static bool recovered;

static ettin_status fail_silently(ettin_manager *manager, const ettin_changes *changes) {
    return recovered ? flat.update_bounds(manager, changes) : ETTIN_PLUGIN_FAULT;
}

static void a_swap_to_one_that_cannot_work_keeps_the_old_manager(void **state) {
    fixture *f = with_a_faulty_manager(state);
    spoilt.size = 0;
    assert_swap_refused(f, "\"faulty\" needs a vtable with its size");
    spoilt.remove = NULL;
    assert_swap_refused(f, "needs a vtable");
    spoilt.walk = NULL;
    assert_swap_refused(f, "needs a vtable");
    spoilt.node_size = UINT32_MAX;
    assert_swap_refused(f, "node or camera type of over");
    spoilt.camera_size = UINT32_MAX;
    assert_swap_refused(f, "node or camera type of over");
    spoilt.update_bounds = fail_silently;
    assert_swap_refused(f, "\"faulty\" could not update its bounds");
    makes_instances = false;
    assert_swap_refused(f, "\"faulty\" made no instance");
}

static void a_scene_can_be_rescued_from_a_manager_that_fails_every_update(void **state) {
    fixture *f = with_a_faulty_manager(state);
    spoilt.update_bounds = fail_silently;
    assert_ok(ettin_scene_set_manager(f->scene, "faulty"));
    const ettin_object cube = add_cube(f, 0, 0, -10);
    assert_null(ettin_camera_cull(f->camera));
    assert_ok(ettin_scene_set_manager(f->scene, f->manager));
    assert_true(camera_keeps(f->camera, cube));
}

static void a_rescue_that_fails_leaves_the_old_manager_missing_nothing(void **state) {
    fixture *f = with_a_faulty_manager(state);
    spoilt.update_bounds = fail_silently;
    assert_ok(ettin_scene_set_manager(f->scene, "faulty"));
    const ettin_object cube = add_cube(f, 0, 0, -10);
    assert_int_equal(ettin_scene_set_manager(f->scene, "faulty"), ETTIN_PLUGIN_FAULT);
    recovered = true;
    assert_true(camera_keeps(f->camera, cube));
    recovered = false;
}

static int repeats;

static void walk_again_and_again(const ettin_manager *manager, ettin_search *search) {
    for (int i = 0; i < repeats; i++) flat.walk(manager, search);
}

// Detached objects make room in the scene's count, so that it is a bin that overflows.
static void offering_entries_again_never_overruns_the_queue(void **state) {
    fixture *f = with_a_faulty_manager(state);
    spoilt.walk = walk_again_and_again;
    assert_ok(ettin_scene_set_manager(f->scene, "faulty"));
    for (int i = 0; i < 50; i++) add_cube(f, 0, 0, -10);
    for (int detached = 0; detached <= 1000; detached += 1000) {
        for (int i = 0; i < detached; i++) ettin_light_create(f->scene, (ettin_node){0}, NULL);
        for (repeats = 2; repeats <= 200; repeats *= 10) {
            assert_null(ettin_camera_cull(f->camera));
            assert_refused(f, ETTIN_PLUGIN_FAULT, "\"faulty\" offered an entry twice");
        }
    }
    uint32_t count = 0;
    assert_int_equal(ettin_query_pairs(f->scene, NULL, NULL, 0, &count), ETTIN_PLUGIN_FAULT);
    repeats = 1;
    assert_int_equal(ettin_camera_cull(f->camera)->counts.entities, 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_swap_to_one_that_cannot_work_keeps_the_old_manager),
        SCENE_TEST(a_scene_can_be_rescued_from_a_manager_that_fails_every_update),
        SCENE_TEST(a_rescue_that_fails_leaves_the_old_manager_missing_nothing),
        SCENE_TEST(offering_entries_again_never_overruns_the_queue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
