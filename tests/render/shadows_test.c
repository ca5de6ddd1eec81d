// The sun's shadows, as pixels.
#include "studio.h"

static const ettin_vec3 down = {0, -1, 0};
static const ettin_vec3 small = {1, 1, 1};

static ettin_object light_a_floor(studio *s, ettin_vec3 direction) {
    add_floor(s, -2);
    return add_sun(s, 0.5F, direction);
}

#define assert_sunlit(pixel) assert_in_range((pixel).g, 120, 255)
#define assert_shaded(pixel) assert_grey(pixel, 0)

static void set_casting(studio *s, ettin_object object, bool casts) {
    ettin_object_settings settings = ettin_object_configuration(s->scene, object);
    settings.casts_shadows = casts;
    assert_ok(ettin_object_configure(s->scene, object, &settings));
}

static void a_caster_far_out_of_view_shades_the_floor(void **state) {
    studio *s = *state;
    light_a_floor(s, down);
    const ettin_node caster = add_block(s, NULL, (ettin_vec3){0, 200, -5}, small);
    assert_false(camera_keeps(s->camera, ettin_node_first_object(s->scene, caster)));
    shoot(s);
    assert_shaded(seen_at(s, 0, -2, -5));
    assert_sunlit(seen_at(s, 2, -2, -5));
    assert_true(s->renderer->counts.shadow_draws > 0);
}

static void a_caster_behind_an_occluder_shades_the_floor_in_front(void **state) {
    studio *s = *state;
    light_a_floor(s, (ettin_vec3){0, -1, 1});
    const ettin_node wall = add_square(s, NULL, (ettin_vec3){0, 0, -10}, 8);
    set_casting(s, ettin_node_first_object(s->scene, wall), false);
    assert_ok(ettin_scene_make_occluders(s->scene, (ettin_node){0}));
    const ettin_node caster = add_block(s, NULL, (ettin_vec3){0, 8, -15}, small);
    assert_false(camera_keeps(s->camera, ettin_node_first_object(s->scene, caster)));
    shoot(s);
    assert_shaded(seen_at(s, 0, -2, -5));
    assert_sunlit(seen_at(s, 3, -2, -5));
}

static void the_caster_the_sun_and_the_view_can_each_refuse_shadows(void **state) {
    studio *s = *state;
    const ettin_object sun = light_a_floor(s, down);
    const ettin_node block = add_block(s, NULL, (ettin_vec3){0, 3, -5}, small);
    const ettin_object parties[] = {sun, ettin_node_first_object(s->scene, block)};
    for (int i = 0; i < 2; i++) {
        set_casting(s, parties[i], false);
        shoot(s);
        assert_sunlit(seen_at(s, 0, -2, -5));
        set_casting(s, parties[i], true);
    }
    shoot_views(s, &(ettin_render_view){.no_shadows = true}, 1);
    assert_sunlit(seen_at(s, 0, -2, -5));
    assert_int_equal(s->renderer->counts.shadow_draws, 0);
    shoot(s);
    assert_shaded(seen_at(s, 0, -2, -5));
}

static void shadows_fall_in_every_cascade_and_end_at_the_shadow_distance(void **state) {
    studio *s = *state;
    light_a_floor(s, down);
    const ettin_vec3 strip = {1, 0.1F, 400};
    add_block(s, NULL, (ettin_vec3){0, 100, -400}, strip);
    set_lens(s, (ettin_lens){.fov_y = 0.9F});
    look(s, (ettin_vec3){0, 0, 0}, (ettin_vec3){0, -2, -8});
    shoot_views(s, &(ettin_render_view){.shadow_distance = 50}, 1);
    for (int z = -3; z > -38; z--) assert_shaded(seen_at(s, 0, -2, (float)z));
    assert_sunlit(seen_at(s, 0, -2, -70));
}

static void a_view_without_perspective_has_shadows(void **state) {
    studio *s = *state;
    light_a_floor(s, (ettin_vec3){1, -1, 0});
    add_block(s, NULL, (ettin_vec3){0, 3, 0}, small);
    set_lens(s, (ettin_lens){.orthographic = true, .height = 30});
    look(s, (ettin_vec3){0, 40, 40}, (ettin_vec3){0});
    shoot(s);
    assert_shaded(seen_at(s, 5, -2, 0));
    assert_sunlit(seen_at(s, -5, -2, 0));
}

