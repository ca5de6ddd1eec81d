// Colours, textures and alpha, as pixels.
#include "studio.h"

static const ettin_vec3 ahead = {0, 0, -10};
static const ettin_vec3 behind_that = {0, 0, -11};

static ettin_material *make_textured(studio *s, ettin_texture *map, ettin_alpha_mode mode) {
    return make_material(
        s, (ettin_material_desc){.base_color_map = map, .alpha_mode = mode, .unlit = true});
}

static void linear_colours_are_shown_in_srgb(void **state) {
    studio *s = *state;
    add_square(s, make_unlit(s, (ettin_color){0.5F, 0.2F, 0.01F, 0.3F}), ahead, 5);
    shoot(s);
    assert_pixel(seen_at(s, 0, 0, -10), 188, 124, 25);
    assert_grey(seen_at(s, 8, 0, -10), 0);
}

static void a_texture_keeps_its_bytes_and_its_top_row_on_top(void **state) {
    studio *s = *state;
    const pixel pixels[] = {
        {200, 10, 10, 255}, {10, 128, 10, 255}, {10, 10, 60, 255}, {90, 90, 90, 0}};
    add_square(s, make_textured(s, make_texture(s, 2, 2, pixels), ETTIN_ALPHA_OPAQUE), ahead, 8);
    shoot(s);
    assert_pixel(seen_at(s, -1, 1, -10), 200, 10, 10);
    assert_pixel(seen_at(s, 1, 1, -10), 10, 128, 10);
    assert_pixel(seen_at(s, -1, -1, -10), 10, 10, 60);
    assert_grey(seen_at(s, 1, -1, -10), 90);
}

static void textures_repeat_clamp_or_mirror(void **state) {
    studio *s = *state;
    static const int shown[][2] = {[ETTIN_WRAP_REPEAT] = {0, 255},
                                   [ETTIN_WRAP_CLAMP] = {255, 255},
                                   [ETTIN_WRAP_MIRROR] = {255, 0}};
    for (ettin_wrap wrap = ETTIN_WRAP_REPEAT; wrap <= ETTIN_WRAP_MIRROR; wrap++) {
        const uint8_t pixels[] = {0, 0, 0, 255, 255, 255, 255, 255};
        ettin_texture *map = ettin_texture_create(
            s->root, &(ettin_texture_desc){NULL, 2, 1, pixels, .wrap_u = wrap, .nearest = true});
        ettin_submesh square = square_submesh(make_textured(s, map, ETTIN_ALPHA_OPAQUE));
        square.uvs = (const ettin_vec2[]){{1, 0}, {2, 0}, {2, 0}, {1, 0}};
        const ettin_node node = add_mesh(s, make_mesh(s, square), ahead, 8);
        shoot(s);
        assert_grey(seen_at(s, -4, 0, -10), shown[wrap][0]);
        assert_grey(seen_at(s, 4, 0, -10), shown[wrap][1]);
        assert_ok(ettin_node_destroy(s->scene, node));
    }
}

static void a_distant_checkerboard_averages_in_linear_light(void **state) {
    studio *s = *state;
    static pixel board[256][256];
    for (int y = 0; y < 256; y++)
        for (int x = 0; x < 256; x++)
            board[y][x] = (x / 2 + y / 2) % 2 ? (pixel){255, 255, 255, 255} : (pixel){0, 0, 0, 255};
    ettin_texture *map = make_texture(s, 256, 256, &board[0][0]);
    add_square(s, make_textured(s, map, ETTIN_ALPHA_OPAQUE), ahead, 2.1F);
    shoot(s);
    for (int x = SIDE / 2 - 10; x < SIDE / 2 + 10; x++)
        assert_grey(s->shot.rows[SIDE / 2][x], encode(0.5));
}

static void vertex_colours_multiply_the_base_colour(void **state) {
    studio *s = *state;
    ettin_submesh square = square_submesh(make_unlit(s, (ettin_color){0.5F, 1, 1, 1}));
    square.colors = (const ettin_color[]){red, green, green, red};
    add_mesh(s, make_mesh(s, square), ahead, 10);
    shoot(s);
    assert_pixel(seen_at(s, 0, 0, -10), encode(0.25), encode(0.5), 0);
}

static void a_mask_cuts_holes_and_leaves_the_rest_solid(void **state) {
    studio *s = *state;
    const pixel pixels[] = {{255, 0, 0, 120}, {255, 0, 0, 135}};
    add_square(s, make_textured(s, make_texture(s, 2, 1, pixels), ETTIN_ALPHA_MASK), ahead, 8);
    add_square(s, make_unlit(s, blue), behind_that, 11);
    shoot(s);
    assert_pixel(seen_at(s, -4, 0, -10), 0, 0, 255);
    assert_pixel(seen_at(s, 4, 0, -10), 255, 0, 0);
}

