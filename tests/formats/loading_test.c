// What holds for every importer: progress, cancelling, damage, scarce memory, depth and locale.
#include "ogre_meshes.h"
#include "threading.h"

#include <locale.h>

// Between them, these reach nearly every step of the importers.
static const char *const seeds[] = {
    "gltf/animated.gltf",       "gltf/furnished.gltf",   "gltf/textured.glb",
    "mesh/packed.mesh",         "mesh/big_endian.mesh",  "dot_scene/ogre.scene",
    "dot_scene/ogre_max.scene", "dot_scene/ettin.scene", "ply/binary.ply",
    "stl/binary.stl",
};

static path_text put_triangle(sandbox *box) {
    return put_text(box, "a.obj", "o a\nv 1.5 -2.25 0.125\nv 9 0 1\nv 9 9 1\nf 1 2 3\n");
}

static path_text put_collada(sandbox *box) {
    return put_text(box, "a.dae",
                    "<COLLADA><library_visual_scenes><visual_scene id='s'><node/></visual_scene>"
                    "</library_visual_scenes></COLLADA>");
}

static ettin_status load_watched(ettin_scene *scene, path_text path, progress_log *log) {
    return ettin_scene_load(scene, path.text,
                            &(ettin_load_desc){.progress = note_progress, .user = log}, NULL);
}

static void progress_through_a_large_file_comes_in_small_steps(void **state) {
    sandbox *box = *state;
    const path_text files[] = {
        put_repeated(box, "a.gltf", "{'asset':{'version':'2.0'},'nodes':[",
                     "{'name':'n%u','translation':[%u,0,0]},", 20000, "{}]}"),
        put_repeated(box, "a.scene", "<scene><nodes>",
                     "<node name='n%u'><position x='%u' y='0' z='0'/></node>", 20000,
                     "</nodes></scene>"),
        put_repeated(box, "a.obj", "v 0 0 0\nv 1 0 0\n", "o n%u\nv 0 %u 0\nf 1 2 -1\n", 20000, ""),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        progress_log log = {0};
        assert_ok(load_watched(ettin_scene_create(box->root, "flat"), files[i], &log));
        assert_near(log.done, 1, 0);
        assert_near(log.longest_step, 0, 0.2);
    }
}

static void cancel_at_each_report(sandbox *box, path_text path, uint32_t most) {
    ettin_scene *scene = create_lived_in_scene(box);
    for (uint32_t report = 1; report <= most; report++) {
        progress_log log = {.cancel_at = report};
        const ettin_status status = load_watched(scene, path, &log);
        if (log.reports < report) return;
        assert_int_equal(status, ETTIN_CANCELLED);
        assert_int_equal(log.reports, report);
        expect_untouched(scene);
    }
}

static void cancelling_at_any_report_leaves_the_scene_as_it_was(void **state) {
    sandbox *box = *state;
    put_companions(box);
    for (size_t i = 0; i < COUNT_OF(seeds); i++)
        cancel_at_each_report(box, put_seed(box, seeds[i]), UINT32_MAX);
    // The third comes while the converter runs.
    cancel_at_each_report(box, put_collada(box), 3);
}

static void fail_each_allocation(sandbox *box, path_text path) {
    scarcity *memory = &box->memory;
    memory->f.root = box->root;
    for (memory->turn = 0;; memory->turn++) {
        ettin_scene *scene = create_lived_in_scene(box);
        memory->refused = false;
        scarcity_begin(memory);
        const ettin_status status = ettin_scene_load(scene, path.text, NULL, NULL);
        if (!scarcity_end(memory, status == ETTIN_OK)) return;
        assert_int_equal(status, ETTIN_OUT_OF_MEMORY);
        expect_untouched(scene);
        ettin_scene_destroy(scene);
    }
}

static void any_failed_allocation_leaves_the_scene_as_it_was(void **state) {
    sandbox *box = *state;
    put_companions(box);
    for (size_t i = 0; i < COUNT_OF(seeds); i++) fail_each_allocation(box, put_seed(box, seeds[i]));
    fail_each_allocation(box, put_collada(box));
    fail_each_allocation(box, put_seed(box, "ply/text.ply"));
    put_png(box, "a.tga");
    put_seed(box, "mtl/house.mtl");
    fail_each_allocation(box, put_seed(box, "obj/house.obj"));
    fail_each_allocation(box, put_seed(box, "mesh/moving.mesh"));
    fail_each_allocation(box, put_text(box, "mended.scene", "<scene a=\"&\"/>"));
}

static void refuse_each_beginning(sandbox *box, path_text path) {
    const ettin_bytes whole = read_whole(box, path);
    const char *name = strrchr(path.text, '/') + 1;
    // The last byte of a text file is only the end of its line.
    for (size_t size = 0; size + 1 < whole.size; size += 1 + whole.size / 50) {
        ettin_scene *scene = create_lived_in_scene(box);
        if (ettin_scene_load(scene, put_bytes(box, name, whole.data, size).text, NULL, NULL) !=
            ETTIN_BAD_FILE)
            fail_msg("the first %zu bytes of %s were not called a bad file", size, name);
        expect_untouched(scene);
        ettin_scene_destroy(scene);
    }
    ettin_free(box->root, whole.data);
}

