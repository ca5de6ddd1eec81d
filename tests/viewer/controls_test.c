// The viewer's keys, mouse and dropped files, sent as SDL events.
//
// wall.gltf has a red wall at the origin, a small square behind it, a square at x = 6 with two
// animations, and a camera that faces that one.
#include "rig.h"

#include "clay.h"
#include "framing.h"
#include "managers.h"
#include "opening.h"
#include "selection.h"

static const ettin_vec3 behind_the_wall = {0, 0, -4};

static void drag(viewer_state *viewer, Uint8 button, ettin_vec2 from, int across) {
    const int x = (int)from.x, y = (int)from.y;
    rig_send(viewer, (SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = button}});
    rig_send(viewer,
             (SDL_Event){
                 .motion = {.type = SDL_MOUSEMOTION, .state = SDL_BUTTON(button), .xrel = across}});
    rig_send(viewer,
             (SDL_Event){
                 .button = {.type = SDL_MOUSEBUTTONUP, .button = button, .x = x + across, .y = y}});
}

static void drop(viewer_state *viewer, const char *path) {
    rig_send(viewer, (SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}});
} // NOLINT(clang-analyzer-unix.Malloc): the viewer frees the path

static void run_until_opened(viewer_state *viewer) {
    do {
        rig_draw(viewer);
        assert_true(opening_poll(viewer));
    } while (viewer->opening.load.path);
}

static viewer_state *face_the_wall(void **state) {
    viewer_state *viewer = rig_show_file(state, "wall.gltf");
    viewer->visit.pilot = pilot_looking((ettin_vec3){0, 0, 12}, (ettin_vec3){0});
    return viewer;
}

static bool is_red(rig_pixel pixel) { return pixel.r > pixel.g + 50; }

static void framing_shows_all_of_a_model_of_any_size(void **state) {
    viewer_state *viewer = rig_show_file(state, "wall.gltf");
    ettin_scene *scene = viewer->stage.scene;
    const rig_picture expected = rig_draw(viewer);
    assert_true(is_red(pixel_at(&expected, rig_project(viewer, (ettin_vec3){0}))));

    const float sizes[] = {1e-4F, 1e4F};
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        const ettin_vec3 scale = {sizes[i], sizes[i], sizes[i]};
        ettin_node_set_scale(scene, ettin_node_first_child(scene, (ettin_node){0}), scale);

        rig_press(viewer, SDLK_h);

        const rig_picture picture = rig_draw(viewer);
        for (int corner = 0; corner < 4; corner++)
            rig_project(viewer, box_corner((ettin_box){{-4 * sizes[i], -4 * sizes[i]},
                                                       {4 * sizes[i], 4 * sizes[i]}},
                                           corner));
        assert_true(count_darker(&picture, &expected) + count_darker(&expected, &picture) < 50);
    }
}

static void framing_lets_the_ground_under_a_level_run_out_of_view(void **state) {
    viewer_state *viewer = rig_show_file(state, "wall.gltf");
    ettin_scene *scene = viewer->stage.scene;
    ettin_mesh *cube = ettin_mesh_create_box(viewer->root, (ettin_box){{0}, {1, 1, 1}}, NULL);
    ettin_node_create(scene, &(ettin_node_desc){.scale = {1000, 1, 1000}, .mesh = cube});
    rig_press(viewer, SDLK_h);
    assert_true(viewer->visit.pilot.reach > 500);

    for (int i = 0; i < 5; i++) ettin_node_create(scene, &(ettin_node_desc){.mesh = cube});
    rig_press(viewer, SDLK_h);
    assert_true(viewer->visit.pilot.reach < 20);
    ettin_mesh_destroy(cube);
}

static void an_empty_scene_is_drawn(void **state) {
    viewer_state *viewer = rig_show_file(state, "wall.gltf");
    ettin_scene *scene = viewer->stage.scene;
    assert_ok(ettin_node_destroy(scene, ettin_node_first_child(scene, (ettin_node){0})));
    rig_press(viewer, SDLK_h);
    rig_draw(viewer);
    rig_project(viewer, (ettin_vec3){0});
}

