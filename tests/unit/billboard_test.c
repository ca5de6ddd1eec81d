// Billboard sets.
#include "content.h"

static const ettin_billboard small = {.size = {3, 4}};

static ettin_object add_set(fixture *f, ettin_node node, const ettin_billboard *billboards,
                            uint32_t count) {
    return ettin_billboard_set_create(
        f->scene, node, &(ettin_billboard_set_desc){.billboards = billboards, .count = count});
}

static void a_set_is_one_item_in_the_queue_with_its_material(void **state) {
    fixture *f = *state;
    ettin_material *smoke =
        ettin_material_create(f->root, &(ettin_material_desc){.alpha_mode = ETTIN_ALPHA_BLEND});
    const ettin_billboard puffs[] = {small, small, small};
    const ettin_object set = ettin_billboard_set_create(
        f->scene, add_node(f, 0, 0, -10), &(ettin_billboard_set_desc){smoke, {0, 5, 0}, puffs, 3});
    ettin_material_destroy(smoke);

    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_int_equal(queue->batch_count, 1);
    assert_int_equal(queue->batches->count, 1);
    assert_int_equal(queue->batches->kind, ETTIN_KIND_BILLBOARD_SET);
    assert_ptr_equal(queue->batches->material, smoke);
    assert_true(queue->batches->transparent);

    const ettin_billboard_set_desc *desc = ettin_billboard_set_describe(f->scene, set);
    assert_vec3_near(desc->axis, 0, 1, 0, 0);
    assert_int_equal(desc->count, 3);
    assert_near(desc->billboards[2].color.a, 1, 0);
}

static void a_set_enters_and_leaves_the_view_as_it_is_edited(void **state) {
    fixture *f = *state;
    const ettin_object set = ettin_billboard_set_create(f->scene, add_node(f, 0, 0, -10), NULL);
    const ettin_billboard aside = {{100, 0, 0}, {1, 1}};
    assert_false(camera_keeps(f->camera, set));
    assert_ok(ettin_billboard_set_write(f->scene, set, 0, &aside, 1));
    assert_false(camera_keeps(f->camera, set));
    assert_ok(ettin_billboard_set_write(f->scene, set, 1, &small, 1));
    assert_true(camera_keeps(f->camera, set));
    assert_ok(ettin_billboard_set_truncate(f->scene, set, 1));
    assert_false(camera_keeps(f->camera, set));
    assert_ok(
        ettin_billboard_set_write(f->scene, set, 0, &(ettin_billboard){{100, 0, 0}, {200, 1}}, 1));
    assert_true(camera_keeps(f->camera, set));
    assert_ok(ettin_billboard_set_truncate(f->scene, set, 0));
    assert_false(camera_keeps(f->camera, set));
}

static void bounds_leave_room_to_turn_at_the_nodes_longest_scale(void **state) {
    fixture *f = *state;
    const ettin_node node = ettin_node_create(f->scene, &(ettin_node_desc){.scale = {1, -4, 0.5F}});
    const ettin_object set = add_set(f, node, &(ettin_billboard){{1, 1, 2}, {3, -4}}, 1);
    assert_box_near(ettin_object_world_bounds(f->scene, set),
                    (ettin_box){{-9, -14, -9}, {11, 6, 11}}, 0);
}

static ettin_box bound_by_brute_force(const ettin_billboard *billboards, uint32_t count) {
    ettin_box box = ettin_box_empty();
    float radius = 0;
    for (uint32_t i = 0; i < count; i++) {
        box = ettin_box_merge(box, (ettin_box){billboards[i].position, billboards[i].position});
        radius = fmaxf(radius, hypotf(billboards[i].size.x, billboards[i].size.y) / 2);
    }
    return (ettin_box){plus(box.min, unit_box.min, radius), plus(box.max, unit_box.max, radius)};
}

