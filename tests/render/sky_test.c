// Sky boxes, exposure and tones.
#include "studio.h"

static const ettin_vec3 ahead = {0, 0, -10};

// Each face's red is its number, its green rises to the right, and its blue rises downwards.
static void set_sky_box(studio *s, ettin_quat orientation) {
    ettin_environment around = {.sky_orientation = orientation};
    for (int face = 0; face < ETTIN_SKY_FACES; face++) {
        pixel pixels[8][8];
        for (int i = 0; i < 64; i++)
            pixels[i / 8][i % 8] =
                (pixel){(uint8_t)(30 * face), i % 8 < 4 ? 0 : 200, i / 8 < 4 ? 0 : 200, 255};
        around.sky_box[face] = make_texture(s, 8, 8, &pixels[0][0]);
    }
    assert_ok(ettin_scene_set_environment(s->scene, &around));
    for (int face = 0; face < ETTIN_SKY_FACES; face++) ettin_texture_destroy(around.sky_box[face]);
}

static void each_face_of_a_sky_box_is_upright_and_unmirrored(void **state) {
    studio *s = *state;
    static const ettin_vec3 sights[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                        {0, -1, 0}, {0, 0, -1}, {0, 0, 1}};
    set_sky_box(s, (ettin_quat){0});
    for (int face = 0; face < ETTIN_SKY_FACES; face++) {
        const ettin_vec3 up = {0, 1 - fabsf(sights[face].y), sights[face].y};
        assert_ok(ettin_camera_look_at(s->camera, (ettin_vec3){0}, sights[face], up));
        shoot(s);
        assert_pixel(s->shot.rows[32][96], 30 * face, 200, 0);
        assert_pixel(s->shot.rows[96][32], 30 * face, 0, 200);
    }
    set_sky_box(s, ettin_quat_from_axis_angle((ettin_vec3){0, 1, 0}, 1.57079633F));
    look(s, (ettin_vec3){0}, (ettin_vec3){-1, 0, 0});
    shoot(s);
    assert_pixel(s->shot.rows[32][96], 120, 200, 0);
}

static void metal_mirrors_the_sky_however_rough_it_is(void **state) {
    studio *s = *state;
    ettin_environment around = {.ambient = {0.3F, 0.3F, 0.3F}};
    for (int face = 0; face < ETTIN_SKY_FACES; face++)
        around.sky_box[face] = make_texture(s, 1, 1, &(pixel){face == 5 ? 180 : 0, 0, 0, 255});
    assert_ok(ettin_scene_set_environment(s->scene, &around));
    ettin_material *metal = make_material(s, (ettin_material_desc){.metallic = 1});
    add_square(s, metal, ahead, 2);
    shoot(s);
    assert_pixel(seen_at(s, 0, 0, -10), 180, 0, 0);

    const ettin_color grass = {0, 0.4F, 0, 1};
    assert_ok(ettin_scene_set_environment(
        s->scene, &(ettin_environment){around.ambient, grass, .sky_ground = grass}));
    shoot(s);
    assert_pixel(seen_at(s, 0, 0, -10), 0, encode(0.3), 0);
}

static void gold_is_gold_under_a_blue_sky(void **state) {
    studio *s = *state;
    const ettin_color sky = {0.16F, 0.34F, 0.72F, 1};
    assert_ok(ettin_scene_set_environment(s->scene, &(ettin_environment){sky, sky, sky}));
    const ettin_material_desc gold = {"", {1, 0.77F, 0.34F, 1}, .metallic = 1, .smoothness = 0.7F};
    add_square(s, make_material(s, gold), ahead, 8);
    shoot(s);
    const pixel seen = seen_at(s, 0, 4, -10);
    assert_true(seen.r > seen.g && seen.g > seen.b + 20);
}

static void a_sky_box_needs_every_face(void **state) {
    studio *s = *state;
    const ettin_environment around = {.sky_box = {make_texture(s, 1, 1, &(pixel){0})}};
    assert_int_equal(ettin_scene_set_environment(s->scene, &around), ETTIN_INVALID);
    assert_contains(ettin_root_last_error(s->root).message, "six faces");
}

static void exposure_scales_lights_alone_and_clipped_tones_are_exact(void **state) {
    studio *s = *state;
    const ettin_material_desc desc = {.emissive = {0.5F, 0, 0}, .specular_glossiness = true};
    add_square(s, make_material(s, desc), ahead, 8);
    add_sun(s, 400, ahead);
    assert_ok(ettin_scene_set_environment(
        s->scene, &(ettin_environment){.exposure = 0.001F, .tone_mapping = ETTIN_TONE_CLIP}));
    shoot(s);
    assert_pixel(seen_at(s, 0, 0, -10), encode(0.9), encode(0.4), encode(0.4));
}

// As Blender exports its default lamp, in candela.
static void a_fitted_exposure_keeps_a_red_floor_red(void **state) {
    studio *s = *state;
    ettin_material *paint =
        make_material(s, (ettin_material_desc){.base_color = {0.8F, 0.1F, 0.1F, 1}});
    add_mesh(s, ettin_mesh_create_plane(s->root, 10, 10, paint), (ettin_vec3){0}, 1);
    look(s, (ettin_vec3){0, 5, 5}, (ettin_vec3){0});
    const ettin_object lamp =
        add_light(s, (ettin_light_desc){.intensity = 100}, (ettin_vec3){4, 6, -1}, ahead);
    assert_ok(ettin_scene_fit_exposure(s->scene));
    assert_near(ettin_scene_environment(s->scene).exposure, 0, 0);

    assert_ok(ettin_light_edit(s->scene, lamp, &(ettin_light_desc){.intensity = 17300}));
    shoot(s);
    assert_in_range(seen_at(s, 0, 0, 0).g, 240, 255);
    assert_ok(ettin_scene_fit_exposure(s->scene));
    shoot(s);
    assert_in_range(seen_at(s, 0, 0, 0).r, 190, 230);
    assert_in_range(seen_at(s, 0, 0, 0).g, 60, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(each_face_of_a_sky_box_is_upright_and_unmirrored),
        STUDIO_TEST(metal_mirrors_the_sky_however_rough_it_is),
        STUDIO_TEST(gold_is_gold_under_a_blue_sky),
        STUDIO_TEST(a_sky_box_needs_every_face),
        STUDIO_TEST(exposure_scales_lights_alone_and_clipped_tones_are_exact),
        STUDIO_TEST(a_fitted_exposure_keeps_a_red_floor_red),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
