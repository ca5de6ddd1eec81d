// Nodes: handles, hierarchy, names and transforms.
#include "support.h"

#include <stdio.h>

#define QUARTER_TURN 1.57079633F

static const ettin_node none;

static ettin_node add_node(fixture *f, ettin_node parent, ettin_vec3 position) {
    return ettin_node_create(f->scene, &(ettin_node_desc){.parent = parent, .position = position});
}

static ettin_vec3 world_position(fixture *f, ettin_node node) {
    return ettin_node_world_pose(f->scene, node).position;
}

static ettin_vec3 world_forward(fixture *f, ettin_node node) {
    return ettin_quat_rotate(ettin_node_world_pose(f->scene, node).orientation,
                             (ettin_vec3){0, 0, -1});
}

static ettin_node add_turned_parent(fixture *f) {
    return ettin_node_create(f->scene, &(ettin_node_desc){.position = {10, 0, 0},
                                                          .orientation = ettin_quat_from_axis_angle(
                                                              (ettin_vec3){0, 1, 0}, QUARTER_TURN),
                                                          .scale = {2, 2, 2}});
}

static void a_zeroed_description_makes_a_plain_node(void **state) {
    fixture *f = *state;
    const ettin_node node = ettin_node_create(f->scene, NULL);
    assert_vec3_near(ettin_node_scale(f->scene, node), 1, 1, 1, 0);
    assert_near(ettin_node_pose(f->scene, node).orientation.w, 1, 0);
    assert_vec3_near(
        ettin_transform_point(ettin_node_world_transform(f->scene, node), (ettin_vec3){1, 2, 3}), 1,
        2, 3, 0);
    assert_true(ettin_box_is_empty(ettin_node_world_bounds(f->scene, node)));
    assert_string_equal(ettin_node_name(f->scene, node), "");
}

static void a_quaternion_of_any_length_only_rotates(void **state) {
    fixture *f = *state;
    const ettin_node node =
        ettin_node_create(f->scene, &(ettin_node_desc){.orientation = {0, 0, 3, 3}});
    assert_vec3_near(
        ettin_transform_point(ettin_node_world_transform(f->scene, node), (ettin_vec3){1, 0, 0}), 0,
        1, 0, 1e-6);
}

static void translation_follows_the_space_it_is_given_in(void **state) {
    fixture *f = *state;
    const ettin_node node = add_node(f, add_turned_parent(f), (ettin_vec3){0});
    assert_ok(ettin_node_set_orientation(
        f->scene, node, ettin_quat_from_axis_angle((ettin_vec3){0, 0, 1}, QUARTER_TURN)));
    assert_ok(ettin_node_translate(f->scene, node, (ettin_vec3){1, 0, 0}, ETTIN_SPACE_WORLD));
    assert_vec3_near(world_position(f, node), 11, 0, 0, 1e-5);
    assert_ok(ettin_node_translate(f->scene, node, (ettin_vec3){1, 0, 0}, ETTIN_SPACE_PARENT));
    assert_vec3_near(world_position(f, node), 11, 0, -2, 1e-5);
    assert_ok(ettin_node_translate(f->scene, node, (ettin_vec3){1, 0, 0}, ETTIN_SPACE_LOCAL));
    assert_vec3_near(world_position(f, node), 11, 2, -2, 1e-5);
    assert_int_equal(ettin_node_translate(f->scene, node, (ettin_vec3){0}, (ettin_space)3),
                     ETTIN_INVALID);
}

static void rotation_follows_the_space_it_is_given_in(void **state) {
    fixture *f = *state;
    const ettin_node node = add_node(f, add_turned_parent(f), (ettin_vec3){0});
    const ettin_quat about_x = ettin_quat_from_axis_angle((ettin_vec3){1, 0, 0}, QUARTER_TURN);
    const ettin_quat about_y = ettin_quat_from_axis_angle((ettin_vec3){0, 1, 0}, QUARTER_TURN);
    assert_vec3_near(world_forward(f, node), -1, 0, 0, 1e-5);
    assert_ok(ettin_node_rotate(f->scene, node, about_x, ETTIN_SPACE_PARENT));
    assert_vec3_near(world_forward(f, node), 0, 1, 0, 1e-5);
    assert_ok(ettin_node_rotate(f->scene, node, about_y, ETTIN_SPACE_LOCAL));
    assert_vec3_near(world_forward(f, node), 0, 0, 1, 1e-5);
    assert_ok(ettin_node_rotate(f->scene, node, about_x, ETTIN_SPACE_WORLD));
    assert_vec3_near(world_forward(f, node), 0, -1, 0, 1e-5);
}