static void a_surface_does_not_shade_itself(void **state) {
    studio *s = *state;
    const ettin_node sun = ettin_object_node(s->scene, light_a_floor(s, down));
    look(s, (ettin_vec3){0, 8, 0}, (ettin_vec3){3, 0, -10});
    for (int step = 0; step < 6; step++) {
        const float height = 0.05F + 0.3F * (float)step;
        const ettin_vec3 shine = {cosf(height) * 0.6F, -sinf(height), cosf(height) * 0.8F};
        assert_ok(ettin_node_look_at(s->scene, sun, shine, (ettin_vec3){0}));
        shoot_views(s, &(ettin_render_view){.no_shadows = true}, 1);
        const picture unshadowed = s->shot;
        shoot(s);
        assert_int_equal(count_differences(&s->shot, &unshadowed, 1), 0);
    }
}

static void shadow_edges_are_soft_and_stay_still_as_the_camera_slides(void **state) {
    studio *s = *state;
    light_a_floor(s, (ettin_vec3){1, -2, 0.7F});
    add_block(s, NULL, (ettin_vec3){-10, 20, -8}, (ettin_vec3){3, 3, 3});
    set_lens(s, (ettin_lens){.orthographic = true, .height = 16, .far_clip = 900});
    picture shots[2];
    for (int i = 0; i < 2; i++) {
        const float x = (float)i * 16 / SIDE; // one pixel
        assert_ok(ettin_camera_look_at(s->camera, (ettin_vec3){x, 5, 0}, (ettin_vec3){x, 0, 0},
                                       (ettin_vec3){0, 0, -1}));
        shoot_views(s, &(ettin_render_view){.shadow_distance = 900}, 1);
        shots[i] = s->shot;
    }
    int soft = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 1; x < SIDE; x++) {
            const int level = shots[0].rows[y][x].g;
            assert_near(shots[1].rows[y][x - 1].g, level, 8);
            soft += level > 30 && level < 150;
        }
    assert_true(soft > 300);
}

static void a_mask_casts_its_holes_and_glass_casts_nothing(void **state) {
    studio *s = *state;
    light_a_floor(s, (ettin_vec3){0, -1, -1});
    const pixel pixels[] = {{255, 255, 255, 0}, {255, 255, 255, 255}};
    ettin_material_desc desc = {.base_color_map = make_texture(s, 2, 1, pixels),
                                .alpha_mode = ETTIN_ALPHA_MASK};
    ettin_material *material = make_material(s, desc);
    add_square(s, material, (ettin_vec3){0, 8, 5}, 2);
    shoot(s);
    assert_sunlit(seen_at(s, -1, -2, -5));
    assert_shaded(seen_at(s, 1, -2, -5));

    desc.alpha_mode = ETTIN_ALPHA_BLEND;
    assert_ok(ettin_material_edit(material, &desc));
    shoot(s);
    assert_sunlit(seen_at(s, 1, -2, -5));
}

static void a_billboard_shades_the_floor_but_not_itself(void **state) {
    studio *s = *state;
    light_a_floor(s, (ettin_vec3){1, -1, 0});
    const ettin_billboard_set_desc tree = {
        .axis = {0, 1, 0}, .billboards = &(ettin_billboard){.size = {4, 4}}, .count = 1};
    ettin_billboard_set_create(s->scene, add_mesh(s, NULL, (ettin_vec3){0, 0, -6}, 1), &tree);
    shoot_views(s, &(ettin_render_view){.no_shadows = true}, 1);
    const int unshadowed = seen_at(s, 0.5F, 0, -6).g;
    assert_true(unshadowed > 60);
    shoot(s);
    assert_grey(seen_at(s, 0.5F, 0, -6), unshadowed);
    assert_shaded(seen_at(s, 3, -2, -5.5F));
}

static void finding_casters_adds_no_camera_and_leaves_the_queue_alone(void **state) {
    studio *s = *state;
    light_a_floor(s, down);
    const ettin_node caster = add_block(s, NULL, (ettin_vec3){0, 200, -5}, small);
    const ettin_queue *queue = ettin_camera_cull(s->camera);
    shoot_views(s, &(ettin_render_view){.queue = queue}, 1);
    assert_false(queue_holds(queue, ettin_node_first_object(s->scene, caster)));
    assert_ptr_equal(ettin_scene_next_camera(s->scene, NULL), s->camera);
    assert_null(ettin_scene_next_camera(s->scene, s->camera));
}

