// The samples' pictures: each shows its features, and none depends on how it was culled.
#include "rig.h"

#include <stdlib.h>

static void assert_culling_changes_no_pixel(void **state, const sample *script) {
    viewer_state *viewer = rig_show_sample(state, script, 1.5);
    const rig_picture expected = rig_draw(viewer);

    const char *managers[] = {"flat", "octree"};
    for (uint32_t i = 0; i < COUNT_OF(managers); i++) {
        assert_ok(ettin_scene_set_manager(viewer->stage.scene, managers[i]));
        const rig_picture picture = rig_draw(viewer);
        assert_int_equal(count_different(&picture, &expected), 0);
    }
    viewer->switches.occlusion = false;
    const rig_picture picture = rig_draw(viewer);
    assert_int_equal(count_different(&picture, &expected), 0);
}

#define SAME_PICTURE(name)                                                                         \
    static void name##_looks_the_same_however_it_is_culled(void **state) {                         \
        assert_culling_changes_no_pixel(state, &name##_sample);                                    \
    }
SAME_PICTURE(city)
SAME_PICTURE(rooms)
SAME_PICTURE(forest)
SAME_PICTURE(lights)
SAME_PICTURE(animation)
SAME_PICTURE(views)
SAME_PICTURE(queries)
SAME_PICTURE(streaming)

// Hides every object of a kind, or only stops it casting shadows.
static void switch_off(ettin_scene *scene, ettin_kind kind, bool only_shadows) {
    for (ettin_object o = {0}; (o = ettin_scene_next_object(scene, o)).generation;) {
        if (ettin_object_kind(scene, o) != kind) continue;
        ettin_object_settings settings = ettin_object_configuration(scene, o);
        *(only_shadows ? &settings.casts_shadows : &settings.visible) = false;
        assert_ok(ettin_object_configure(scene, o, &settings));
    }
}

// What is left of a colour without its grey.
static ettin_vec3 chroma(uint32_t red, uint32_t green, uint32_t blue) {
    const ettin_vec3 color = {(float)red, (float)green, (float)blue};
    return add_scaled(color, (ettin_vec3){1, 1, 1}, -(color.x + color.y + color.z) / 3);
}

// The strongly coloured pixels within 14 degrees of that hue, in light or shade.
static int count_hue(const rig_picture *picture, uint32_t hex) {
    const ettin_vec3 hue = chroma(hex >> 16, hex >> 8 & 255, hex & 255);
    int count = 0;
    for (const rig_pixel *p = picture->pixels; p < picture->pixels + RIG_PIXELS; p++) {
        const ettin_vec3 seen = chroma(p->r, p->g, p->b);
        count += length(seen) > 55 && dot(seen, hue) > 0.97F * length(seen) * length(hue);
    }
    return count;
}

static uint32_t count_without_occlusion(const viewer_state *viewer) {
    ettin_camera_desc desc = ettin_camera_describe(viewer->stage.camera);
    desc.no_occlusion = true;
    assert_ok(ettin_camera_edit(viewer->stage.observer, &desc));
    return ettin_camera_cull(viewer->stage.observer)->counts.entities;
}

static void the_citys_buildings_hide_most_of_it_and_its_traffic_moves(void **state) {
    viewer_state *viewer = rig_show_sample(state, &city_sample, 0);
    const rig_picture before = rig_draw(viewer);
    assert_true(viewer->stage.loaded.entities >= 100000);
    assert_in_range(viewer->queue->counts.entities, 300, count_without_occlusion(viewer) / 5);

    viewer->visit.seconds = 1;
    const rig_picture after = rig_draw(viewer);
    assert_in_range(count_different(&before, &after), 50, RIG_PIXELS / 10);
}

static void shutting_a_door_hides_the_rooms_beyond_it(void **state) {
    viewer_state *viewer = rig_show_sample(state, &rooms_sample, 0);
    const rig_picture open = rig_draw(viewer);
    const uint32_t seen_open = viewer->queue->counts.entities;
    assert_true(seen_open < count_without_occlusion(viewer) / 10);

    viewer->visit.seconds = 5;
    const rig_picture shut = rig_draw(viewer);
    assert_true(viewer->queue->counts.entities < seen_open * 2 / 3);
    assert_true(count_hue(&shut, 0x2ba3a0) > count_hue(&open, 0x2ba3a0) + 300);
}

