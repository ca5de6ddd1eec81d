// Occluders made from entities' own faces.
#include "occluders.h"
#include "scarcity.h"

enum { SIDE = 12, CELLS = SIDE * SIDE };

typedef struct {
    uint32_t count;
    double area;
} tally;

static void count_piece(void *user, ettin_polygon polygon) {
    tally *sum = user;
    const ettin_vec3 *c = polygon.corners;
    for (uint32_t i = 2; i < polygon.corner_count; i++) {
        const double u[3] = {c[i - 1].x - c[0].x, c[i - 1].y - c[0].y, c[i - 1].z - c[0].z};
        const double v[3] = {c[i].x - c[0].x, c[i].y - c[0].y, c[i].z - c[0].z};
        sum->area += hypot(hypot(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2]),
                           u[0] * v[1] - u[1] * v[0]) /
                     2;
    }
    sum->count++;
}

static tally make_occluders(fixture *f) {
    tally sum = {0};
    assert_ok(ettin_scene_make_occluders(f->scene, (ettin_node){0}));
    assert_ok(ettin_scene_describe_occluders(f->scene, count_piece, &sum));
    return sum;
}

// A square of unit cells about the origin, facing +Z before it is turned.
typedef struct {
    bool missing[CELLS];
    float dome; // how far its middle stands out
    ettin_quat turn;
    ettin_material *material;
} wall_plan;

static ettin_mesh *wall_mesh(fixture *f, const wall_plan *plan) {
    static const int steps[2][6] = {{0, 1, 3, 0, 3, 2}, {0, 1, 2, 1, 3, 2}};
    ettin_vec3 corners[6 * CELLS];
    uint32_t count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        for (int i = 0; i < 6 && !plan->missing[cell]; i++) {
            const int step = steps[cell % 5 == 0][i];
            const int column = cell % SIDE + step % 2 - SIDE / 2,
                      row = cell / SIDE + step / 2 - SIDE / 2;
            const float height = plan->dome * (1 - (float)(column * column + row * row) / 72);
            corners[count++] =
                ettin_quat_rotate(plan->turn, (ettin_vec3){(float)column, (float)row, height});
        }
    const ettin_submesh part = {
        .vertex_count = count, .positions = corners, .material = plan->material};
    return ettin_mesh_create(f->root, &(ettin_mesh_desc){NULL, &part, 1});
}

static ettin_node add_tiled_wall(fixture *f, const wall_plan *plan) {
    return ettin_node_create(
        f->scene, &(ettin_node_desc){.position = {0, 0, -10}, .mesh = wall_mesh(f, plan)});
}

// Has bounds, but no faces to occlude with.
static ettin_object add_marker(fixture *f, ettin_vec3 at) {
    static const ettin_custom_type marker = {"marker"};
    const ettin_node node = ettin_node_create(f->scene, &(ettin_node_desc){.position = at});
    return ettin_custom_create(f->scene, node, &marker,
                               (ettin_box){{-0.1F, -0.1F, -0.1F}, {0.1F, 0.1F, 0.1F}}, NULL);
}

static ettin_object add_marker_behind(fixture *f) { return add_marker(f, (ettin_vec3){0, 0, -20}); }

static void a_tiled_wall_occludes_with_its_tiles_however_it_lies(void **state) {
    fixture *f = *state;
    random_source random = {1};
    for (int i = 0; i < 20; i++) {
        const ettin_node wall =
            add_tiled_wall(f, &(wall_plan){.turn = i ? random_quat(&random) : (ettin_quat){0}});
        const tally pieces = make_occluders(f);
        assert_int_equal(pieces.count, CELLS);
        assert_near(pieces.area, CELLS, 1e-3);
        assert_ok(ettin_node_destroy(f->scene, wall));
    }
}

