// Skinned entities, whose bounds must hold every pose.
#include "content.h"

// A point at x = -1 on one joint and a point at x = 1 on another.
static ettin_mesh *make_bone(fixture *f, uint16_t second_joint) {
    const ettin_submesh points = {
        ETTIN_POINTS, 2, .positions = (const ettin_vec3[]){{-1, 0, 0}, {1, 0, 0}},
        .influences = (const ettin_influence[]){{{0}, {1}}, {{second_joint}, {1}}}};
    return ettin_mesh_create(f->root, &(ettin_mesh_desc){"bone", &points, 1});
}

static ettin_object add_skin(fixture *f, ettin_node node, ettin_mesh *mesh,
                             const ettin_node joints[2]) {
    return ettin_entity_create_skinned(f->scene, node, mesh, NULL,
                                       &(ettin_skin_desc){joints, NULL, 2});
}

static void assert_spans(fixture *f, ettin_object entity, float low, float high) {
    const ettin_box bounds = ettin_object_world_bounds(f->scene, entity);
    assert_near(bounds.min.x, low, 1e-3);
    assert_near(bounds.max.x, high, 1e-3);
}

static void a_skin_is_culled_by_its_joints_and_not_its_node(void **state) {
    fixture *f = *state;
    const ettin_node joints[] = {add_node(f, 30, 0, -10), add_node(f, 31, 0, -10)};
    const ettin_object entity = add_skin(f, add_node(f, 0, 0, -10), make_bone(f, 1), joints);
    assert_false(camera_keeps(f->camera, entity));

    assert_ok(ettin_node_set_position(f->scene, joints[0], (ettin_vec3){5, 0, -10}));
    assert_true(camera_keeps(f->camera, entity));
    assert_true(ettin_camera_cull(f->camera)->batches->skinned);

    assert_ok(ettin_node_set_parent(f->scene, joints[0], add_node(f, 50, 0, 0)));
    assert_false(camera_keeps(f->camera, entity));
    assert_ok(ettin_scene_shift_origin(f->scene, (ettin_vec3){10, 0, 0}));
    assert_spans(f, entity, 22, 44);
}

static void a_skin_is_mirrored_by_its_joints_and_not_its_node(void **state) {
    fixture *f = *state;
    const ettin_vec3 mirror = {-1, 1, 1};
    const ettin_node own = add_node(f, 0, 0, -10), skeleton = add_node(f, 0, 0, -10);
    const ettin_node_desc joint = {.parent = skeleton};
    const ettin_node joints[] = {ettin_node_create(f->scene, &joint),
                                 ettin_node_create(f->scene, &joint)};
    add_skin(f, own, make_bone(f, 1), joints);
    assert_ok(ettin_node_set_scale(f->scene, own, mirror));
    assert_false(ettin_camera_cull(f->camera)->batches->mirrored);
    assert_ok(ettin_node_set_scale(f->scene, skeleton, mirror));
    assert_true(ettin_camera_cull(f->camera)->batches->mirrored);
    assert_ok(ettin_node_set_scale(f->scene, skeleton, (ettin_vec3){1, 1, 1}));
    assert_false(ettin_camera_cull(f->camera)->batches->mirrored);
}

enum { JOINTS = 12, VERTICES = 200 };

static ettin_mesh *make_cloud(fixture *f, random_source *random) {
    ettin_vec3 positions[VERTICES];
    ettin_influence influences[VERTICES];
    for (int i = 0; i < VERTICES; i++) {
        positions[i] = random_vec3(random, 2);
        for (int k = 0; k < 4; k++) {
            influences[i].joints[k] = (uint16_t)random_below(random, JOINTS);
            influences[i].weights[k] = fmaxf(0, random_between(random, -2, 2));
        }
    }
    const ettin_submesh cloud = {ETTIN_POINTS, VERTICES, .positions = positions,
                                 .influences = influences};
    return ettin_mesh_create(f->root, &(ettin_mesh_desc){"", &cloud, 1});
}

static void check_pose(fixture *f, ettin_object entity) {
    const ettin_skin_desc skin = ettin_entity_skin(f->scene, entity);
    const ettin_submesh *cloud =
        ettin_mesh_describe(ettin_entity_mesh(f->scene, entity))->submeshes;
    const ettin_box bounds = ettin_object_world_bounds(f->scene, entity);
    ettin_transform palette[JOINTS];
    assert_int_equal(ettin_entity_joint_transforms(f->scene, entity, palette, JOINTS), JOINTS);
    for (int i = 0; i < VERTICES; i++) {
        ettin_vec3 drawn = {0}, specified = {0};
        for (int k = 0; k < 4; k++) {
            const uint16_t joint = cloud->influences[i].joints[k];
            const float weight = cloud->influences[i].weights[k];
            const ettin_vec3 bound =
                ettin_transform_point(skin.inverse_binds[joint], cloud->positions[i]);
            const ettin_transform world = ettin_node_world_transform(f->scene, skin.joints[joint]);
            specified = plus(specified, ettin_transform_point(world, bound), weight);
            drawn = plus(drawn, ettin_transform_point(palette[joint], cloud->positions[i]), weight);
        }
        check_vec3_near(drawn, specified, 1e-3, __FILE__, __LINE__);
        assert_true(box_holds(bounds, drawn, 0));
    }
}

