// Saving a scene as DotScene, and reading it back.
#include "listing.h"

#include <signal.h>
#include <sys/resource.h>

static ettin_scene *save_and_load(sandbox *box, ettin_scene *scene) {
    const path_text path = path_of(box, "saved & 場景.scene");
    if (ettin_scene_save(scene, path.text) != ETTIN_OK) fail_msg("%s", box->trouble);
    ettin_scene *copy = load(box, path);
    assert_string_equal(box->trouble, "");
    return copy;
}

static void every_kind_of_content_reads_back_the_same(void **state) {
    static const char *const seeds[] = {"gltf/animated.gltf",       "gltf/furnished.gltf",
                                        "gltf/textured.glb",        "mesh/packed.mesh",
                                        "mesh/big_endian.mesh",     "dot_scene/ogre.scene",
                                        "dot_scene/ogre_max.scene", "dot_scene/ettin.scene"};
    sandbox *box = *state;
    put_seed(box, "mesh/parts.mesh");
    put_seed(box, "material/inherited.material");
    put_png(box, "other.png");
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        ettin_scene *scene = load(box, put_seed(box, seeds[i]));
        ettin_scene *copy = save_and_load(box, scene);
        expect_same_scene(scene, copy);
        for (ettin_animation *each = NULL; (each = ettin_scene_next_animation(scene, each));) {
            pose_at(scene, ettin_animation_describe(each)->name, 0.375F);
            pose_at(copy, ettin_animation_describe(each)->name, 0.375F);
            expect_same_scene(scene, copy);
        }
    }
}

static void an_occluder_keeps_its_holes_and_hides_the_same(void **state) {
    static const ettin_vec3 wall[] = {{-5, -5, 0}, {5, -5, 0}, {5, 5, 0}, {-5, 5, 0}};
    static const ettin_vec3 window[] = {{-1, -1, 0}, {0.1F, -1, 0}, {0.1F, 1, 0}, {-1, 1, 0}};
    static const ettin_vec3 crack[] = {{-4, 3, 0}, {-3, 3, 0}, {-4, 4, 0}};
    const ettin_polygon holes[] = {{window, 4}, {crack, 3}};
    sandbox *box = *state;
    ettin_scene *scene = ettin_scene_create(box->root, "quadtree");
    ettin_mesh *ball = ettin_mesh_create_sphere(box->root, 0.5F, 0, NULL);
    ettin_node_create(scene,
                      &(ettin_node_desc){.name = "seen", .position = {0, 0, -20}, .mesh = ball});
    ettin_node_create(scene,
                      &(ettin_node_desc){.name = "hidden", .position = {5, 0, -20}, .mesh = ball});
    ettin_occluder_create(
        scene,
        ettin_node_create(scene, &(ettin_node_desc){.name = "wall", .position = {0, 0, -10}}),
        &(ettin_occluder_desc){{wall, 4}, holes, 2, .one_sided = true});

    ettin_scene *copy = save_and_load(box, scene);
    ettin_occluder_shape shape;
    assert_ok(ettin_occluder_describe(copy, object_on(copy, "wall"), &shape));
    assert_true(shape.polygon.one_sided);
    assert_memory_equal(shape.polygon.outline.corners, wall, sizeof wall);
    assert_int_equal(shape.polygon.hole_count, 2);
    assert_memory_equal(shape.polygon.holes[0].corners, window, sizeof window);
    assert_memory_equal(shape.polygon.holes[1].corners, crack, sizeof crack);

    ettin_camera *camera = ettin_camera_create(copy, NULL, NULL);
    assert_true(camera_keeps(camera, object_on(copy, "seen")));
    assert_false(camera_keeps(camera, object_on(copy, "hidden")));
}

static void give_everything_the_name(sandbox *box, ettin_scene *scene, const char *name) {
    static const ettin_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    ettin_texture *texture = ettin_texture_decode(box->root, two_pixel_png, sizeof two_pixel_png,
                                                  &(ettin_texture_desc){.name = name});
    ettin_material *material = ettin_material_create(
        box->root, &(ettin_material_desc){.name = name, .base_color_map = texture});
    const ettin_submesh part = {.vertex_count = 3, .positions = corners, .material = material};
    ettin_mesh *mesh = ettin_mesh_create(box->root, &(ettin_mesh_desc){name, &part, 1});
    const ettin_node node =
        ettin_node_create(scene, &(ettin_node_desc){.name = name, .mesh = mesh});
    assert_ok(ettin_object_set_name(scene, ettin_node_first_object(scene, node), name));
    assert_ok(ettin_node_set_property(scene, node, name, name));
    assert_non_null(ettin_camera_create(scene, name, NULL));
}

