// The render queue: its order, its batches, and reading it after edits.
#include "scarcity.h"

static const ettin_box unit = {{-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F}};

static ettin_material *add_material(fixture *f, ettin_alpha_mode mode) {
    return ettin_material_create(f->root, &(ettin_material_desc){.alpha_mode = mode});
}

static ettin_object paint(fixture *f, ettin_object entity, ettin_material *material) {
    assert_ok(ettin_entity_set_mesh(f->scene, entity, f->cube, material));
    return entity;
}

static ettin_object rank(fixture *f, ettin_object object, uint8_t group, uint16_t priority) {
    ettin_object_settings settings = ettin_object_configuration(f->scene, object);
    settings.queue_group = group;
    settings.priority = priority;
    assert_ok(ettin_object_configure(f->scene, object, &settings));
    return object;
}

static void assert_order(fixture *f, const ettin_object *expected, uint32_t count) {
    ettin_object queued[64];
    assert_int_equal(ettin_queue_objects(ettin_camera_cull(f->camera), queued, 64), count);
    for (uint32_t i = 0; i < count; i++) assert_same_handle(queued[i], expected[i]);
}

static void opaque_items_are_batched_by_material_then_mesh(void **state) {
    fixture *f = *state;
    ettin_material *materials[] = {add_material(f, ETTIN_ALPHA_OPAQUE),
                                   add_material(f, ETTIN_ALPHA_MASK)};
    ettin_mesh *meshes[] = {f->cube, ettin_mesh_create_box(f->root, unit, NULL)};
    for (int i = 39; i >= 0; i--) {
        ettin_node_create(f->scene, &(ettin_node_desc){.position.z = -10,
                                                       .mesh = meshes[i / 2 % 2],
                                                       .material = materials[i % 2]});
        assert_non_null(ettin_camera_cull(f->camera));
    }
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_int_equal(queue->batch_count, 4);
    assert_int_equal(queue->counts.entities, 40);
    for (int i = 0; i < 4; i++) {
        assert_ptr_equal(queue->batches[i].material, materials[i / 2]);
        assert_ptr_equal(queue->batches[i].mesh, meshes[i % 2]);
        assert_int_equal(queue->batches[i].count, 10);
    }
}

static void batches_stay_in_order_as_styles_come_go_and_change(void **state) {
    fixture *f = *state;
    enum { COUNT = 150 };
    ettin_material *materials[COUNT];
    ettin_object cubes[COUNT];
    bool hidden[COUNT] = {0}, blended[COUNT] = {0};
    for (int i = 0; i < COUNT; i++) {
        materials[i] = add_material(f, ETTIN_ALPHA_OPAQUE);
        cubes[i] = paint(f, add_cube(f, 0, 0, (float)(i - COUNT) - 1), materials[i]);
    }
    for (int frame = 0, step = 0; frame < 200; frame++) {
        for (int edit = 0; edit < frame % 7; edit++, step++) {
            const int i = step * 37 % COUNT, j = step * 11 % COUNT;
            hidden[i] = !hidden[i];
            assert_ok(ettin_object_set_visible(f->scene, cubes[i], !hidden[i]));
            if (frame % 3) continue;
            blended[j] = !blended[j];
            const ettin_alpha_mode mode = blended[j] ? ETTIN_ALPHA_BLEND : ETTIN_ALPHA_OPAQUE;
            assert_ok(
                ettin_material_edit(materials[j], &(ettin_material_desc){.alpha_mode = mode}));
        }
        // Older materials are also farther away, so both kinds of batch come in that order.
        const ettin_queue *queue = ettin_camera_cull(f->camera);
        uint32_t count = 0;
        for (int transparent = 0; transparent < 2; transparent++)
            for (int i = 0; i < COUNT; i++) {
                if (hidden[i] || blended[i] != transparent) continue;
                assert_true(count < queue->batch_count);
                assert_ptr_equal(queue->batches[count].material, materials[i]);
                assert_int_equal(queue->batches[count].transparent, transparent);
                assert_int_equal(queue->batches[count++].items[0], cubes[i].index);
            }
        assert_int_equal(queue->batch_count, count);
    }
}