static void the_mouse_orbits_looks_pans_and_zooms(void **state) {
    viewer_state *viewer = face_the_wall(state);
    const camera_pilot *pilot = &viewer->visit.pilot;
    const ettin_vec2 middle = {RIG_WIDTH / 2.0F, RIG_HEIGHT / 2.0F};

    drag(viewer, SDL_BUTTON_MIDDLE, middle, 30);
    rig_draw(viewer);
    assert_near(rig_project(viewer, (ettin_vec3){0}).x, middle.x + 30, 0.1);

    const ettin_vec3 target = pilot_target(pilot);
    drag(viewer, SDL_BUTTON_LEFT, middle, 100);
    rig_send(viewer, (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 2}});
    assert_vec3_near(pilot_target(pilot), target.x, target.y, target.z, 1e-4);
    assert_true(pilot->eye.x < target.x - 1 && pilot->reach < 10);
    assert_int_equal(viewer->visit.selected.generation, 0);

    const camera_pilot before = *pilot;
    drag(viewer, SDL_BUTTON_RIGHT, middle, 100);
    assert_vec3_near(pilot->eye, before.eye.x, before.eye.y, before.eye.z, 0);
    assert_true(pilot->yaw < before.yaw);
}

static void a_file_occludes_until_that_is_switched_off(void **state) {
    viewer_state *viewer = face_the_wall(state);
    rig_draw(viewer);
    assert_int_equal(viewer->queue->counts.entities, 2);
    rig_press(viewer, SDLK_o);
    rig_draw(viewer);
    assert_int_equal(viewer->queue->counts.entities, 3);
}

static void a_frozen_camera_explains_what_it_hides(void **state) {
    viewer_state *viewer = face_the_wall(state);
    rig_draw(viewer);
    rig_press(viewer, SDLK_f);
    viewer->visit.pilot = pilot_looking((ettin_vec3){8, 0, -8}, behind_the_wall);
    const rig_picture outlined = rig_draw(viewer);
    rig_press(viewer, SDLK_g);
    const rig_picture plain = rig_draw(viewer);
    const ettin_vec2 place = rig_project(viewer, behind_the_wall);
    assert_false(is_red(pixel_at(&plain, place)));
    assert_true(count_different(&outlined, &plain) > 20);

    char text[256];
    drag(viewer, SDL_BUTTON_LEFT, place, 0);
    assert_true(selection_explain(viewer, text, sizeof text));
    assert_contains(text, "behind");
    assert_contains(text, "hidden");

    rig_press(viewer, SDLK_f);
    const rig_picture thawed = rig_draw(viewer);
    assert_true(is_red(pixel_at(&thawed, place)));
    drag(viewer, SDL_BUTTON_LEFT, (ettin_vec2){1, RIG_HEIGHT - 1}, 0);
    assert_false(selection_explain(viewer, text, sizeof text));
}

static void each_display_key_adds_to_the_picture_and_takes_it_away(void **state) {
    viewer_state *viewer = face_the_wall(state);
    const rig_picture plain = rig_draw(viewer);
    const SDL_Keycode keys[] = {SDLK_c, SDLK_b, SDLK_v, SDLK_z, SDLK_TAB};
    for (uint32_t i = 0; i < COUNT_OF(keys); i++) {
        rig_press(viewer, keys[i]);
        const rig_picture marked = rig_draw(viewer);
        assert_true(count_different(&marked, &plain) > 100);
        rig_press(viewer, keys[i]);
        const rig_picture restored = rig_draw(viewer);
        assert_int_equal(count_different(&restored, &plain), 0);
    }
}

static void cycling_visits_every_manager_and_keeps_their_timings(void **state) {
    viewer_state *viewer = face_the_wall(state);
    const uint32_t first = managers_current(viewer);
    const uint32_t count = 4; // flat, pcz, octree and quadtree
    for (uint32_t i = 0; i < count; i++) {
        rig_press(viewer, SDLK_m);
        assert_int_equal(managers_current(viewer), (first + i + 1) % count);
        viewer->times = (frame_times){.cull_ms = managers_current(viewer) + 1, .frame_ms = 16};
        managers_record_times(viewer);
    }
    for (uint32_t i = 0; i < count; i++) assert_near(managers_times(viewer, i).cull_ms, i + 1, 0);
}

