// Tints: a colour for each object, which makes no new batch.
#include "support.h"

static void tints_share_a_batch_and_stay_beside_their_transforms(void **state) {
    fixture *f = *state;
    enum { COUNT = 6 };
    ettin_object cubes[COUNT];
    ettin_color tints[COUNT] = {0};
    for (int i = 0; i < COUNT; i++) cubes[i] = add_cube(f, (float)i, 0, -20);
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_false(ettin_queue_tints(queue, queue->batches, tints));
    assert_near(tints[0].a, 0, 0);

    for (int i = 0; i < COUNT - 1; i++)
        assert_ok(ettin_object_set_tint(f->scene, cubes[i], (ettin_color){(float)i, 1, 1, 1}));
    queue = ettin_camera_cull(f->camera);
    assert_int_equal(queue->batch_count, 1);
    assert_ok(ettin_object_destroy(f->scene, cubes[2]));
    assert_ok(ettin_object_attach(f->scene, cubes[3], (ettin_node){0}));

    ettin_transform worlds[COUNT];
    assert_int_equal(ettin_queue_transforms(queue, queue->batches, worlds), COUNT - 2);
    assert_true(ettin_queue_tints(queue, queue->batches, tints));
    for (int i = 0; i < COUNT - 2; i++)
        assert_near(tints[i].r, worlds[i].rows[0][3] == COUNT - 1 ? 1 : worlds[i].rows[0][3], 0);
    assert_near(ettin_object_tint(f->scene, add_cube(f, 0, 0, 0)).r, 1, 0);
}

static void a_subtree_is_tinted_and_its_instances_are_too(void **state) {
    fixture *f = *state;
    const ettin_node top = ettin_node_create(f->scene, NULL);
    const ettin_node child = ettin_node_create(f->scene, &(ettin_node_desc){top, .mesh = f->cube});
    ettin_node_create(f->scene, &(ettin_node_desc){child, .mesh = f->cube});
    ettin_entity_create(f->scene, child, f->cube, NULL);
    add_cube(f, 0, 0, 0);
    assert_ok(ettin_node_set_tint(f->scene, top, (ettin_color){0, 1, 1, 1}));
    ettin_prefab_instantiate(f->scene, ettin_prefab_create(f->scene, top), (ettin_node){0});

    int tinted = 0, plain = 0;
    for (ettin_object each = {0}; (each = ettin_scene_next_object(f->scene, each)).generation;)
        ++*(ettin_object_tint(f->scene, each).r == 0 ? &tinted : &plain);
    assert_int_equal(tinted, 6);
    assert_int_equal(plain, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(tints_share_a_batch_and_stay_beside_their_transforms),
        SCENE_TEST(a_subtree_is_tinted_and_its_instances_are_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
