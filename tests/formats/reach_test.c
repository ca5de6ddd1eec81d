// What a stranger's file can read. Each test's file is in "up/home", and nothing that is named here
// lies outside the test's own folder.
#include "ogre_meshes.h"

#include <unistd.h>

#define NOTES "my private notes: not a mesh at all." // as long as three vertices
#define HOW_TO_ALLOW "ettin_root_add_resource_folder"
#define GREEN_SCRIPT "material m{technique{pass{diffuse 0 1 0}}}"

// The sandbox keeps the last run's files, and writing would follow an old link.
static void put_link(sandbox *box, const char *name, const char *target) {
    remove(path_of(box, name).text);
    const path_text path = put_text(box, name, ""); // for its folders
    assert_int_equal(remove(path.text), 0);
    assert_int_equal(symlink(target, path.text), 0);
}

static void expect_reported(sandbox *box, const char *name) {
    assert_contains(box->trouble, name);
    assert_contains(box->trouble, HOW_TO_ALLOW);
    assert_int_equal(count_lines(box->trouble), 1);
}

static void allow(sandbox *box, const char *folder) {
    assert_ok(ettin_root_add_resource_folder(box->root, path_of(box, folder).text));
}

static path_text put_buffer_user(sandbox *box, const char *uri) {
    return put_format(box, "up/home/a.gltf",
                      "{'asset':{'version':'2.0'},'buffers':[{'uri':'%s','byteLength':36}]}", uri);
}

static void a_buffer_must_be_at_home_or_in_a_resource_folder(void **state) {
    sandbox *box = *state;
    put_text(box, "up/private/notes", NOTES);
    put_text(box, "up/homely/notes", NOTES);
    put_text(box, "up/home/below/data", NOTES);
    put_png(box, "up/photo.png");
    put_link(box, "up/home/link", "../private/notes");
    put_link(box, "up/home/door", "../private");
    const path_text absolute = path_of(box, "up/private/notes");
    const char *const uris[] = {"../private/notes",   "%2e%2e%2fprivate/notes",
                                "..%5cprivate/notes", "../PRIVATE/Notes",
                                "../homely/notes",    "below/../../private/notes",
                                "../photo.png",       "link",
                                "door/notes",         absolute.text};
    for (size_t i = 0; i < COUNT_OF(uris); i++)
        expect_refusal(box, put_buffer_user(box, uris[i]), ETTIN_FORBIDDEN, HOW_TO_ALLOW);

    load(box, put_buffer_user(box, "../home/below/data"));
    allow(box, "up/private");
    load(box, put_buffer_user(box, "../private/notes"));
    load(box, put_buffer_user(box, "link"));
}

static bool shows(sandbox *box, const char *image) {
    put_format(box, "up/home/a.material", "material m{technique{pass{texture_unit{texture %s\n}}}}",
               image);
    return material_on(load(box, put_square(box, "up/home/a.mesh", "m")), "a.mesh", 0)
        ->base_color_map;
}

static void an_image_may_be_one_folder_up_but_not_two(void **state) {
    sandbox *box = *state;
    put_png(box, "up/textures/near.png");
    put_png(box, "far/far.png");
    put_text(box, "up/notes.png", NOTES);
    put_link(box, "up/home/link.png", "../../far/far.png");
    assert_true(shows(box, "../textures/near.png"));
    assert_string_equal(box->trouble, "");
    assert_false(shows(box, "../notes.png"));
    assert_false(shows(box, "../../far/far.png"));
    expect_reported(box, "../../far/far.png");
    assert_false(shows(box, "link.png"));
    expect_reported(box, "link.png");
    allow(box, "far");
    assert_true(shows(box, "../../far/far.png"));
}

static ettin_scene *load_entity(sandbox *box, const char *header, const char *mesh) {
    return load(box, put_format(box, "up/home/a.scene",
                                "<scene>%s<node name='a'><entity meshFile='%s'/></node></scene>",
                                header, mesh));
}

#define LOCATION(folder)                                                                           \
    "<resourceLocations><resourceLocation name='" folder "'/></resourceLocations>"

static void a_mesh_may_be_one_folder_up_but_not_two(void **state) {
    sandbox *box = *state;
    put_square(box, "up/models/near.mesh", "");
    put_square(box, "far/far.mesh", "");
    assert_int_equal(ettin_scene_count(load_entity(box, "", "../models/near.mesh")).entities, 1);
    assert_int_equal(
        ettin_scene_count(load_entity(box, LOCATION("../models"), "near.mesh")).entities, 1);
    assert_int_equal(ettin_scene_count(load_entity(box, "", "../../far/far.mesh")).entities, 0);
    expect_reported(box, "far.mesh");
    assert_int_equal(
        ettin_scene_count(load_entity(box, LOCATION("../../far"), "far.mesh")).entities, 0);
    expect_reported(box, "far.mesh");
}

static bool is_green(ettin_scene *scene) { return material_on(scene, "a", 0)->base_color.r == 0; }