static void every_window_stays_open_and_the_rest_is_covered(void **state) {
    fixture *f = *state;
    random_source random = {2};
    ettin_object markers[CELLS];
    for (int cell = 0; cell < CELLS; cell++) {
        const int x = 2 * (cell % SIDE) + 1 - SIDE, y = 2 * (cell / SIDE) + 1 - SIDE;
        markers[cell] = add_marker(f, (ettin_vec3){(float)x, (float)y, -20});
    }
    for (uint32_t trial = 0; trial < 30; trial++) {
        wall_plan plan = {0};
        int solid_count = 0;
        for (int cell = 0; cell < CELLS; cell++) {
            plan.missing[cell] = random_below(&random, 60) < trial;
            solid_count += !plan.missing[cell];
        }
        const ettin_node wall = add_tiled_wall(f, &plan);
        const tally pieces = make_occluders(f);
        assert_near(pieces.area, solid_count, 1e-3);
        const ettin_queue *queue = ettin_camera_cull(f->camera);
        for (int cell = 0; cell < CELLS; cell++)
            assert_int_equal(queue_holds(queue, markers[cell]), plan.missing[cell]);
        assert_true(queue_holds(queue, ettin_node_first_object(f->scene, wall)));
        assert_ok(ettin_node_destroy(f->scene, wall));
    }
}

static void a_curved_wall_is_not_flattened(void **state) {
    fixture *f = *state;
    // It bows away from the eye, so a lid across its rim would hide what stands in the hollow.
    static const ettin_custom_type speck = {"speck"};
    const float depths[] = {1, 0.01F, 1e-3F, 1e-4F};
    for (int i = 0; i < 4; i++) {
        const ettin_node wall = add_tiled_wall(f, &(wall_plan){.dome = -depths[i]});
        const ettin_vec3 at = {0, 0, -0.8F * depths[i]};
        const ettin_object inside =
            ettin_custom_create(f->scene, wall, &speck, (ettin_box){at, at}, NULL);
        make_occluders(f);
        assert_true(camera_keeps(f->camera, inside));
        assert_ok(ettin_node_destroy(f->scene, wall));
    }
}

static void a_wall_hides_only_from_the_sides_it_is_drawn_from(void **state) {
    fixture *f = *state;
    const ettin_object behind = add_marker_behind(f);
    ettin_material *material = ettin_material_create(f->root, &(ettin_material_desc){0});
    const ettin_node wall = add_tiled_wall(f, &(wall_plan){.material = material});
    make_occluders(f);
    assert_false(camera_keeps(f->camera, behind));
    assert_ok(ettin_node_set_scale(f->scene, wall, (ettin_vec3){-1, 1, 1}));
    assert_false(camera_keeps(f->camera, behind));
    assert_ok(ettin_node_set_scale(f->scene, wall, (ettin_vec3){1, 1, -1}));
    assert_true(camera_keeps(f->camera, behind));

    assert_ok(ettin_material_edit(material, &(ettin_material_desc){.two_sided = true}));
    assert_false(camera_keeps(f->camera, behind));
}

static void what_can_be_seen_through_does_not_occlude(void **state) {
    fixture *f = *state;
    ettin_mesh *mesh = wall_mesh(f, &(wall_plan){0});
    for (ettin_alpha_mode mode = ETTIN_ALPHA_MASK; mode <= ETTIN_ALPHA_ADD; mode++) {
        ettin_material *material =
            ettin_material_create(f->root, &(ettin_material_desc){.alpha_mode = mode});
        add_tiled_wall(f, &(wall_plan){.material = material});
        ettin_node_create(f->scene, &(ettin_node_desc){.mesh = mesh, .material = material});
    }
    assert_int_equal(make_occluders(f).count, 0);
    ettin_node_create(f->scene, &(ettin_node_desc){.mesh = mesh});
    assert_int_equal(make_occluders(f).count, CELLS);
}

