// Lights: their bounds, which ones a cull keeps, and which reach an object.
#include "content.h"

static ettin_object add_light(fixture *f, float x, float y, float z, ettin_light_desc desc) {
    return ettin_light_create(f->scene, add_node(f, x, y, z), &desc);
}

static ettin_light_state state_of(fixture *f, ettin_object light) {
    ettin_light_state state;
    assert_ok(ettin_light_describe(f->scene, light, &state));
    return state;
}

static void a_zeroed_light_is_a_white_point_that_fades_out(void **state) {
    fixture *f = *state;
    const ettin_light_desc desc =
        state_of(f, ettin_light_create(f->scene, (ettin_node){0}, NULL)).desc;
    assert_int_equal(desc.type, ETTIN_LIGHT_POINT);
    assert_near(desc.color.g * desc.intensity, 1, 0);
    assert_near(desc.range, 16, 0);
    assert_near(desc.outer_angle, 0.785398, 1e-6);
    const ettin_light_desc bright = {.color = {0, 0.25F, 0}, .intensity = 400};
    assert_near(state_of(f, add_light(f, 0, 0, 0, bright)).desc.range, 160, 0);
}

static void a_light_follows_its_node_but_not_its_scale(void **state) {
    fixture *f = *state;
    const ettin_object light = add_light(f, 1, 2, 3, (ettin_light_desc){.range = 2});
    const ettin_node node = ettin_object_node(f->scene, light);
    assert_ok(ettin_node_set_scale(f->scene, node, (ettin_vec3){5, 6, 7}));
    assert_ok(ettin_node_look_at(f->scene, node, (ettin_vec3){9, 2, 3}, (ettin_vec3){0}));
    assert_vec3_near(state_of(f, light).position, 1, 2, 3, 0);
    assert_vec3_near(state_of(f, light).direction, 1, 0, 0, 1e-6);
    assert_box_near(ettin_object_world_bounds(f->scene, light), (ettin_box){{-1, 0, 1}, {3, 4, 5}},
                    0);

    assert_ok(ettin_node_set_scale(f->scene, node, (ettin_vec3){0}));
    assert_near(length_of(state_of(f, light).direction), 1, 0);
}

static void a_cull_keeps_the_lights_that_reach_the_view(void **state) {
    fixture *f = *state;
    const ettin_object behind = add_light(f, 0, 0, 5, (ettin_light_desc){.range = 8});
    const ettin_object weak = add_light(f, 0, 0, 5, (ettin_light_desc){.range = 4});
    const ettin_object spot =
        add_light(f, 0, 0, 5, (ettin_light_desc){ETTIN_LIGHT_SPOT, .range = 8});
    const ettin_object sun = add_light(f, 0, 0, 5000, (ettin_light_desc){ETTIN_LIGHT_DIRECTIONAL});
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_int_equal(queue->light_count, 3);
    assert_int_equal(queue->batch_count, 0);
    assert_true(queue_holds(queue, behind) && queue_holds(queue, spot) && queue_holds(queue, sun));

    assert_ok(ettin_light_edit(f->scene, weak, &(ettin_light_desc){.range = 8}));
    assert_ok(ettin_object_set_visible(f->scene, behind, false));
    assert_ok(ettin_light_edit(f->scene, sun, NULL));
    assert_ok(ettin_node_look_at(f->scene, ettin_object_node(f->scene, spot), (ettin_vec3){0, 0, 9},
                                 (ettin_vec3){0}));
    queue = ettin_camera_cull(f->camera);
    assert_int_equal(queue->light_count, 1);
    assert_true(queue_holds(queue, weak));
}

static void a_light_behind_a_wall_is_kept_only_if_it_reaches_past(void **state) {
    fixture *f = *state;
    ettin_occluder_create_box(f->scene, add_node(f, 0, 0, -10),
                              (ettin_box){{-5, -5, -1}, {5, 5, 0}});
    assert_false(camera_keeps(f->camera, add_light(f, 0, 0, -20, (ettin_light_desc){.range = 2})));
    assert_true(camera_keeps(f->camera, add_light(f, 0, 0, -20, (ettin_light_desc){.range = 12})));
}

static ettin_vec3 point_of_cone(const ettin_light_state *light, float off_axis, float around) {
    const ettin_vec3 local = {sinf(off_axis) * cosf(around), sinf(off_axis) * sinf(around),
                              -cosf(off_axis)};
    const ettin_quat aim = ettin_quat_look(light->direction, (ettin_vec3){0});
    return plus(light->position, ettin_quat_rotate(aim, local), light->desc.range);
}

