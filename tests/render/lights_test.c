// Ambient light, suns, lamps, fog and the sky, as pixels.
#include "studio.h"

static const ettin_vec3 down = {0, -1, 0};

// Of the light that a white, matt surface faces: the rest is reflected elsewhere.
static const double matt_share = 0.97;

// Each pixel then covers one unit of the floor times `scale`, with x to the right and z down.
static void look_down_on_a_floor(studio *s, float scale) {
    add_floor(s, 0);
    set_lens(s, (ettin_lens){.orthographic = true, .height = SIDE * scale, .far_clip = 100});
    assert_ok(ettin_camera_look_at(s->camera, (ettin_vec3){0, 50, 0}, (ettin_vec3){0},
                                   (ettin_vec3){0, 0, -1}));
}

static void a_new_scene_with_no_lights_tells_faces_apart_under_a_sky(void **state) {
    studio *s = *state;
    ettin_scene *untouched = ettin_scene_create(s->root, "flat");
    const ettin_environment daylight = ettin_scene_environment(untouched);
    ettin_scene_destroy(untouched);
    assert_ok(ettin_scene_set_environment(s->scene, &daylight));
    add_block(s, NULL, (ettin_vec3){-4, -4, -7}, (ettin_vec3){2, 2, 2});
    shoot(s);
    const int top = seen_at(s, -4, -2, -7).g;
    const int side = seen_at(s, -2, -4, -7).g;
    const int front = seen_at(s, -4, -4, -5).g;
    assert_true(top > side + 4 && side > front + 4 && front > 100);
    assert_true(s->shot.rows[0][SIDE / 2].b > s->shot.rows[0][SIDE / 2].r + 20);
}

static void the_sky_runs_from_ground_through_horizon_to_zenith(void **state) {
    studio *s = *state;
    const ettin_environment sky = {.sky_zenith = blue, .sky_horizon = red, .sky_ground = green};
    assert_ok(ettin_scene_set_environment(s->scene, &sky));
    look(s, (ettin_vec3){0}, (ettin_vec3){0, 1, 0});
    shoot(s);
    assert_pixel(seen_at(s, 0, 1, 0), 0, 0, 255);
    look(s, (ettin_vec3){0}, (ettin_vec3){1, -0.9F, 0});
    shoot(s);
    assert_pixel(seen_at(s, 0.1F, -1, 0), 0, 255, 0);
    assert_true(seen_at(s, 1, 0, 0).r > 240);
}

static void a_sun_lights_by_the_cosine_and_suns_add_up(void **state) {
    studio *s = *state;
    look_down_on_a_floor(s, 1);
    add_sun(s, 0.5F, (ettin_vec3){0.8660254F, -0.5F, 0});
    shoot(s);
    assert_grey(seen_at(s, 0, 0, 0), encode(0.25 * matt_share));
    add_sun(s, 0.2F, down);
    shoot(s);
    assert_grey(seen_at(s, 0, 0, 0), encode(0.45 * matt_share));
}

static void the_four_brightest_suns_shine(void **state) {
    studio *s = *state;
    look_down_on_a_floor(s, 1);
    const float intensities[] = {0.05F, 0.1F, 0.1F, 0.04F, 0.1F, 0.1F};
    for (int i = 0; i < 6; i++) add_sun(s, intensities[i], down);
    shoot(s);
    assert_grey(seen_at(s, 0, 0, 0), encode(0.4 * matt_share));
}

static void bright_light_rolls_off_without_clipping(void **state) {
    studio *s = *state;
    look_down_on_a_floor(s, 1);
    const ettin_object sun = add_sun(s, 1, down);
    int last = 0;
    for (int step = 1; step <= 3; step++) {
        const ettin_light_desc brighter = {ETTIN_LIGHT_DIRECTIONAL, .intensity = (float)step};
        assert_ok(ettin_light_edit(s->scene, sun, &brighter));
        shoot(s);
        assert_in_range(seen_at(s, 0, 0, 0).r, last + 2, 254);
        last = seen_at(s, 0, 0, 0).r;
    }
}

static void a_spot_lights_only_its_cone(void **state) {
    studio *s = *state;
    look_down_on_a_floor(s, 0.25F);
    const ettin_light_desc spot = {ETTIN_LIGHT_SPOT, .intensity = 50, .range = 100,
                                   .inner_angle = 0.3F, .outer_angle = 0.6F};
    add_light(s, spot, (ettin_vec3){0, 10, 0}, down);
    shoot(s);
    assert_grey(seen_at(s, 0, 0, 0), encode(0.5 * matt_share));
    assert_in_range(seen_at(s, 5, 0, 0).r, 40, 140);
    assert_grey(seen_at(s, 7.2F, 0, 0), 0);
}