static void what_bends_does_not_occlude(void **state) {
    fixture *f = *state;
    const ettin_node joint = ettin_node_create(f->scene, NULL);
    ettin_entity_create_skinned(f->scene, joint, f->cube, NULL,
                                &(ettin_skin_desc){&joint, NULL, 1});
    assert_int_equal(make_occluders(f).count, 0);
}

static void only_the_opaque_submeshes_and_their_drawn_sides_occlude(void **state) {
    fixture *f = *state;
    static const ettin_material_desc looks[] = {
        {0}, {.alpha_mode = ETTIN_ALPHA_BLEND}, {.two_sided = true}};
    ettin_vec3 corners[3][4];
    ettin_submesh panes[3];
    ettin_object behind[3], before[3];
    for (int i = 0; i < 3; i++) {
        const float x = 2 * (float)i - 2;
        memcpy(corners[i], rectangle(x - 1, x + 1, -1, 1, -10).corners, sizeof corners[i]);
        static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
        panes[i] = (ettin_submesh){.vertex_count = 4,
                                   .positions = corners[i],
                                   .indices = indices,
                                   .index_count = 6,
                                   .material = ettin_material_create(f->root, &looks[i])};
        behind[i] = add_marker(f, (ettin_vec3){x, 0, -11});
        before[i] = add_marker(f, (ettin_vec3){x, 0, -9});
    }
    ettin_mesh *mesh = ettin_mesh_create(f->root, &(ettin_mesh_desc){NULL, panes, 3});
    ettin_node_create(f->scene, &(ettin_node_desc){.mesh = mesh});
    assert_int_equal(make_occluders(f).count, 2);
    for (int i = 0; i < 3; i++) assert_int_equal(camera_keeps(f->camera, behind[i]), i == 1);
    aim(f, (ettin_vec3){0, 0, -20}, (ettin_vec3){0});
    for (int i = 0; i < 3; i++) assert_int_equal(camera_keeps(f->camera, before[i]), i != 2);
}

static void an_entity_occludes_as_it_is_after_every_edit(void **state) {
    fixture *f = *state;
    const ettin_object behind = add_marker_behind(f);
    ettin_material *material = ettin_material_create(f->root, &(ettin_material_desc){0});
    const ettin_object wall =
        ettin_node_first_object(f->scene, add_tiled_wall(f, &(wall_plan){.material = material}));
    make_occluders(f);
    assert_ok(ettin_object_set_visible(f->scene, wall, false));
    assert_true(camera_keeps(f->camera, behind));
    assert_ok(ettin_object_set_visible(f->scene, wall, true));
    assert_false(camera_keeps(f->camera, behind));

    assert_ok(
        ettin_material_edit(material, &(ettin_material_desc){.alpha_mode = ETTIN_ALPHA_MASK}));
    assert_true(camera_keeps(f->camera, behind));
    assert_ok(ettin_material_edit(material, &(ettin_material_desc){0}));
    assert_false(camera_keeps(f->camera, behind));

    ettin_mesh *mesh = ettin_entity_mesh(f->scene, wall);
    const wall_plan pierced = {.missing = {[CELLS / 2 + SIDE / 2] = true}, .material = material};
    assert_ok(ettin_mesh_edit(mesh, ettin_mesh_describe(wall_mesh(f, &pierced))));
    assert_true(camera_keeps(f->camera, behind));
    assert_ok(ettin_entity_set_mesh(f->scene, wall, wall_mesh(f, &(wall_plan){0}), NULL));
    assert_false(camera_keeps(f->camera, behind));
}

