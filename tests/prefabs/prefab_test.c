// Prefabs: what their instances share, what each has of its own, and what is left afterwards.
#include "formats/ogre_meshes.h"
#include "saving/random_edits.h"

static const ettin_node origin;

static ettin_prefab *load_prefab(sandbox *box, path_text path) {
    ettin_prefab *prefab = ettin_prefab_load(box->root, path.text, NULL);
    if (!prefab) fail_msg("%s", box->trouble);
    return prefab;
}

static ettin_object first_on(const ettin_scene *scene, ettin_node top, const char *name) {
    return ettin_node_first_object(scene, ettin_node_find_below(scene, top, name));
}

static void expect_empty(ettin_scene *scene) {
    assert_int_equal(ettin_scene_count(scene).nodes, 0);
    assert_int_equal(ettin_scene_next_object(scene, (ettin_object){0}).generation, 0);
    assert_null(ettin_scene_next_animation(scene, NULL));
    assert_null(ettin_scene_next_camera(scene, NULL));
    assert_null(ettin_scene_next_static_geometry(scene, NULL));
}

static void instances_share_what_is_large_and_play_apart(void **state) {
    sandbox *box = *state;
    ettin_prefab *prefab = load_prefab(box, put_seed(box, "gltf/animated.gltf"));
    ettin_scene *scene = ettin_scene_create(box->root, "quadtree");
    const ettin_node a = ettin_prefab_instantiate(scene, prefab, origin);
    const ettin_node b = ettin_prefab_instantiate(scene, prefab, origin);
    ettin_prefab_destroy(prefab);

    const ettin_object bodies[] = {first_on(scene, a, "body"), first_on(scene, b, "body")};
    assert_ptr_equal(ettin_entity_mesh(scene, bodies[0]), ettin_entity_mesh(scene, bodies[1]));
    const ettin_skin_desc skin = ettin_entity_skin(scene, bodies[1]);
    assert_ptr_equal(skin.inverse_binds, ettin_entity_skin(scene, bodies[0]).inverse_binds);
    const ettin_node knee = ettin_node_find_below(scene, b, "knee");
    assert_same_handle(skin.joints[1], knee);
    ettin_animation *walk = ettin_animation_find_below(scene, b, "walk");
    assert_ptr_equal(ettin_animation_describe(walk)->tracks->values,
                     ettin_animation_describe(ettin_animation_find(scene, "walk"))->tracks->values);

    assert_ok(ettin_animation_set_state(walk, &(ettin_animation_state){true, .weight = 1}));
    assert_ok(ettin_scene_animate(scene, 0));
    assert_vec3_near(ettin_node_pose(scene, knee).position, 3, 4, 5, 0);
    assert_vec3_near(ettin_node_pose(scene, ettin_node_find_below(scene, a, "knee")).position, 0, 1,
                     0, 0);

    assert_ok(ettin_node_destroy(scene, a));
    assert_ptr_equal(ettin_animation_find(scene, "walk"), walk);
    assert_ok(ettin_node_destroy(scene, b));
    expect_empty(scene);
}

static uint32_t count_in_file(sandbox *box, path_text path, const char *part) {
    const ettin_bytes text = read_whole(box, path);
    uint32_t count = 0;
    for (const char *at = text.data; (at = strstr(at, part)); at++) count++;
    ettin_free(box->root, text.data);
    return count;
}

static void a_save_writes_what_instances_share_once(void **state) {
    enum { TRACKS = 3, JOINTS = 2 };
    sandbox *box = *state;
    const ettin_prefab *prefab = load_prefab(box, put_seed(box, "gltf/animated.gltf"));
    ettin_scene *scene = ettin_scene_create(box->root, "quadtree");
    const ettin_node crowd = ettin_node_create(scene, NULL);
    for (int i = 0; i < 5; i++) ettin_prefab_instantiate(scene, prefab, crowd);
    const path_text path = path_of(box, "crowd.scene");
    for (int round = 0; round < 2; round++) {
        assert_ok(ettin_scene_save(scene, path.text));
        assert_int_equal(count_in_file(box, path, " values="), TRACKS);
        assert_int_equal(count_in_file(box, path, " inverseBind="), JOINTS);
        ettin_scene *loaded = load(box, path);
        expect_same_scene(scene, loaded);
        scene = loaded;
    }
}