static void names_stay_text_whatever_they_hold(void **state) {
    char every_byte[256] = "";
    for (int i = 1; i < 256; i++) every_byte[i - 1] = (char)i;
    const char *const names[] = {every_byte,
                                 "\"/><node name=\"x",
                                 "]]>&amp;&#10;<!--",
                                 " \t\r\n ",
                                 "../../up",
                                 "C:CON",
                                 "}\nmaterial x : y {",
                                 "%s%n",
                                 "Žluť 場景 🌍",
                                 "\xF4\x8F\xB8\x81",
                                 "\xEF\xBF\xBE\xED\xA0\x80\xC0",
                                 "BaseWhite"};
    sandbox *box = *state;
    ettin_scene *scene = ettin_scene_create(box->root, "flat");
    for (size_t i = 0; i < COUNT_OF(names); i++) give_everything_the_name(box, scene, names[i]);
    ettin_scene *copy = save_and_load(box, scene);
    expect_same_scene(scene, copy);
}

static void top_nodes_do_not_pile_up(void **state) {
    sandbox *box = *state;
    ettin_scene *growing = load(box, put_seed(box, "gltf/animated.gltf"));
    ettin_scene *named = save_and_load(box, growing);
    const uint32_t count = ettin_scene_count(growing).nodes;
    for (uint32_t trip = 1; trip <= 3; trip++) {
        ettin_node_create(growing, NULL);
        growing = save_and_load(box, growing);
        assert_ok(ettin_scene_shift_origin(growing, (ettin_vec3){1, 2, 3}));
        assert_int_equal(ettin_scene_count(growing).nodes, count + trip);

        assert_ok(
            ettin_node_set_name(named, ettin_node_first_child(named, (ettin_node){0}), "level"));
        named = save_and_load(box, named);
        assert_int_equal(ettin_scene_count(named).nodes, count);
        assert_true(ettin_node_is_load_top(named, node_named(named, "level")));
    }
}

static void a_top_node_that_was_moved_is_kept(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = save_and_load(box, create_lived_in_scene(box));
    assert_ok(ettin_node_set_position(scene, ettin_node_first_child(scene, (ettin_node){0}),
                                      (ettin_vec3){5, 0, 0}));
    assert_ok(ettin_scene_shift_origin(scene, (ettin_vec3){1, 0, 0}));
    assert_vec3_near(world_position(save_and_load(box, scene), "resident"), 4, 0, 0, 0);
}

static void shifting_the_origin_still_restores_precision(void **state) {
    sandbox *box = *state;
    const ettin_vec3 far = {1e6F, 0, 0};
    ettin_scene *scene = ettin_scene_create(box->root, "quadtree");
    const ettin_track track = {
        ettin_node_create(scene, &(ettin_node_desc){.name = "far", .position = far}),
        .key_count = 1, .times = (float[]){0}, .values = (float[]){far.x, 2, 0}};
    ettin_animation_create(scene, &(ettin_animation_desc){"rise", &track, 1});
    ettin_camera_create(scene, "eye", &(ettin_camera_desc){.pose.position = far});
    scene = save_and_load(box, save_and_load(box, scene));

    assert_ok(ettin_scene_shift_origin(scene, far));
    assert_ok(ettin_node_translate(scene, node_named(scene, "far"), (ettin_vec3){0.01F, 0, 0},
                                   ETTIN_SPACE_WORLD));
    assert_vec3_near(world_position(scene, "far"), 0.01F, 0, 0, 0);
    pose_at(scene, "rise", 0);
    assert_vec3_near(world_position(scene, "far"), 0, 2, 0, 0);
    assert_vec3_near(
        ettin_camera_ray(ettin_camera_find(scene, "eye"), (ettin_vec2){0.5F, 0.5F}).origin, 0, 0,
        -0.1F, 1e-6);
}