typedef struct {
    ettin_vec3 position;
    float intensity, range;
} lamp;

static double light_on_floor(const lamp *lamps, int count, double x, double z) {
    double sum = 0;
    for (const lamp *each = lamps; each < lamps + count; each++) {
        const ettin_vec3 at = each->position;
        const double squared = (at.x - x) * (at.x - x) + at.y * at.y + (at.z - z) * (at.z - z);
        const double reach = squared / ((double)each->range * each->range);
        if (reach < 1)
            sum += each->intensity * pow(1 - reach * reach, 2) * at.y / pow(squared, 1.5);
    }
    return sum * matt_share;
}

static void check_lamps(studio *s, const lamp *lamps, int count, float scale) {
    for (int i = 0; i < count; i++)
        add_light(s, (ettin_light_desc){.intensity = lamps[i].intensity, .range = lamps[i].range},
                  lamps[i].position, down);
    shoot(s);
    int lit = 0;
    for (int y = 0; y < SIDE; y += 2)
        for (int x = 0; x < SIDE; x += 2) {
            const double light = light_on_floor(lamps, count, (x + 0.5 - SIDE / 2.0) * scale,
                                                (y + 0.5 - SIDE / 2.0) * scale);
            // The floor's two triangles meet on a diagonal, where each shades its own samples.
            if (light > 0.6 || x == y || x + y == SIDE - 1) continue;
            assert_grey(s->shot.rows[y][x], encode(light));
            lit += light > 0.01;
        }
    assert_true(lit > SIDE * SIDE / 16);
}

static void one_floor_is_lit_by_each_of_thousands_of_lamps(void **state) {
    studio *s = *state;
    look_down_on_a_floor(s, 4);
    static lamp lamps[3000];
    random_source random = {5};
    for (int i = 0; i < 3000; i++) {
        lamps[i] = (lamp){random_vec3(&random, 270), 2, random_between(&random, 5, 12)};
        lamps[i].position.y = random_between(&random, 3, 5);
    }
    check_lamps(s, lamps, 3000, 4);
}

static void lamps_of_every_range_light_one_floor_together(void **state) {
    studio *s = *state;
    look_down_on_a_floor(s, 1);
    lamp lamps[200] = {{{0, 1e6F, 0}, 5e10F, 1e7F}};
    random_source random = {6};
    for (int i = 1; i < 200; i++) {
        const float range = expf(random_between(&random, -3, 5));
        lamps[i] = (lamp){random_vec3(&random, 64), range * range / 1000, range};
        lamps[i].position.y = range / 3;
    }
    check_lamps(s, lamps, 200, 1);
}

static void fog_follows_its_mode(void **state) {
    studio *s = *state;
    add_square(s, make_unlit(s, red), (ettin_vec3){0, 0, -20}, 5);
    const double clear[] = {[ETTIN_FOG_NONE] = 1,
                            [ETTIN_FOG_LINEAR] = 0.75,
                            [ETTIN_FOG_EXP] = exp(-0.6),
                            [ETTIN_FOG_EXP2] = exp(-0.36)};
    for (ettin_fog_mode mode = ETTIN_FOG_NONE; mode <= ETTIN_FOG_EXP2; mode++) {
        const ettin_environment fog = {.fog_mode = mode,
                                       .fog_color = blue,
                                       .fog_density = 0.03F,
                                       .fog_start = 10,
                                       .fog_end = 50};
        assert_ok(ettin_scene_set_environment(s->scene, &fog));
        shoot(s);
        assert_pixel(seen_at(s, 0, 0, -20), encode(clear[mode]), 0, encode(1 - clear[mode]));
        assert_grey(seen_at(s, 15, 0, -20), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_new_scene_with_no_lights_tells_faces_apart_under_a_sky),
        STUDIO_TEST(the_sky_runs_from_ground_through_horizon_to_zenith),
        STUDIO_TEST(a_sun_lights_by_the_cosine_and_suns_add_up),
        STUDIO_TEST(the_four_brightest_suns_shine),
        STUDIO_TEST(bright_light_rolls_off_without_clipping),
        STUDIO_TEST(a_spot_lights_only_its_cone),
        STUDIO_TEST(one_floor_is_lit_by_each_of_thousands_of_lamps),
        STUDIO_TEST(lamps_of_every_range_light_one_floor_together),
        STUDIO_TEST(fog_follows_its_mode),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
