// What unusual cameras see: off-axis, endless, mirrored, far away, or given as matrices.
#include "support.h"

#define RIGHT_ANGLE 1.57079633F

static ettin_camera *add_camera(fixture *f, ettin_camera_desc desc) {
    ettin_camera *camera = ettin_camera_create(f->scene, NULL, &desc);
    assert_non_null(camera);
    return camera;
}

static void p1_stereo_eyes_each_keep_their_own_side(void **state) {
    fixture *f = *state;
    const ettin_object left = add_cube(f, -10, 0, -10), middle = add_cube(f, 0, 0, -10);
    const ettin_object right = add_cube(f, 10, 0, -10);
    for (int eye = -1; eye <= 1; eye += 2) {
        const ettin_lens lens = {.fov_y = RIGHT_ANGLE, .shift = {0.2F * (float)eye, 0}};
        ettin_camera *camera =
            add_camera(f, (ettin_camera_desc){lens, .pose = {{0.03F * (float)eye, 0, 0}}});
        assert_int_equal(camera_keeps(camera, left), eye < 0);
        assert_int_equal(camera_keeps(camera, right), eye > 0);
        assert_true(camera_keeps(camera, middle));
    }
    // One view for both eyes stands far enough back for its sides to pass through theirs.
    const ettin_camera_desc both = {{.fov_y = RIGHT_ANGLE, .aspect = 1.2F},
                                    .pose = {{0, 0, 0.025F}}};
    const ettin_queue *queue = ettin_camera_cull(add_camera(f, both));
    assert_true(queue_holds(queue, left) && queue_holds(queue, middle) &&
                queue_holds(queue, right));
}

static void p2_a_far_plane_counts_however_distant_it_is(void **state) {
    fixture *f = *state;
    const ettin_vec3 half = {1000, 1000, 1000};
    const ettin_object before = add_box(f, (ettin_vec3){0, 0, -9e6F}, half);
    const ettin_object beyond = add_box(f, (ettin_vec3){0, 0, -2e7F}, half);
    for (int endless = 0; endless < 2; endless++) {
        const ettin_lens lens = {.near_clip = 0.05F, .far_clip = endless ? INFINITY : 1e7F};
        ettin_camera *camera = add_camera(f, (ettin_camera_desc){lens});
        assert_true(camera_keeps(camera, before));
        assert_int_equal(camera_keeps(camera, beyond), endless);
        const ettin_ray ray = ettin_camera_ray(camera, (ettin_vec2){0.5F, 0.5F});
        assert_vec3_near(ray.direction, 0, 0, -1, 0);
        assert_vec3_near(ray.origin, 0, 0, -0.05F, 1e-7);
    }
}

static void p3_a_reflection_sees_only_what_is_above_its_mirror(void **state) {
    fixture *f = *state;
    const ettin_object cubes[] = {add_cube(f, 0, 5, -10), add_cube(f, 0, 11, -10),
                                  add_cube(f, 0, -3, -10)};
    ettin_camera_desc desc = {{.fov_y = RIGHT_ANGLE}, .pose = {{0, 2, 0}}};
    ettin_camera *direct = add_camera(f, desc);
    desc.reflection = desc.clip = (ettin_plane){{0, 3, 0}, 0};
    ettin_camera *reflected = add_camera(f, desc);
    for (int i = 0; i < 3; i++) {
        assert_true(camera_keeps(direct, cubes[i]));
        assert_int_equal(camera_keeps(reflected, cubes[i]), i == 0);
    }
    assert_true(ettin_camera_cull(reflected)->batches[0].mirrored);
    assert_false(ettin_camera_cull(direct)->batches[0].mirrored);

    ettin_camera_view view;
    assert_ok(ettin_camera_get_view(reflected, ETTIN_DEPTH_REVERSED, &view));
    assert_vec3_near(view.frustum.eye, 0, -2, 0, 1e-6);
    // A wall that goes through the mirror hides only with the part that is not clipped away.
    const ettin_vec3 wall[] = {{-9, -9, -5}, {9, -9, -5}, {9, 9, -5}, {-9, 9, -5}};
    assert_true(ettin_polygon_hides_sphere((ettin_polygon){wall, 4}, &view.frustum,
                                           (ettin_sphere){{0, 5, -10}, 0.5F}));
    assert_false(ettin_polygon_hides_sphere((ettin_polygon){wall, 4}, &view.frustum,
                                            (ettin_sphere){{0, 1, -10}, 0.5F}));
}

static void p10_culls_and_rays_are_right_far_from_the_origin(void **state) {
    fixture *f = *state;
    const ettin_vec3 eyes[] = {{50000, 0, 0}, {0, 50000, 0}, {2000000, 0, 0}};
    for (int i = 0; i < 3; i++) {
        const ettin_vec3 eye = eyes[i];
        const ettin_object ahead = add_cube(f, eye.x, eye.y, -10),
                           aside = add_cube(f, eye.x + 14, eye.y, -10);
        assert_ok(
            ettin_camera_look_at(f->camera, eye, (ettin_vec3){eye.x, eye.y, -1}, (ettin_vec3){0}));
        assert_true(camera_keeps(f->camera, ahead));
        assert_false(camera_keeps(f->camera, aside));

        ettin_hit hit;
        uint32_t count = 0;
        assert_ok(
            ettin_query_ray(f->scene, &(ettin_ray_query){{eye, {0, 0, -1}}}, &hit, 1, &count));
        assert_int_equal(count, 1);
        assert_same_handle(hit.object, ahead);
        assert_near(hit.distance, 9.5, 0);
    }
}

