// Occluders that a program places: their shapes, what they hide, and when an edit counts.
#include "occluders.h"
#include "scarcity.h"

static const ettin_node no_parent = {0};

static ettin_object add_the_wall(fixture *f) { return add_wall(f, -5, 5, -5, 5, -10); }

static ettin_object add_speck(fixture *f, float x, float y, float z) {
    return add_box(f, (ettin_vec3){x, y, z}, (ettin_vec3){0.01F, 0.01F, 0.01F});
}

static ettin_cull_counts counts_of_cull(fixture *f) {
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_non_null(queue);
    return queue->counts;
}

static void p4_what_touches_or_crosses_an_occluder_is_kept(void **state) {
    fixture *f = *state;
    add_the_wall(f);
    const ettin_object kept[] = {
        add_box(f, (ettin_vec3){0, 0, -10}, (ettin_vec3){5, 5, 0}),
        add_box(f, (ettin_vec3){3, 3, -10}, (ettin_vec3){1, 1, 0}),
        add_cube(f, 0, 0, -9),
        add_cube(f, 0, 0, -10),
        add_cube(f, 0, 0, -10.5F),
    };
    const ettin_object behind = add_cube(f, 0, 0, -20);
    for (int view = 0; view < 2; view++) {
        if (view) make_orthographic(f, 20);
        for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
            assert_true(camera_keeps(f->camera, kept[i]));
        assert_false(camera_keeps(f->camera, behind));
    }
}

static void p5_a_slit_however_narrow_hides_nothing(void **state) {
    fixture *f = *state;
    const ettin_object in_line = add_cube(f, 0, 0, -20), aside = add_cube(f, 4, 0, -20);
    const float half_widths[] = {0.005F, 1e-6F, 1e-20F, 0};
    for (int i = 0; i < 4; i++) {
        const ettin_node pair = child_of(f, no_parent);
        add_quad(f, pair, rectangle(-5, -half_widths[i], -5, 5, -10));
        add_quad(f, pair, rectangle(half_widths[i], 5, -5, 5, -10));
        assert_int_equal(camera_keeps(f->camera, in_line), half_widths[i] > 0);
        assert_false(camera_keeps(f->camera, aside));
        assert_ok(ettin_node_destroy(f->scene, pair));
    }
}

static void p6_what_is_hidden_widens_with_distance_only_in_perspective(void **state) {
    fixture *f = *state;
    add_wall(f, -2, 2, -2, 2, -5);
    const ettin_object aside = add_cube(f, 4, 0, -50), in_line = add_cube(f, 0, 0, -50);
    assert_false(camera_keeps(f->camera, aside));
    assert_false(camera_keeps(f->camera, in_line));
    make_orthographic(f, 20);
    assert_true(camera_keeps(f->camera, aside));
    assert_false(camera_keeps(f->camera, in_line));
}

static void p16_a_shadow_view_keeps_casters_that_the_camera_cannot_see(void **state) {
    fixture *f = *state;
    add_the_wall(f);
    const ettin_object floor = add_box(f, (ettin_vec3){0, -2, 0}, (ettin_vec3){100, 0, 100});
    const ettin_object casters[] = {add_cube(f, 0, 200, -5), add_cube(f, 0, 0, -20)};
    const ettin_camera_desc from_above = {
        .lens = {.orthographic = true, .height = 40, .far_clip = 400},
        .pose = {{0, 300, -10}, ettin_quat_look((ettin_vec3){0, -1, 0}, (ettin_vec3){0, 0, -1})},
        .shadow_casters_only = true};
    ettin_camera *sun = ettin_camera_create(f->scene, NULL, &from_above);
    for (int i = 0; i < 2; i++) {
        assert_false(camera_keeps(f->camera, casters[i]));
        assert_true(camera_keeps(sun, casters[i]));
    }
    assert_true(camera_keeps(f->camera, floor));
}

static void a_one_sided_polygon_hides_only_from_its_front(void **state) {
    fixture *f = *state;
    const quad wall = rectangle(-5, 5, -5, 5, -10);
    add_occluder(f, no_parent, (ettin_occluder_desc){{wall.corners, 4}, .one_sided = true});
    const ettin_object behind = add_cube(f, 0, 0, -15), before = add_cube(f, 0, 0, -5);
    assert_false(camera_keeps(f->camera, behind));
    aim(f, (ettin_vec3){0, 0, -20}, (ettin_vec3){0});
    assert_true(camera_keeps(f->camera, before));
}