static void a_file_that_is_cut_short_anywhere_is_refused(void **state) {
    sandbox *box = *state;
    for (size_t i = 0; i < COUNT_OF(seeds); i++)
        refuse_each_beginning(box, put_seed(box, seeds[i]));
}

static void a_file_of_another_type_is_refused(void **state) {
    static const char *const names[] = {"a.gltf", "a.glb", "a.scene", "a.mesh", "a.obj",
                                        "a.fbx",  "a.dae", "a.ply",   "a.stl"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        expect_refusal(*state, put_png(*state, names[i]), ETTIN_BAD_FILE, names[i]);
}

typedef struct {
    ettin_root *root;
    path_text path, copy;
    ettin_box bounds;
    bool kept;
} chain_trial;

static void *load_cull_save_and_destroy(void *context) {
    chain_trial *trial = context;
    ettin_scene *scene = ettin_scene_create(trial->root, "quadtree");
    if (ettin_scene_load(scene, trial->path.text, NULL, NULL) == ETTIN_OK &&
        ettin_scene_save(scene, trial->copy.text) == ETTIN_OK) {
        trial->bounds = ettin_scene_bounds(scene);
        trial->kept = ettin_camera_cull(ettin_camera_create(scene, NULL, NULL))->counts.entities;
    }
    ettin_scene_destroy(scene);
    return NULL;
}

static void try_chain(sandbox *box, path_text path) {
    chain_trial trial = {.root = box->root, .path = path, .copy = path_of(box, "chain.scene")};
    run_on_small_stack(load_cull_save_and_destroy, &trial);
    assert_string_equal(box->trouble, "");
    assert_vec3_near(trial.bounds.min, 0, 0, -781.25F, 1e-3);
    assert_true(trial.kept);
}

static void p19_a_chain_of_100000_nodes_needs_little_stack(void **state) {
    static const float triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    sandbox *box = *state;
    put_bytes(box, "a.bin", triangle, sizeof triangle);
    try_chain(box, put_repeated(box, "chain.gltf", "{'asset':{'version':'2.0'},'nodes':[",
                                "{'translation':[0,0,-0.0078125],'children':[%u]},", 99999,
                                "{'translation':[0,0,-0.0078125],'mesh':0}],"
                                "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                                "'accessors':[{'bufferView':0,'componentType':5126,'count':3,"
                                "'type':'VEC3'}],'bufferViews':[{'buffer':0,'byteLength':36}],"
                                "'buffers':[{'uri':'a.bin','byteLength':36}]}"));
    try_chain(box, path_of(box, "chain.scene"));
}

static void p22_a_decimal_comma_in_the_hosts_locale_changes_nothing(void **state) {
    sandbox *box = *state;
    assert_non_null(setlocale(LC_ALL, "German_Germany"));
    put_square(box, "a.mesh", "m");
    put_text(box, "a.material", "material m {technique{pass{diffuse 0 0 0 0.25}}}");
    ettin_scene *scene =
        load(box, put_format(box, "a.scene",
                             "<scene><nodes><node name='a'><position x='1.5' y='-2.25' z='0.125'/>"
                             "<entity meshFile='a.mesh'/></node></nodes></scene>"));
    assert_vec3_near(world_position(scene, "a"), 1.5F, -2.25F, 0.125F, 0);
    assert_near(material_on(scene, "a", 0)->base_color.a, 0.25, 0);

    assert_ok(ettin_scene_save(scene, path_of(box, "saved.scene").text));
    const ettin_bytes saved = read_whole(box, path_of(box, "saved.scene"));
    assert_contains(saved.data, "x=\"1.5\" y=\"-2.25\" z=\"0.125\"");
    assert_null(strchr(saved.data, ','));
    ettin_free(box->root, saved.data);

    scene = load(box, put_format(box, "a.gltf",
                                 "{'asset':{'version':'2.0'},'nodes':[{'name':'a',"
                                 "'translation':[1.5,-2.25,0.125],'extras':{'mass':2.5}}]}"));
    assert_vec3_near(world_position(scene, "a"), 1.5F, -2.25F, 0.125F, 0);
    assert_string_equal(ettin_node_property(scene, node_named(scene, "a"), "mass"), "2.5");

    assert_vec3_near(part_on(load(box, put_triangle(box)), "a", 0)->positions[0], 1.5F, -2.25F,
                     0.125F, 0);
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(progress_through_a_large_file_comes_in_small_steps),
        FORMAT_TEST(cancelling_at_any_report_leaves_the_scene_as_it_was),
        FORMAT_TEST(any_failed_allocation_leaves_the_scene_as_it_was),
        FORMAT_TEST(a_file_that_is_cut_short_anywhere_is_refused),
        FORMAT_TEST(a_file_of_another_type_is_refused),
        FORMAT_TEST(p19_a_chain_of_100000_nodes_needs_little_stack),
        FORMAT_TEST(p22_a_decimal_comma_in_the_hosts_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