static void groups_and_priorities_come_before_depth(void **state) {
    fixture *f = *state;
    ettin_material *glass = add_material(f, ETTIN_ALPHA_BLEND);
    ettin_object order[5];
    order[4] = rank(f, add_cube(f, 0, 0, -50), ETTIN_GROUP_OVERLAY, 0);
    order[3] = rank(f, paint(f, add_cube(f, 0, 0, -40), glass), ETTIN_GROUP_MAIN, 101);
    order[2] = paint(f, add_cube(f, 0, 0, -30), glass);
    order[1] = add_cube(f, 0, 0, -20);
    order[0] = rank(f, paint(f, add_cube(f, 0, 0, -10), glass), ETTIN_GROUP_BACKGROUND, 900);
    assert_order(f, order, 5);
}

static void transparent_items_go_back_to_front_across_materials(void **state) {
    fixture *f = *state;
    ettin_material *materials[] = {add_material(f, ETTIN_ALPHA_BLEND),
                                   add_material(f, ETTIN_ALPHA_ADD)};
    ettin_object order[60];
    for (int i = 0; i < 60; i++) {
        const int place = i * 7 % 60;
        order[place] = paint(f, add_cube(f, 0, 0, (float)place - 70), materials[place / 3 % 2]);
    }
    assert_order(f, order, 60);
    assert_int_equal(ettin_camera_cull(f->camera)->batch_count, 20);
}

static void p17_orthographic_views_sort_by_depth_not_distance(void **state) {
    fixture *f = *state;
    ettin_material *glass = add_material(f, ETTIN_ALPHA_BLEND);
    ettin_object order[2];
    order[1] = paint(f, add_box(f, (ettin_vec3){8, 0, -5}, (ettin_vec3){9, 1, 0}), glass);
    order[0] = paint(f, add_box(f, (ettin_vec3){0, 0, -6}, (ettin_vec3){1, 1, 0}), glass);
    for (int x = 0; x <= 8; x += 8) {
        assert_ok(ettin_camera_edit(
            f->camera, &(ettin_camera_desc){.lens = {.orthographic = true, .height = 20},
                                            .pose.position.x = (float)x}));
        assert_order(f, order, 2);
    }
}

static void each_submesh_is_a_batch_and_follows_its_material(void **state) {
    fixture *f = *state;
    ettin_submesh parts[2];
    for (int i = 0; i < 2; i++) {
        parts[i] = ettin_mesh_describe(f->cube)->submeshes[0];
        parts[i].material = add_material(f, ETTIN_ALPHA_OPAQUE);
    }
    ettin_mesh *mesh =
        ettin_mesh_create(f->root, &(ettin_mesh_desc){.submeshes = parts, .submesh_count = 2});
    ettin_node_create(f->scene, &(ettin_node_desc){.position.z = -10, .mesh = mesh});
    assert_int_equal(ettin_camera_cull(f->camera)->batches[0].submesh, 0);

    assert_ok(ettin_material_edit(parts[0].material,
                                  &(ettin_material_desc){.alpha_mode = ETTIN_ALPHA_BLEND}));
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_int_equal(queue->batch_count, 2);
    assert_true(queue->batches[1].submesh == 0 && queue->batches[1].transparent);
    assert_int_equal(ettin_queue_objects(queue, NULL, 0), 1);
    assert_int_equal(queue->counts.entities, 1);
}

// Two panes, of which the first submesh is the nearer. With a skin, each follows its own joint.
static ettin_mesh *make_two_panes(fixture *f, ettin_material *glass) {
    static const ettin_vec3 corners[2][3] = {{{0, 0, 1}, {1, 0, 1}, {0, 1, 1}},
                                             {{0, 0, -1}, {1, 0, -1}, {0, 1, -1}}};
    ettin_influence influences[2][3];
    ettin_submesh panes[2];
    for (uint16_t i = 0; i < 2; i++) {
        for (int corner = 0; corner < 3; corner++)
            influences[i][corner] = (ettin_influence){{i}, {1}};
        panes[i] = (ettin_submesh){.vertex_count = 3,
                                   .positions = corners[i],
                                   .influences = influences[i],
                                   .material = glass};
    }
    return ettin_mesh_create(f->root, &(ettin_mesh_desc){.submeshes = panes, .submesh_count = 2});
}

