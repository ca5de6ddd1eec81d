// Meshes, instances, skins and billboards, as pixels.
#include "studio.h"

static const ettin_vec3 ahead = {0, 0, -10};

static int count_shown(const studio *s) {
    static const picture black;
    return count_differences(&s->shot, &black, 0);
}

static void a_batch_is_one_draw(void **state) {
    studio *s = *state;
    ettin_mesh *square = make_mesh(s, square_submesh(make_unlit(s, white)));
    for (int row = -4; row <= 4; row++)
        for (int column = -4; column <= 4; column++)
            add_mesh(s, square, (ettin_vec3){2 * (float)column, 2 * (float)row, -10}, 0.5F);
    shoot(s);
    assert_int_equal(s->renderer->counts.draws, 1);
    assert_int_equal(s->renderer->counts.triangles, 2 * 81);
    for (int row = -4; row <= 4; row++)
        for (int column = -4; column <= 4; column++) {
            assert_grey(seen_at(s, 2 * (float)column, 2 * (float)row, -10), 255);
            assert_grey(seen_at(s, 2 * (float)column + 1, 2 * (float)row, -10), 0);
        }
}

static void custom_objects_with_a_mesh_are_drawn_as_entities_are(void **state) {
    static const ettin_custom_type type = {"square"};
    studio *s = *state;
    ettin_mesh *square = make_mesh(s, square_submesh(NULL));
    ettin_material *paint = make_unlit(s, white);
    for (int i = 0; i < 3; i++) {
        const ettin_node_desc desc = {.position = {3 * (float)i, 0, -10},
                                      .scale = {i ? 1 : -1, 1, 1}};
        const ettin_object object =
            ettin_custom_create(s->scene, ettin_node_create(s->scene, &desc), &type,
                                (ettin_box){{-1, -1, 0}, {1, 1, 0}}, NULL);
        if (i < 2) assert_ok(ettin_custom_set_mesh(s->scene, object, square, paint));
    }
    shoot(s);
    for (int i = 0; i < 3; i++) assert_grey(seen_at(s, 3 * (float)i, 0, -10), i < 2 ? 255 : 0);
}

static void a_mirrored_mesh_shows_its_outside(void **state) {
    studio *s = *state;
    add_sun(s, 0.5F, (ettin_vec3){-1, -2, -3});
    const ettin_node block = add_block(s, NULL, (ettin_vec3){-3, -3, -8}, (ettin_vec3){2, 2, 2});
    shoot(s);
    const picture plain = s->shot;
    assert_true(count_shown(s) > 1000);

    const ettin_vec3 scales[] = {{-1, 1, 1}, {-1, -1, 1}, {-1, -1, -1}};
    for (int i = 0; i < 3; i++) {
        assert_ok(ettin_node_set_scale(s->scene, block, scales[i]));
        shoot(s);
        assert_in_range(count_differences(&s->shot, &plain, 2), 0, 20);
    }
}