static void bounds_hold_every_vertex_of_random_poses(void **state) {
    fixture *f = *state;
    random_source random = {7};
    ettin_node joints[JOINTS];
    ettin_transform inverse_binds[JOINTS];
    for (uint32_t i = 0; i < JOINTS; i++) {
        joints[i] =
            add_random_node(f, &random, i ? joints[random_below(&random, i)] : (ettin_node){0}, 3);
        assert_true(ettin_transform_invert(ettin_node_world_transform(f->scene, joints[i]),
                                           &inverse_binds[i]));
    }
    ettin_mesh *mesh = make_cloud(f, &random);
    const ettin_object entity = ettin_entity_create_skinned(
        f->scene, joints[3], mesh, NULL, &(ettin_skin_desc){joints, inverse_binds, JOINTS});
    assert_box_near(ettin_object_world_bounds(f->scene, entity), *ettin_mesh_describe(mesh)->bounds,
                    1e-3F);
    for (int step = 0; step < 60; step++) {
        ettin_pose pose = {random_vec3(&random, 9)};
        pose.orientation = random_quat(&random);
        assert_ok(ettin_node_set_pose(f->scene, joints[random_below(&random, JOINTS)], &pose));
        if (step % 10 == 9)
            assert_ok(ettin_mesh_edit(mesh, ettin_mesh_describe(make_cloud(f, &random))));
        check_pose(f, entity);
    }
}

static void the_entitys_node_stands_in_for_a_joint_that_is_missing(void **state) {
    fixture *f = *state;
    const ettin_node joints[] = {add_node(f, 10, 0, 0), add_node(f, 20, 0, 0)};
    const ettin_node own = add_node(f, 50, 0, 0);
    ettin_mesh *mesh = make_bone(f, 1);
    const ettin_object entity = add_skin(f, own, mesh, joints);
    assert_spans(f, entity, 9, 21);

    assert_ok(ettin_mesh_edit(mesh, ettin_mesh_describe(make_bone(f, 6))));
    assert_spans(f, entity, 9, 51);
    assert_int_equal(ettin_entity_joint_transforms(f->scene, entity, NULL, 0), 7);

    assert_ok(ettin_node_destroy(f->scene, joints[0]));
    add_node(f, -500, 0, 0);
    assert_spans(f, entity, 49, 51);
    assert_ok(ettin_node_set_position(f->scene, own, (ettin_vec3){0}));
    assert_spans(f, entity, -1, 1);
}

static void a_mesh_without_influences_follows_the_first_joint(void **state) {
    fixture *f = *state;
    const ettin_node joints[] = {add_node(f, 10, 0, 0), add_node(f, 20, 0, 0)};
    const ettin_object entity = add_skin(f, joints[1], make_bone(f, 1), joints);
    assert_ok(ettin_entity_set_mesh(f->scene, entity, f->cube, NULL));
    assert_spans(f, entity, 9.5F, 10.5F);
    assert_ok(ettin_mesh_edit(f->cube, &(ettin_mesh_desc){0}));
    assert_true(ettin_box_is_empty(ettin_object_world_bounds(f->scene, entity)));
}

static void a_bad_skin_is_refused(void **state) {
    fixture *f = *state;
    const ettin_node node = add_node(f, 0, 0, 0), joints[] = {node, node};
    ettin_mesh *bone = make_bone(f, 1);
    const struct {
        ettin_skin_desc skin;
        ettin_status status;
        const char *words;
    } cases[] = {
        {{NULL, NULL, 2}, ETTIN_INVALID, "needs joints"},
        {{joints, NULL, 1}, ETTIN_INVALID, "\"bone\" needs 2 joints, but its skin has 1"},
        {{joints, NULL, ETTIN_MAX_JOINTS + 1}, ETTIN_TOO_LARGE, "4097 joints"},
        {{joints, (const ettin_transform[2]){[1] = {{{NAN}}}}, 2}, ETTIN_INVALID, "joint 1"},
        {{(const ettin_node[]){node, {99, 1}}, NULL, 2}, ETTIN_STALE, "node"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(
            ettin_entity_create_skinned(f->scene, node, bone, NULL, &cases[i].skin).generation);
        assert_refused(f, cases[i].status, cases[i].words);
    }
    assert_false(ettin_entity_create_skinned(f->scene, node, bone, NULL, NULL).generation);
    assert_false(ettin_entity_create_skinned(NULL, node, bone, NULL, NULL).generation);
    assert_false(add_skin(f, node, NULL, joints).generation);
    assert_int_equal(ettin_scene_count(f->scene).entities, 0);
    assert_int_equal(ettin_entity_joint_transforms(f->scene, add_cube(f, 0, 0, 0), NULL, 0), 0);
    assert_int_equal(ettin_entity_joint_transforms(f->scene, (ettin_object){0}, NULL, 0), 0);
    assert_int_equal(
        ettin_entity_joint_transforms(f->scene, add_skin(f, node, bone, joints), NULL, 2), 0);
}

static void make_a_skin(scarcity *s) {
    const ettin_node joints[] = {add_node(&s->f, 0, 0, 0), add_node(&s->f, 0, 0, 0)};
    ettin_mesh *bone = make_bone(&s->f, 1);
    scarcity_begin(s);
    const bool refused = scarcity_end(s, add_skin(&s->f, joints[0], bone, joints).generation);
    assert_int_equal(ettin_scene_count(s->f.scene).entities, !refused);
    assert_ok(ettin_scene_update(s->f.scene));
}

static void a_skin_without_memory_is_not_made(void **state) {
    (void)state;
    under_scarcity(make_a_skin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(a_skin_is_culled_by_its_joints_and_not_its_node),
        EVERY_MANAGER_TEST(a_skin_is_mirrored_by_its_joints_and_not_its_node),
        EVERY_MANAGER_TEST(bounds_hold_every_vertex_of_random_poses),
        EVERY_MANAGER_TEST(the_entitys_node_stands_in_for_a_joint_that_is_missing),
        SCENE_TEST(a_mesh_without_influences_follows_the_first_joint),
        SCENE_TEST(a_bad_skin_is_refused),
        cmocka_unit_test(a_skin_without_memory_is_not_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