// The lamps are off, since only portals keep them from shining through walls. So is the plan.
static void a_walk_through_the_museum_looks_as_it_does_without_portals(void **state) {
    viewer_state *viewer = rig_show_sample(state, &portals_sample, 0);
    assert_string_equal(ettin_scene_factory(viewer->stage.scene)->metadata.type_name, "pcz");
    switch_off(viewer->stage.scene, ETTIN_KIND_LIGHT, false);
    viewer->stage.script.draw = NULL;
    for (int step = 0; step < 12; step++) {
        const ettin_vec3 eye = {0.3F, 1.7F, -1.25F * (float)step}; // the fifth is in a doorway
        const ettin_vec3 ahead =
            ettin_quat_rotate(turn(0.9F * (float)step), (ettin_vec3){0, 0, -5});
        viewer->visit.pilot = pilot_looking(eye, add_scaled(eye, ahead, 1));
        viewer->visit.seconds = 0.2 * step;
        viewer->switches.occlusion = true;
        const rig_picture culled = rig_draw(viewer);
        const uint32_t kept = viewer->queue->counts.entities;
        viewer->switches.occlusion = false;
        const rig_picture whole = rig_draw(viewer);
        assert_int_equal(count_different(&culled, &whole), 0);
        assert_true(kept < viewer->queue->counts.entities / 4);
    }
}

static void blocks_turn_red_only_while_the_occluder_hides_them(void **state) {
    viewer_state *viewer = rig_show_sample(state, &occluders_sample, 0);
    const rig_picture hiding = rig_draw(viewer);
    viewer->switches.occlusion = false;
    const rig_picture not_hiding = rig_draw(viewer);

    assert_true(count_hue(&hiding, 0xf0484f) > count_hue(&not_hiding, 0xf0484f) + 300);
    assert_true(count_hue(&hiding, 0x2fbf8f) > 300);
}

static void the_forest_has_shadows_and_billboards(void **state) {
    viewer_state *viewer = rig_show_sample(state, &forest_sample, 0);
    const rig_picture whole = rig_draw(viewer);
    switch_off(viewer->stage.scene, ETTIN_KIND_ENTITY, true);
    const rig_picture unshadowed = rig_draw(viewer);
    assert_true(count_darker(&whole, &unshadowed) > RIG_PIXELS / 50);
    assert_int_equal(count_darker(&unshadowed, &whole), 0);

    switch_off(viewer->stage.scene, ETTIN_KIND_BILLBOARD_SET, false);
    const rig_picture bare = rig_draw(viewer);
    assert_true(count_different(&bare, &unshadowed) > RIG_PIXELS / 20);
}

static void the_forest_draws_merged_stones_and_coarser_trees_far_off(void **state) {
    viewer_state *viewer = rig_show_sample(state, &forest_sample, 0);
    rig_draw(viewer);
    const ettin_scene *scene = viewer->stage.scene;
    const ettin_node regions =
        ettin_static_geometry_node(ettin_scene_next_static_geometry(scene, NULL));

    uint32_t fine = 0, coarse = 0, merged = 0;
    for (uint32_t i = 0; i < viewer->queue->batch_count; i++) {
        const ettin_batch *batch = &viewer->queue->batches[i];
        *(batch->lod > 0 ? &coarse : &fine) += batch->count;
        const ettin_node node =
            ettin_object_node(scene, ettin_queue_object(viewer->queue, batch->items[0]));
        merged += ettin_node_parent(scene, node).index == regions.index;
    }
    assert_in_range(fine, 50, 2000);
    assert_in_range(coarse, 500, 7000);
    assert_in_range(merged, 3, 50);
}