static void add_pane(studio *s, ettin_alpha_mode mode, ettin_color color, float z) {
    color.a = 0.5F;
    const ettin_material_desc desc = {.base_color = color, .alpha_mode = mode, .unlit = true};
    add_square(s, make_material(s, desc), (ettin_vec3){0, 0, z}, 3);
}

static void panes_blend_back_to_front_in_linear_light(void **state) {
    studio *s = *state;
    add_pane(s, ETTIN_ALPHA_BLEND, red, -9);
    add_pane(s, ETTIN_ALPHA_BLEND, green, -10);
    add_pane(s, ETTIN_ALPHA_BLEND, white, -12);
    add_square(s, make_unlit(s, blue), behind_that, 5);
    shoot(s);
    assert_pixel(seen_at(s, 0, 0, -10), encode(0.5), encode(0.25), encode(0.25));
}

static void added_light_dims_nothing_behind_it(void **state) {
    studio *s = *state;
    add_pane(s, ETTIN_ALPHA_ADD, red, -10);
    add_square(s, make_unlit(s, blue), behind_that, 5);
    shoot(s);
    assert_pixel(seen_at(s, 0, 0, -10), encode(0.5), 0, 255);
}

static void an_emissive_map_glows_in_the_dark(void **state) {
    studio *s = *state;
    const pixel pixels[] = {{0, 0, 0, 255}, {188, 188, 0, 255}};
    const ettin_material_desc desc = {.emissive = {1, 0.5F, 1},
                                      .emissive_map = make_texture(s, 2, 1, pixels)};
    add_square(s, make_material(s, desc), ahead, 8);
    shoot(s);
    assert_grey(seen_at(s, -4, 0, -10), 0);
    assert_pixel(seen_at(s, 4, 0, -10), encode(0.5), encode(0.25), 0);
}

static void a_metallic_roughness_map_does_as_its_factors_would(void **state) {
    studio *s = *state;
    ettin_material *material = make_material(s, (ettin_material_desc){.base_color = red});
    add_mesh(s, ettin_mesh_create_sphere(s->root, 6, 32, material), ahead, 1);
    add_sun(s, 1, (ettin_vec3){-1, -1, -2});
    shoot(s);
    const picture matt = s->shot;

    assert_ok(ettin_material_edit(
        material, &(ettin_material_desc){.base_color = red, .metallic = 0.8F, .smoothness = 0.6F}));
    shoot(s);
    const picture by_factors = s->shot;
    assert_true(count_differences(&matt, &by_factors, 20) > 2000);

    ettin_texture *map = make_texture(s, 1, 1, &(pixel){0, 102, 204, 255});
    assert_ok(ettin_material_edit(
        material,
        &(ettin_material_desc){.base_color = red, .metallic = 1, .metallic_roughness_map = map}));
    shoot(s);
    assert_int_equal(count_differences(&s->shot, &by_factors, 1), 0);
}

static void polished_metal_mirrors_the_sky(void **state) {
    studio *s = *state;
    const ettin_environment sky = {.sky_zenith = {0, 0, 0.5F}, .sky_ground = {0, 0.5F, 0}};
    assert_ok(ettin_scene_set_environment(s->scene, &sky));
    ettin_material *chrome =
        make_material(s, (ettin_material_desc){.metallic = 1, .smoothness = 1});
    add_mesh(s, ettin_mesh_create_sphere(s->root, 6, 32, chrome), ahead, 1);
    shoot(s);
    const pixel top = seen_at(s, 0, 2.5F, -4.5F);
    const pixel bottom = seen_at(s, 0, -2.5F, -4.5F);
    assert_true(top.b > 150 && top.g < 20 && bottom.g > 150 && bottom.b < 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(linear_colours_are_shown_in_srgb),
        STUDIO_TEST(a_texture_keeps_its_bytes_and_its_top_row_on_top),
        STUDIO_TEST(textures_repeat_clamp_or_mirror),
        STUDIO_TEST(a_distant_checkerboard_averages_in_linear_light),
        STUDIO_TEST(vertex_colours_multiply_the_base_colour),
        STUDIO_TEST(a_mask_cuts_holes_and_leaves_the_rest_solid),
        STUDIO_TEST(panes_blend_back_to_front_in_linear_light),
        STUDIO_TEST(added_light_dims_nothing_behind_it),
        STUDIO_TEST(an_emissive_map_glows_in_the_dark),
        STUDIO_TEST(a_metallic_roughness_map_does_as_its_factors_would),
        STUDIO_TEST(polished_metal_mirrors_the_sky),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