static void a_world_rotation_keeps_its_sense_below_a_mirror(void **state) {
    fixture *f = *state;
    const ettin_node mirror = ettin_node_create(f->scene, &(ettin_node_desc){.scale = {-1, 1, 1}});
    const ettin_node node = add_node(f, mirror, (ettin_vec3){0}),
                     tip = add_node(f, node, (ettin_vec3){0, 0, -1});
    assert_ok(ettin_node_rotate(f->scene, node,
                                ettin_quat_from_axis_angle((ettin_vec3){0, 1, 0}, QUARTER_TURN),
                                ETTIN_SPACE_WORLD));
    assert_vec3_near(world_position(f, tip), -1, 0, 0, 1e-5);
}

static void a_child_can_be_placed_and_aimed_in_world_space(void **state) {
    fixture *f = *state;
    const ettin_node parent = add_turned_parent(f), node = add_node(f, parent, (ettin_vec3){0});
    assert_ok(ettin_node_set_world_pose(f->scene, node, &(ettin_pose){{1, 2, 3}}));
    assert_vec3_near(world_position(f, node), 1, 2, 3, 1e-5);
    assert_vec3_near(world_forward(f, node), 0, 0, -1, 1e-5);
    assert_ok(ettin_node_look_at(f->scene, node, (ettin_vec3){1, -7, 3}, (ettin_vec3){0}));
    assert_vec3_near(world_forward(f, node), 0, -1, 0, 1e-5);

    assert_ok(ettin_node_set_scale(f->scene, parent, (ettin_vec3){0}));
    assert_int_equal(ettin_node_set_world_pose(f->scene, node, &(ettin_pose){0}), ETTIN_INVALID);
    assert_contains(f->log, "scale of zero");
}

static void p8_shear_is_kept(void **state) {
    fixture *f = *state;
    const ettin_node parent = ettin_node_create(
        f->scene, &(ettin_node_desc){.position = {16, 0, -10}, .scale = {4, 1, 1}});
    const ettin_node child =
        ettin_node_create(f->scene, &(ettin_node_desc){.parent = parent,
                                                       .orientation = ettin_quat_from_axis_angle(
                                                           (ettin_vec3){0, 0, 1}, QUARTER_TURN / 2),
                                                       .scale = {2, 2, 2},
                                                       .mesh = f->cube});
    assert_vec3_near(ettin_node_world_bounds(f->scene, child).min, 10.343F, -1.414F, -11, 1e-3);
    assert_true(camera_keeps(f->camera, ettin_node_first_object(f->scene, child)));
}

static void children_keep_their_order_and_go_with_their_parent(void **state) {
    fixture *f = *state;
    const ettin_node top = add_node(f, none, (ettin_vec3){0}),
                     other = add_node(f, none, (ettin_vec3){0});
    const ettin_node first = add_node(f, top, (ettin_vec3){0}),
                     second = add_node(f, top, (ettin_vec3){0});
    const ettin_node grandchild = add_node(f, first, (ettin_vec3){0});
    const ettin_object cube = ettin_entity_create(f->scene, grandchild, f->cube, NULL);
    const ettin_node expected[] = {first, grandchild, second, none};
    ettin_node at = top;
    for (int i = 0; i < 4; i++) {
        at = ettin_node_next_below(f->scene, top, at);
        assert_same_handle(at, expected[i]);
    }
    assert_same_handle(ettin_node_next_sibling(f->scene, first), second);
    assert_same_handle(ettin_node_parent(f->scene, grandchild), first);

    assert_ok(ettin_node_destroy(f->scene, top));
    assert_false(ettin_node_exists(f->scene, grandchild));
    assert_false(ettin_object_exists(f->scene, cube));
    assert_same_handle(ettin_node_first_child(f->scene, none), other);
    assert_int_equal(ettin_scene_count(f->scene).nodes, 1);
}

static void a_cycle_is_refused_and_changes_nothing(void **state) {
    fixture *f = *state;
    const ettin_node a = add_node(f, none, (ettin_vec3){1, 0, 0}),
                     b = add_node(f, a, (ettin_vec3){1, 0, 0});
    const ettin_node c = add_node(f, b, (ettin_vec3){1, 0, 0});
    assert_int_equal(ettin_node_set_parent(f->scene, a, c), ETTIN_INVALID);
    assert_int_equal(ettin_node_set_parent(f->scene, a, a), ETTIN_INVALID);
    assert_contains(f->log, "cycle");
    assert_vec3_near(world_position(f, c), 3, 0, 0, 0);
    assert_ok(ettin_node_set_parent(f->scene, c, none));
    assert_vec3_near(world_position(f, c), 1, 0, 0, 0);
}