static void the_night_is_lit_by_a_part_of_its_thousands_of_lights(void **state) {
    viewer_state *viewer = rig_show_sample(state, &lights_sample, 0);
    const rig_picture lit = rig_draw(viewer);
    assert_true(viewer->stage.loaded.lights >= 4000);
    assert_in_range(viewer->queue->light_count, 1000, viewer->stage.loaded.lights * 3 / 4);

    switch_off(viewer->stage.scene, ETTIN_KIND_LIGHT, false);
    const rig_picture unlit = rig_draw(viewer);
    assert_true(count_darker(&unlit, &lit) > RIG_PIXELS / 3);
}

static void each_interpolation_puts_its_ball_somewhere_else(void **state) {
    viewer_state *viewer = rig_show_sample(state, &animation_sample, 0.5);
    const rig_picture picture = rig_draw(viewer);

    // Halfway between keys at the right and the top of a circle of radius 1.3.
    const rig_pixel step =
        pixel_at(&picture, rig_project(viewer, (ettin_vec3){-2.9F, 5.4F, -2.5F}));
    const rig_pixel line = pixel_at(&picture, rig_project(viewer, (ettin_vec3){0.5F, 5.9F, -2.5F}));
    const rig_pixel curve =
        pixel_at(&picture, rig_project(viewer, (ettin_vec3){5.25F, 6.45F, -2.5F}));
    assert_true(step.r > step.g + 60);
    assert_true(line.r > line.b + 60 && line.g > line.b + 40);
    assert_true(curve.g > curve.r + 60);
}

static void the_blended_tentacle_bends_as_its_weights_say(void **state) {
    viewer_state *viewer = rig_show_sample(state, &animation_sample, 4);
    const rig_picture curling = rig_draw(viewer);
    viewer->visit.seconds = 12; // the same moment of every clip, with the weights exchanged
    const rig_picture swaying = rig_draw(viewer);

    assert_true(count_different(&curling, &swaying) > 150);
    for (int i = 0; i < RIG_PIXELS; i++)
        if (i % RIG_WIDTH < RIG_WIDTH / 4)
            assert_memory_equal(&curling.pixels[i], &swaying.pixels[i], sizeof(rig_pixel));
}

// Around the beacon's pixels in an area of the frame.
static ettin_box find_beacon(const rig_picture *picture, rectangle area) {
    const ettin_viewport viewport = viewport_of(area, RIG_WIDTH, RIG_HEIGHT);
    ettin_box found = ettin_box_empty();
    for (int y = viewport.y; y < viewport.y + viewport.height; y++) {
        for (int x = viewport.x; x < viewport.x + viewport.width; x++) {
            const rig_pixel p = picture->pixels[y * RIG_WIDTH + x];
            const ettin_vec3 point = {(float)x, (float)y, 0};
            if (p.r > 245 && p.g < 80 && abs(p.b - 0x78) < 16)
                found = ettin_box_merge(found, (ettin_box){point, point});
        }
    }
    assert_false(ettin_box_is_empty(found));
    return found;
}

static void the_beacon_faces_every_view_and_the_eyes_see_apart(void **state) {
    viewer_state *viewer = rig_show_sample(state, &views_sample, 0);
    const rig_picture picture = rig_draw(viewer);
    const rectangle areas[] = {{0, 0, 0.6F, 0.7F},
                               {0.43F, 0.7F, 0.17F, 0.3F},
                               {0.6F, 0, 0.4F, 0.55F},
                               {0.6F, 0.55F, 0.2F, 0.45F},
                               {0.8F, 0.55F, 0.2F, 0.45F}};
    for (uint32_t i = 0; i < COUNT_OF(areas); i++) {
        const ettin_box beacon = find_beacon(&picture, areas[i]);
        const ettin_vec3 size = difference(beacon.max, beacon.min);
        assert_near(size.x, size.y, 1 + size.y / 4);
    }

    const ettin_viewport left = viewport_of(areas[3], RIG_WIDTH, RIG_HEIGHT);
    int different = 0;
    for (int y = left.y; y < left.y + left.height; y++) {
        const rig_pixel *row = &picture.pixels[y * RIG_WIDTH + left.x];
        for (int x = 0; x < left.width; x++)
            different += abs(brightness(row[x]) - brightness(row[x + left.width])) > 20;
    }
    assert_in_range(different, 100, left.width * left.height / 2);
}

