// Glass, blends that multiply, and masks from afar.
#include "studio.h"

static const ettin_vec3 ahead = {0, 0, -10};

static void glass_tints_what_is_behind_it_where_its_map_lets_it(void **state) {
    studio *s = *state;
    const pixel halves[] = {{0, 0, 0, 255}, {255, 0, 0, 255}};
    const ettin_material_desc glass = {.base_color = {1, 0.5F, 0, 1},
                                       .transmission = 1,
                                       .transmission_map = make_texture(s, 2, 1, halves)};
    add_square(s, make_material(s, glass), ahead, 8);
    add_square(s, make_unlit(s, white), (ettin_vec3){0, 0, -20}, 10);
    assert_ok(ettin_scene_make_occluders(s->scene, (ettin_node){0}));
    shoot(s);
    assert_pixel(seen_at(s, 2, 0, -10), encode(0.96), encode(0.48), 0);
    assert_grey(seen_at(s, -2, 0, -10), 0);
}

static void a_multiplying_pane_darkens_by_its_alpha(void **state) {
    studio *s = *state;
    const ettin_material_desc stain = {
        .base_color = {1, 0.5F, 0, 0.5F}, .alpha_mode = ETTIN_ALPHA_MULTIPLY, .unlit = true};
    add_square(s, make_material(s, stain), ahead, 8);
    add_square(s, make_unlit(s, (ettin_color){0.8F, 0.8F, 0.8F, 1}), (ettin_vec3){0, 0, -11}, 5);
    shoot(s);
    assert_pixel(seen_at(s, 0, 0, -10), encode(0.8), encode(0.6), encode(0.4));
}

// Two shells, one behind the other, each red towards +Z and blue towards -Z.
static void each_two_sided_shell_draws_its_back_first(void **state) {
    studio *s = *state;
    const ettin_material_desc glass = {.base_color = {1, 1, 1, 0.5F},
                                       .alpha_mode = ETTIN_ALPHA_BLEND,
                                       .two_sided = true,
                                       .unlit = true};
    const ettin_vec3 corners[] = {{-1, -1, 1}, {1, -1, 1},   {0, 1, 1},
                                  {1, -1, -1}, {-1, -1, -1}, {0, 1, -1}};
    ettin_mesh *shell = make_mesh(
        s, (ettin_submesh){.vertex_count = 6,
                           .positions = corners,
                           .colors = (const ettin_color[]){red, red, red, blue, blue, blue},
                           .material = make_material(s, glass)});
    add_mesh(s, shell, (ettin_vec3){0, 0, 2}, 1);
    add_mesh(s, shell, (ettin_vec3){0, 0, -2}, 1);
    look(s, (ettin_vec3){0, 0, 6}, (ettin_vec3){0});
    shoot(s);
    assert_pixel(seen_at(s, 0, 0, 0), encode(0.625), 0, encode(0.3125));
    look(s, (ettin_vec3){0, 0, -6}, (ettin_vec3){0});
    shoot(s);
    assert_pixel(seen_at(s, 0, 0, 0), encode(0.3125), 0, encode(0.625));
}

// A quarter of it is green bars, with an alpha of 160. The gaps are red, with an alpha of 100.
static ettin_material *make_fence(studio *s) {
    static pixel bars[256][256];
    for (int i = 0; i < 256 * 256; i++)
        bars[i / 256][i % 256] = i % 8 < 2 ? (pixel){0, 255, 0, 160} : (pixel){255, 0, 0, 100};
    ettin_material_desc desc = {.base_color_map = make_texture(s, 256, 256, &bars[0][0]),
                                .alpha_mode = ETTIN_ALPHA_MASK,
                                .unlit = true};
    desc.mappings[ETTIN_MAP_BASE_COLOR] = (ettin_mapping){.transform = {{4, 0, 0}, {0, 4, 0}}};
    return make_material(s, desc);
}

// Of the middle 32 by 32 pixels, in linear light.
static ettin_color mean_colour(const studio *s) {
    ettin_color sum = {0};
    for (int i = 0; i < 1024; i++) {
        const pixel p = s->shot.rows[SIDE / 2 - 16 + i / 32][SIDE / 2 - 16 + i % 32];
        sum.r += powf((float)p.r / 255, 2.2F) / 1024;
        sum.g += powf((float)p.g / 255, 2.2F) / 1024;
    }
    return sum;
}

static void a_mask_keeps_its_cover_and_colour_from_afar(void **state) {
    studio *s = *state;
    ettin_material *fence = make_fence(s);
    add_square(s, fence, ahead, 4);
    ettin_renderer *smooth = s->renderer;
    ettin_renderer *jagged =
        ettin_renderer_create(s->root, &(ettin_renderer_desc){NULL, SDL_GL_GetProcAddress, 1});
    for (int i = 0; i < 4; i++) {
        s->renderer = i % 2 ? jagged : smooth;
        look(s, (ettin_vec3){0, 0, i < 2 ? -6 : 0}, ahead);
        shoot(s);
        s->renderer = smooth;
        assert_near(mean_colour(s).g, 0.25, 0.02);
        assert_near(mean_colour(s).r, 0, 0.001);
    }
    ettin_renderer_destroy(jagged);

    ettin_material_desc desc = *ettin_material_describe(fence);
    desc.alpha_cutoff = 0.3F;
    assert_ok(ettin_material_edit(fence, &desc));
    shoot(s);
    assert_pixel(seen_at(s, 0, 0, -10), encode(0.75), encode(0.25), 0);
    desc = *ettin_material_describe(fence);
    desc.alpha_cutoff = 0.7F;
    assert_ok(ettin_material_edit(fence, &desc));
    shoot(s);
    assert_grey(seen_at(s, 0, 0, -10), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(glass_tints_what_is_behind_it_where_its_map_lets_it),
        STUDIO_TEST(a_multiplying_pane_darkens_by_its_alpha),
        STUDIO_TEST(each_two_sided_shell_draws_its_back_first),
        STUDIO_TEST(a_mask_keeps_its_cover_and_colour_from_afar),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