static ettin_camera_desc random_camera(random_source *random) {
    ettin_camera_desc desc = {
        {.orthographic = random_below(random, 2), .height = 12, .near_clip = 1}};
    desc.lens.far_clip = random_below(random, 2) ? 30 : 0;
    desc.lens.aspect = random_between(random, 0.5F, 2);
    desc.lens.shift.x = random_between(random, -1, 1);
    desc.pose.position = random_vec3(random, 10);
    desc.pose.orientation = random_quat(random);
    if (random_below(random, 2)) desc.reflection = (ettin_plane){random_vec3(random, 1), 2};
    return desc;
}

static ettin_vec3 project(const ettin_camera_view *view, ettin_vec3 point) {
    const double world[4] = {point.x, point.y, point.z, 1};
    double seen[4] = {0}, clip[4] = {0};
    for (int i = 0; i < 16; i++) seen[i % 4] += view->view.columns[i / 4][i % 4] * world[i / 4];
    for (int i = 0; i < 16; i++)
        clip[i % 4] += view->projection.columns[i / 4][i % 4] * seen[i / 4];
    return (ettin_vec3){(float)(clip[0] / clip[3]), (float)(clip[1] / clip[3]),
                        (float)(clip[2] / clip[3])};
}

static void assert_rays_agree_with_matrices(ettin_camera *camera, random_source *random) {
    const float near_depths[] = {-1, 0, 1};
    for (ettin_depth_range range = 0; range <= ETTIN_DEPTH_REVERSED; range++) {
        ettin_camera_view view;
        assert_ok(ettin_camera_get_view(camera, range, &view));
        const ettin_vec3 spot = random_vec3(random, 1);
        const ettin_ray ray =
            ettin_camera_ray(camera, (ettin_vec2){(1 + spot.x) / 2, (1 - spot.y) / 2});
        assert_vec3_near(project(&view, ray.origin), spot.x, spot.y, near_depths[range], 1e-4);
        const ettin_vec3 on = {ray.origin.x + ray.direction.x, ray.origin.y + ray.direction.y,
                               ray.origin.z + ray.direction.z};
        assert_near(project(&view, on).x, spot.x, 1e-4);
        assert_int_not_equal(ettin_frustum_test_sphere(&view.frustum, (ettin_sphere){on, 1e-3F}),
                             ETTIN_OUTSIDE);
    }
}

static void a_camera_given_anothers_matrices_sees_the_same(void **state) {
    fixture *f = *state;
    random_source random = {1};
    for (int i = 0; i < 300; i++)
        add_box(f, random_vec3(&random, 30), (ettin_vec3){0.1F, 0.1F, 0.1F});
    ettin_camera *copy = add_camera(f, (ettin_camera_desc){0});
    for (int i = 0; i < 90; i++) {
        const ettin_depth_range range = (ettin_depth_range)(i % 3);
        const ettin_camera_desc desc = random_camera(&random);
        ettin_camera_view view, copied;
        assert_ok(ettin_camera_edit(f->camera, &desc));
        assert_ok(ettin_camera_get_view(f->camera, range, &view));
        assert_ok(ettin_camera_set_matrices(copy, &view.view, &view.projection, range));
        assert_ok(ettin_camera_get_view(copy, range, &copied));
        assert_int_equal(view.mirrored, desc.reflection.offset != 0);
        assert_int_equal(copied.mirrored, view.mirrored);
        assert_rays_agree_with_matrices(f->camera, &random);
        assert_rays_agree_with_matrices(copy, &random);
        assert_int_equal(ettin_camera_cull(copy)->counts.entities,
                         ettin_camera_cull(f->camera)->counts.entities);
    }
}

static void a_matrix_with_an_oblique_near_plane_is_followed(void **state) {
    fixture *f = *state;
    // Depth is zero on the plane y = -1, so that plane clips in place of one across the view.
    const ettin_mat4 view = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, -2, 0, 1}}};
    const ettin_mat4 projection = {
        {{1, 0, 0, 0}, {0, 1, -0.5F, 0}, {0, 0, 0, -1}, {0, 0, -1.5F, 0}}};
    assert_ok(ettin_camera_set_matrices(f->camera, &view, &projection, ETTIN_DEPTH_ZERO_TO_ONE));
    assert_true(camera_keeps(f->camera, add_cube(f, 0, -3, -10)));
    assert_true(camera_keeps(f->camera, add_cube(f, 4000, -3, -5000)));
    assert_false(camera_keeps(f->camera, add_cube(f, 0, 1, -10)));
    assert_vec3_near(ettin_camera_ray(f->camera, (ettin_vec2){0.5F, 1}).origin, 0, -1, -3, 1e-5);
    assert_vec3_near(ettin_camera_ray(f->camera, (ettin_vec2){0.5F, 0}).origin, 0, 2, 0, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(p1_stereo_eyes_each_keep_their_own_side),
        EVERY_MANAGER_TEST(p2_a_far_plane_counts_however_distant_it_is),
        EVERY_MANAGER_TEST(p3_a_reflection_sees_only_what_is_above_its_mirror),
        EVERY_MANAGER_TEST(p10_culls_and_rays_are_right_far_from_the_origin),
        EVERY_MANAGER_TEST(a_camera_given_anothers_matrices_sees_the_same),
        EVERY_MANAGER_TEST(a_matrix_with_an_oblique_near_plane_is_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