static void the_files_camera_can_be_looked_through_and_flown_from(void **state) {
    viewer_state *viewer = face_the_wall(state);
    rig_press(viewer, SDLK_k);
    const rig_picture picture = rig_draw(viewer);
    assert_near(rig_project(viewer, (ettin_vec3){6, 0, 0}).x, RIG_WIDTH / 2.0, 0.1);
    assert_true(is_red(pixel_at(&picture, (ettin_vec2){RIG_WIDTH / 2.0F, 2})));

    drag(viewer, SDL_BUTTON_RIGHT, (ettin_vec2){0}, 10);
    assert_null(viewer->visit.own_camera);
    assert_vec3_near(viewer->visit.pilot.eye, 6, 0, 3, 1e-5);
}

static void of_two_animations_of_one_node_one_plays_at_a_time(void **state) {
    viewer_state *viewer = face_the_wall(state);
    ettin_scene *scene = viewer->stage.scene;
    const ettin_node mover = ettin_node_find(scene, "mover \xe2\x99\xa5");
    const ettin_vec3 expected[] = {{6, 1, 0}, {7, 0, 0}, {6, 1, 0}};
    viewer->visit.seconds = 1;
    for (uint32_t i = 0; i < COUNT_OF(expected); i++) {
        rig_draw(viewer);
        assert_vec3_near(ettin_node_pose(scene, mover).position, expected[i].x, expected[i].y, 0,
                         1e-5);
        rig_press(viewer, SDLK_n);
    }
}

static rig_picture draw_message(viewer_state *viewer, const char *text) {
    messages_show(&viewer->messages, "%s", text);
    return rig_draw(viewer);
}

static viewer_state *show_notices(void **state) {
    viewer_state *viewer = face_the_wall(state);
    rig_press(viewer, SDLK_TAB);
    rig_press(viewer, SDLK_F1);
    return viewer;
}

static void each_letter_beyond_ascii_has_its_own_glyph(void **state) {
    viewer_state *viewer = show_notices(state);
    const char *const letters[] = {"?", "e", "\u00e9", "\u0416", "\u03a9", "\u2665"};
    rig_picture before = draw_message(viewer, "\xff\t\xe2\x99");
    for (uint32_t i = 0; i < COUNT_OF(letters); i++) {
        const rig_picture picture = draw_message(viewer, letters[i]);
        assert_true(count_different(&picture, &before) > 0);
        before = picture;
    }
    assert_near(canvas_text_width(&viewer->canvas, "\u00e9"),
                canvas_text_width(&viewer->canvas, "e"), 0);
}

static void text_is_right_after_more_glyphs_than_the_texture_holds(void **state) {
    viewer_state *viewer = show_notices(state);
    const rig_picture before = draw_message(viewer, "plain");
    stbtt_aligned_quad quad;
    for (uint32_t character = 0xa0; character < 0x3000; character++)
        font_place(&viewer->canvas.font, character, (ettin_vec2){0}, &quad);
    assert_true(viewer->canvas.font.is_full);
    const rig_picture after = draw_message(viewer, "plain");
    assert_int_equal(count_different(&before, &after), 0);
}

static void every_warning_shows_on_some_page_until_the_next_file(void **state) {
    viewer_state *viewer = show_notices(state);
    messages_forget_warnings(&viewer->messages);
    const rig_picture plain = rig_draw(viewer);
    for (int i = 0; i < 11; i++) ettin_log(viewer->root, ETTIN_LOG_WARNING, "number %d", i);
    const rig_picture listed = rig_draw(viewer);
    assert_true(count_different(&plain, &listed) > 100);

    const struct {
        uint32_t count;
        const char *first;
    } pages[] = {{8, "number 0"}, {3, "number 8"}, {0, ""}, {8, "number 0"}};
    for (uint32_t i = 0; i < COUNT_OF(pages); i++) {
        const warning_page page = messages_page(&viewer->messages);
        assert_int_equal(page.count, pages[i].count);
        assert_string_equal(page.lines[0], pages[i].first);
        rig_press(viewer, SDLK_i);
    }
    drop(viewer, SCENES "wall.gltf");
    run_until_opened(viewer);
    assert_int_equal(messages_page(&viewer->messages).total, 0);
}

