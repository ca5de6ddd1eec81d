// Going inside a building: its light, and walking through it.
#include "rig.h"

#include "controls.h"

// A hall 3 high, with four steps of 0.2 up to a stage at its -Z end. Its +Z end is open.
static viewer_state *enter_hall(void **state, float unit) {
    static const ettin_box parts[] = {
        {{-5, -0.5F, -10}, {5, 0, 10}},     {{-5, 3, -10}, {5, 3.5F, 10}},
        {{-5.5F, 0, -10}, {-5, 3, 10}},     {{5, 0, -10}, {5.5F, 3, 10}},
        {{-5, 0, -10.5F}, {5, 3, -10}},     {{-1, 0, -4.3F}, {1, 0.2F, -4}},
        {{-1, 0, -4.6F}, {1, 0.4F, -4.3F}}, {{-1, 0, -4.9F}, {1, 0.6F, -4.6F}},
        {{-5, 0, -10}, {5, 0.8F, -4.9F}},
    };
    viewer_state *viewer = rig_show_file(state, "wall.gltf");
    ettin_scene *scene = viewer->stage.scene;
    assert_ok(ettin_node_destroy(scene, ettin_node_first_child(scene, (ettin_node){0})));
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        ettin_mesh *box = ettin_mesh_create_box(viewer->root, parts[i], NULL);
        ettin_node_create(scene, &(ettin_node_desc){.scale = {unit, unit, unit}, .mesh = box});
        ettin_mesh_destroy(box);
    }
    rig_press(viewer, SDLK_h);
    viewer->visit.pilot =
        pilot_looking((ettin_vec3){0, 2 * unit, 0}, (ettin_vec3){0, 2 * unit, -10 * unit});
    return viewer;
}

// In the longest frames that there are. Returns where the feet end.
static ettin_vec3 walk(viewer_state *viewer, float right, float back, int seconds) {
    stage_visit *visit = &viewer->visit;
    for (int i = 0; i < 4 * seconds; i++)
        walker_advance(&visit->walker, viewer->stage.scene, &visit->pilot,
                       (ettin_vec3){right, 0, back}, 0.25F);
    return difference(visit->pilot.eye, (ettin_vec3){0, visit->walker.height, 0});
}

static void the_headlight_tells_apart_what_the_sun_leaves_flat(void **state) {
    viewer_state *viewer = enter_hall(state, 1);
    const rig_picture lit = rig_draw(viewer);
    const ettin_vec2 left = rig_project(viewer, (ettin_vec3){-5, 2, -8});
    const ettin_vec2 end = rig_project(viewer, (ettin_vec3){0, 2, -10});
    assert_true(brightness(pixel_at(&lit, end)) > brightness(pixel_at(&lit, left)) + 30);

    rig_press(viewer, SDLK_l);
    const rig_picture flat = rig_draw(viewer);
    assert_true(brightness(pixel_at(&flat, end)) + 30 < brightness(pixel_at(&lit, end)));
    rig_press(viewer, SDLK_x);
    const rig_picture sunlit = rig_draw(viewer);
    assert_int_equal(viewer->renderer->counts.shadow_draws, 0);
    assert_true(count_darker(&flat, &sunlit) > RIG_PIXELS / 10);

    rig_press(viewer, SDLK_x);
    rig_press(viewer, SDLK_l);
    const rig_picture restored = rig_draw(viewer);
    assert_int_equal(count_different(&restored, &lit), 0);
}