static void a_box_hides_from_every_side_but_within(void **state) {
    fixture *f = *state;
    ettin_occluder_create_box(f->scene, child_of(f, no_parent),
                              (ettin_box){{-2, -2, -2}, {2, 2, 2}});
    const ettin_object own_mesh = add_box(f, (ettin_vec3){0}, (ettin_vec3){2, 2, 2});
    const ettin_object within = add_cube(f, 0, 0, 0), outside = add_cube(f, 0, 0, -9);
    random_source random = {1};
    for (int view = 0; view < 50; view++) {
        aim(f, ettin_quat_rotate(random_quat(&random), (ettin_vec3){0, 0, 7}), (ettin_vec3){0});
        assert_true(camera_keeps(f->camera, own_mesh));
        assert_false(camera_keeps(f->camera, within));
    }
    aim(f, (ettin_vec3){0, 0, 1.5F}, (ettin_vec3){0});
    assert_true(camera_keeps(f->camera, within));
    assert_true(camera_keeps(f->camera, outside));
}

static void holes_of_any_shape_stay_open(void **state) {
    fixture *f = *state;
    const quad outline = rectangle(-8, 8, -8, 8, -10), doorway = rectangle(4, 6, -9, -2, -10);
    const quad crossing[] = {rectangle(-6, -2, 3, 5, -10), rectangle(-3, -5, 2, 6, -10)};
    const quad pinhole = rectangle(5, 5.0001F, 5, 5.0001F, -10);
    const ettin_vec3 chevron[] = {{-6, -6, -10}, {-4, -3, -10}, {-2, -6, -10}, {-4, -1, -10}};
    const ettin_polygon holes[] = {{doorway.corners, 4},
                                   {crossing[0].corners, 4},
                                   {crossing[1].corners, 4},
                                   {pinhole.corners, 4},
                                   {chevron, 4}};
    add_occluder(f, no_parent, (ettin_occluder_desc){{outline.corners, 4}, holes, 5});

    const ettin_vec2 open[] = {{5, -7}, {-5.5F, 4}, {-4, 4}, {-4, 5.5F}, {5, 5}, {-4, -2}};
    const ettin_vec2 solid[] = {{5, -1}, {7, -7}, {-5.6F, 5.6F}, {0, 0}, {5, 6}, {-4, -5}};
    for (int i = 0; i < 6; i++) {
        assert_true(camera_keeps(f->camera, add_speck(f, 2 * open[i].x, 2 * open[i].y, -20)));
        assert_false(camera_keeps(f->camera, add_speck(f, 2 * solid[i].x, 2 * solid[i].y, -20)));
    }
}

static void a_polygon_with_no_area_is_accepted_and_hides_nothing(void **state) {
    fixture *f = *state;
    add_wall(f, -5, 5, 0, 0, -10);
    add_wall(f, 0, 0, 0, 0, -10);
    assert_int_equal(open_pixels(f), OCCLUSION_PIXELS);
}

static void assert_refused(fixture *f, ettin_object occluder, ettin_status status,
                           const char *reason) {
    assert_false(occluder.generation);
    assert_int_equal(ettin_root_last_error(f->root).status, status);
    assert_contains(ettin_root_last_error(f->root).message, reason);
    assert_int_equal(ettin_scene_count(f->scene).occluders, 0);
}

static void assert_invalid(fixture *f, ettin_occluder_desc desc, const char *reason) {
    assert_refused(f, ettin_occluder_create(f->scene, no_parent, &desc), ETTIN_INVALID, reason);
}

static void a_polygon_that_is_not_flat_or_convex_is_refused_with_the_reason(void **state) {
    fixture *f = *state;
    const quad square = rectangle(-5, 5, -5, 5, 0), afloat = rectangle(-1, 1, -1, 1, 0.5F);
    const ettin_vec3 bent[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0.01F}, {0, 1, 0}};
    const ettin_vec3 dart[] = {{0, 0}, {4, 0}, {1, 1}, {0, 4}};
    const ettin_vec3 bow_tie[] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}};
    const ettin_vec3 star[] = {{0, 10}, {-6, -8}, {9, 3}, {-9, 3}, {6, -8}};
    assert_invalid(f, (ettin_occluder_desc){{bent, 4}}, "not flat: corner 1 of its outline");
    assert_invalid(
        f, (ettin_occluder_desc){{square.corners, 4}, &(ettin_polygon){afloat.corners, 4}, 1},
        "not flat: corner 0 of a hole is 0.5 from");
    assert_invalid(f, (ettin_occluder_desc){{dart, 4}}, "not convex");
    assert_invalid(f, (ettin_occluder_desc){{bow_tie, 4}}, "not convex");
    assert_invalid(f, (ettin_occluder_desc){{star, 5}}, "not convex");
}