static void a_click_shows_the_ancestors_and_their_properties(void **state) {
    viewer_state *viewer = show_notices(state);
    ettin_scene *scene = viewer->stage.scene;
    draw_message(viewer, "");
    selection_pick(viewer, rig_project(viewer, (ettin_vec3){0}));
    const rig_picture before = rig_draw(viewer);

    const ettin_node parent = ettin_node_parent(scene, ettin_node_find(scene, "wall"));
    assert_ok(ettin_node_set_name(scene, parent, "house"));
    assert_ok(ettin_node_set_property(scene, parent, "owner", "nobody"));
    assert_ok(ettin_node_set_property(scene, parent, "floors", "2"));
    const rig_picture after = rig_draw(viewer);
    assert_true(count_different(&before, &after) > 100);

    char text[64];
    assert_true(selection_describe_node(scene, parent, text, sizeof text));
    assert_string_equal(text, "house: owner = nobody, floors = 2");
    assert_true(selection_describe_node(scene, parent, text, 16));
    assert_string_equal(text, "house: owner...");
}

static void a_long_message_is_wrapped_to_stay_in_the_window(void **state) {
    viewer_state *viewer = show_notices(state);
    messages_show(&viewer->messages, "%0100d", 0);
    const rig_picture first = rig_draw(viewer);
    messages_show(&viewer->messages, "%0100d", 1);
    const rig_picture second = rig_draw(viewer);
    assert_in_range(count_different(&first, &second), 1, 100);
}

static void a_dropped_file_replaces_the_scene_unless_it_is_bad(void **state) {
    viewer_state *viewer = face_the_wall(state);
    rig_press(viewer, SDLK_6);
    assert_string_equal(viewer->stage.title, "animation");
    const rig_picture before = rig_draw(viewer);

    drop(viewer, SCENES "absent.gltf");
    run_until_opened(viewer);
    assert_contains(messages_current(&viewer->messages).text, "absent.gltf");
    const rig_picture after = rig_draw(viewer);
    assert_int_equal(count_different(&before, &after), 0);

    drop(viewer, SCENES "../../media/village.gltf");
    assert_true(opening_poll(viewer));
    drop(viewer, SCENES "wall.gltf");
    assert_string_equal(viewer->stage.title, "animation");
    run_until_opened(viewer);
    assert_int_equal(viewer->stage.loaded.entities, 3);
}

static void clay_is_only_for_a_scene_with_no_colours_of_its_own(void **state) {
    viewer_state *viewer = face_the_wall(state);
    sample_kit *kit = &viewer->stage.kit;
    const ettin_object wall =
        ettin_node_first_object(kit->scene, ettin_node_find(kit->scene, "wall"));
    assert_null(ettin_entity_material(kit->scene, wall));

    ettin_mesh *bare = kit_hold_mesh(kit, ettin_mesh_create_sphere(kit->root, 1, 0, NULL));
    for (ettin_object o = {0}; (o = next_entity(kit->scene, o)).generation;)
        assert_ok(ettin_entity_set_mesh(kit->scene, o, bare, NULL));
    assert_ok(clay_paint(kit));
    rig_draw(viewer);
    assert_non_null(ettin_entity_material(kit->scene, wall));
    assert_int_equal(viewer->renderer->counts.draws, 1);
}

static void zooming_in_on_a_level_ends_above_its_ground(void **state) {
    viewer_state *viewer = rig_show_file(state, "../../media/village.gltf");
    rig_send(viewer, (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 60}});
    assert_near(viewer->visit.pilot.eye.y, 16.5, 0.1); // half the height of the spire
}

static void the_walls_of_the_village_hide_most_of_it_from_the_gate(void **state) {
    viewer_state *viewer = rig_show_file(state, "../../media/village.gltf");
    rig_draw(viewer);
    assert_true(viewer->queue->counts.entities > viewer->stage.loaded.entities * 3 / 4);

    rig_press(viewer, SDLK_k);
    const rig_picture culled = rig_draw(viewer);
    const uint32_t kept = viewer->queue->counts.entities;
    rig_press(viewer, SDLK_o);
    const rig_picture whole = rig_draw(viewer);
    assert_true(kept < viewer->queue->counts.entities / 2);
    assert_int_equal(count_different(&culled, &whole), 0);
}