static void the_mirror_shows_the_beacon_behind_the_glass(void **state) {
    viewer_state *viewer = rig_show_sample(state, &views_sample, 0);
    const rig_picture picture = rig_draw(viewer);
    const rig_pixel image = pixel_at(&picture, rig_project(viewer, (ettin_vec3){0, 4.3F, -16}));
    assert_true(image.r > 200 && image.g < 100);
}

static void each_query_paints_what_it_finds(void **state) {
    static const uint32_t paints[] = {0xff9a2e, 0x22c8b0, 0x4090ff, 0xff3c58, 0xc070ff};
    const rig_picture picture = rig_draw(rig_show_sample(state, &queries_sample, 0));
    for (uint32_t i = 0; i < COUNT_OF(paints); i++)
        assert_in_range(count_hue(&picture, paints[i]), 150, RIG_PIXELS / 10);
}

static void the_streamed_world_is_the_same_by_any_road_and_does_not_grow(void **state) {
    viewer_state *viewer = rig_show_sample(state, &streaming_sample, 60);
    const rig_picture leapt = rig_draw(viewer);
    const uint32_t nodes = ettin_scene_count(viewer->stage.scene).nodes;

    viewer = rig_show_sample(state, &streaming_sample, 0);
    for (int second = 0; second < 60; second += 12) {
        viewer->visit.seconds = second;
        rig_draw(viewer);
    }
    viewer->visit.seconds = 60;
    const rig_picture flown = rig_draw(viewer);
    assert_true(count_darker(&leapt, &flown) + count_darker(&flown, &leapt) < RIG_PIXELS / 100);
    assert_in_range(ettin_scene_count(viewer->stage.scene).nodes, nodes, nodes * 5 / 4);
    assert_near(ettin_scene_origin(viewer->stage.scene).z + viewer->visit.pilot.eye.z,
                -5334680 - 60 * 20, 1e-3);
    assert_true(length(viewer->visit.pilot.eye) < 300);

    uint32_t crowds = 0;
    for (uint32_t i = 0; i < viewer->queue->batch_count; i++)
        crowds += viewer->queue->batches[i].skinned;
    assert_int_equal(crowds, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(city_looks_the_same_however_it_is_culled),
        cmocka_unit_test(rooms_looks_the_same_however_it_is_culled),
        cmocka_unit_test(forest_looks_the_same_however_it_is_culled),
        cmocka_unit_test(lights_looks_the_same_however_it_is_culled),
        cmocka_unit_test(animation_looks_the_same_however_it_is_culled),
        cmocka_unit_test(views_looks_the_same_however_it_is_culled),
        cmocka_unit_test(queries_looks_the_same_however_it_is_culled),
        cmocka_unit_test(streaming_looks_the_same_however_it_is_culled),
        cmocka_unit_test(the_citys_buildings_hide_most_of_it_and_its_traffic_moves),
        cmocka_unit_test(shutting_a_door_hides_the_rooms_beyond_it),
        cmocka_unit_test(a_walk_through_the_museum_looks_as_it_does_without_portals),
        cmocka_unit_test(blocks_turn_red_only_while_the_occluder_hides_them),
        cmocka_unit_test(the_forest_has_shadows_and_billboards),
        cmocka_unit_test(the_forest_draws_merged_stones_and_coarser_trees_far_off),
        cmocka_unit_test(the_night_is_lit_by_a_part_of_its_thousands_of_lights),
        cmocka_unit_test(each_interpolation_puts_its_ball_somewhere_else),
        cmocka_unit_test(the_blended_tentacle_bends_as_its_weights_say),
        cmocka_unit_test(the_beacon_faces_every_view_and_the_eyes_see_apart),
        cmocka_unit_test(the_mirror_shows_the_beacon_behind_the_glass),
        cmocka_unit_test(each_query_paints_what_it_finds),
        cmocka_unit_test(the_streamed_world_is_the_same_by_any_road_and_does_not_grow),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
