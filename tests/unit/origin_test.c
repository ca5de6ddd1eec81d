// Map coordinates: positions in doubles, and origin shifts that lose nothing.
#include "support.h"

#include <string.h>

static const ettin_vec3d munich = {691600.10, 520.03, -5334760.22};
static const ettin_vec3 near_munich = {691600, 520, -5334760};

static void assert_point_near(ettin_vec3d actual, ettin_vec3d expected, double tolerance) {
    assert_near(actual.x, expected.x, tolerance);
    assert_near(actual.y, expected.y, tolerance);
    assert_near(actual.z, expected.z, tolerance);
}

static ettin_vec3 world_position(fixture *f, ettin_node node) {
    return ettin_node_world_pose(f->scene, node).position;
}

static ettin_node add_node(fixture *f, ettin_node parent, ettin_vec3d position) {
    const ettin_node node =
        ettin_node_create(f->scene, &(ettin_node_desc){.parent = parent, .mesh = f->cube});
    assert_ok(ettin_node_set_precise_position(f->scene, node, position));
    return node;
}

typedef struct {
    ettin_vec3 node, child, eye, keys[2], rest;
    ettin_plane reflection, clip;
    ettin_mat4 view;
    ettin_ray ray;
} snapshot;

static snapshot take_snapshot(fixture *f) {
    const ettin_camera_desc camera = ettin_camera_describe(f->camera);
    const ettin_animation *animation = ettin_animation_find(f->scene, "hop");
    ettin_camera *given = ettin_camera_find(f->scene, "given");
    snapshot shot = {.node = world_position(f, ettin_node_find(f->scene, "node")),
                     .child = world_position(f, ettin_node_find(f->scene, "child")),
                     .eye = camera.pose.position,
                     .reflection = camera.reflection,
                     .clip = camera.clip,
                     .ray = ettin_camera_ray(given, (ettin_vec2){0.25F, 0.5F})};
    memcpy(shot.keys, ettin_animation_describe(animation)->tracks->values, sizeof shot.keys);
    assert_ok(ettin_animation_get_rest(animation, 0, &shot.rest.x));
    assert_true(ettin_camera_get_matrices(given, &shot.view, NULL, NULL));
    return shot;
}

static void furnish(fixture *f, random_source *random) {
    const ettin_node node = ettin_node_create(
        f->scene, &(ettin_node_desc){.name = "node", .position = random_vec3(random, 5)});
    ettin_node_create(f->scene, &(ettin_node_desc){node, "child", .position = {0.5F, 1, 2}});
    const ettin_vec3 keys[] = {random_vec3(random, 5), random_vec3(random, 0.01F)};
    const ettin_track track = {node, .key_count = 2, (float[]){0, 1}, &keys[0].x};
    assert_non_null(ettin_animation_create(f->scene, &(ettin_animation_desc){"hop", &track, 1}));

    ettin_camera_desc desc = {.pose = {random_vec3(random, 5), random_quat(random)}};
    ettin_camera *given = ettin_camera_create(f->scene, "given", &desc);
    ettin_camera_view view;
    assert_ok(ettin_camera_get_view(given, ETTIN_DEPTH_REVERSED, &view));
    assert_ok(ettin_camera_set_matrices(given, &view.view, &view.projection, ETTIN_DEPTH_REVERSED));
    desc.reflection = (ettin_plane){random_vec3(random, 1), 1.234F};
    desc.clip = (ettin_plane){random_vec3(random, 3), -0.007F};
    assert_ok(ettin_camera_edit(f->camera, &desc));
}

static void any_journey_that_comes_home_changes_nothing(void **state) {
    fixture *f = *state;
    random_source random = {4};
    furnish(f, &random);
    const snapshot before = take_snapshot(f);
    for (int journey = 0; journey < 40; journey++) {
        ettin_vec3 steps[50];
        for (int i = 0; i < 50; i++) {
            steps[i] = random_vec3(&random, powf(10, random_between(&random, -1, 12)));
            assert_ok(ettin_scene_shift_origin(f->scene, steps[i]));
        }
        for (int i = 0; i < 50; i++)
            assert_ok(ettin_scene_shift_origin(
                f->scene, (ettin_vec3){-steps[i].x, -steps[i].y, -steps[i].z}));
        assert_ok(ettin_scene_shift_origin(f->scene, (ettin_vec3){1e30F, -1e20F, 1e25F}));
        assert_ok(ettin_scene_set_origin(f->scene, (ettin_vec3d){0}));
        const snapshot after = take_snapshot(f);
        for (size_t i = 0; i < sizeof after / sizeof(float); i++)
            assert_near(((const float *)&after)[i], ((const float *)&before)[i], 0);
    }
}

static void what_is_set_while_away_is_taken_as_it_stands(void **state) {
    fixture *f = *state;
    const ettin_node node = add_node(f, (ettin_node){0}, (ettin_vec3d){1.234, 5.678, 0});
    assert_ok(ettin_scene_shift_origin(f->scene, near_munich));
    ettin_pose pose = ettin_node_pose(f->scene, node);
    pose.position.y = 0.5F;
    assert_ok(ettin_node_set_pose(f->scene, node, &pose));
    assert_ok(
        ettin_node_translate(f->scene, node, (ettin_vec3){0, 0, 0.015625F}, ETTIN_SPACE_WORLD));
    assert_point_near(ettin_node_map_position(f->scene, node),
                      (ettin_vec3d){1.234, 520.5, 0.015625}, 0);

    assert_ok(ettin_node_destroy(f->scene, node));
    const ettin_node heir =
        ettin_node_create(f->scene, &(ettin_node_desc){.position = pose.position});
    assert_near(ettin_node_precise_position(f->scene, heir).x, pose.position.x, 0);
}