static void stale_and_foreign_handles_are_refused(void **state) {
    fixture *f = *state;
    const ettin_node stale = add_node(f, none, (ettin_vec3){0});
    assert_ok(ettin_node_destroy(f->scene, stale));
    const ettin_node heir = add_node(f, none, (ettin_vec3){1, 2, 3});
    const ettin_node foreign = ettin_node_create(ettin_scene_create(f->root, "flat"), NULL);
    assert_true(stale.index == heir.index && foreign.index == heir.index);

    assert_int_equal(ettin_node_set_pose(f->scene, stale, &(ettin_pose){0}), ETTIN_STALE);
    assert_int_equal(ettin_node_set_pose(f->scene, foreign, &(ettin_pose){0}), ETTIN_STALE);
    assert_int_equal(ettin_node_set_pose(f->scene, (ettin_node){99, 1}, &(ettin_pose){0}),
                     ETTIN_STALE);
    assert_int_equal(ettin_node_set_pose(f->scene, none, &(ettin_pose){0}), ETTIN_INVALID);
    assert_int_equal(ettin_node_destroy(f->scene, stale), ETTIN_STALE);
    assert_int_equal(add_node(f, stale, (ettin_vec3){0}).generation, 0);
    assert_vec3_near(world_position(f, heir), 1, 2, 3, 0);
}

static void a_batch_with_one_bad_pose_changes_nothing(void **state) {
    fixture *f = *state;
    const ettin_node nodes[] = {add_node(f, none, (ettin_vec3){0}),
                                add_node(f, none, (ettin_vec3){0})};
    ettin_pose poses[] = {{{1, 0, 0}}, {{2, 0, 0}, {0, 0, 0, NAN}}};
    assert_int_equal(ettin_nodes_set_poses(f->scene, nodes, poses, 2), ETTIN_INVALID);
    assert_vec3_near(world_position(f, nodes[0]), 0, 0, 0, 0);
    poses[1].orientation.w = 1;
    assert_ok(ettin_nodes_set_poses(f->scene, nodes, poses, 2));
    assert_vec3_near(world_position(f, nodes[1]), 2, 0, 0, 0);
}

static void a_name_finds_the_node_given_it_last(void **state) {
    fixture *f = *state;
    ettin_node nodes[200];
    char name[16];
    for (int i = 0; i < 200; i++) {
        snprintf(name, sizeof name, "n%d", i % 100);
        nodes[i] =
            ettin_node_create(f->scene, &(ettin_node_desc){.name = name, .user_data = &nodes[i]});
    }
    for (int i = 199; i >= 0; i--) {
        snprintf(name, sizeof name, "n%d", i % 100);
        assert_ptr_equal(ettin_node_user_data(f->scene, ettin_node_find(f->scene, name)),
                         &nodes[i]);
        assert_ok(i % 2 ? ettin_node_destroy(f->scene, nodes[i])
                        : ettin_node_set_name(f->scene, nodes[i], NULL));
    }
    assert_int_equal(ettin_node_find(f->scene, "n0").generation, 0);
    assert_null(ettin_node_user_data(f->scene, ettin_node_create(f->scene, NULL)));
}

static void shifting_the_origin_keeps_the_view(void **state) {
    fixture *f = *state;
    const ettin_object near = add_cube(f, 0, 0, -10), aside = add_cube(f, 30, 0, -10);
    const ettin_node child = add_node(f, ettin_object_node(f->scene, near), (ettin_vec3){1, 0, 0});
    assert_true(camera_keeps(f->camera, near));
    assert_ok(ettin_scene_shift_origin(f->scene, (ettin_vec3){-500, 0, 0}));
    assert_vec3_near(world_position(f, child), 501, 0, -10, 0);
    assert_true(camera_keeps(f->camera, near));
    assert_false(camera_keeps(f->camera, aside));
    assert_int_equal(ettin_scene_shift_origin(f->scene, (ettin_vec3){NAN, 0, 0}), ETTIN_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_zeroed_description_makes_a_plain_node),
        SCENE_TEST(a_quaternion_of_any_length_only_rotates),
        SCENE_TEST(translation_follows_the_space_it_is_given_in),
        SCENE_TEST(rotation_follows_the_space_it_is_given_in),
        SCENE_TEST(a_world_rotation_keeps_its_sense_below_a_mirror),
        SCENE_TEST(a_child_can_be_placed_and_aimed_in_world_space),
        EVERY_MANAGER_TEST(p8_shear_is_kept),
        SCENE_TEST(children_keep_their_order_and_go_with_their_parent),
        SCENE_TEST(a_cycle_is_refused_and_changes_nothing),
        SCENE_TEST(stale_and_foreign_handles_are_refused),
        SCENE_TEST(a_batch_with_one_bad_pose_changes_nothing),
        SCENE_TEST(a_name_finds_the_node_given_it_last),
        EVERY_MANAGER_TEST(shifting_the_origin_keeps_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