static void a_file_cannot_share_what_it_does_not_have(void **state) {
    sandbox *box = *state;
    const char *const contents[][2] = {
        {"<sceneAnimation keysOf='1'/>", "keysOf"},
        {"<sceneAnimation keys='1'/><sceneAnimation keysOf='1'><track node='1'/></sceneAnimation>",
         "needs 0 nodes"},
        {"<entity meshFile='a.mesh'><skin binds='1'><joint/></skin></entity>"
         "<entity meshFile='a.mesh'><skin bindsOf='1'><joint/><joint/></skin></entity>",
         "bindsOf"}};
    put_square(box, "a.mesh", "");
    for (size_t i = 0; i < COUNT_OF(contents); i++)
        expect_refusal(
            box,
            put_format(box, "a.scene", "<scene><node id='1'>%s</node></scene>", contents[i][0]),
            ETTIN_BAD_FILE, contents[i][1]);
}

static void a_prefab_of_a_random_scene_gives_the_same_scene(void **state) {
    sandbox *box = *state;
    const path_text image = put_png(box, "image.png"), chunk = put_seed(box, "gltf/animated.gltf");
    editor e = {.root = box->root, .image = image.text, .chunk = chunk.text, .lossy = true};
    for (uint64_t seed = 0; seed < 40; seed++) {
        e.random.state = seed;
        e.scene = ettin_scene_create(box->root, "quadtree");
        for (int i = 0; i < 200; i++) edit_at_random(&e);
        ettin_scene *copy = ettin_scene_create(box->root, "flat");
        ettin_prefab *prefab = ettin_prefab_create(e.scene, origin);
        const ettin_environment environment = ettin_prefab_environment(prefab);
        assert_ok(ettin_scene_set_environment(copy, &environment));
        const ettin_node top = ettin_prefab_instantiate(copy, prefab, origin);
        ettin_prefab_destroy(prefab);

        // Give the original the same extra node.
        const ettin_node extra = ettin_node_create(e.scene, NULL);
        for (ettin_node node;
             (node = ettin_node_first_child(e.scene, origin)).index != extra.index;)
            assert_ok(ettin_node_set_parent(e.scene, node, extra));
        expect_same_scene(e.scene, copy);
        assert_ok(ettin_node_destroy(copy, top));
        expect_empty(copy);
        ettin_scene_destroy(copy);
        ettin_scene_destroy(e.scene);
    }
}

static ettin_node add_node(ettin_scene *scene, ettin_node parent, const char *name) {
    return ettin_node_create(scene, &(ettin_node_desc){parent, name});
}

static ettin_animation *add_animation(ettin_scene *scene, const char *name, ettin_node node) {
    const ettin_track track = {node, .key_count = 1, .times = (float[]){0},
                               .values = (float[]){1, 2, 3}};
    return ettin_animation_create(scene, &(ettin_animation_desc){name, &track, 1});
}

// A cart, with one of each thing that concerns it, and one of each that does not.
static ettin_node add_cart_and_barn(ettin_scene *scene) {
    ettin_mesh *mesh = ettin_mesh_create_sphere(ettin_scene_root(scene), 1, 4, NULL);
    const ettin_node barn =
        ettin_node_create(scene, &(ettin_node_desc){.name = "barn", .mesh = mesh});
    const ettin_node cart =
        ettin_node_create(scene, &(ettin_node_desc){barn, "cart", .position = {5, 0, 0}});
    const ettin_node wheel =
        ettin_node_create(scene, &(ettin_node_desc){cart, "wheel", .mesh = mesh});
    ettin_mesh_destroy(mesh);
    ettin_camera_create(scene, "barn", &(ettin_camera_desc){.node = barn});
    ettin_camera_create(scene, "wheel", &(ettin_camera_desc){.node = wheel});
    add_animation(scene, "sway", barn);
    add_animation(scene, "roll", wheel);
    ettin_static_geometry *geometry = ettin_static_geometry_create(scene, 0);
    assert_ok(ettin_static_geometry_add_subtree(geometry, barn));
    assert_ok(ettin_static_geometry_build(geometry));
    return cart;
}