static void a_material_script_must_be_at_home_however_it_is_found(void **state) {
    static const char *const headers[] = {
        LOCATION("../scripts"),
        "<externals><item type='material'><file name='../scripts/a.material'/></item></externals>"};
    sandbox *box = *state;
    put_text(box, "up/scripts/a.material", GREEN_SCRIPT);
    put_square(box, "up/home/a.mesh", "m");
    remove(path_of(box, "up/home/link.material").text);
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        assert_false(is_green(load_entity(box, headers[i], "a.mesh")));
        assert_contains(box->trouble, HOW_TO_ALLOW);
    }
    put_link(box, "up/home/link.material", "../scripts/a.material");
    assert_false(is_green(load_entity(box, "", "a.mesh")));
    assert_contains(box->trouble, "\"link.material\" is not read");
    allow(box, "up/scripts");
    assert_true(is_green(load_entity(box, "", "a.mesh")));
}

static ettin_scene *load_obj(sandbox *box, const char *library) {
    return load(box, put_format(box, "up/home/b.obj",
                                "mtllib %s\no a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n",
                                library));
}

static void an_obj_reaches_no_further_than_the_rest(void **state) {
    sandbox *box = *state;
    put_text(box, "up/a.mtl", "newmtl m\nKd 0 1 0\n");
    put_link(box, "up/home/link.mtl", "../a.mtl");
    assert_false(is_green(load_obj(box, "../a.mtl")));
    expect_reported(box, "../a.mtl");
    assert_false(is_green(load_obj(box, "link.mtl")));
    expect_reported(box, "link.mtl");

    put_png(box, "far.png");
    put_text(box, "up/home/mapped.mtl", "newmtl m\nmap_Kd ../../far.png\n");
    assert_null(material_on(load_obj(box, "mapped.mtl"), "a", 0)->base_color_map);
    expect_reported(box, "far.png");

    allow(box, "up");
    assert_true(is_green(load_obj(box, "../a.mtl")));
}

// assimp goes by a file's contents too, and some of its other formats name files of any kind.
static void a_file_cannot_reach_further_by_passing_for_one_of_assimps(void **state) {
    sandbox *box = *state;
    put_text(box, "up/notes", NOTES);
    const path_text path = put_format(
        box, "up/home/a.dae",
        "{'asset':{'version':'2.0'},'buffers':[{'uri':'../notes','byteLength':36}],"
        "'bufferViews':[{'buffer':0,'byteLength':36}],'scene':0,'scenes':[{'nodes':[0]}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[{'mesh':0}]}");
    assert_int_not_equal(
        ettin_scene_load(ettin_scene_create(box->root, "flat"), path.text, NULL, NULL), ETTIN_OK);
}

static void a_file_that_is_opened_through_a_link_finds_what_is_beside_it(void **state) {
    sandbox *box = *state;
    put_text(box, "up/home/data", NOTES);
    put_buffer_user(box, "data");
    put_link(box, "far/off/a.gltf", "../../up/home/a.gltf");
    load(box, path_of(box, "far/off/a.gltf"));
}

// Its file holds the name of another, which it loads if it is glTF, and otherwise only locates.
static ettin_status load_pointer(ettin_import *import) {
    ettin_bytes name;
    assert_ok(ettin_file_read(import->root, import->path, ETTIN_MAX_PATH, &name));
    const bool is_model = strstr(name.data, ".gltf");
    char *path = NULL;
    ettin_status status = is_model
                              ? ettin_import_locate_as(import, name.data, ETTIN_USE_MESH, &path)
                              : ettin_import_locate(import, name.data, &path);
    if (is_model && path)
        status = ettin_scene_load(import->scene, path, &(ettin_load_desc){import->top}, NULL);
    ettin_free(import->root, path);
    ettin_free(import->root, name.data);
    return status;
}

static ettin_status point_at(sandbox *box, const char *name) {
    forget_log(box);
    return ettin_scene_load(ettin_scene_create(box->root, "flat"),
                            put_text(box, "up/home/a.pointer", name).text, NULL, NULL);
}

static void another_importer_is_held_to_the_same_reach(void **state) {
    static const char *const extensions[] = {"pointer", NULL};
    static const ettin_importer importer = {sizeof importer, "pointer", extensions, load_pointer};
    sandbox *box = *state;
    assert_ok(ettin_root_add_importer(box->root, &importer));
    put_png(box, "up/near.png");
    put_png(box, "far.png");
    put_text(box, "up/notes.png", NOTES);
    assert_ok(point_at(box, "../near.png"));
    assert_int_equal(point_at(box, "../notes.png"), ETTIN_NOT_FOUND);
    expect_reported(box, "../notes.png");
    assert_int_equal(point_at(box, "../../far.png"), ETTIN_NOT_FOUND);

    put_format(box, "up/inner.gltf",
               "{'asset':{'version':'2.0'},'buffers':[{'uri':'notes.png','byteLength':36}]}");
    assert_int_equal(point_at(box, "../inner.gltf"), ETTIN_FORBIDDEN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(a_buffer_must_be_at_home_or_in_a_resource_folder),
        FORMAT_TEST(an_image_may_be_one_folder_up_but_not_two),
        FORMAT_TEST(a_mesh_may_be_one_folder_up_but_not_two),
        FORMAT_TEST(a_material_script_must_be_at_home_however_it_is_found),
        FORMAT_TEST(an_obj_reaches_no_further_than_the_rest),
        FORMAT_TEST(a_file_cannot_reach_further_by_passing_for_one_of_assimps),
        FORMAT_TEST(a_file_that_is_opened_through_a_link_finds_what_is_beside_it),
        FORMAT_TEST(another_importer_is_held_to_the_same_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