static void an_entity_occludes_with_the_level_of_detail_that_is_drawn(void **state) {
    fixture *f = *state;
    const ettin_object behind = add_marker_behind(f);
    const ettin_object wall = ettin_node_first_object(f->scene, add_tiled_wall(f, &(wall_plan){0}));
    make_occluders(f);
    ettin_mesh *mesh = ettin_entity_mesh(f->scene, wall);
    const ettin_lod corner = {0.1F, &(ettin_index_list){(uint32_t[]){0, 1, 2}, 3}};
    const ettin_lod whole = {0.1F, ettin_mesh_lod(mesh, 0).submeshes};
    ettin_camera_desc desc = ettin_camera_describe(f->camera);
    for (int round = 0; round < 4; round++) {
        const bool is_coarse = round % 2, has_gaps = round < 2;
        assert_ok(ettin_mesh_set_lods(mesh, has_gaps ? &corner : &whole, 1));
        desc.lod_bias = is_coarse ? 0.01F : 1;
        assert_ok(ettin_camera_edit(f->camera, &desc));
        assert_int_equal(camera_keeps(f->camera, behind), is_coarse && has_gaps);
    }
}

static void an_entity_can_opt_in_and_out(void **state) {
    fixture *f = *state;
    const ettin_object behind = add_marker_behind(f);
    const ettin_object wall = ettin_node_first_object(f->scene, add_tiled_wall(f, &(wall_plan){0}));
    ettin_object_settings settings = ettin_object_configuration(f->scene, wall);
    assert_int_equal(settings.occlusion, ETTIN_OCCLUDES_IF_ASKED);
    assert_true(camera_keeps(f->camera, behind));

    settings.occlusion = ETTIN_OCCLUDES;
    assert_ok(ettin_object_configure(f->scene, wall, &settings));
    assert_false(camera_keeps(f->camera, behind));

    settings.occlusion = ETTIN_NEVER_OCCLUDES;
    assert_ok(ettin_object_configure(f->scene, wall, &settings));
    assert_int_equal(make_occluders(f).count, 0);
    assert_true(camera_keeps(f->camera, behind));

    settings.occlusion++;
    assert_int_equal(ettin_object_configure(f->scene, wall, &settings), ETTIN_INVALID);
}

static void edit_at_random(fixture *f, const ettin_object *tiles, uint32_t count,
                           random_source *random) {
    for (uint32_t i = 0; i < count; i++) {
        ettin_object_settings settings = ettin_object_configuration(f->scene, tiles[i]);
        settings.visibility_mask = random_below(random, 12) ? 3 : 1;
        settings.casts_shadows = random_below(random, 12) != 0;
        settings.draw_distance = random_below(random, 12) ? 0 : random_between(random, 8, 16);
        assert_ok(ettin_object_configure(f->scene, tiles[i], &settings));
    }
    ettin_camera_desc desc = ettin_camera_describe(f->camera);
    desc.lens.orthographic = !random_below(random, 3);
    desc.lens.height = 24;
    desc.visibility_mask = 1 + random_below(random, 2);
    desc.shadow_casters_only = random_below(random, 2);
    desc.draw_distance = random_below(random, 2) ? 0 : random_between(random, 9, 16);
    desc.min_screen_size = random_below(random, 2) ? 0 : random_between(random, 0, 0.25F);
    desc.pose.position = random_vec3(random, 1);
    assert_ok(ettin_camera_edit(f->camera, &desc));
}

// Whether the last cull takes the sight line through a point to be stopped.
static bool is_stopped_at(fixture *f, const float *depths, ettin_vec3 at) {
    const ettin_camera_desc desc = ettin_camera_describe(f->camera);
    const ettin_vec3 eye = desc.pose.position;
    const float width = desc.lens.orthographic ? desc.lens.height : 2 * (eye.z - at.z);
    const int x = (int)((0.5F + (at.x - eye.x) / width) * ETTIN_OCCLUSION_WIDTH);
    const int y = (int)((0.5F - (at.y - eye.y) / width) * ETTIN_OCCLUSION_HEIGHT);
    return depths[y * ETTIN_OCCLUSION_WIDTH + x] < INFINITY;
}