static void missing_endless_and_excessive_corners_are_refused(void **state) {
    fixture *f = *state;
    static const ettin_vec3 many[ETTIN_MAX_OCCLUDER_CORNERS + 1];
    const quad square = rectangle(-5, 5, -5, 5, 0), endless = rectangle(0, INFINITY, 0, 1, 0);
    assert_invalid(f, (ettin_occluder_desc){{square.corners, 2}}, "three corners");
    assert_invalid(f, (ettin_occluder_desc){{NULL, 4}}, "three corners");
    assert_invalid(f, (ettin_occluder_desc){{square.corners, 4}, NULL, 1}, "holes are NULL");
    assert_invalid(f, (ettin_occluder_desc){{endless.corners, 4}}, "not finite");
    assert_refused(f, ettin_occluder_create(f->scene, no_parent, NULL), ETTIN_INVALID, "NULL");
    const ettin_occluder_desc excessive = {{many, ETTIN_MAX_OCCLUDER_CORNERS + 1}};
    assert_refused(f, ettin_occluder_create(f->scene, no_parent, &excessive), ETTIN_TOO_LARGE,
                   "1024");
    const ettin_box boxes[] = {ettin_box_empty(), {{0}, {1, NAN, 1}}};
    for (int i = 0; i < 2; i++)
        assert_refused(f, ettin_occluder_create_box(f->scene, no_parent, boxes[i]), ETTIN_INVALID,
                       "box");
}

static void an_occluder_keeps_its_own_copy_of_its_shape(void **state) {
    fixture *f = *state;
    quad outline = rectangle(-5, 5, -5, 5, 0), window = rectangle(1, 2, 3, 4, 0);
    const ettin_object wall = add_occluder(
        f, no_parent,
        (ettin_occluder_desc){{outline.corners, 4}, &(ettin_polygon){window.corners, 4}, 1, true});
    outline.corners[2].x = window.corners[2].x = NAN;
    ettin_occluder_shape shape;
    assert_ok(ettin_occluder_describe(f->scene, wall, &shape));
    assert_true(!shape.is_box && shape.polygon.one_sided && shape.polygon.hole_count == 1);
    assert_vec3_near(shape.polygon.outline.corners[2], 5, 5, 0, 0);
    assert_vec3_near(shape.polygon.holes[0].corners[2], 2, 4, 0, 0);
    assert_int_equal(ettin_occluder_describe(f->scene, add_cube(f, 0, 0, 0), &shape),
                     ETTIN_INVALID);
}

static void assert_shut(fixture *f, bool shut) { assert_int_equal(open_pixels(f) == 0, shut); }

// The door is one of three panels that are drawn as one piece.
static void a_door_counts_in_the_very_next_cull(void **state) {
    fixture *f = *state;
    add_wall(f, -11, -1, -11, 11, -10);
    add_wall(f, 1, 11, -11, 11, -10);
    assert_shut(f, false);
    const ettin_object door = add_wall(f, -1, 1, -11, 11, -10);
    const ettin_node hinge = ettin_object_node(f->scene, door);
    assert_shut(f, true);
    assert_int_equal(counts_of_cull(f).occluders_drawn, 1);

    for (int shut = 0; shut < 2; shut++) {
        assert_ok(ettin_object_set_visible(f->scene, door, shut));
        assert_shut(f, shut);
    }
    for (int shut = 0; shut < 2; shut++) {
        assert_ok(ettin_node_set_visible(f->scene, hinge, shut));
        assert_shut(f, shut);
    }
    for (int shut = 0; shut < 2; shut++) {
        assert_ok(ettin_node_set_position(f->scene, hinge, (ettin_vec3){shut ? 0 : 1e-6F, 0, 0}));
        assert_shut(f, shut);
    }
    for (int shut = 0; shut < 2; shut++) {
        assert_ok(ettin_object_attach(f->scene, door, shut ? hinge : no_parent));
        assert_shut(f, shut);
    }
    assert_ok(ettin_scene_shift_origin(f->scene, (ettin_vec3){64, -32, 128}));
    assert_shut(f, true);
    assert_ok(ettin_node_destroy(f->scene, hinge));
    assert_shut(f, false);
}

