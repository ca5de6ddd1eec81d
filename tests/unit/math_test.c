// Rotations, transforms and boxes.
#include "support.h"

#define QUARTER_TURN 1.57079633F

static void assert_same_vector(ettin_vec3 actual, ettin_vec3 expected, double tolerance) {
    assert_vec3_near(actual, expected.x, expected.y, expected.z, tolerance);
}

static void assert_same_transform(ettin_transform actual, ettin_transform expected,
                                  double tolerance) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            assert_near(actual.rows[row][column], expected.rows[row][column], tolerance);
}

static ettin_vec3 random_scale(random_source *random) {
    const ettin_vec3 v = random_vec3(random, 2);
    return (ettin_vec3){v.x + copysignf(0.5F, v.x), v.y + copysignf(0.5F, v.y),
                        v.z + copysignf(0.5F, v.z)};
}

static ettin_transform random_transform(random_source *random, ettin_vec3 scale) {
    const ettin_vec3 position = random_vec3(random, 10);
    return ettin_transform_compose((ettin_pose){position, random_quat(random)}, scale);
}

static void a_rotation_of_any_length_turns_alike(void **state) {
    (void)state;
    const float lengths[] = {1e-30F, 1, 2, 1e30F};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        const ettin_quat turn = {0, 0, lengths[i], lengths[i]};
        assert_vec3_near(ettin_quat_rotate(turn, (ettin_vec3){1, 0, 0}), 0, 1, 0, 1e-6);
        assert_near(ettin_quat_normalize(turn).w, sqrt(0.5), 1e-6);
    }
}

static void zeros_are_no_rotation(void **state) {
    (void)state;
    const ettin_quat turn = ettin_quat_from_axis_angle((ettin_vec3){0, 5, 0}, QUARTER_TURN);
    assert_vec3_near(ettin_quat_rotate((ettin_quat){0}, (ettin_vec3){1, 2, 3}), 1, 2, 3, 0);
    assert_near(ettin_quat_multiply(turn, (ettin_quat){0}).y, sqrt(0.5), 1e-6);
    assert_near(ettin_quat_from_axis_angle((ettin_vec3){0}, 4).w, 1, 0);
    assert_near(ettin_quat_look((ettin_vec3){0}, (ettin_vec3){0}).w, 1, 0);
}

static void a_product_turns_by_its_second_argument_first(void **state) {
    (void)state;
    random_source random = {1};
    for (int i = 0; i < 200; i++) {
        const ettin_quat first = random_quat(&random), second = random_quat(&random);
        const ettin_vec3 v = random_vec3(&random, 1);
        assert_same_vector(ettin_quat_rotate(ettin_quat_multiply(second, first), v),
                           ettin_quat_rotate(second, ettin_quat_rotate(first, v)), 1e-5);
    }
}

static void looking_aims_minus_z_and_keeps_the_horizon_level(void **state) {
    (void)state;
    random_source random = {2};
    for (int i = 0; i < 500; i++) {
        const ettin_vec3 d = random_vec3(&random, 1);
        const ettin_quat turn = ettin_quat_look(d, (ettin_vec3){0});
        const float length = sqrtf(d.x * d.x + d.y * d.y + d.z * d.z);
        assert_same_vector(ettin_quat_rotate(turn, (ettin_vec3){0, 0, -length}), d, 1e-5);
        assert_near(ettin_quat_rotate(turn, (ettin_vec3){1, 0, 0}).y, 0, 1e-6);
        assert_true(ettin_quat_rotate(turn, (ettin_vec3){0, 1, 0}).y > 0);
    }
}

static void looking_along_the_up_direction_still_aims(void **state) {
    (void)state;
    const ettin_vec3 ways[] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {0, 0, 1}, {0.6F, 0, 0.8F}};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++)
        assert_same_vector(
            ettin_quat_rotate(ettin_quat_look(ways[i], ways[i]), (ettin_vec3){0, 0, -1}), ways[i],
            1e-6);
}

static void composing_scales_then_turns_then_moves(void **state) {
    (void)state;
    const ettin_pose pose = {{10, 20, 30},
                             ettin_quat_from_axis_angle((ettin_vec3){0, 0, 1}, QUARTER_TURN)};
    const ettin_transform transform = ettin_transform_compose(pose, (ettin_vec3){2, 3, 4});
    assert_vec3_near(ettin_transform_point(transform, (ettin_vec3){1, 1, 1}), 7, 22, 34, 1e-5);
    assert_vec3_near(ettin_transform_vector(transform, (ettin_vec3){1, 1, 1}), -3, 2, 4, 1e-5);
}