static void a_camera_sees_the_same_through_its_matrices(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = ettin_scene_create(box->root, "quadtree");
    ettin_camera *camera = ettin_camera_create(
        scene, "eye", &(ettin_camera_desc){.pose = {{1, 2, 3}, {0, 0.6F, 0, 0.8F}}});
    ettin_camera_view view;
    assert_ok(ettin_camera_get_view(camera, ETTIN_DEPTH_REVERSED, &view));
    assert_ok(ettin_camera_edit(camera, &(ettin_camera_desc){0}));
    assert_ok(
        ettin_camera_set_matrices(camera, &view.view, &view.projection, ETTIN_DEPTH_REVERSED));
    assert_ok(ettin_scene_shift_origin(scene, (ettin_vec3){10, 20, 30}));

    const ettin_vec2 corner = {1, 1};
    const ettin_vec3 start = ettin_camera_ray(camera, corner).origin;
    camera = ettin_camera_find(save_and_load(box, scene), "eye");
    assert_vec3_near(ettin_camera_ray(camera, corner).origin, start.x, start.y, start.z, 1e-5);
}

static void what_the_file_cannot_hold_is_named(void **state) {
    static const ettin_custom_type smoke = {.name = "smoke"};
    sandbox *box = *state;
    ettin_scene *scene = create_lived_in_scene(box);
    ettin_custom_create(scene, node_named(scene, "resident"), &smoke, ettin_box_empty(), NULL);
    assert_ok(ettin_scene_save(scene, path_of(box, "a.scene").text));
    assert_contains(box->trouble, "not saved: the custom object \"smoke\"");
}

// Saves a scene, and returns another that differs in its nodes, mesh and material.
static ettin_scene *save_old_and_load_new(sandbox *box, path_text path) {
    assert_ok(ettin_scene_save(create_lived_in_scene(box), path.text));
    return load(box, put_seed(box, "gltf/textured.glb"));
}

static void expect_old_file(sandbox *box, path_text path) {
    ettin_scene *scene = load(box, path);
    assert_int_equal(part_on(scene, "resident", 0)->index_count, 36);
    ettin_scene_destroy(scene);
}

static void a_save_that_runs_out_of_room_leaves_the_old_file_whole(void **state) {
    sandbox *box = *state;
    const path_text path = path_of(box, "a.scene");
    ettin_scene *scene = save_old_and_load_new(box, path);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    // From too little for any file, to enough for all but the scene's own.
    for (rlim_t room = 0; room <= 800; room += 100) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, usual.rlim_max});
        const ettin_status status = ettin_scene_save(scene, path.text);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_int_equal(status, ETTIN_IO_ERROR);
        expect_old_file(box, path);
    }
}

static void a_save_that_runs_out_of_memory_leaves_the_old_file_whole(void **state) {
    sandbox *box = *state;
    const path_text path = path_of(box, "a.scene");
    ettin_scene *scene = save_old_and_load_new(box, path);
    scarcity *memory = &box->memory;
    memory->f.root = box->root;
    assert_ok(ettin_scene_update(scene));
    for (memory->turn = 0;; memory->turn++) {
        memory->refused = false;
        scarcity_begin(memory);
        if (!scarcity_end(memory, ettin_scene_save(scene, path.text) == ETTIN_OK)) break;
        expect_old_file(box, path);
    }
    expect_same_scene(scene, load(box, path));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(every_kind_of_content_reads_back_the_same),
        FORMAT_TEST(an_occluder_keeps_its_holes_and_hides_the_same),
        FORMAT_TEST(names_stay_text_whatever_they_hold),
        FORMAT_TEST(top_nodes_do_not_pile_up),
        FORMAT_TEST(a_top_node_that_was_moved_is_kept),
        FORMAT_TEST(shifting_the_origin_still_restores_precision),
        FORMAT_TEST(a_camera_sees_the_same_through_its_matrices),
        FORMAT_TEST(what_the_file_cannot_hold_is_named),
        FORMAT_TEST(a_save_that_runs_out_of_room_leaves_the_old_file_whole),
        FORMAT_TEST(a_save_that_runs_out_of_memory_leaves_the_old_file_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