static void a_spot_lights_bounds_fit_its_cone(void **state) {
    fixture *f = *state;
    random_source random = {1};
    for (int trial = 0; trial < 40; trial++) {
        const float angle = random_between(&random, 0.01F, 3.1F);
        const ettin_object spot = ettin_light_create(
            f->scene, add_random_node(f, &random, (ettin_node){0}, 5),
            &(ettin_light_desc){ETTIN_LIGHT_SPOT, .range = 10, .outer_angle = angle});
        const ettin_light_state light = state_of(f, spot);
        const ettin_box bounds = ettin_object_world_bounds(f->scene, spot);
        ettin_box sampled = {light.position, light.position};
        for (int ring = 0; ring <= 40; ring++) {
            for (int step = 0; step < 80; step++) {
                const ettin_vec3 point =
                    point_of_cone(&light, angle * (float)ring / 40, 0.0785398F * (float)step);
                assert_true(box_holds(bounds, point, 1e-4F));
                sampled = ettin_box_merge(sampled, (ettin_box){point, point});
            }
        }
        assert_box_near(bounds, sampled, 0.03F);
    }
}

static void an_objects_lights_come_directional_first_and_then_nearest(void **state) {
    fixture *f = *state;
    const ettin_object cube = add_cube(f, 0, 0, 0);
    const ettin_object far = add_light(f, 6, 0, 0, (ettin_light_desc){.range = 5.5F});
    const ettin_object inside = add_light(f, 0, 0, 0, (ettin_light_desc){.range = 0.1F});
    const ettin_object aimed =
        add_light(f, 0, 0, 4, (ettin_light_desc){ETTIN_LIGHT_SPOT, .range = 9});
    const ettin_object sun = add_light(f, 900, 0, 0, (ettin_light_desc){ETTIN_LIGHT_DIRECTIONAL});
    // The bounds of the first two overlap the cube, but their light misses it.
    add_light(f, 3, 3, 3, (ettin_light_desc){.range = 3});
    add_light(f, 5, 0, 1, (ettin_light_desc){ETTIN_LIGHT_SPOT, .range = 20});
    assert_ok(
        ettin_object_set_visible(f->scene, add_light(f, 1, 0, 0, (ettin_light_desc){0}), false));

    const ettin_object expected[] = {sun, inside, aimed, far};
    for (uint32_t capacity = 0; capacity <= 6; capacity++) {
        ettin_object found[6];
        const uint32_t count = ettin_object_find_lights(f->scene, cube, found, capacity);
        assert_int_equal(count, capacity < 4 ? capacity : 4);
        assert_memory_equal(found, expected, count * sizeof *found);
    }
    assert_ok(ettin_object_attach(f->scene, cube, (ettin_node){0}));
    assert_int_equal(ettin_object_find_lights(f->scene, cube, &(ettin_object){0}, 1), 0);
}

enum { LIGHT_COUNT = 1500 };

static bool reaches_box(const ettin_light_state *light, ettin_box box) {
    const ettin_vec3 at = light->position;
    const ettin_vec3 nearest = {fminf(fmaxf(at.x, box.min.x), box.max.x),
                                fminf(fmaxf(at.y, box.min.y), box.max.y),
                                fminf(fmaxf(at.z, box.min.z), box.max.z)};
    return length_of(plus(nearest, at, -1)) <= light->desc.range;
}

static void check_lights_of(fixture *f, const ettin_object *lights, ettin_vec3 center, float half) {
    const ettin_object object = add_box(f, center, (ettin_vec3){half, half, half});
    const ettin_box bounds = ettin_object_world_bounds(f->scene, object);
    uint32_t reaching = 0;
    for (int i = 0; i < LIGHT_COUNT; i++) {
        const ettin_light_state light = state_of(f, lights[i]);
        reaching += reaches_box(&light, bounds);
    }
    ettin_object all[LIGHT_COUNT], nearest[5];
    assert_int_equal(ettin_object_find_lights(f->scene, object, all, LIGHT_COUNT), reaching);
    float last = 0;
    for (uint32_t i = 0; i < reaching; i++) {
        const ettin_light_state light = state_of(f, all[i]);
        const float distance = length_of(plus(light.position, center, -1));
        assert_true(reaches_box(&light, bounds) && distance > last - 1e-4F);
        last = distance;
    }
    const uint32_t count = ettin_object_find_lights(f->scene, object, nearest, 5);
    assert_int_equal(count, reaching < 5 ? reaching : 5);
    assert_memory_equal(nearest, all, count * sizeof *all);
}