// The tiles are of many widths and lie edge to edge.
static void an_entity_occludes_only_for_cameras_that_draw_it(void **state) {
    fixture *f = *state;
    static const float edges[] = {-8, -7.5F, -6, -2, -1, 2, 2.5F, 8};
    enum { ROW = 7, TILES = ROW * ROW };
    static float depths[ETTIN_OCCLUSION_WIDTH * ETTIN_OCCLUSION_HEIGHT];
    ettin_object tiles[TILES];
    ettin_vec3 centers[TILES];
    for (int i = 0; i < TILES; i++) {
        const float *x = edges + i % ROW, *y = edges + i / ROW;
        centers[i] = (ettin_vec3){(x[0] + x[1]) / 2, (y[0] + y[1]) / 2, -10};
        tiles[i] =
            add_box(f, centers[i], (ettin_vec3){(x[1] - x[0]) / 2, (y[1] - y[0]) / 2, 0x1p-6F});
    }
    make_occluders(f);

    random_source random = {3};
    int drawn = 0, stopped = 0;
    for (int round = 0; round < 300; round++) {
        edit_at_random(f, tiles, TILES, &random);
        const ettin_queue *queue = ettin_camera_cull(f->camera);
        assert_ok(ettin_camera_read_occlusion(f->camera, depths));
        for (int i = 0; i < TILES; i++) {
            const bool stops = is_stopped_at(f, depths, centers[i]);
            if (stops) assert_true(queue_holds(queue, tiles[i]));
            drawn += queue_holds(queue, tiles[i]);
            stopped += stops;
        }
    }
    assert_in_range(drawn, 100 * TILES, 250 * TILES);
    assert_true(stopped > drawn / 2);
}

static void only_the_given_subtree_is_made_to_occlude(void **state) {
    fixture *f = *state;
    const ettin_node top = ettin_node_create(f->scene, &(ettin_node_desc){.mesh = f->cube});
    ettin_node_create(f->scene, &(ettin_node_desc){top, .position = {3, 0, 0}, .mesh = f->cube});
    add_cube(f, 6, 0, 0);
    assert_ok(ettin_scene_make_occluders(f->scene, top));
    assert_int_equal(ettin_scene_count(f->scene).occluders, 2);
    assert_int_equal(make_occluders(f).count, 3 * 6);

    assert_ok(ettin_node_destroy(f->scene, top));
    assert_int_equal(ettin_scene_make_occluders(f->scene, top), ETTIN_STALE);
    assert_int_equal(ettin_scene_make_occluders(NULL, top), ETTIN_INVALID);
}

// A dome of quads that are each about a pixel across, and that fills the view.
static void the_finest_curved_wall_has_no_holes(void **state) {
    fixture *f = *state;
    enum { ROW = 301 };
    static ettin_vec3 positions[ROW * ROW];
    static uint32_t indices[6 * ROW * ROW];
    uint32_t count = 0;
    for (uint32_t i = 0; i < ROW * ROW; i++) {
        const uint32_t column = i % ROW, row = i / ROW;
        const float x = (float)column / 10 - 15, y = (float)row / 10 - 15;
        positions[i] = (ettin_vec3){x, y, -10 - (x * x + y * y) / 200};
        const uint32_t corners[] = {i, i + 1, i + ROW + 1, i, i + ROW + 1, i + ROW};
        for (int k = 0; k < 6 && column + 1 < ROW && row + 1 < ROW; k++)
            indices[count++] = corners[k];
    }
    const ettin_submesh part = {.vertex_count = ROW * ROW,
                                .positions = positions,
                                .indices = indices,
                                .index_count = count};
    ettin_node_create(
        f->scene,
        &(ettin_node_desc){.mesh = ettin_mesh_create(f->root, &(ettin_mesh_desc){NULL, &part, 1})});
    make_occluders(f);
    assert_int_equal(open_pixels(f), 0);
}