static void expect_only_the_cart(ettin_scene *scene) {
    assert_int_equal(ettin_scene_count(scene).entities, 1);
    assert_vec3_near(world_position(scene, "wheel"), 5, 0, 0, 0);
    assert_true(ettin_object_configuration(scene, object_on(scene, "wheel")).visible);
    assert_same_handle(ettin_camera_describe(ettin_camera_find(scene, "wheel")).node,
                       node_named(scene, "wheel"));
    assert_non_null(ettin_animation_find_below(scene, node_named(scene, "cart"), "roll"));
    assert_null(ettin_camera_find(scene, "barn"));
    assert_null(ettin_animation_find(scene, "sway"));
    assert_null(ettin_scene_next_static_geometry(scene, NULL));
}

static void a_subtree_is_copied_or_saved_with_what_concerns_it(void **state) {
    sandbox *box = *state;
    ettin_scene *farm = ettin_scene_create(box->root, "quadtree");
    const ettin_node cart = add_cart_and_barn(farm);
    const ettin_prefab *prefab = ettin_prefab_create(farm, cart);
    const path_text path = path_of(box, "cart.scene");
    assert_ok(ettin_node_save(farm, cart, path.text));
    assert_string_equal(box->trouble, "");
    ettin_scene_destroy(farm);

    ettin_scene *road = ettin_scene_create(box->root, "quadtree");
    const ettin_node top = ettin_prefab_instantiate(road, prefab, origin);
    assert_string_equal(ettin_node_name(road, top), "cart");
    expect_only_the_cart(road);
    expect_only_the_cart(load(box, path));
    assert_ok(ettin_node_destroy(road, top));
    expect_empty(road);
}

static double map_x(ettin_scene *scene, const char *name) {
    return ettin_node_map_position(scene, node_named(scene, name)).x;
}

static void a_saved_subtree_keeps_its_place_on_the_map(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = ettin_scene_create(box->root, "quadtree");
    const ettin_node map = ettin_node_create(scene, NULL);
    const ettin_node tile = ettin_node_create(
        scene, &(ettin_node_desc){.parent = map, .name = "tile", .position = {1000, 0, 0}});
    assert_ok(ettin_scene_set_origin(scene, (ettin_vec3d){990, 0, 0}));
    const path_text path = path_of(box, "part.scene");
    assert_ok(ettin_node_save(scene, tile, path.text));
    assert_true(map_x(load(box, path), "tile") == 1000);
    assert_ok(ettin_node_save(scene, map, path.text));
    assert_true(map_x(load(box, path), "tile") == 1000);
}

static void a_saved_origin_is_restored_or_reported(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = ettin_scene_create(box->root, "quadtree");
    const ettin_node mast = ettin_node_create(scene, &(ettin_node_desc){.name = "mast"});
    assert_ok(ettin_scene_set_origin(scene, (ettin_vec3d){990, 0, 0}));
    const path_text path = path_of(box, "mast.scene");
    assert_ok(ettin_scene_save(scene, path.text));

    assert_ok(ettin_node_destroy(scene, mast));
    assert_ok(ettin_scene_set_origin(scene, (ettin_vec3d){70, 0, 0}));
    for (int i = 0; i < 2; i++) {
        assert_ok(ettin_scene_load(scene, path.text, NULL, NULL));
        assert_true(map_x(scene, "mast") == 0);
    }
    assert_string_equal(box->trouble, "");
    assert_ok(ettin_scene_set_origin(scene, (ettin_vec3d){70, 0, 0}));
    assert_ok(ettin_scene_load(scene, path.text, NULL, NULL));
    assert_contains(box->trouble, "mast.scene was saved with another origin");
    assert_contains(box->trouble, "(920");
}