static void map_coordinates_are_drawn_steadily_wherever_the_eye_goes(void **state) {
    viewer_options *options = &((viewer_state *)*state)->options;
    options->z_is_up = options->has_eye = options->has_target = true;
    viewer_state *viewer = rig_show_file(state, "far.obj");
    for (int wall = 0; wall < 2; wall++) {
        options->target = (ettin_vec3d){691600.2 + 8000 * wall, 520.5, -5334760.02};
        options->eye = (ettin_vec3d){options->target.x, 520.5, options->target.z + 2};
        viewer_obey_eye_and_target(viewer);
        for (int step = 0; step < 4; step++) {
            rig_draw(viewer);
            ettin_hit hit;
            uint32_t count = 0;
            const ettin_ray_query ahead = {{viewer->visit.pilot.eye, {0, 0, -1}},
                                           .triangles = true};
            assert_ok(ettin_query_ray(viewer->stage.scene, &ahead, &hit, 1, &count));
            assert_int_equal(count, 1);
            assert_near(hit.distance, 2 - 0.002 * step, 1e-5);
            pilot_move(&viewer->visit.pilot, (ettin_vec3){0, 0, -0.001F});
        }
    }
    viewer->visit.pilot.eye.x -= 8000;
    rig_draw(viewer);
    assert_vec3_near(viewer->visit.pilot.eye, 0, 0, 0, 0);
    assert_near(ettin_scene_origin(viewer->stage.scene).x, 691600.2, 1e-3);
    options->z_is_up = options->has_eye = options->has_target = false;
}

static void escape_cancels_a_load_and_otherwise_quits(void **state) {
    viewer_state *viewer = rig_show_sample(state, &animation_sample, 0);
    drop(viewer, SCENES "wall.gltf");
    assert_true(opening_poll(viewer));
    rig_press(viewer, SDLK_ESCAPE);
    run_until_opened(viewer);
    assert_string_equal(viewer->stage.title, "animation");
    assert_false(viewer->quitting);
    rig_press(viewer, SDLK_ESCAPE);
    assert_true(viewer->quitting);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(framing_shows_all_of_a_model_of_any_size),
        cmocka_unit_test(framing_lets_the_ground_under_a_level_run_out_of_view),
        cmocka_unit_test(an_empty_scene_is_drawn),
        cmocka_unit_test(the_mouse_orbits_looks_pans_and_zooms),
        cmocka_unit_test(a_file_occludes_until_that_is_switched_off),
        cmocka_unit_test(a_frozen_camera_explains_what_it_hides),
        cmocka_unit_test(each_display_key_adds_to_the_picture_and_takes_it_away),
        cmocka_unit_test(cycling_visits_every_manager_and_keeps_their_timings),
        cmocka_unit_test(the_files_camera_can_be_looked_through_and_flown_from),
        cmocka_unit_test(of_two_animations_of_one_node_one_plays_at_a_time),
        cmocka_unit_test(each_letter_beyond_ascii_has_its_own_glyph),
        cmocka_unit_test(text_is_right_after_more_glyphs_than_the_texture_holds),
        cmocka_unit_test(every_warning_shows_on_some_page_until_the_next_file),
        cmocka_unit_test(a_click_shows_the_ancestors_and_their_properties),
        cmocka_unit_test(a_long_message_is_wrapped_to_stay_in_the_window),
        cmocka_unit_test(a_dropped_file_replaces_the_scene_unless_it_is_bad),
        cmocka_unit_test(clay_is_only_for_a_scene_with_no_colours_of_its_own),
        cmocka_unit_test(zooming_in_on_a_level_ends_above_its_ground),
        cmocka_unit_test(the_walls_of_the_village_hide_most_of_it_from_the_gate),
        cmocka_unit_test(map_coordinates_are_drawn_steadily_wherever_the_eye_goes),
        cmocka_unit_test(escape_cancels_a_load_and_otherwise_quits),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
