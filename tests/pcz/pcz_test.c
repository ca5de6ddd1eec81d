// Zones and portals, case by case. Three rooms stand in a row along -Z, and the eye is in the
// first.
#include "scarcity.h"

#include <ettin/pcz.h>

typedef struct {
    ettin_node rooms[3];
    ettin_object zones[3], doors[2];
} flat;

static const ettin_vec3 door_corners[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
static const ettin_polygon door = {door_corners, 4};
static const ettin_box room_box = {{-5, -5, -5}, {5, 5, 5}};

static ettin_node node_at(const fixture *f, float x, float y, float z) {
    return ettin_node_create(f->scene, &(ettin_node_desc){.position = {x, y, z}});
}

static flat add_flat(const fixture *f) {
    flat made;
    for (int i = 0; i < 3; i++) {
        made.rooms[i] = node_at(f, 0, 0, -10 * (float)i);
        made.zones[i] = ettin_zone_create(f->scene, made.rooms[i], room_box);
        if (i)
            made.doors[i - 1] = ettin_portal_create(f->scene, node_at(f, 0, 0, 5 - 10 * (float)i),
                                                    door, made.rooms[i - 1], made.rooms[i]);
    }
    return made;
}

static void look(const fixture *f, ettin_vec3 eye, ettin_vec3 target) {
    assert_ok(ettin_camera_look_at(f->camera, eye, target, (ettin_vec3){0}));
}

static void only_what_shows_through_open_doors_is_kept(void **state) {
    fixture *f = *state;
    const flat rooms = add_flat(f);
    const ettin_object here = add_cube(f, 3, 0, -4), ahead = add_cube(f, 0, 0, -22),
                       aside = add_cube(f, 4, 0, -10), in_the_wall = add_cube(f, 4, 0, -5);
    assert_true(camera_keeps(f->camera, here) && camera_keeps(f->camera, in_the_wall));
    assert_true(camera_keeps(f->camera, ahead));
    ettin_explanation why;
    assert_ok(ettin_camera_explain(f->camera, aside, &why));
    assert_int_equal(why.verdict, ETTIN_DROPPED_BY_MANAGER);
    assert_contains(why.text, "pcz");

    assert_ok(ettin_portal_set_open(f->scene, rooms.doors[1], false));
    assert_true(ettin_portal_describe(f->scene, rooms.doors[1])->is_shut);
    assert_false(camera_keeps(f->camera, ahead));
    look(f, (ettin_vec3){0, 0, -14.8F}, (ettin_vec3){0, 0, -20}); // with its nose to the door
    assert_false(camera_keeps(f->camera, ahead));
    assert_ok(ettin_portal_set_open(f->scene, rooms.doors[1], true));
    assert_true(camera_keeps(f->camera, ahead));

    look(f, (ettin_vec3){0}, (ettin_vec3){0, 0, -1});
    assert_ok(ettin_node_set_position(f->scene, ettin_object_node(f->scene, rooms.doors[0]),
                                      (ettin_vec3){2, 0, -5}));
    assert_true(camera_keeps(f->camera, aside) && !camera_keeps(f->camera, ahead));
}

static void an_eye_in_no_zone_or_without_occlusion_sees_everything(void **state) {
    fixture *f = *state;
    add_flat(f);
    const ettin_object aside = add_cube(f, 4, 0, -10);
    look(f, (ettin_vec3){0, 0, 8}, (ettin_vec3){0});
    assert_true(camera_keeps(f->camera, aside));
    assert_ok(ettin_camera_edit(f->camera, &(ettin_camera_desc){.no_occlusion = true}));
    assert_true(camera_keeps(f->camera, aside));
}

static void a_building_in_a_larger_zone_is_seen_into_through_its_doors(void **state) {
    fixture *f = *state;
    const flat rooms = add_flat(f);
    const ettin_object inside = add_cube(f, 0, 0, 0), outside = add_cube(f, 12, 0, -10);
    ettin_zone_create(f->scene, node_at(f, 0, 0, 0), (ettin_box){{-99, -99, -99}, {99, 99, 99}});
    look(f, (ettin_vec3){0, 0, 15}, (ettin_vec3){0});
    assert_true(camera_keeps(f->camera, outside) && !camera_keeps(f->camera, inside));
    ettin_portal_create(f->scene, node_at(f, 0, 0, 5), door, rooms.rooms[0], (ettin_node){0});
    assert_true(camera_keeps(f->camera, inside));

    // On the threshold between two rooms, the outdoors stays hidden.
    look(f, (ettin_vec3){0, 0, -5}, (ettin_vec3){1, 0, -5});
    assert_false(camera_keeps(f->camera, outside));
}

static void a_light_reaches_through_open_doors_in_its_range(void **state) {
    fixture *f = *state;
    const flat rooms = add_flat(f);
    const ettin_node lamp = node_at(f, 0, 3, -7);
    const ettin_object light = ettin_light_create(f->scene, lamp, &(ettin_light_desc){.range = 4});
    look(f, (ettin_vec3){0, 3, -4}, (ettin_vec3){0, 3, 0}); // with its back to the door
    assert_true(camera_keeps(f->camera, light));
    assert_ok(ettin_portal_set_open(f->scene, rooms.doors[0], false));
    assert_false(camera_keeps(f->camera, light));
    assert_ok(ettin_portal_set_open(f->scene, rooms.doors[0], true));
    assert_ok(ettin_node_set_position(f->scene, lamp, (ettin_vec3){4, 4, -7}));
    assert_false(camera_keeps(f->camera, light));
}

static void occluders_hide_objects_and_portals_inside_a_zone(void **state) {
    fixture *f = *state;
    const flat rooms = add_flat(f);
    const ettin_object behind = add_cube(f, 0, 0, -4), beside = add_cube(f, 3.8F, 0, -4);
    ettin_occluder_create(f->scene, node_at(f, 0, 0, -2), &(ettin_occluder_desc){door});
    assert_true(camera_keeps(f->camera, beside) && !camera_keeps(f->camera, behind));
    assert_false(ettin_scene_pcz(f->scene)->saw_zone(f->camera, rooms.zones[1]));
}

static void zones_outlive_their_manager(void **state) {
    fixture *f = *state;
    assert_ok(ettin_scene_set_manager(f->scene, "flat"));
    const flat rooms = add_flat(f);
    const ettin_object ahead = add_cube(f, 0, 0, -22), aside = add_cube(f, 4, 0, -10);
    assert_true(camera_keeps(f->camera, aside));
    assert_null(ettin_scene_pcz(f->scene));
    assert_string_equal(ettin_scene_suited_factory(f->scene)->metadata.type_name, "pcz");

    assert_ok(ettin_scene_set_manager(f->scene, "pcz"));
    assert_true(camera_keeps(f->camera, ahead) && !camera_keeps(f->camera, aside));
    assert_ok(ettin_root_reload_plugin(f->root, "pcz"));
    assert_true(camera_keeps(f->camera, ahead) && !camera_keeps(f->camera, aside));
    assert_ok(ettin_scene_shift_origin(f->scene, (ettin_vec3){500, 0, 0}));
    assert_true(camera_keeps(f->camera, ahead) && !camera_keeps(f->camera, aside));

    assert_ok(ettin_node_destroy(f->scene, rooms.rooms[1]));
    assert_true(camera_keeps(f->camera, ahead) && !camera_keeps(f->camera, aside));
    assert_ok(ettin_object_destroy(f->scene, rooms.zones[0]));
    assert_true(camera_keeps(f->camera, aside));
}

static void the_extension_tells_of_zones(void **state) {
    const fixture *f = *state;
    const flat rooms = add_flat(f);
    const ettin_pcz *pcz = ettin_scene_pcz(f->scene);
    assert_same_handle(pcz->zone_at(f->scene, (ettin_vec3){5, -5, -12}), rooms.zones[1]);
    assert_false(pcz->zone_at(f->scene, (ettin_vec3){6, 0, 0}).generation);
    assert_ok(ettin_portal_set_open(f->scene, rooms.doors[1], false));
    assert_non_null(ettin_camera_cull(f->camera));
    for (int i = 0; i < 3; i++) assert_int_equal(pcz->saw_zone(f->camera, rooms.zones[i]), i < 2);

    assert_ok(ettin_scene_set_manager(f->scene, "quadtree"));
    assert_non_null(ettin_camera_cull(f->camera));
    assert_false(pcz->zone_at(f->scene, (ettin_vec3){0}).generation);
    assert_true(pcz->saw_zone(f->camera, rooms.zones[2]));
}

static void bad_shapes_are_refused_and_damaged_markers_hide_nothing(void **state) {
    fixture *f = *state;
    const flat rooms = add_flat(f);
    const ettin_node node = rooms.rooms[0];
    const ettin_vec3 spoilt[] = {{0, 0, 0}, {1, 0, 0}, {NAN, 1, 0}};
    assert_false(ettin_zone_create(f->scene, node, (ettin_box){{0}, {1, NAN, 1}}).generation);
    assert_false(ettin_zone_create(f->scene, node, (ettin_box){{0}, {1, 0, 1}}).generation);
    assert_false(ettin_zone_create(NULL, node, room_box).generation);
    for (uint32_t count = 2; count <= 3; count++)
        assert_false(ettin_portal_create(f->scene, node, (ettin_polygon){spoilt, count}, node, node)
                         .generation);
    assert_int_equal(ettin_portal_set_open(f->scene, rooms.zones[0], true), ETTIN_INVALID);
    assert_int_equal(ettin_portal_set_open(NULL, rooms.doors[0], true), ETTIN_INVALID);

    const ettin_object aside = add_cube(f, 4, 0, -10);
    ettin_marker_create(f->scene, node, &(ettin_marker_desc){ETTIN_ZONE_MARKER, "x", 1});
    ettin_marker_create(f->scene, node,
                        &(ettin_marker_desc){ETTIN_PORTAL_MARKER, "x", 1, rooms.rooms, 2});
    assert_true(camera_keeps(f->camera, aside));
}

static void add_contents(fixture *f) {
    for (int i = 0; i < 60; i++) add_cube(f, 4 * (float)(i % 2), 0, -0.4F * (float)i);
    ettin_light_create(f->scene, node_at(f, 0, 0, -7), NULL);
}

static void cull_with_memory_scarce(scarcity *s) {
    fixture *f = &s->f;
    assert_ok(ettin_root_load_plugin(f->root, "Plugin_PCZSceneManager"));
    assert_ok(ettin_scene_set_manager(f->scene, "pcz leaf_size=4"));
    f->cube = ettin_mesh_create_box(f->root, (ettin_box){{-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F}},
                                    NULL);
    f->camera = ettin_camera_create(f->scene, NULL, NULL);
    add_contents(f);
    const flat rooms = add_flat(f);
    scarcity_begin(s);
    ettin_camera_cull(f->camera);
    assert_ok(ettin_object_destroy(f->scene, rooms.zones[2]));
    ettin_camera_cull(f->camera);
    s->countdown = -1;

    uint32_t found = 0;
    assert_ok(ettin_query_box(f->scene, ettin_box_infinite(), NULL, NULL, 0, &found));
    assert_int_equal(found, 60);
    const uint32_t kept = ettin_camera_cull(f->camera)->counts.entities;
    const long allocations = s->allocations;
    assert_int_equal(ettin_camera_cull(f->camera)->light_count, 1);
    assert_int_equal(s->allocations, allocations);
    assert_ok(ettin_scene_set_manager(f->scene, "pcz"));
    assert_int_equal(ettin_camera_cull(f->camera)->counts.entities, kept);
    ettin_mesh_destroy(f->cube);
}

static void nothing_is_lost_without_memory_and_a_settled_cull_needs_none(void **state) {
    (void)state;
    under_scarcity(cull_with_memory_scarce);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_UNDER("pcz", only_what_shows_through_open_doors_is_kept),
        TEST_UNDER("pcz", an_eye_in_no_zone_or_without_occlusion_sees_everything),
        TEST_UNDER("pcz", a_building_in_a_larger_zone_is_seen_into_through_its_doors),
        TEST_UNDER("pcz", a_light_reaches_through_open_doors_in_its_range),
        TEST_UNDER("pcz", occluders_hide_objects_and_portals_inside_a_zone),
        TEST_UNDER("pcz", zones_outlive_their_manager),
        TEST_UNDER("pcz", the_extension_tells_of_zones),
        TEST_UNDER("pcz", bad_shapes_are_refused_and_damaged_markers_hide_nothing),
        cmocka_unit_test(nothing_is_lost_without_memory_and_a_settled_cull_needs_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