// Most are in a heap behind the camera. In each frame some leave it, return, go or are made.
static void instances_occlude_where_they_are_however_they_have_come_and_gone(void **state) {
    fixture *f = *state;
    enum { COUNT = 600, ROW = 25 };
    static ettin_node blocks[COUNT];
    static ettin_object markers[COUNT];
    static bool in_place[COUNT];
    ettin_vec3 places[COUNT];
    make_orthographic(f, 4 * ROW);
    for (int i = 0; i < COUNT; i++) {
        const int x = 4 * (i % ROW) - 2 * ROW + 2, y = 4 * (i / ROW) - 2 * ROW + 2;
        places[i] = (ettin_vec3){(float)x, (float)y, -10};
        markers[i] = add_marker(f, (ettin_vec3){(float)x, (float)y, -20});
    }
    ettin_mesh *mesh =
        ettin_mesh_create_box(f->root, (ettin_box){{-1.9F, -1.9F, -1}, {1.9F, 1.9F, 1}}, NULL);
    random_source random = {7};
    for (int frame = 0; frame < 150; frame++) {
        for (uint32_t edits = frame % 50 ? random_below(&random, 40) : 2 * COUNT; edits; edits--) {
            const uint32_t i = random_below(&random, COUNT), choice = random_below(&random, 8);
            if (!ettin_node_exists(f->scene, blocks[i])) {
                blocks[i] = ettin_node_create(f->scene, &(ettin_node_desc){.mesh = mesh});
                assert_ok(ettin_scene_make_occluders(f->scene, blocks[i]));
            }
            in_place[i] = choice == 1;
            assert_ok(
                choice ? ettin_node_set_position(f->scene, blocks[i],
                                                 in_place[i] ? places[i] : (ettin_vec3){0, 0, 10})
                       : ettin_node_destroy(f->scene, blocks[i]));
        }
        const ettin_queue *queue = ettin_camera_cull(f->camera);
        for (int i = 0; i < COUNT; i++)
            assert_int_equal(queue_holds(queue, markers[i]), !in_place[i]);
    }
}

static void make_under_scarcity(scarcity *s) {
    fixture *f = &s->f;
    ettin_mesh *shared = wall_mesh(f, &(wall_plan){0});
    for (int i = 0; i < 20; i++)
        ettin_node_create(f->scene,
                          &(ettin_node_desc){.position = {0, 0, (float)i}, .mesh = shared});
    add_tiled_wall(f, &(wall_plan){0});
    scarcity_begin(s);
    const bool refused =
        scarcity_end(s, ettin_scene_make_occluders(f->scene, (ettin_node){0}) == ETTIN_OK);
    assert_int_equal(ettin_scene_count(f->scene).occluders, refused ? 0 : 21);
    assert_int_equal(make_occluders(f).count, 21 * CELLS);
}

static void without_memory_no_entity_is_made_to_occlude(void **state) {
    (void)state;
    under_scarcity(make_under_scarcity);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_tiled_wall_occludes_with_its_tiles_however_it_lies),
        SCENE_TEST(every_window_stays_open_and_the_rest_is_covered),
        SCENE_TEST(a_curved_wall_is_not_flattened),
        SCENE_TEST(a_wall_hides_only_from_the_sides_it_is_drawn_from),
        SCENE_TEST(what_can_be_seen_through_does_not_occlude),
        SCENE_TEST(what_bends_does_not_occlude),
        SCENE_TEST(only_the_opaque_submeshes_and_their_drawn_sides_occlude),
        SCENE_TEST(an_entity_occludes_as_it_is_after_every_edit),
        SCENE_TEST(an_entity_occludes_with_the_level_of_detail_that_is_drawn),
        SCENE_TEST(an_entity_can_opt_in_and_out),
        SCENE_TEST(an_entity_occludes_only_for_cameras_that_draw_it),
        SCENE_TEST(only_the_given_subtree_is_made_to_occlude),
        SCENE_TEST(the_finest_curved_wall_has_no_holes),
        SCENE_TEST(instances_occlude_where_they_are_however_they_have_come_and_gone),
        cmocka_unit_test(without_memory_no_entity_is_made_to_occlude),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
