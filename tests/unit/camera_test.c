// Cameras as things in a scene: riding on nodes, and having companions.
#include "content.h"

static void mount(fixture *f, ettin_node node, ettin_vec3 offset) {
    ettin_camera_desc desc = ettin_camera_describe(f->camera);
    desc.node = node;
    desc.pose.position = offset;
    assert_ok(ettin_camera_edit(f->camera, &desc));
}

static ettin_vec3 eye_of(ettin_camera *camera) {
    ettin_camera_view view;
    assert_ok(ettin_camera_get_view(camera, ETTIN_DEPTH_ZERO_TO_ONE, &view));
    return view.frustum.eye;
}

static void a_camera_follows_its_node_at_once_but_not_its_scale(void **state) {
    fixture *f = *state;
    const ettin_node car = ettin_node_create(f->scene, &(ettin_node_desc){.scale = {5, 5, 5}});
    const ettin_object east = add_cube(f, 110, 0, 0);
    mount(f, car, (ettin_vec3){0, 1, 2});
    assert_false(camera_keeps(f->camera, east));

    assert_ok(ettin_node_set_position(f->scene, car, (ettin_vec3){100, 0, 0}));
    assert_ok(ettin_node_look_at(f->scene, car, (ettin_vec3){110, 0, 0}, (ettin_vec3){0}));
    assert_vec3_near(eye_of(f->camera), 98, 1, 0, 1e-5);
    assert_vec3_near(ettin_camera_ray(f->camera, (ettin_vec2){0.5F, 0.5F}).direction, 1, 0, 0,
                     1e-6);
    assert_true(camera_keeps(f->camera, east));

    assert_ok(ettin_scene_shift_origin(f->scene, (ettin_vec3){100, 0, 0}));
    assert_vec3_near(eye_of(f->camera), -2, 1, 0, 1e-5);
}

static void a_camera_on_a_flattened_node_still_looks_its_way(void **state) {
    fixture *f = *state;
    const ettin_node card = ettin_node_create(f->scene, &(ettin_node_desc){.scale = {1, 1, 0}});
    assert_ok(ettin_node_look_at(f->scene, card, (ettin_vec3){10, 0, 0}, (ettin_vec3){0}));
    mount(f, card, (ettin_vec3){0});
    assert_true(camera_keeps(f->camera, add_cube(f, 10, 0, 0)));
    assert_false(camera_keeps(f->camera, add_cube(f, 0, 0, -10)));
}

static void a_camera_whose_node_is_lost_says_so_and_can_be_mounted_again(void **state) {
    fixture *f = *state;
    const ettin_object cube = add_cube(f, 0, 0, -10);
    const ettin_node giant =
        ettin_node_create(f->scene, &(ettin_node_desc){.scale = {1e20F, 1e20F, 1e20F}});
    mount(f, ettin_node_create(f->scene, &(ettin_node_desc){giant, .position = {1e20F}}),
          (ettin_vec3){0});
    assert_null(ettin_camera_cull(f->camera));
    assert_refused(f, ETTIN_INVALID, "is not finite");

    assert_ok(ettin_node_destroy(f->scene, giant));
    assert_null(ettin_camera_cull(f->camera));
    assert_refused(f, ETTIN_STALE, "has been destroyed");
    mount(f, (ettin_node){0}, (ettin_vec3){0});
    assert_true(camera_keeps(f->camera, cube));
}

static void a_companion_is_unlisted_and_goes_only_with_its_camera(void **state) {
    fixture *f = *state;
    ettin_camera *companion = ettin_camera_companion(f->camera);
    assert_ptr_equal(ettin_camera_companion(f->camera), companion);
    assert_null(ettin_scene_next_camera(f->scene, f->camera));
    ettin_camera_destroy(companion);
    assert_refused(f, ETTIN_INVALID, "destroyed with its camera");
    assert_true(camera_keeps(companion, add_cube(f, 0, 0, -10)));
}

static void a_camera_returns_from_its_matrices_to_its_lens(void **state) {
    fixture *f = *state;
    const ettin_object cube = add_cube(f, 0, 0, -10);
    ettin_camera_view view;
    assert_ok(ettin_camera_get_view(f->camera, ETTIN_DEPTH_REVERSED, &view));
    view.view.columns[3][0] = 50;
    assert_ok(
        ettin_camera_set_matrices(f->camera, &view.view, &view.projection, ETTIN_DEPTH_REVERSED));
    assert_false(camera_keeps(f->camera, cube));
    assert_ok(ettin_camera_set_matrices(f->camera, NULL, NULL, ETTIN_DEPTH_REVERSED));
    assert_true(camera_keeps(f->camera, cube));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(a_camera_follows_its_node_at_once_but_not_its_scale),
        SCENE_TEST(a_camera_on_a_flattened_node_still_looks_its_way),
        SCENE_TEST(a_camera_whose_node_is_lost_says_so_and_can_be_mounted_again),
        SCENE_TEST(a_companion_is_unlisted_and_goes_only_with_its_camera),
        SCENE_TEST(a_camera_returns_from_its_matrices_to_its_lens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