static void transparent_submeshes_are_sorted_each_by_its_own_depth(void **state) {
    fixture *f = *state;
    ettin_material *glass = add_material(f, ETTIN_ALPHA_BLEND);
    const ettin_node node = ettin_node_create(
        f->scene, &(ettin_node_desc){.position.z = -10, .mesh = make_two_panes(f, glass)});
    paint(f, add_cube(f, 0, 0, -10.5F), glass);
    for (uint32_t turned = 0; turned < 2; turned++) {
        assert_ok(ettin_node_set_orientation(f->scene, node, (ettin_quat){.y = (float)turned}));
        const ettin_queue *queue = ettin_camera_cull(f->camera);
        assert_int_equal(queue->batch_count, 3);
        assert_int_equal(queue->batches[0].submesh, !turned);
        assert_ptr_equal(queue->batches[1].mesh, f->cube);
        assert_int_equal(queue->batches[2].submesh, turned);
    }
}

static void transparent_submeshes_of_a_skin_are_sorted_as_posed(void **state) {
    fixture *f = *state;
    ettin_node joints[2];
    for (int i = 0; i < 2; i++)
        joints[i] = ettin_node_create(f->scene, &(ettin_node_desc){.position.z = -10});
    ettin_entity_create_skinned(f->scene, joints[0],
                                make_two_panes(f, add_material(f, ETTIN_ALPHA_BLEND)), NULL,
                                &(ettin_skin_desc){joints, NULL, 2});
    assert_int_equal(ettin_camera_cull(f->camera)->batches[0].submesh, 1);
    assert_ok(ettin_node_set_position(f->scene, joints[0], (ettin_vec3){0, 0, -20}));
    assert_int_equal(ettin_camera_cull(f->camera)->batches[0].submesh, 0);
}

// The camera drops the draws that it has long had no use for, and makes them again.
static void the_queue_is_the_same_whatever_the_camera_saw_before(void **state) {
    fixture *f = *state;
    enum { COUNT = 6000 };
    random_source random = {3};
    static ettin_object objects[COUNT], queued[COUNT], expected[COUNT];
    for (int i = 0; i < COUNT; i++)
        objects[i] = ettin_node_first_object(
            f->scene,
            ettin_node_create(
                f->scene, &(ettin_node_desc){.position = random_vec3(&random, 100),
                                             .mesh = ettin_mesh_create_box(f->root, unit, NULL)}));
    for (int frame = 0; frame < 60; frame++) {
        const ettin_object changed = objects[random_below(&random, COUNT)];
        assert_ok(ettin_entity_set_mesh(f->scene, changed,
                                        ettin_mesh_create_box(f->root, unit, NULL), NULL));
        assert_ok(ettin_node_set_scale(f->scene, ettin_object_node(f->scene, changed),
                                       (ettin_vec3){-1, 1, 1}));
        const bool sees_all = frame % 20 == 0;
        const ettin_camera_desc view = {.lens.far_clip = sees_all ? 1000 : 40,
                                        .pose.position = sees_all ? (ettin_vec3){0, 0, 400}
                                                                  : random_vec3(&random, 20)};
        assert_ok(ettin_camera_edit(f->camera, &view));
        ettin_camera *fresh = ettin_camera_create(f->scene, NULL, &view);
        const uint32_t count = ettin_queue_objects(ettin_camera_cull(fresh), expected, COUNT);
        assert_true(sees_all ? count == COUNT : count > 0);
        assert_int_equal(ettin_queue_objects(ettin_camera_cull(f->camera), queued, COUNT), count);
        assert_memory_equal(queued, expected, count * sizeof *queued);
        ettin_camera_destroy(fresh);
    }
}