static void decomposing_undoes_composing_even_when_mirrored_or_flattened(void **state) {
    (void)state;
    random_source random = {3};
    for (unsigned i = 0; i < 800; i++) {
        ettin_vec3 scale = random_scale(&random);
        scale = (ettin_vec3){i & 1 ? 0 : scale.x, i & 2 ? 0 : scale.y, i & 4 ? 0 : scale.z};
        const ettin_transform transform = random_transform(&random, scale);
        assert_int_equal(ettin_transform_is_mirrored(transform), scale.x * scale.y * scale.z < 0);

        ettin_pose pose;
        ettin_transform_decompose(transform, &pose, NULL);
        ettin_transform_decompose(transform, NULL, &scale);
        assert_true(scale.y >= 0 && scale.z >= 0);
        assert_same_transform(ettin_transform_compose(pose, scale), transform, 1e-5);
    }
}

static void an_inverse_undoes_shear_and_any_scale(void **state) {
    (void)state;
    const ettin_transform identity =
        ettin_transform_compose((ettin_pose){0}, (ettin_vec3){1, 1, 1});
    random_source random = {4};
    ettin_transform inverse;
    for (int i = 0; i < 200; i++) {
        const ettin_transform parent = random_transform(&random, random_scale(&random));
        const ettin_transform sheared =
            ettin_transform_multiply(parent, random_transform(&random, random_scale(&random)));
        assert_true(ettin_transform_invert(sheared, &inverse));
        assert_same_transform(ettin_transform_multiply(inverse, sheared), identity, 1e-4);
    }
    assert_true(ettin_transform_invert(
        random_transform(&random, (ettin_vec3){1e-20F, 1e-20F, 1e-20F}), NULL));
    assert_false(
        ettin_transform_invert(random_transform(&random, (ettin_vec3){1, 0, 1}), &inverse));
}

static void a_transformed_box_is_the_bounds_of_its_corners(void **state) {
    (void)state;
    random_source random = {5};
    const ettin_box box = {{-1, 2, 3}, {4, 2, 5}};
    for (int i = 0; i < 200; i++) {
        const ettin_transform transform = random_transform(&random, random_scale(&random));
        ettin_box expected = ettin_box_empty();
        for (int corner = 0; corner < 4; corner++) {
            const ettin_vec3 point = ettin_transform_point(
                transform, (ettin_vec3){corner & 1 ? 4 : -1, 2, corner & 2 ? 5 : 3});
            expected = ettin_box_merge(expected, (ettin_box){point, point});
        }
        assert_same_vector(ettin_transform_box(transform, box).min, expected.min, 1e-5);
        assert_same_vector(ettin_transform_box(transform, box).max, expected.max, 1e-5);
    }
}

static void empty_boxes_stay_empty_and_infinite_ones_fill_space(void **state) {
    (void)state;
    const ettin_transform identity =
        ettin_transform_compose((ettin_pose){0}, (ettin_vec3){1, 1, 1});
    assert_true(
        ettin_box_is_empty(ettin_transform_box(identity, (ettin_box){{5, 0, 0}, {2, 1, 1}})));
    assert_false(ettin_box_is_empty((ettin_box){0}));
    const ettin_box all = ettin_box_infinite();
    const ettin_box moved = ettin_transform_box(identity, (ettin_box){{0, 0, 0}, {1, INFINITY, 1}});
    assert_memory_equal(&moved, &all, sizeof all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rotation_of_any_length_turns_alike),
        cmocka_unit_test(zeros_are_no_rotation),
        cmocka_unit_test(a_product_turns_by_its_second_argument_first),
        cmocka_unit_test(looking_aims_minus_z_and_keeps_the_horizon_level),
        cmocka_unit_test(looking_along_the_up_direction_still_aims),
        cmocka_unit_test(composing_scales_then_turns_then_moves),
        cmocka_unit_test(decomposing_undoes_composing_even_when_mirrored_or_flattened),
        cmocka_unit_test(an_inverse_undoes_shear_and_any_scale),
        cmocka_unit_test(a_transformed_box_is_the_bounds_of_its_corners),
        cmocka_unit_test(empty_boxes_stay_empty_and_infinite_ones_fill_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