static void a_walker_climbs_steps_and_stops_at_walls_in_any_unit(void **state) {
    const float units[] = {1, 0.01F, 40, 1000};
    for (uint32_t i = 0; i < COUNT_OF(units); i++) {
        const float unit = units[i];
        viewer_state *viewer = enter_hall(state, unit);
        rig_press(viewer, SDLK_t);
        const float height = viewer->visit.walker.height / unit;
        assert_true(height > 0.7F && height < 1.8F);
        assert_vec3_near(walk(viewer, 0, 0, 1), 0, 0, 0, 0.01 * unit);

        const ettin_vec3 on_stage = walk(viewer, 0, -2, 10);
        assert_vec3_near(on_stage, 0, 0.8 * unit, (-10 + 0.2 * height) * unit, 0.02 * unit);
        const ettin_vec3 in_corner = walk(viewer, 5, -5, 3);
        assert_near(in_corner.x, (5 - 0.2 * height) * unit, 0.02 * unit);
    }
}

static void a_walker_falls_from_a_ledge_but_not_out_of_the_world(void **state) {
    viewer_state *viewer = enter_hall(state, 1);
    viewer->visit.pilot.eye = (ettin_vec3){3, 2, -6};
    rig_press(viewer, SDLK_t);
    assert_near(viewer->visit.pilot.eye.y, 0.8 + 1.7, 1e-3);
    assert_vec3_near(walk(viewer, 0, 5, 5), 3, 0, 10, 0.2);
    assert_vec3_near(walk(viewer, 0, -2, 8), 3, 0, -4.9 + 0.35, 0.1);

    viewer->visit.pilot.eye = (ettin_vec3){3, 2.7F, 0};
    controls_poll(viewer, 0.2F);
    assert_near(viewer->visit.pilot.eye.y, 2.7 - 9.8 * 0.2 * 0.2 / 2, 0.03);
}

static void on_foot_the_wheel_sets_the_height_until_walking_ends(void **state) {
    viewer_state *viewer = enter_hall(state, 1);
    rig_press(viewer, SDLK_t);
    rig_send(viewer, (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = -5}});
    assert_near(viewer->visit.walker.height, 0.85, 0.01);
    assert_vec3_near(walk(viewer, 0, 0, 1), 0, 0, 0, 0.01);

    rig_press(viewer, SDLK_t);
    viewer->visit.pilot.eye.y = 2;
    controls_poll(viewer, 0.2F);
    assert_near(viewer->visit.pilot.eye.y, 2, 0);
}

static void from_outside_a_walk_starts_on_a_floor_and_not_on_the_back_of_a_ceiling(void **state) {
    viewer_state *viewer = enter_hall(state, 1);
    ettin_scene *scene = viewer->stage.scene;
    ettin_mesh *plane = ettin_mesh_create_plane(viewer->root, 40, 40, NULL);
    ettin_node_create(
        scene,
        &(ettin_node_desc){.position = {0, 9, 0}, .orientation = {1, 0, 0, 0}, .mesh = plane});
    ettin_mesh_destroy(plane);
    const ettin_vec3 eyes[] = {{50, 2, 0}, {0, 12, 0}};
    for (uint32_t i = 0; i < COUNT_OF(eyes); i++) {
        viewer->visit.pilot = pilot_looking(eyes[i], (ettin_vec3){1, 0, 3});
        rig_press(viewer, SDLK_t);
        assert_near(viewer->visit.pilot.eye.y, 1.7, 0.05);
        assert_true(cosf(viewer->visit.pilot.yaw) > 0.5F); // down the hall
        rig_press(viewer, SDLK_t);
    }

    assert_true(viewer_show_prefab(viewer, NULL, "empty", 0));
    rig_press(viewer, SDLK_t);
    assert_contains(messages_current(&viewer->messages).text, "no ground");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_headlight_tells_apart_what_the_sun_leaves_flat),
        cmocka_unit_test(a_walker_climbs_steps_and_stops_at_walls_in_any_unit),
        cmocka_unit_test(a_walker_falls_from_a_ledge_but_not_out_of_the_world),
        cmocka_unit_test(on_foot_the_wheel_sets_the_height_until_walking_ends),
        cmocka_unit_test(from_outside_a_walk_starts_on_a_floor_and_not_on_the_back_of_a_ceiling),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