static void a_mesh_that_is_edited_in_every_frame_takes_no_more_room(void **state) {
    (void)state;
    enum { COUNT = 5000, FRAMES = 100 };
    scarcity memory = {.countdown = -1};
    ettin_root *root = ettin_root_create(
        &(ettin_root_desc){.no_plugins_file = true, .allocator = {scarcity_reallocate, &memory}});
    ettin_scene *scene = ettin_scene_create(root, "flat");
    ettin_camera *camera = ettin_camera_create(scene, NULL, NULL);
    ettin_mesh *grass = ettin_mesh_create_box(root, unit, NULL);
    for (int i = 0; i < COUNT; i++)
        ettin_node_create(scene, &(ettin_node_desc){.position = {0, 0, -9}, .mesh = grass});
    for (int frame = 0; frame < 4 * FRAMES; frame++) {
        if (frame == FRAMES) memory.bytes_asked = 0;
        assert_ok(ettin_mesh_edit(grass, &(ettin_mesh_desc){.bounds = &unit}));
        assert_int_equal(ettin_camera_cull(camera)->counts.entities, COUNT);
    }
    assert_true(memory.bytes_asked < (size_t)FRAMES * COUNT * sizeof(uint32_t));
    ettin_root_destroy(root);
}

static void an_object_destroyed_since_the_cull_is_passed_over(void **state) {
    fixture *f = *state;
    const ettin_object doomed = add_cube(f, 1, 0, -10), survivor = add_cube(f, 2, 0, -10);
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_ok(ettin_object_destroy(f->scene, doomed));
    assert_int_equal(add_cube(f, 3, 0, -10).index, doomed.index);
    assert_non_null(ettin_camera_cull(ettin_camera_create(f->scene, NULL, NULL)));

    ettin_transform transforms[2];
    assert_int_equal(ettin_queue_transforms(queue, &queue->batches[0], transforms), 1);
    assert_near(transforms[0].rows[0][3], 2, 0);
    assert_int_equal(ettin_queue_object(queue, doomed.index).generation, 0);
    assert_same_handle(ettin_queue_object(queue, survivor.index), survivor);
}

static void count_release(void *user_data) { ++*(int *)user_data; }

static void custom_objects_are_queued_found_and_released(void **state) {
    fixture *f = *state;
    static const ettin_custom_type sound = {"sound", .release = count_release};
    int released = 0;
    const ettin_node node = ettin_object_node(f->scene, add_cube(f, 30, 0, -10));
    const ettin_object object = ettin_custom_create(f->scene, node, &sound, unit, &released);
    assert_false(camera_keeps(f->camera, object));

    assert_ok(ettin_custom_set_bounds(f->scene, object, (ettin_box){{-30, 0, 0}, {0, 1, 1}}));
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_true(queue->batch_count == 1 && queue->batches[0].kind == ETTIN_KIND_CUSTOM &&
                queue_holds(queue, object));
    assert_ptr_equal(ettin_custom_type_of(f->scene, object), &sound);
    ettin_object found = {0};
    uint32_t count = 0;
    assert_ok(
        ettin_query_sphere(f->scene, (ettin_sphere){{5, 0, -10}, 1}, NULL, &found, 1, &count));
    assert_same_handle(found, object);

    assert_int_equal(ettin_custom_set_bounds(f->scene, object, (ettin_box){.min.y = NAN}),
                     ETTIN_INVALID);
    assert_ok(ettin_custom_set_bounds(f->scene, object, ettin_box_empty()));
    assert_false(camera_keeps(f->camera, object));
    assert_ok(ettin_node_destroy(f->scene, node));
    assert_int_equal(released, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(opaque_items_are_batched_by_material_then_mesh),
        SCENE_TEST(batches_stay_in_order_as_styles_come_go_and_change),
        SCENE_TEST(groups_and_priorities_come_before_depth),
        EVERY_MANAGER_TEST(transparent_items_go_back_to_front_across_materials),
        EVERY_MANAGER_TEST(p17_orthographic_views_sort_by_depth_not_distance),
        SCENE_TEST(each_submesh_is_a_batch_and_follows_its_material),
        SCENE_TEST(transparent_submeshes_are_sorted_each_by_its_own_depth),
        SCENE_TEST(transparent_submeshes_of_a_skin_are_sorted_as_posed),
        SCENE_TEST(the_queue_is_the_same_whatever_the_camera_saw_before),
        cmocka_unit_test(a_mesh_that_is_edited_in_every_frame_takes_no_more_room),
        SCENE_TEST(an_object_destroyed_since_the_cull_is_passed_over),
        EVERY_MANAGER_TEST(custom_objects_are_queued_found_and_released),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