static void an_occluder_counts_for_cameras_that_would_draw_an_entity_like_it(void **state) {
    fixture *f = *state;
    const ettin_object wall = add_wall(f, -11, 11, -11, 11, -10);
    const ettin_camera_desc usual = ettin_camera_describe(f->camera);
    const struct {
        ettin_object_settings settings;
        ettin_camera_desc camera;
        bool counts;
    } cases[] = {
        {{3, .visible = true}, {.visibility_mask = 6}, true},
        {{3, .visible = true}, {.visibility_mask = 4}, false},
        {{1, .visible = true, .casts_shadows = true}, {.shadow_casters_only = true}, true},
        {{1, .visible = true}, {.shadow_casters_only = true}, false},
        {{1, .visible = true, .draw_distance = 11}, {.draw_distance = 11}, true},
        {{1, .visible = true, .draw_distance = 9}, {.draw_distance = 11}, false},
        {{1, .visible = true, .draw_distance = 11}, {.draw_distance = 9}, false},
        {{1, .visible = true}, {.min_screen_size = 0.5F}, true},
        {{1, .visible = true}, {.no_occlusion = true}, false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ettin_camera_desc desc = cases[i].camera;
        desc.lens = usual.lens;
        assert_ok(ettin_camera_edit(f->camera, &desc));
        assert_ok(ettin_object_configure(f->scene, wall, &cases[i].settings));
        assert_shut(f, cases[i].counts);
    }
}

static void the_buffer_reads_as_depths_from_the_top_left(void **state) {
    fixture *f = *state;
    static float depths[OCCLUSION_PIXELS];
    add_wall(f, -20, 0, 0, 20, -10);
    for (int view = 0; view < 2; view++) {
        if (view) make_orthographic(f, 20);
        assert_near(open_pixels(f), 0.75 * OCCLUSION_PIXELS, 0.01 * OCCLUSION_PIXELS);
        assert_ok(ettin_camera_read_occlusion(f->camera, depths));
        assert_true(depths[0] > 10 && depths[0] < 10.01F);
    }
}

// Upright squares of this side, a row and a column every ten units.
static void plant_occluders(fixture *f, int rows, float side) {
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < rows; column++) {
            const float x = 10 * (float)column - 5 * (float)rows;
            add_wall(f, x, x + side, 0, side, -20 - 10 * (float)row);
        }
}

static void occluders_and_cells_behind_an_occluder_are_not_opened(void **state) {
    fixture *f = *state;
    plant_occluders(f, 50, 8);
    random_source random = {4};
    for (int i = 0; i < 5000; i++) {
        const ettin_vec3 at = random_vec3(&random, 200);
        add_cube(f, at.x, 1, at.z - 300);
    }
    aim(f, (ettin_vec3){0, 30, 0}, (ettin_vec3){0, 30, -1});
    const ettin_cull_counts open = counts_of_cull(f);
    assert_true(open.occluders_drawn > 100 && open.objects_tested > open.entities &&
                open.entities > 100);

    add_wall(f, -11, 11, 19, 41, -10);
    const ettin_cull_counts shut = counts_of_cull(f);
    assert_int_equal(shut.occluders_drawn, 1);
    assert_true(shut.cells.hidden > 0 && shut.cells.visited < open.cells.visited);
    assert_int_equal(shut.objects_tested + shut.entities, 0);
}

static void a_crowd_of_small_occluders_is_passed_over_but_not_a_large_one_beyond(void **state) {
    fixture *f = *state;
    plant_occluders(f, 90, 1);
    add_wall(f, -100, 100, 0, 200, -950);
    const ettin_object behind = add_cube(f, 0, 100, -980);
    aim(f, (ettin_vec3){0, 100, 0}, (ettin_vec3){0, 100, -1});
    assert_in_range(counts_of_cull(f).occluders_drawn, 1, 200);
    assert_false(camera_keeps(f->camera, behind));
}

static void create_under_scarcity(scarcity *s) {
    const quad outline = rectangle(-5, 5, -5, 5, 0), window = rectangle(1, 2, 3, 4, 0);
    const ettin_occluder_desc desc = {{outline.corners, 4}, &(ettin_polygon){window.corners, 4}, 1};
    const ettin_node node = child_of(&s->f, no_parent);
    scarcity_begin(s);
    const bool first = ettin_occluder_create(s->f.scene, node, &desc).generation;
    const bool second =
        first &&
        ettin_occluder_create_box(s->f.scene, node, (ettin_box){{0}, {1, 1, 1}}).generation;
    scarcity_end(s, second);
    assert_int_equal(ettin_scene_count(s->f.scene).occluders, first + second);
}