static void an_instance_follows_edits_of_the_meshes_in_its_prefab(void **state) {
    sandbox *box = *state;
    const ettin_prefab *prefab = load_prefab(box, put_square(box, "a.mesh", ""));
    ettin_scene *scene = ettin_scene_create(box->root, "quadtree");
    ettin_mesh *mesh = ettin_entity_mesh(
        scene, first_on(scene, ettin_prefab_instantiate(scene, prefab, origin), "a.mesh"));
    const ettin_box far_off = {{0, 0, 0}, {99, 1, 1}};
    assert_ok(ettin_mesh_edit(mesh, &(ettin_mesh_desc){.bounds = &far_off}));
    const ettin_object later =
        first_on(scene, ettin_prefab_instantiate(scene, prefab, origin), "a.mesh");
    assert_near(ettin_object_world_bounds(scene, later).max.x, 99, 1e-3);
}

static void an_instance_leaves_the_environment_alone(void **state) {
    sandbox *box = *state;
    const ettin_prefab *prefab = load_prefab(
        box,
        put_format(box, "a.scene",
                   "<scene><environment><colourAmbient r='1' g='0' b='0'/></environment></scene>"));
    ettin_scene *scene = create_lived_in_scene(box);
    assert_ok(ettin_node_destroy(scene, ettin_prefab_instantiate(scene, prefab, origin)));
    expect_untouched(scene);
    assert_color_near(ettin_prefab_environment(prefab).ambient, 1, 0, 0, 1);
}

static void count_release(void *count) { ++*(int *)count; }

static void user_data_that_copies_share_is_released_once(void **state) {
    static const ettin_custom_type type = {"counted", .release = count_release};
    sandbox *box = *state;
    ettin_scene *scene = ettin_scene_create(box->root, "quadtree");
    int shared = 0, own = 0;
    ettin_node nodes[3] = {add_node(scene, origin, "a")};
    ettin_custom_create(scene, nodes[0], &type, ettin_box_empty(), &shared);
    ettin_prefab *prefab = ettin_prefab_create(scene, nodes[0]);
    for (int i = 1; i < 3; i++) nodes[i] = ettin_prefab_instantiate(scene, prefab, origin);
    assert_ok(ettin_object_set_user_data(scene, first_on(scene, nodes[1], "a"), &own));
    ettin_prefab_destroy(prefab);
    for (int i = 0; i < 3; i++) {
        assert_ok(ettin_node_destroy(scene, nodes[i]));
        assert_int_equal(own, i >= 1);
        assert_int_equal(shared, i == 2);
    }
}

static void finding_below_agrees_with_a_walk(void **state) {
    enum { NODES = 300 };
    sandbox *box = *state;
    ettin_scene *scene = ettin_scene_create(box->root, "flat");
    random_source random = {1};
    ettin_node nodes[NODES] = {origin};
    char name[2] = "";
    for (uint32_t i = 1; i < NODES; i++) {
        name[0] = (char)('a' + random_below(&random, 1 + random_below(&random, 26)));
        nodes[i] = add_node(scene, nodes[random_below(&random, i)], name);
    }
    for (uint32_t i = 0; i < NODES * 26; i++) {
        const ettin_node top = nodes[i / 26];
        name[0] = (char)('a' + i % 26);
        ettin_node first = top.generation ? top : ettin_node_first_child(scene, top);
        while (first.generation && strcmp(ettin_node_name(scene, first), name) != 0)
            first = ettin_node_next_below(scene, top, first);
        const ettin_node found = ettin_node_find_below(scene, top, name);
        assert_same_handle(found, first);
    }
}

static void an_animation_is_found_below_the_nodes_that_it_moves(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = ettin_scene_create(box->root, "flat");
    const ettin_node a = add_node(scene, origin, "a"), b = add_node(scene, origin, "b");
    const ettin_animation *first = add_animation(scene, "wave", a);
    const ettin_animation *second = add_animation(scene, "wave", add_node(scene, b, "hand"));
    assert_ptr_equal(ettin_animation_find_below(scene, b, "wave"), second);
    assert_ptr_equal(ettin_animation_find_below(scene, origin, "wave"), first);
    assert_null(ettin_animation_find_below(scene, add_node(scene, a, "leaf"), "wave"));
}

