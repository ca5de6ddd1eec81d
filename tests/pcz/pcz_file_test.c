// Zones, portals and other markers in DotScene files. It leaves house.scene, for the validator.
#include "threading.h"

#include <ettin/pcz.h>
#include <stdio.h>

#define HOUSE WORK_FOLDER "/house.scene"
#define OTHER WORK_FOLDER "/other.scene"

static void add_slab(fixture *f, ettin_box box) {
    const ettin_vec3 half = {(box.max.x - box.min.x) / 2, (box.max.y - box.min.y) / 2,
                             (box.max.z - box.min.z) / 2};
    add_box(f, (ettin_vec3){box.min.x + half.x, box.min.y + half.y, box.min.z + half.z}, half);
}

// Round the zones of layout.scene.
static void add_walls(fixture *f) {
    add_slab(f, (ettin_box){{-4.1F, -0.1F, -20.1F}, {4.1F, 0.1F, 4.1F}});
    add_slab(f, (ettin_box){{-4.1F, 2.9F, -20.1F}, {4.1F, 3.1F, 4.1F}});
    add_slab(f, (ettin_box){{-4.1F, 0, -20.1F}, {-3.9F, 3, 4.1F}});
    add_slab(f, (ettin_box){{3.9F, 0, -20.1F}, {4.1F, 3, 4.1F}});
    for (int wall = 0; wall < 4; wall++) {
        const float z = 4 - 8 * (float)wall, lintel = wall < 2 ? 2 : 0;
        add_slab(f, (ettin_box){{-4, 0, z - 0.1F}, {-1, 3, z + 0.1F}});
        add_slab(f, (ettin_box){{1, 0, z - 0.1F}, {4, 3, z + 0.1F}});
        add_slab(f, (ettin_box){{-1.1F, lintel, z - 0.1F}, {1.1F, 3, z + 0.1F}});
    }
}

static void assert_house_hides_as_it_should(fixture *f, float x) {
    const ettin_object in_kitchen = add_cube(f, x, 1, -8), aside = add_cube(f, x + 3, 1, -6),
                       in_pantry = add_cube(f, x, 1, -16);
    assert_ok(ettin_camera_look_at(f->camera, (ettin_vec3){x, 1, 12}, (ettin_vec3){x, 1, 0},
                                   (ettin_vec3){0}));
    assert_true(camera_keeps(f->camera, in_kitchen));
    assert_false(camera_keeps(f->camera, aside) || camera_keeps(f->camera, in_pantry));
    assert_ok(ettin_portal_set_open(f->scene, ettin_object_find(f->scene, "pantry door"), true));
    assert_true(camera_keeps(f->camera, in_pantry));
}

static void zones_load_under_any_manager_and_are_saved(void **state) {
    fixture *f = *state;
    ettin_node top;
    assert_ok(ettin_scene_load(f->scene, LAYOUT_FILE, NULL, &top));
    add_walls(f);
    assert_ok(ettin_scene_save(f->scene, HOUSE));
    assert_string_equal(f->log, "");
    assert_ok(ettin_scene_set_manager(f->scene, "pcz"));
    assert_house_hides_as_it_should(f, 0);
    assert_ok(ettin_node_destroy(f->scene, top));

    // The second copy's portals must lead to its own rooms.
    assert_ok(ettin_scene_set_world(f->scene, HOUSE));
    assert_ok(ettin_scene_load(f->scene, HOUSE, NULL, &top));
    assert_ok(ettin_node_set_position(f->scene, top, (ettin_vec3){100, 0, 0}));
    assert_house_hides_as_it_should(f, 100);
}

typedef struct {
    ettin_root *root;
    ettin_prefab *prefab;
} errand;

static void *load_layout(void *user) {
    errand *e = user;
    e->prefab = ettin_prefab_load(e->root, LAYOUT_FILE, NULL);
    return NULL;
}