// The first cull builds the tree whole, and the second edits it.
static void cull_under_scarcity(scarcity *s) {
    fixture *f = &s->f;
    f->camera = ettin_camera_create(f->scene, NULL, NULL);
    ettin_object panels[100];
    for (int i = 0; i < 100; i++)
        panels[i] = add_wall(f, (float)i - 50, (float)i - 49, -50, 50, -10);
    scarcity_begin(s);
    bool culled = ettin_camera_cull(f->camera);
    culled = culled && ettin_object_set_visible(f->scene, panels[50], false) == ETTIN_OK &&
             ettin_camera_cull(f->camera);
    scarcity_end(s, culled);
    for (int shut = 0; shut < 2; shut++) {
        assert_ok(ettin_object_set_visible(f->scene, panels[50], shut));
        assert_shut(f, shut);
    }
}

static void a_refused_allocation_leaks_nothing_and_the_next_cull_is_right(void **state) {
    (void)state;
    under_scarcity(create_under_scarcity);
    under_scarcity(cull_under_scarcity);
}

static void an_occluder_that_replaces_another_between_culls_hides_only_its_own_share(void **state) {
    fixture *f = *state;
    const ettin_object left = add_speck(f, -5, 0, -20), right = add_speck(f, 5, 0, -20);
    const ettin_object wall = add_wall(f, -5, 0, -5, 5, -10);
    assert_false(camera_keeps(f->camera, left));
    assert_ok(ettin_object_destroy(f->scene, wall));
    add_wall(f, 0, 5, -5, 5, -10);
    assert_true(camera_keeps(f->camera, left));
    assert_false(camera_keeps(f->camera, right));
}

static void occluders_that_come_and_go_without_a_cull_leave_no_memory_behind(void **state) {
    (void)state;
    scarcity s = {.countdown = -1};
    ettin_root *root = ettin_root_create(
        &(ettin_root_desc){.no_plugins_file = true, .allocator = {scarcity_reallocate, &s}});
    ettin_scene *scene = ettin_scene_create(root, "flat");
    size_t second_round = 0;
    for (int round = 0; round < 1000; round++) {
        s.bytes_asked = 0;
        const ettin_node node = ettin_node_create(scene, NULL);
        assert_true(ettin_occluder_create_box(scene, node, (ettin_box){.max = {1, 1, 1}}).index);
        assert_ok(ettin_scene_update(scene));
        assert_ok(ettin_node_destroy(scene, node));
        if (round == 1) second_round = s.bytes_asked;
        if (round > 1) assert_int_equal(s.bytes_asked, second_round);
    }
    ettin_root_destroy(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(p4_what_touches_or_crosses_an_occluder_is_kept),
        EVERY_MANAGER_TEST(p5_a_slit_however_narrow_hides_nothing),
        EVERY_MANAGER_TEST(p6_what_is_hidden_widens_with_distance_only_in_perspective),
        EVERY_MANAGER_TEST(p16_a_shadow_view_keeps_casters_that_the_camera_cannot_see),
        SCENE_TEST(a_one_sided_polygon_hides_only_from_its_front),
        SCENE_TEST(a_box_hides_from_every_side_but_within),
        SCENE_TEST(holes_of_any_shape_stay_open),
        SCENE_TEST(a_polygon_with_no_area_is_accepted_and_hides_nothing),
        SCENE_TEST(a_polygon_that_is_not_flat_or_convex_is_refused_with_the_reason),
        SCENE_TEST(missing_endless_and_excessive_corners_are_refused),
        SCENE_TEST(an_occluder_keeps_its_own_copy_of_its_shape),
        SCENE_TEST(a_door_counts_in_the_very_next_cull),
        SCENE_TEST(an_occluder_that_replaces_another_between_culls_hides_only_its_own_share),
        cmocka_unit_test(occluders_that_come_and_go_without_a_cull_leave_no_memory_behind),
        SCENE_TEST(an_occluder_counts_for_cameras_that_would_draw_an_entity_like_it),
        SCENE_TEST(the_buffer_reads_as_depths_from_the_top_left),
        SCENE_TEST(occluders_and_cells_behind_an_occluder_are_not_opened),
        SCENE_TEST(a_crowd_of_small_occluders_is_passed_over_but_not_a_large_one_beyond),
        cmocka_unit_test(a_refused_allocation_leaks_nothing_and_the_next_cull_is_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