static void the_lights_found_are_those_that_brute_force_finds(void **state) {
    fixture *f = *state;
    random_source random = {2};
    ettin_object lights[LIGHT_COUNT];
    for (int i = 0; i < LIGHT_COUNT; i++) {
        const ettin_light_desc desc = {.range = random_between(&random, 1, 20)};
        lights[i] =
            ettin_light_create(f->scene, add_random_node(f, &random, (ettin_node){0}, 60), &desc);
    }
    for (int trial = 0; trial < 40; trial++)
        check_lights_of(f, lights, random_vec3(&random, 60), trial % 8 ? 1 : 50);
}

static void a_spot_light_is_found_for_every_point_that_it_lights(void **state) {
    fixture *f = *state;
    random_source random = {3};
    for (int trial = 0; trial < 300; trial++) {
        const float angle = random_between(&random, 0.01F, 3.1F);
        const ettin_node node = add_random_node(f, &random, (ettin_node){0}, 5);
        const ettin_object spot = ettin_light_create(
            f->scene, node,
            &(ettin_light_desc){ETTIN_LIGHT_SPOT, .range = 10, .outer_angle = angle});
        ettin_light_state light = state_of(f, spot);
        light.desc.range *= random_between(&random, 0, 0.99F);
        const ettin_vec3 lit =
            point_of_cone(&light, angle * sqrtf(random_between(&random, 0, 1)), (float)trial);
        const ettin_vec3 center = plus(lit, random_vec3(&random, 0.49F), 1);
        const ettin_object cube = add_cube(f, center.x, center.y, center.z);
        assert_int_equal(ettin_object_find_lights(f->scene, cube, &(ettin_object){0}, 1), 1);
        assert_ok(ettin_node_destroy(f->scene, node));
    }
}

static void a_light_refuses_what_makes_no_sense(void **state) {
    fixture *f = *state;
    const ettin_object light = add_light(f, 0, 0, 0, (ettin_light_desc){.range = 3});
    const ettin_light_desc bad[] = {
        {.type = 3},
        {.color.r = NAN},
        {.range = INFINITY},
        {.intensity = -1},
        {.range = -1},
        {.inner_angle = -1},
        {.inner_angle = 1, .outer_angle = 0.5F},
        {.outer_angle = 45},
    };
    for (uint32_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(ettin_light_edit(f->scene, light, &bad[i]), ETTIN_INVALID);
        assert_false(add_light(f, 0, 0, 0, bad[i]).generation);
    }
    assert_refused(f, ETTIN_INVALID, "angles must rise");
    assert_near(state_of(f, light).desc.range, 3, 0);

    const ettin_object cube = add_cube(f, 0, 0, 0);
    ettin_light_state unused;
    assert_int_equal(ettin_light_edit(f->scene, cube, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_light_edit(NULL, light, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_light_describe(f->scene, light, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_object_find_lights(f->scene, cube, NULL, 1), 0);
    assert_false(ettin_light_create(NULL, (ettin_node){0}, NULL).generation);
    assert_ok(ettin_object_destroy(f->scene, light));
    assert_int_equal(ettin_light_describe(f->scene, light, &unused), ETTIN_STALE);
    assert_int_equal(ettin_object_find_lights(f->scene, light, &(ettin_object){0}, 1), 0);
}

static void make_a_light(scarcity *s) {
    const ettin_node node = add_node(&s->f, 0, 0, 0);
    scarcity_begin(s);
    const bool refused = scarcity_end(s, ettin_light_create(s->f.scene, node, NULL).generation);
    assert_int_equal(ettin_scene_count(s->f.scene).lights, !refused);
}

static void a_light_without_memory_is_not_made(void **state) {
    (void)state;
    under_scarcity(make_a_light);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_zeroed_light_is_a_white_point_that_fades_out),
        SCENE_TEST(a_light_follows_its_node_but_not_its_scale),
        EVERY_MANAGER_TEST(a_cull_keeps_the_lights_that_reach_the_view),
        SCENE_TEST(a_light_behind_a_wall_is_kept_only_if_it_reaches_past),
        SCENE_TEST(a_spot_lights_bounds_fit_its_cone),
        EVERY_MANAGER_TEST(an_objects_lights_come_directional_first_and_then_nearest),
        EVERY_MANAGER_TEST(the_lights_found_are_those_that_brute_force_finds),
        EVERY_MANAGER_TEST(a_spot_light_is_found_for_every_point_that_it_lights),
        SCENE_TEST(a_light_refuses_what_makes_no_sense),
        cmocka_unit_test(a_light_without_memory_is_not_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