static void each_instance_of_a_prefab_has_its_own_doors(void **state) {
    fixture *f = *state;
    errand e = {f->root};
    run_on_threads(load_layout, &e, sizeof e, 1);
    ettin_object doors[2];
    for (int i = 0; i < 2; i++) {
        const ettin_node top = ettin_prefab_instantiate(f->scene, e.prefab, (ettin_node){0});
        assert_ok(ettin_node_set_position(f->scene, top, (ettin_vec3){100 * (float)i, 0, 0}));
        doors[i] = ettin_object_find(f->scene, "pantry door");
    }
    ettin_prefab_destroy(e.prefab);
    assert_ptr_equal(ettin_portal_describe(f->scene, doors[0]),
                     ettin_portal_describe(f->scene, doors[1]));
    assert_house_hides_as_it_should(f, 100); // which opens that one
    assert_true(ettin_portal_describe(f->scene, doors[0])->is_shut);
    assert_ok(ettin_object_destroy(f->scene, doors[1]));
    assert_house_hides_as_it_should(f, 0);
}

static void any_marker_comes_back_with_its_bytes_and_links(void **state) {
    const fixture *f = *state;
    const ettin_node gone = ettin_node_create(f->scene, NULL);
    const ettin_node links[] = {gone,
                                ettin_node_create(f->scene, &(ettin_node_desc){.name = "far"})};
    const ettin_marker_desc descs[] = {
        {"set <1>", "a\0b", 4, links, 2}, {"bare"}, {"zone", "odd", 3}};
    for (int i = 0; i < 3; i++)
        assert_ok(ettin_object_set_name(
            f->scene, ettin_marker_create(f->scene, links[1], &descs[i]), descs[i].type));
    assert_ok(ettin_node_destroy(f->scene, gone));
    assert_ok(ettin_scene_save(f->scene, OTHER));

    ettin_scene *loaded = ettin_scene_create(f->root, "flat");
    assert_ok(ettin_scene_load(loaded, OTHER, NULL, NULL));
    for (int i = 0; i < 3; i++) {
        const ettin_marker_desc *desc =
            ettin_marker_describe(loaded, ettin_object_find(loaded, descs[i].type));
        assert_string_equal(desc->type, descs[i].type);
        assert_int_equal(desc->size, descs[i].size);
        assert_memory_equal(desc->bytes, descs[i].bytes, desc->size);
        assert_int_equal(desc->link_count, descs[i].link_count);
        if (!desc->link_count) continue;
        assert_false(desc->links[0].generation);
        assert_same_handle(desc->links[1], ettin_node_find(loaded, "far"));
    }
}

static ettin_status load_element(const fixture *f, const char *element) {
    char text[256] = "<scene><nodes>\n<node name='a'>";
    snprintf(text + strlen(text), sizeof text - strlen(text), "%s</node></nodes></scene>", element);
    assert_ok(ettin_file_write(f->root, OTHER, text, strlen(text)));
    return ettin_scene_load(f->scene, OTHER, NULL, NULL);
}

static void mistakes_are_named_and_other_programs_zones_left_out(void **state) {
    const fixture *f = *state;
    static const char *const mistakes[][2] = {
        {"<zone box='0 0 0 1 1'/>", "box"},
        {"<zone box='0 0 0 1 -1 1'/>", "box"},
        {"<portal corners='0 0 0 1 1 1'/>", "3 to 16"},
        {"<portal corners='0 0 0 1 1 1 0 1 0 7'/>", "corners"},
        {"<portal corners='0 0 0 1 1 1 0 1 0' zone='a' targetZone='b'/>", "\"b\""},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        assert_int_equal(load_element(f, mistakes[i][0]), ETTIN_BAD_FILE);
        assert_contains(ettin_root_last_error(f->root).message, "line 2");
        assert_contains(ettin_root_last_error(f->root).message, mistakes[i][1]);
    }
    assert_ok(load_element(f, "<zone id='1'/><portal to='2'/><marker type='t' dataFile='gone'/>"));
    assert_contains(f->log, "left out: <zone>");
    assert_contains(f->log, "gone");
    assert_null(ettin_scene_suited_factory(f->scene));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_UNDER("flat", zones_load_under_any_manager_and_are_saved),
        TEST_UNDER("pcz", each_instance_of_a_prefab_has_its_own_doors),
        SCENE_TEST(any_marker_comes_back_with_its_bytes_and_links),
        SCENE_TEST(mistakes_are_named_and_other_programs_zones_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