// Each lets three quarters of the light through, and is far finer than the shadow map.
static void masks_that_overlap_cast_a_deeper_shadow_than_one(void **state) {
    studio *s = *state;
    light_a_floor(s, (ettin_vec3){0, -1, -1});
    const pixel bars[] = {{255, 255, 255, 255}, {0}, {0}, {0}};
    ettin_material_desc desc = {.base_color_map = make_texture(s, 4, 1, bars),
                                .alpha_mode = ETTIN_ALPHA_MASK};
    desc.mappings[ETTIN_MAP_BASE_COLOR] = (ettin_mapping){.transform = {{1000, 0, 0}}};
    ettin_submesh layer = square_submesh(make_material(s, desc));
    int light[12] = {0};
    for (int i = 0; i < 12; i++) {
        const float z = (float)i / 100;
        layer.positions = (const ettin_vec3[]){{-1, -1, z}, {1, -1, z}, {1, 1, z}, {-1, 1, z}};
        add_mesh(s, make_mesh(s, layer), (ettin_vec3){0, 8, 5}, 2);
        shoot(s);
        for (int x = -8; x < 8; x++) light[i] += seen_at(s, (float)x / 8, -2, -5).g;
    }
    assert_in_range(light[0] / 16, 100, 150);
    assert_in_range(light[11] / 16, 0, 60);
}

static void an_orthographic_view_keeps_its_shadows_from_any_distance(void **state) {
    studio *s = *state;
    light_a_floor(s, (ettin_vec3){1, -1, 0});
    add_block(s, NULL, (ettin_vec3){0, 3, 0}, small);
    set_lens(s, (ettin_lens){.orthographic = true, .height = 20, .far_clip = 1e5F});
    for (int back = 20; back <= 20000; back *= 10) {
        look(s, (ettin_vec3){0, (float)back, (float)back}, (ettin_vec3){0});
        shoot(s);
        assert_shaded(seen_at(s, 5, -2, 0));
        assert_sunlit(seen_at(s, 7.5F, -2, 0));
    }
}

static void the_far_wall_of_a_long_hall_is_not_sunlit(void **state) {
    studio *s = *state;
    add_sun(s, 0.5F, (ettin_vec3){0, -1, -1});
    add_square(s, NULL, (ettin_vec3){0, 0, -90}, 10);
    const ettin_node roof =
        add_block(s, NULL, (ettin_vec3){0, 10, -45}, (ettin_vec3){11, 0.2F, 46});
    for (int has_far = 0; has_far < 2; has_far++) {
        set_lens(s, (ettin_lens){.fov_y = 0.5F, .near_clip = 0.01F, .far_clip = has_far ? 91 : 0});
        assert_ok(ettin_node_set_visible(s->scene, roof, true));
        shoot(s);
        assert_shaded(seen_at(s, 0, 8, -90));
        assert_ok(ettin_node_set_visible(s->scene, roof, false));
        shoot(s);
        assert_sunlit(seen_at(s, 0, 8, -90));
    }
}

// Its coarse level is a sheet that lies behind the full one.
static void a_level_of_detail_is_not_shaded_by_another(void **state) {
    studio *s = *state;
    static const ettin_vec3 corners[] = {{-2, -2, 1},  {2, -2, 1},  {0, 2, 1},
                                         {-2, -2, -1}, {2, -2, -1}, {0, 2, -1}};
    ettin_mesh *mesh = make_mesh(s, (ettin_submesh){.vertex_count = 6, .positions = corners});
    const ettin_index_list back = {(const uint32_t[]){3, 4, 5}, 3};
    assert_ok(ettin_mesh_set_lods(mesh, &(ettin_lod){0.25F, &back}, 1));
    const ettin_node node = add_mesh(s, mesh, (ettin_vec3){0}, 1);
    add_sun(s, 0.5F, (ettin_vec3){0, 0, -1});
    for (int z = -9; z > -40; z -= 2) {
        assert_ok(ettin_node_set_position(s->scene, node, (ettin_vec3){0, 0, (float)z}));
        shoot(s);
        assert_sunlit(seen_at(s, 0, -0.5F, (float)z));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_caster_far_out_of_view_shades_the_floor),
        STUDIO_TEST(a_caster_behind_an_occluder_shades_the_floor_in_front),
        STUDIO_TEST(the_caster_the_sun_and_the_view_can_each_refuse_shadows),
        STUDIO_TEST(shadows_fall_in_every_cascade_and_end_at_the_shadow_distance),
        STUDIO_TEST(a_view_without_perspective_has_shadows),
        STUDIO_TEST(a_surface_does_not_shade_itself),
        STUDIO_TEST(shadow_edges_are_soft_and_stay_still_as_the_camera_slides),
        STUDIO_TEST(a_mask_casts_its_holes_and_glass_casts_nothing),
        STUDIO_TEST(a_billboard_shades_the_floor_but_not_itself),
        STUDIO_TEST(finding_casters_adds_no_camera_and_leaves_the_queue_alone),
        STUDIO_TEST(masks_that_overlap_cast_a_deeper_shadow_than_one),
        STUDIO_TEST(an_orthographic_view_keeps_its_shadows_from_any_distance),
        STUDIO_TEST(the_far_wall_of_a_long_hall_is_not_sunlit),
        STUDIO_TEST(a_level_of_detail_is_not_shaded_by_another),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