static void bounds_stay_exact_through_random_edits(void **state) {
    fixture *f = *state;
    random_source random = {4};
    enum { MOST = 700 };
    ettin_billboard expected[MOST] = {0};
    uint32_t count = 0;
    const ettin_object set = add_set(f, add_node(f, 0, 0, 0), NULL, 0);
    for (int step = 0; step < 600; step++) {
        const uint32_t first = step % 3 ? random_below(&random, count + 1) : count;
        const uint32_t end = (uint32_t)fmin(MOST, first + random_below(&random, 90));
        for (uint32_t i = first; i < end; i++) {
            const float side = random_between(&random, 0, 5);
            expected[i] = (ettin_billboard){
                random_vec3(&random, 50), {side, 1}, {1, 0, 0, 1}, .literal = true};
        }
        assert_ok(ettin_billboard_set_write(f->scene, set, first, expected + first, end - first));
        const uint32_t limit = step % 20 == 19 ? random_below(&random, MOST) : MOST;
        assert_ok(ettin_billboard_set_truncate(f->scene, set, limit));
        count = (uint32_t)fmin(limit, fmax(count, end));

        const ettin_billboard_set_desc *desc = ettin_billboard_set_describe(f->scene, set);
        assert_int_equal(desc->count, count);
        assert_memory_equal(desc->billboards, expected, count * sizeof *expected);
        assert_box_near(ettin_object_world_bounds(f->scene, set),
                        bound_by_brute_force(expected, count), 1e-4F);
    }
}

static void a_set_can_be_doubled_from_its_own_billboards(void **state) {
    fixture *f = *state;
    const ettin_object set = add_set(f, add_node(f, 0, 0, 0), &small, 1);
    for (int i = 0; i < 8; i++) {
        const ettin_billboard_set_desc *desc = ettin_billboard_set_describe(f->scene, set);
        assert_ok(
            ettin_billboard_set_write(f->scene, set, desc->count, desc->billboards, desc->count));
    }
    assert_near(ettin_billboard_set_describe(f->scene, set)->billboards[255].size.y, 4, 0);
}

static void a_refused_write_changes_nothing(void **state) {
    fixture *f = *state;
    const ettin_object set = add_set(f, add_node(f, 0, 0, 0), &small, 1);
    const ettin_billboard bad[] = {{.size = {9, 9}}, {.rotation = NAN}};
    assert_int_equal(ettin_billboard_set_write(f->scene, set, 0, bad, 2), ETTIN_INVALID);
    assert_refused(f, ETTIN_INVALID, "not finite");
    assert_int_equal(ettin_billboard_set_write(f->scene, set, 2, &small, 1), ETTIN_INVALID);
    assert_refused(f, ETTIN_INVALID, "gap");
    assert_int_equal(ettin_billboard_set_write(f->scene, set, 0, NULL, 1), ETTIN_INVALID);
    assert_int_equal(ettin_billboard_set_write(f->scene, set, 1, &small, UINT32_MAX),
                     ETTIN_TOO_LARGE);
    assert_int_equal(ettin_billboard_set_describe(f->scene, set)->count, 1);
    assert_near(ettin_billboard_set_describe(f->scene, set)->billboards->size.x, 3, 0);

    const ettin_object cube = add_cube(f, 0, 0, 0);
    assert_int_equal(ettin_billboard_set_write(f->scene, cube, 0, &small, 1), ETTIN_INVALID);
    assert_int_equal(ettin_billboard_set_truncate(f->scene, cube, 0), ETTIN_INVALID);
    assert_null(ettin_billboard_set_describe(f->scene, cube));
    assert_false(ettin_billboard_set_create(NULL, (ettin_node){0}, NULL).generation);
    assert_false(ettin_billboard_set_create(f->scene, (ettin_node){0},
                                            &(ettin_billboard_set_desc){.axis.x = NAN})
                     .generation);
}

static void make_and_grow_a_set(scarcity *s) {
    const ettin_node node = add_node(&s->f, 0, 0, 0);
    const ettin_billboard many[40] = {0};
    scarcity_begin(s);
    const ettin_object set = add_set(&s->f, node, &small, 1);
    const bool grown =
        set.generation && ettin_billboard_set_write(s->f.scene, set, 0, many, 40) == ETTIN_OK;
    scarcity_end(s, grown);
    if (set.generation)
        assert_int_equal(ettin_billboard_set_describe(s->f.scene, set)->count, grown ? 40 : 1);
}

static void a_set_without_memory_stays_as_it_was(void **state) {
    (void)state;
    under_scarcity(make_and_grow_a_set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(a_set_is_one_item_in_the_queue_with_its_material),
        EVERY_MANAGER_TEST(a_set_enters_and_leaves_the_view_as_it_is_edited),
        SCENE_TEST(bounds_leave_room_to_turn_at_the_nodes_longest_scale),
        EVERY_MANAGER_TEST(bounds_stay_exact_through_random_edits),
        SCENE_TEST(a_set_can_be_doubled_from_its_own_billboards),
        SCENE_TEST(a_refused_write_changes_nothing),
        cmocka_unit_test(a_set_without_memory_stays_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