// Each hangs from the one before, whose turn and scale it must make up for.
static void nodes_at_any_depth_are_exact_near_the_origin(void **state) {
    fixture *f = *state;
    random_source random = {9};
    enum { COUNT = 70, DEPTH = 7 };
    ettin_node nodes[COUNT];
    ettin_vec3d places[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const ettin_vec3 far = random_vec3(&random, 6e6F);
        places[i] = (ettin_vec3d){far.x + 0.123, far.y / 7.0, far.z - 0.456};
        nodes[i] = add_node(f, i % DEPTH ? nodes[i - 1] : (ettin_node){0}, (ettin_vec3d){0});
        assert_ok(ettin_node_set_orientation(f->scene, nodes[i], random_quat(&random)));
        assert_ok(ettin_node_set_scale(f->scene, nodes[i], (ettin_vec3){1.5F, 0.7F, -1}));
        assert_ok(ettin_node_set_map_position(f->scene, nodes[i], places[i]));
    }
    for (int i = 0; i < COUNT; i++) {
        const ettin_vec3d at = places[i];
        assert_ok(ettin_scene_set_origin(f->scene, (ettin_vec3d){at.x, at.y - 0.02, at.z + 30}));
        assert_vec3_near(world_position(f, nodes[i]), 0, 0.02F, -30, 1e-5);
        assert_point_near(ettin_node_map_position(f->scene, nodes[i]), at, 1e-6);

        const ettin_box box = ettin_node_world_bounds(f->scene, nodes[i]);
        assert_near(box.min.y + box.max.y, 0.04, 1e-4);
        assert_ok(ettin_camera_edit(f->camera, &(ettin_camera_desc){0}));
        assert_true(camera_keeps(f->camera, ettin_node_first_object(f->scene, nodes[i])));
    }
}

static void world_setters_and_cameras_are_exact_below_a_far_parent(void **state) {
    fixture *f = *state;
    const ettin_node map = ettin_node_create(f->scene, NULL);
    const ettin_node node = add_node(f, map, munich);
    assert_ok(ettin_scene_set_origin(f->scene, munich));
    assert_ok(ettin_node_set_world_pose(f->scene, node, &(ettin_pose){{0.01F, 0, 0.02F}}));
    assert_vec3_near(world_position(f, node), 0.01F, 0, 0.02F, 1e-7);
    assert_ok(ettin_node_look_at(f->scene, node, (ettin_vec3){0.05F, 0, 0.02F}, (ettin_vec3){0}));
    assert_vec3_near(
        ettin_quat_rotate(ettin_node_pose(f->scene, node).orientation, (ettin_vec3){0, 0, -1}), 1,
        0, 0, 1e-5);

    assert_ok(
        ettin_camera_edit(f->camera, &(ettin_camera_desc){.node = map, .pose = {near_munich}}));
    ettin_camera_view view;
    assert_ok(ettin_camera_get_view(f->camera, ETTIN_DEPTH_REVERSED, &view));
    assert_vec3_near(view.frustum.eye, -0.1F, -0.03F, 0.22F, 1e-6);
}

static void instances_and_static_geometry_keep_their_centimetres(void **state) {
    fixture *f = *state;
    const ettin_node top = ettin_node_create(f->scene, NULL);
    add_node(f, top, munich);
    ettin_prefab *prefab = ettin_prefab_create(f->scene, top);
    assert_ok(ettin_node_destroy(f->scene, top));
    const ettin_node copy = ettin_node_first_child(
        f->scene, ettin_prefab_instantiate(f->scene, prefab, (ettin_node){0}));
    assert_point_near(ettin_node_map_position(f->scene, copy), munich, 0);

    ettin_static_geometry *geometry = ettin_static_geometry_create(f->scene, 0);
    assert_ok(ettin_static_geometry_add_subtree(geometry, copy));
    assert_ok(ettin_static_geometry_build(geometry));
    assert_ok(ettin_node_destroy(f->scene, copy));
    assert_ok(ettin_scene_shift_origin(f->scene, near_munich));
    assert_vec3_near(ettin_scene_bounds(f->scene).min, -0.4F, -0.47F, -0.72F, 1e-5);
}

static void a_flat_parent_has_no_place_on_the_map(void **state) {
    fixture *f = *state;
    const ettin_node parent = ettin_node_create(f->scene, &(ettin_node_desc){.scale = {1, 0, 1}});
    const ettin_node node = add_node(f, parent, munich);
    assert_int_equal(ettin_node_set_map_position(f->scene, node, munich), ETTIN_INVALID);
    assert_contains(f->log, "scale of zero");
    assert_point_near(ettin_node_precise_position(f->scene, node), munich, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(any_journey_that_comes_home_changes_nothing),
        SCENE_TEST(what_is_set_while_away_is_taken_as_it_stands),
        EVERY_MANAGER_TEST(nodes_at_any_depth_are_exact_near_the_origin),
        SCENE_TEST(world_setters_and_cameras_are_exact_below_a_far_parent),
        SCENE_TEST(instances_and_static_geometry_keep_their_centimetres),
        SCENE_TEST(a_flat_parent_has_no_place_on_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