static void only_a_two_sided_face_is_seen_and_lit_from_behind(void **state) {
    studio *s = *state;
    ettin_material *material = make_material(s, (ettin_material_desc){0});
    ettin_submesh square = square_submesh(material);
    square.normals = (const ettin_vec3[]){{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    add_mesh(s, make_mesh(s, square), ahead, 5);
    add_sun(s, 0.5F, (ettin_vec3){0, 0, 1});
    look(s, (ettin_vec3){0, 0, -20}, ahead);
    shoot(s);
    assert_int_equal(count_shown(s), 0);

    assert_ok(ettin_material_edit(material, &(ettin_material_desc){.two_sided = true}));
    shoot(s);
    assert_grey(seen_at(s, 0, 0, -10), encode(0.49));
}

static void a_sheared_mesh_without_normals_is_shaded_as_its_faces_lie(void **state) {
    studio *s = *state;
    ettin_mesh *box = ettin_mesh_create_box(s->root, (ettin_box){{-1, -1, -1}, {1, 1, 1}}, NULL);
    const ettin_node parent =
        ettin_node_create(s->scene, &(ettin_node_desc){.position = ahead, .scale = {4, 1.5F, 2}});
    const ettin_quat turn = ettin_quat_from_axis_angle((ettin_vec3){1, 1, 0}, 0.9F);
    ettin_node_create(s->scene, &(ettin_node_desc){parent, .orientation = turn, .mesh = box});
    add_sun(s, 0.5F, (ettin_vec3){1, -2, -3});
    set_ambient(s, 0.1F);
    shoot(s);
    const picture with_normals = s->shot;
    assert_true(count_shown(s) > 1000);

    ettin_submesh bare = ettin_mesh_describe(box)->submeshes[0];
    bare.normals = NULL;
    assert_ok(ettin_mesh_edit(box, &(ettin_mesh_desc){.submeshes = &bare, .submesh_count = 1}));
    shoot(s);
    assert_in_range(count_differences(&s->shot, &with_normals, 2), 0, 5);
}

static void lines_and_points_are_drawn_without_light(void **state) {
    studio *s = *state;
    ettin_submesh part = square_submesh(NULL);
    part.topology = ETTIN_POINTS;
    const ettin_node points = add_mesh(s, make_mesh(s, part), ahead, 5);
    shoot(s);
    assert_grey(seen_at(s, 5, 5, -10), 255);
    assert_in_range(count_shown(s), 4, 4 * 9);
    assert_ok(ettin_node_destroy(s->scene, points));

    part.topology = ETTIN_LINES;
    part.index_count = 2;
    add_mesh(s, make_mesh(s, part), ahead, 5);
    shoot(s);
    assert_in_range(count_shown(s), SIDE / 2, SIDE + 4);
    assert_true(seen_at(s, 0, -5, -10).r > 100);
    assert_int_equal(s->renderer->counts.triangles, 0);
}

static int count_partly_covered(const studio *s) {
    int count = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) count += s->shot.rows[y][x].r % 255 != 0;
    return count;
}

static void edges_are_antialiased_unless_there_is_one_sample(void **state) {
    studio *s = *state;
    const ettin_node square = add_square(s, make_unlit(s, white), ahead, 5);
    assert_ok(ettin_node_set_orientation(s->scene, square,
                                         ettin_quat_from_axis_angle((ettin_vec3){0, 0, 1}, 0.3F)));
    shoot(s);
    assert_true(count_partly_covered(s) > 150);

    ettin_renderer *smooth = s->renderer;
    s->renderer =
        ettin_renderer_create(s->root, &(ettin_renderer_desc){NULL, SDL_GL_GetProcAddress, 1});
    shoot(s);
    ettin_renderer_destroy(s->renderer);
    s->renderer = smooth;
    assert_int_equal(count_partly_covered(s), 0);
    assert_true(count_shown(s) > 4000);
}

static void a_small_entity_is_drawn_at_its_coarser_level(void **state) {
    studio *s = *state;
    ettin_mesh *square = make_mesh(s, square_submesh(make_unlit(s, white)));
    const ettin_index_list lower_right = {(const uint32_t[]){0, 1, 2}, 3};
    add_mesh(s, square, (ettin_vec3){-4, 0, -10}, 5);
    add_mesh(s, square, (ettin_vec3){6, 0, -10}, 1);
    shoot(s);
    assert_grey(seen_at(s, 5.5F, 0.5F, -10), 255);

    assert_ok(ettin_mesh_set_lods(square, &(ettin_lod){0.3F, &lower_right}, 1));
    shoot(s);
    assert_grey(seen_at(s, -6, 2, -10), 255);
    assert_grey(seen_at(s, 5.5F, 0.5F, -10), 0);
    assert_grey(seen_at(s, 6.5F, -0.5F, -10), 255);
}

static void each_skin_of_a_batch_follows_its_own_joints(void **state) {
    studio *s = *state;
    ettin_submesh square = square_submesh(make_unlit(s, white));
    const ettin_influence foot = {{0}, {1}};
    const ettin_influence head = {{0, 1}, {0.5F, 0.5F}};
    square.influences = (const ettin_influence[]){foot, foot, head, head};
    ettin_mesh *mesh = make_mesh(s, square);
    const ettin_vec3 places[2][2] = {{{-5, 0, -10}, {-5, 12, -10}}, {{5, 0, -10}, {5, 0, -10}}};
    for (int i = 0; i < 2; i++) {
        const ettin_node joints[] = {add_mesh(s, NULL, places[i][0], 1),
                                     add_mesh(s, NULL, places[i][1], 1)};
        ettin_entity_create_skinned(s->scene, ettin_node_create(s->scene, NULL), mesh, NULL,
                                    &(ettin_skin_desc){joints, NULL, 2});
    }
    shoot(s);
    assert_int_equal(s->renderer->counts.draws, 1);
    assert_grey(seen_at(s, -5, 6.5F, -10), 255);
    assert_grey(seen_at(s, -5, 7.5F, -10), 0);
    assert_grey(seen_at(s, 5, 0.5F, -10), 255);
    assert_grey(seen_at(s, 5, 1.5F, -10), 0);
}

static void a_skin_without_influences_follows_its_first_joint(void **state) {
    studio *s = *state;
    const ettin_node joint = add_mesh(s, NULL, (ettin_vec3){4, 4, -10}, 2);
    ettin_entity_create_skinned(s->scene, ettin_node_create(s->scene, NULL),
                                make_mesh(s, square_submesh(make_unlit(s, white))), NULL,
                                &(ettin_skin_desc){&joint, NULL, 1});
    shoot(s);
    assert_grey(seen_at(s, 5.5F, 5.5F, -10), 255);
    assert_grey(seen_at(s, 1.5F, 4, -10), 0);
}

static void a_mirrored_skin_shows_its_outside(void **state) {
    studio *s = *state;
    const ettin_node joint = add_mesh(s, NULL, ahead, 2);
    assert_ok(ettin_node_set_scale(s->scene, joint, (ettin_vec3){-2, 2, 2}));
    ettin_entity_create_skinned(s->scene, ettin_node_create(s->scene, NULL),
                                make_mesh(s, square_submesh(make_unlit(s, white))), NULL,
                                &(ettin_skin_desc){&joint, NULL, 1});
    shoot(s);
    assert_grey(seen_at(s, 1, 1, -10), 255);
}

static void add_billboards(studio *s, ettin_billboard_set_desc set, float scale) {
    if (!set.material) set.material = make_unlit(s, white);
    assert_true(
        ettin_billboard_set_create(s->scene, add_mesh(s, NULL, ahead, scale), &set).generation);
}

static void a_billboard_faces_each_camera(void **state) {
    studio *s = *state;
    add_billboards(
        s,
        (ettin_billboard_set_desc){.billboards = &(ettin_billboard){.size = {5, 2.5F}}, .count = 1},
        2);
    shoot(s);
    const picture from_front = s->shot;
    assert_int_equal(count_shown(s), (SIDE / 2) * (SIDE / 4));

    const ettin_vec3 eyes[] = {{10, 0, -10}, {0, 0, -20}, {0, 8, -4}, {0, 10, -10}};
    for (int i = 0; i < 4; i++) {
        look(s, eyes[i], ahead);
        shoot(s);
        assert_int_equal(count_differences(&s->shot, &from_front, 0), 0);
    }
}

static void a_billboard_with_an_axis_turns_only_about_it(void **state) {
    studio *s = *state;
    add_billboards(s,
                   (ettin_billboard_set_desc){.axis = {0, 3, 0},
                                              .billboards = &(ettin_billboard){.size = {10, 5}},
                                              .count = 1},
                   1);
    look(s, (ettin_vec3){10, 0, -10}, ahead);
    shoot(s);
    assert_int_equal(count_shown(s), (SIDE / 2) * (SIDE / 4));

    look(s, (ettin_vec3){1, 10, -10}, ahead);
    shoot(s);
    assert_in_range(count_shown(s), 1, SIDE * 4);
}

static void billboards_have_their_own_colour_and_rotation_in_one_draw(void **state) {
    studio *s = *state;
    const ettin_billboard billboards[] = {{{-5, 0, 0}, {8, 1}, red, 0.785398F},
                                          {{5, 0, 0}, {8, 1}, green}};
    add_billboards(s, (ettin_billboard_set_desc){.billboards = billboards, .count = 2}, 1);
    shoot(s);
    assert_int_equal(s->renderer->counts.draws, 1);
    assert_pixel(seen_at(s, -3, 2, -10), 255, 0, 0);
    assert_grey(seen_at(s, -3, -2, -10), 0);
    assert_pixel(seen_at(s, 8, 0, -10), 0, 255, 0);
}

static void blended_billboards_are_drawn_back_to_front(void **state) {
    studio *s = *state;
    ettin_billboard billboards[40];
    for (int i = 0; i < 40; i++) {
        const int place = i * 7 % 40;
        billboards[i] = (ettin_billboard){{0, 0, (float)(place - 20) / 4}, {2, 2}, blue};
        if (place == 39) billboards[i].color = red;
        if (place == 0) billboards[i].color = green;
    }
    ettin_material *glass =
        make_material(s, (ettin_material_desc){.alpha_mode = ETTIN_ALPHA_BLEND, .unlit = true});
    add_billboards(s, (ettin_billboard_set_desc){glass, .billboards = billboards, .count = 40}, 1);
    shoot(s);
    assert_pixel(seen_at(s, 0, 0, -10), 255, 0, 0);
    look(s, (ettin_vec3){0, 0, -20}, ahead);
    shoot(s);
    assert_pixel(seen_at(s, 0, 0, -10), 0, 255, 0);
}

static void depth_is_fine_from_millimetres_to_kilometres(void **state) {
    studio *s = *state;
    set_lens(s, (ettin_lens){.fov_y = 1.57079633F, .near_clip = 1e-4F});
    ettin_material *const colors[] = {make_unlit(s, red), make_unlit(s, green)};
    const float distances[] = {1e-3F, 1, 1e3F, 1e6F};
    for (int i = 0; i < 4; i++)
        for (int front = 0; front < 2; front++) {
            const float away = distances[i];
            const ettin_vec2 at = {(0.4F * (float)i - 0.6F) * away, ((float)front - 0.5F) * away};
            add_square(s, colors[front], (ettin_vec3){at.x, at.y, -away}, 0.1F * away);
            add_square(s, colors[!front], (ettin_vec3){at.x, at.y, -away * 1.00001F}, 0.1F * away);
        }
    shoot(s);
    for (int i = 0; i < 4; i++) {
        assert_pixel(seen_at(s, 0.4F * (float)i - 0.6F, -0.5F, -1), 255, 0, 0);
        assert_pixel(seen_at(s, 0.4F * (float)i - 0.6F, 0.5F, -1), 0, 255, 0);
    }
}

static void a_scene_far_from_the_origin_looks_the_same(void **state) {
    studio *s = *state;
    const ettin_node block =
        add_block(s, NULL, (ettin_vec3){1, -1, -2}, (ettin_vec3){0.3F, 0.3F, 0.3F});
    set_ambient(s, 0.4F);
    look(s, (ettin_vec3){0}, (ettin_vec3){1, -1, -3});
    shoot(s);
    const picture at_origin = s->shot;
    assert_true(count_shown(s) > 200);

    assert_ok(ettin_node_set_position(s->scene, block, (ettin_vec3){2000001, -1, 2999998}));
    look(s, (ettin_vec3){2000000, 0, 3000000}, (ettin_vec3){2000001, -1, 2999997});
    shoot(s);
    assert_int_equal(count_differences(&s->shot, &at_origin, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_batch_is_one_draw),
        STUDIO_TEST(custom_objects_with_a_mesh_are_drawn_as_entities_are),
        STUDIO_TEST(a_mirrored_mesh_shows_its_outside),
        STUDIO_TEST(only_a_two_sided_face_is_seen_and_lit_from_behind),
        STUDIO_TEST(a_sheared_mesh_without_normals_is_shaded_as_its_faces_lie),
        STUDIO_TEST(lines_and_points_are_drawn_without_light),
        STUDIO_TEST(edges_are_antialiased_unless_there_is_one_sample),
        STUDIO_TEST(a_small_entity_is_drawn_at_its_coarser_level),
        STUDIO_TEST(each_skin_of_a_batch_follows_its_own_joints),
        STUDIO_TEST(a_skin_without_influences_follows_its_first_joint),
        STUDIO_TEST(a_mirrored_skin_shows_its_outside),
        STUDIO_TEST(a_billboard_faces_each_camera),
        STUDIO_TEST(a_billboard_with_an_axis_turns_only_about_it),
        STUDIO_TEST(billboards_have_their_own_colour_and_rotation_in_one_draw),
        STUDIO_TEST(blended_billboards_are_drawn_back_to_front),
        STUDIO_TEST(depth_is_fine_from_millimetres_to_kilometres),
        STUDIO_TEST(a_scene_far_from_the_origin_looks_the_same),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