// The root keeps a table or two from its first load, so the count starts after that.
static void a_cancelled_or_failed_load_leaves_nothing(void **state) {
    sandbox *box = *state;
    const path_text path = put_level(box);
    progress_log log = {0};
    ettin_error error = {ETTIN_BUSY};
    const ettin_prefab_desc desc = {true, note_progress, &log, &error};
    ettin_prefab_destroy(ettin_prefab_load(box->root, path.text, &desc));
    assert_ok(error.status);
    assert_near(log.done, 1, 0);
    const long blocks = box->memory.blocks;

    for (uint32_t report = log.reports; report; report--) {
        log = (progress_log){.cancel_at = report};
        assert_null(ettin_prefab_load(box->root, path.text, &desc));
        assert_int_equal(error.status, ETTIN_CANCELLED);
        assert_int_equal(log.reports, report);
        assert_int_equal(box->memory.blocks, blocks);
    }
    for (long turn = 0;; turn++) {
        log = (progress_log){0};
        box->memory.countdown = turn;
        const ettin_prefab *prefab = ettin_prefab_load(box->root, path.text, &desc);
        box->memory.countdown = -1;
        if (prefab) break;
        assert_int_equal(error.status, ETTIN_OUT_OF_MEMORY);
        assert_contains(error.message, path.text);
        assert_int_equal(box->memory.blocks, blocks);
    }
}

static void run_round(sandbox *box, ettin_camera *camera, path_text path) {
    ettin_scene *scene = ettin_camera_scene(camera);
    ettin_prefab *prefab = load_prefab(box, path);
    const ettin_node top = ettin_prefab_instantiate(scene, prefab, origin);
    ettin_prefab_destroy(prefab);
    assert_ok(ettin_scene_animate(scene, 0.1F));
    assert_true(ettin_camera_cull(camera)->batch_count);
    assert_ok(ettin_node_destroy(scene, top));
    assert_false(ettin_camera_cull(camera)->batch_count);
}

// An array that grew would show in the bytes that a round asks for.
static void memory_is_level_after_ten_thousand_rounds(void **state) {
    enum { ROUNDS = 10000, SETTLING = ROUNDS / 2 };
    sandbox *box = *state;
    const path_text path = put_level(box);
    const ettin_camera_desc behind = {.pose = {{0, 0, 20}}};
    ettin_camera *camera =
        ettin_camera_create(ettin_scene_create(box->root, "quadtree"), NULL, &behind);
    long blocks = 0;
    size_t bytes = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const size_t before = box->memory.bytes_asked;
        run_round(box, camera, path);
        if (round < SETTLING) {
            blocks = box->memory.blocks;
            bytes = box->memory.bytes_asked - before;
        }
        assert_int_equal(box->memory.blocks, blocks);
        assert_int_equal(box->memory.bytes_asked - before, bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(instances_share_what_is_large_and_play_apart),
        FORMAT_TEST(a_save_writes_what_instances_share_once),
        FORMAT_TEST(a_file_cannot_share_what_it_does_not_have),
        FORMAT_TEST(a_prefab_of_a_random_scene_gives_the_same_scene),
        FORMAT_TEST(a_subtree_is_copied_or_saved_with_what_concerns_it),
        FORMAT_TEST(a_saved_subtree_keeps_its_place_on_the_map),
        FORMAT_TEST(a_saved_origin_is_restored_or_reported),
        FORMAT_TEST(an_instance_follows_edits_of_the_meshes_in_its_prefab),
        FORMAT_TEST(an_instance_leaves_the_environment_alone),
        FORMAT_TEST(user_data_that_copies_share_is_released_once),
        FORMAT_TEST(finding_below_agrees_with_a_walk),
        FORMAT_TEST(an_animation_is_found_below_the_nodes_that_it_moves),
        FORMAT_TEST(a_cancelled_or_failed_load_leaves_nothing),
        FORMAT_TEST(memory_is_level_after_ten_thousand_rounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
