// What objects of every kind share, and the calls that survey them all.
#include "content.h"

static void objects_can_be_destroyed_while_they_are_stepped_through(void **state) {
    fixture *f = *state;
    for (int i = 0; i < 6; i++) add_cube(f, (float)i, 0, 0);
    for (int left = 6; left > 0; left /= 2) {
        int met = 0;
        for (ettin_object o = {0}; (o = ettin_scene_next_object(f->scene, o)).generation;)
            if (met++ % 2 == 0) assert_ok(ettin_object_destroy(f->scene, o));
        assert_int_equal(met, left);
    }
    assert_int_equal(ettin_scene_count(f->scene).entities, 0);
}

static void a_name_and_user_data_can_be_taken_away_and_are_not_inherited(void **state) {
    fixture *f = *state;
    const ettin_object first = add_cube(f, 0, 0, 0);
    assert_ok(ettin_object_set_user_data(f->scene, first, NULL));
    assert_ok(ettin_object_set_name(f->scene, first, "crate"));
    assert_ok(ettin_object_set_name(f->scene, first, ""));
    assert_int_equal(ettin_object_find(f->scene, "crate").generation, 0);

    assert_ok(ettin_object_set_name(f->scene, first, "barrel"));
    assert_ok(ettin_object_set_user_data(f->scene, first, f));
    assert_ok(ettin_object_destroy(f->scene, first));
    const ettin_object second = add_cube(f, 0, 0, 0);
    assert_int_equal(second.index, first.index);
    assert_string_equal(ettin_object_name(f->scene, second), "");
    assert_null(ettin_object_user_data(f->scene, second));
}

static void the_scenes_bounds_leave_out_what_is_endless_or_detached(void **state) {
    fixture *f = *state;
    const ettin_box endless = ettin_box_infinite();
    ettin_mesh *sky = ettin_mesh_create(f->root, &(ettin_mesh_desc){.bounds = &endless});
    const ettin_object dome = ettin_entity_create(f->scene, add_node(f, 0, 0, 0), sky, NULL);
    assert_ok(ettin_object_attach(f->scene, add_cube(f, 99, 0, 0), (ettin_node){0}));
    add_box(f, (ettin_vec3){0}, (ettin_vec3){1, 1, 1});
    assert_box_near(ettin_scene_bounds(f->scene), unit_box, 0);
    assert_true(camera_keeps(f->camera, dome));
}

static void skins_that_come_and_go_each_follow_the_joint_that_they_share(void **state) {
    fixture *f = *state;
    const ettin_node joint = add_node(f, 0, 0, 0), node = add_node(f, 0, 0, 0);
    for (int i = 1; i <= 3; i++) {
        const ettin_object skin = ettin_entity_create_skinned(f->scene, node, f->cube, NULL,
                                                              &(ettin_skin_desc){&joint, NULL, 1});
        assert_ok(ettin_scene_update(f->scene));
        assert_ok(ettin_node_set_position(f->scene, joint, (ettin_vec3){0, 0, -10.0F * (float)i}));
        ettin_hit hit;
        uint32_t count = 0;
        assert_ok(ettin_query_nearest(f->scene, (ettin_vec3){0}, 0, NULL, &hit, 1, &count));
        assert_near(hit.distance, 10 * i - 0.5, 1e-4);
        assert_ok(ettin_object_destroy(f->scene, skin));
    }
}

static void a_made_up_scene_name_avoids_those_that_are_taken(void **state) {
    fixture *f = *state;
    assert_non_null(ettin_scene_create_with(f->root, &(ettin_scene_desc){.name = "scene3"}));
    assert_string_equal(ettin_scene_name(ettin_scene_create_with(f->root, NULL)), "scene4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(objects_can_be_destroyed_while_they_are_stepped_through),
        SCENE_TEST(a_name_and_user_data_can_be_taken_away_and_are_not_inherited),
        EVERY_MANAGER_TEST(the_scenes_bounds_leave_out_what_is_endless_or_detached),
        EVERY_MANAGER_TEST(skins_that_come_and_go_each_follow_the_joint_that_they_share),
        SCENE_TEST(a_made_up_scene_name_avoids_those_that_are_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
