// The import framework: choosing an importer, progress, undoing a load, and finding named files.
#include "sandbox.h"

#include <stdio.h>
#include <string.h>

static const char *const extensions[] = {"toy", "plaything", NULL};

static ettin_status merge(ettin_scene *scene, ettin_node top) {
    ettin_static_geometry *geometry = ettin_static_geometry_create(scene, 0);
    assert_ok(ettin_static_geometry_add_subtree(geometry, top));
    return ettin_static_geometry_build(geometry);
}

static ettin_status load_named_file(ettin_import *import, const char *name, ettin_node parent) {
    char *path = NULL;
    ettin_status status = ettin_import_locate_as(import, name, ETTIN_USE_MESH, &path);
    if (path) status = ettin_scene_load(import->scene, path, &(ettin_load_desc){parent}, NULL);
    ettin_free(import->root, path);
    return status;
}

// Makes one of each thing, then fails if the file's name asks it to.
static ettin_status load_toy(ettin_import *import) {
    ettin_scene *scene = import->scene;
    ettin_mesh *mesh = ettin_mesh_create_box(import->root, (ettin_box){.max = {1, 1, 1}}, NULL);
    if (!mesh) return ETTIN_OUT_OF_MEMORY;
    const ettin_node node =
        ettin_node_create(scene, &(ettin_node_desc){.parent = import->top, .mesh = mesh});
    ettin_mesh_destroy(mesh);
    const ettin_track track = {
        .node = node, .key_count = 1, .times = (float[]){0}, .values = (float[]){1, 2, 3}};
    if (!node.generation ||
        !ettin_camera_create(scene, "eye", &(ettin_camera_desc){.node = node}) ||
        !ettin_animation_create(scene, &(ettin_animation_desc){"wobble", &track, 1}))
        return ETTIN_OUT_OF_MEMORY;
    ettin_scene_set_environment(scene, &(ettin_environment){.fog_density = 0.25F});

    static const float shares[] = {0.5F, 0.25F, NAN, 7};
    for (size_t i = 0; i < sizeof shares / sizeof *shares; i++)
        ettin_import_report(import, shares[i]);
    if (strstr(import->path, "/bad.toy"))
        return ettin_fail(import->root, ETTIN_BAD_FILE, "%s is bad", import->path);
    if (strstr(import->path, "/odd.toy"))
        return ettin_node_set_position(scene, node, (ettin_vec3){NAN, 0, 0});
    if (strstr(import->path, "/merged.toy")) return merge(scene, node);
    if (strstr(import->path, "/nesting.toy")) return load_named_file(import, "a.toy", node);
    if (strstr(import->path, "/itself.toy"))
        return ettin_scene_load(scene, import->path, &(ettin_load_desc){.parent = node}, NULL);
    return ETTIN_OK;
}

static ettin_status save_toy(ettin_scene *scene, const char *path) {
    return ettin_file_write(ettin_scene_root(scene), path, "toy", 3);
}

static ettin_scene *scene_with_importer(sandbox *box) {
    static const ettin_importer toy = {sizeof toy, "toy", extensions, load_toy, save_toy};
    assert_ok(ettin_root_add_importer(box->root, &toy));
    ettin_scene *scene = ettin_scene_create(box->root, "flat");
    ettin_node_create(scene, NULL);
    ettin_camera_create(scene, "ours", &(ettin_camera_desc){0});
    return scene;
}

static void expect_as_it_was(ettin_scene *scene) {
    assert_int_equal(ettin_scene_count(scene).nodes, 1);
    assert_int_equal(ettin_scene_count(scene).entities, 0);
    const ettin_camera *first = ettin_scene_next_camera(scene, NULL);
    assert_string_equal(ettin_camera_name(first), "ours");
    assert_null(ettin_scene_next_camera(scene, first));
    assert_null(ettin_scene_next_animation(scene, NULL));
    assert_null(ettin_scene_next_static_geometry(scene, NULL));
    assert_true(ettin_scene_environment(scene).fog_density != 0.25F);
}

static ettin_status load_named(sandbox *box, ettin_scene *scene, const char *name) {
    return ettin_scene_load(scene, put_text(box, name, "").text, NULL, NULL);
}

static void a_file_loads_under_a_new_node(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = scene_with_importer(box);
    const ettin_load_desc desc = {.parent = ettin_node_create(scene, NULL)};
    ettin_node top;
    assert_ok(ettin_scene_load(scene, put_text(box, "Žluť.v2.PlayThing", "").text, &desc, &top));
    assert_same_handle(ettin_node_parent(scene, top), desc.parent);
    assert_int_equal(ettin_scene_count(scene).entities, 1);
}

static void only_a_load_with_no_parent_sets_the_environment(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = scene_with_importer(box);
    const path_text file = put_text(box, "a.toy", "");
    const ettin_load_desc desc = {.parent = ettin_node_create(scene, NULL)};
    assert_ok(ettin_scene_load(scene, file.text, &desc, NULL));
    assert_near(ettin_scene_environment(scene).fog_density, 0, 0);
    assert_ok(ettin_scene_load(scene, file.text, NULL, NULL));
    assert_near(ettin_scene_environment(scene).fog_density, 0.25, 0);
}

static ettin_node load_top(sandbox *box, ettin_scene *scene, const char *name) {
    ettin_node top;
    assert_ok(ettin_scene_load(scene, put_text(box, name, "").text, NULL, &top));
    return top;
}

static void what_a_load_made_goes_with_its_top_node(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = scene_with_importer(box);
    put_text(box, "a.toy", "");
    static const char *const names[] = {"a.toy", "merged.toy", "nesting.toy"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        ettin_node top;
        const ettin_load_desc desc = {.parent = ettin_node_create(scene, NULL)};
        assert_ok(ettin_scene_load(scene, put_text(box, names[i], "").text, &desc, &top));
        assert_non_null(ettin_animation_find(scene, "wobble"));
        assert_ok(ettin_node_destroy(scene, desc.parent));
        expect_as_it_was(scene);
    }
}

static void a_nested_load_goes_with_its_own_top_node(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = scene_with_importer(box);
    put_text(box, "a.toy", "");
    const ettin_node toy = ettin_node_first_child(scene, load_top(box, scene, "nesting.toy"));
    const ettin_animation *outer = ettin_animation_find(scene, "wobble");
    assert_non_null(ettin_scene_next_animation(scene, outer));
    assert_ok(ettin_node_destroy(scene, ettin_node_first_child(scene, toy)));
    assert_ptr_equal(ettin_scene_next_animation(scene, NULL), outer);
    assert_null(ettin_scene_next_animation(scene, outer));
}

static void a_node_that_is_taken_out_keeps_its_camera_and_animation(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = scene_with_importer(box);
    const ettin_node top = load_top(box, scene, "a.toy");
    const ettin_node toy = ettin_node_first_child(scene, top);
    assert_ok(ettin_node_set_parent(scene, toy, (ettin_node){0}));
    assert_ok(ettin_node_destroy(scene, top));
    assert_non_null(ettin_camera_cull(ettin_camera_find(scene, "eye")));
    assert_non_null(ettin_animation_find(scene, "wobble"));
    assert_ok(ettin_node_destroy(scene, toy));
    assert_null(ettin_camera_find(scene, "eye"));
    assert_null(ettin_animation_find(scene, "wobble"));
}

static void a_loaded_camera_may_be_destroyed_before_its_top_node(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = scene_with_importer(box);
    const ettin_node top = load_top(box, scene, "a.toy");
    const ettin_camera_desc mounted = {.node = ettin_node_first_child(scene, top)};
    ettin_camera *ours = ettin_camera_create(scene, "eye", &mounted);
    ettin_camera_destroy(ettin_camera_find(scene, "eye"));
    assert_ok(ettin_node_destroy(scene, top));
    assert_ptr_equal(ettin_camera_find(scene, "eye"), ours);
    assert_null(ettin_animation_find(scene, "wobble"));
}

static void a_failed_load_leaves_the_scene_as_it_was(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = scene_with_importer(box);
    const path_text file = put_text(box, "bad.toy", "");
    ettin_node top = {1, 1};
    assert_int_equal(ettin_scene_load(scene, file.text, NULL, &top), ETTIN_BAD_FILE);
    assert_int_equal(top.generation, 0);
    assert_string_equal(box->trouble + strlen(file.text), " is bad\n");
    expect_as_it_was(scene);
}

static void any_failure_during_a_load_names_the_file(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = scene_with_importer(box);
    assert_failure(box, load_named(box, scene, "odd.toy"), ETTIN_INVALID, "odd.toy: ");
    ettin_fail(box->root, ETTIN_INVALID, "afterwards");
    assert_string_equal(ettin_root_last_error(box->root).message, "afterwards");
}

static void a_file_that_names_itself_is_refused(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = scene_with_importer(box);
    assert_failure(box, load_named(box, scene, "itself.toy"), ETTIN_TOO_LARGE, "in a circle");
    expect_as_it_was(scene);
}

static void what_cannot_be_loaded_is_told_why(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = scene_with_importer(box);
    assert_failure(box, load_named(box, scene, "level.toy.d/notes"), ETTIN_UNSUPPORTED,
                   "notes: no loaded plugin reads this kind of file; the known extensions are: "
                   "toy, plaything");
    assert_failure(box, ettin_scene_load(scene, path_of(box, "absent.toy").text, NULL, NULL),
                   ETTIN_NOT_FOUND, "absent.toy: No such file");
    const ettin_load_desc stale = {.parent = {1, 1}};
    assert_int_equal(ettin_scene_load(scene, put_text(box, "a.toy", "").text, &stale, NULL),
                     ETTIN_STALE);
    assert_int_equal(ettin_scene_load(scene, NULL, NULL, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_scene_load(NULL, "a.toy", NULL, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_import_report(NULL, 0), ETTIN_INVALID);
    expect_as_it_was(scene);
}

typedef struct {
    ettin_scene *scene;
    int calls_allowed;
    char heard[64];
} watcher;

static bool watch(void *user, float done) {
    watcher *self = user;
    const size_t used = strlen(self->heard);
    snprintf(self->heard + used, sizeof self->heard - used, "%g ", done);
    assert_int_equal(ettin_node_create(self->scene, NULL).generation, 0);
    return --self->calls_allowed > 0;
}

static void progress_only_rises_and_any_report_can_cancel(void **state) {
    static const char *const heard[] = {
        "0 ", "0 0.5 ", "0 0.5 0.5 ", "0 0.5 0.5 0.5 ", "0 0.5 0.5 0.5 1 ", "0 0.5 0.5 0.5 1 1 "};
    sandbox *box = *state;
    ettin_scene *scene = scene_with_importer(box);
    const path_text file = put_text(box, "a.toy", "");
    for (int calls = 1; calls <= 6; calls++) {
        watcher self = {scene, calls};
        const ettin_load_desc desc = {.progress = watch, .user = &self};
        assert_failure(box, ettin_scene_load(scene, file.text, &desc, NULL), ETTIN_CANCELLED,
                       "a.toy: loading was cancelled");
        assert_string_equal(self.heard, heard[calls - 1]);
        expect_as_it_was(scene);
    }
    const ettin_load_desc patient = {.progress = watch, .user = &(watcher){scene, 7}};
    assert_ok(ettin_scene_load(scene, file.text, &patient, NULL));
}

static void running_out_of_memory_undoes_a_load(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = scene_with_importer(box);
    const path_text file = put_text(box, "a.toy", "");
    for (long failing = 0;; failing++) {
        box->memory.countdown = failing;
        const ettin_status status = ettin_scene_load(scene, file.text, NULL, NULL);
        box->memory.countdown = -1;
        if (status == ETTIN_OK && failing) break;
        assert_int_equal(status, ETTIN_OUT_OF_MEMORY);
        expect_as_it_was(scene);
    }
}

static char *located;
static const char *name_to_locate;

static ettin_status load_by_locating(ettin_import *import) {
    return ettin_import_locate(import, name_to_locate, &located);
}

static const ettin_importer locator = {sizeof locator, "locator", extensions, load_by_locating};

static void the_importer_added_last_loads_and_the_last_that_can_saves(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = scene_with_importer(box);
    assert_ok(ettin_root_add_importer(box->root, &locator));
    name_to_locate = "absent";
    assert_failure(box, load_named(box, scene, "a.toy"), ETTIN_NOT_FOUND,
                   "a.toy: the locator importer failed, and gave no reason");

    assert_ok(ettin_scene_save(scene, path_of(box, "a.toy").text));
    ettin_bytes saved;
    assert_ok(ettin_file_read(box->root, path_of(box, "a.toy").text, 3, &saved));
    assert_string_equal(saved.data, "toy");
    ettin_free(box->root, saved.data);
    assert_failure(box, ettin_scene_save(scene, "a.obj"), ETTIN_UNSUPPORTED, "plugin writes");
    assert_int_equal(ettin_scene_save(NULL, "a.toy"), ETTIN_INVALID);
}

static void expect_located(sandbox *box, const char *name, const char *ending) {
    name_to_locate = name;
    const ettin_status status =
        load_named(box, ettin_scene_create(box->root, "flat"), "level/a.toy");
    assert_int_equal(status, ending ? ETTIN_OK : ETTIN_NOT_FOUND);
    if (ending) assert_contains(located, ending);
    ettin_free(box->root, located);
}

static void named_files_are_found_beside_the_scene_then_in_resource_folders(void **state) {
    sandbox *box = *state;
    static const char *const files[] = {"level/wall.png",   "level/maps/sky.png", "first/wall.png",
                                        "first/木.png",     "second/木.png",      "second/roof.png",
                                        "second/art/木.png"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) put_text(box, files[i], "");
    assert_ok(ettin_root_add_importer(box->root, &locator));
    assert_ok(ettin_root_add_resource_folder(box->root, path_of(box, "first").text));
    assert_ok(ettin_root_add_resource_folder(box->root, path_of(box, "second").text));

    expect_located(box, "wall.png", "/level/wall.png");
    expect_located(box, ".\\maps\\sky.png", "/level/maps/sky.png");
    expect_located(box, "木.png", "/first/木.png");
    expect_located(box, "art/木.png", "/second/art/木.png");
    expect_located(box, "Q:\\Users\\artist\\roof.png", "/second/roof.png");
    expect_located(box, path_of(box, "first/wall.png").text, "/first/wall.png");
    expect_located(box, "MAPS/Sky.PNG", "/level/");
    expect_located(box, "/home/artist/Roof.png", "/second/");
    expect_located(box, "maps", NULL);
    expect_located(box, "maps/absent.png", NULL);
    char endless[2 * ETTIN_MAX_PATH] = "";
    expect_located(box, memset(endless, 'x', sizeof endless - 1), NULL);
}

static void opening_a_scene_loads_no_code_from_beside_it(void **state) {
    sandbox *box = *state;
    put_text(box, "plugins.cfg", "PluginFolder=.\nPlugin=A\n");
    put_mock(box, "A" SUFFIX, "a");
    ettin_scene *scene = scene_with_importer(box);
    assert_ok(load_named(box, scene, "a.toy"));
    assert_int_equal(load_named(box, scene, "a.alpha"), ETTIN_UNSUPPORTED);
    assert_string_equal(box->events, "");
}

static void resources_cfg_adds_each_folder_once_and_reports_the_rest(void **state) {
    sandbox *box = *state;
    put_text(box, "media/Žluť/a.png", "");
    const path_text file = put_text(box, "bin/resources.cfg",
                                    "\xEF\xBB\xBF[Essential]\r\n"
                                    "Zip=../media/packs/trays.zip\r\n"
                                    "filesystem = ..\\media\\Žluť  # textures\r\n"
                                    "FileSystem=../media/absent\r\n"
                                    "[General]\r\n"
                                    "FileSystem=\"../media/Žluť/\"\r\n"
                                    "FileSystem=../media/Žluť/a.png\r\n"
                                    "APKFileSystem=/models\r\n"
                                    "FileSystem\r\n"
                                    "FileSystem=\r\n");
    assert_int_equal(ettin_root_load_resources_file(box->root, file.text), ETTIN_NOT_FOUND);
    assert_contains(ettin_root_resource_folder_at(box->root, 0), "rest/media/Žluť");
    assert_contains(ettin_root_resource_folder_at(box->root, 1), "rest/bin");
    assert_null(ettin_root_resource_folder_at(box->root, 2));
    assert_contains(box->trouble, "resources.cfg:2: ../media/packs/trays.zip is passed over");
    assert_contains(box->trouble, "resources.cfg:4: cannot use the resource folder");
    assert_contains(box->trouble, "a.png is not a folder");
    assert_contains(box->trouble, "resources.cfg:8: unknown key \"APKFileSystem\"");
    assert_contains(box->trouble, "resources.cfg:9: ");
}

static void a_resource_folder_that_cannot_be_added_changes_nothing(void **state) {
    sandbox *box = *state;
    assert_int_equal(ettin_root_add_resource_folder(box->root, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_root_load_resources_file(box->root, path_of(box, "no.cfg").text),
                     ETTIN_NOT_FOUND);
    for (long failing = 0; failing < 2; failing++) {
        box->memory.countdown = failing;
        assert_int_equal(ettin_root_add_resource_folder(box->root, "."), ETTIN_OUT_OF_MEMORY);
    }
    assert_null(ettin_root_resource_folder_at(box->root, 0));
    assert_null(ettin_root_resource_folder_at(NULL, 0));
}

static void resource_folders_past_the_limit_are_refused(void **state) {
    sandbox *box = *state;
    for (int i = 0; i <= ETTIN_MAX_RESOURCE_FOLDERS; i++) {
        const path_text folder = path_of(box, ettin_format_number((float)i).text);
        assert_ok(ettin_folder_create(box->root, folder.text));
        assert_int_equal(ettin_root_add_resource_folder(box->root, folder.text),
                         i < ETTIN_MAX_RESOURCE_FOLDERS ? ETTIN_OK : ETTIN_TOO_LARGE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_file_loads_under_a_new_node),
        SANDBOX_TEST(only_a_load_with_no_parent_sets_the_environment),
        SANDBOX_TEST(what_a_load_made_goes_with_its_top_node),
        SANDBOX_TEST(a_nested_load_goes_with_its_own_top_node),
        SANDBOX_TEST(a_node_that_is_taken_out_keeps_its_camera_and_animation),
        SANDBOX_TEST(a_loaded_camera_may_be_destroyed_before_its_top_node),
        SANDBOX_TEST(a_failed_load_leaves_the_scene_as_it_was),
        SANDBOX_TEST(any_failure_during_a_load_names_the_file),
        SANDBOX_TEST(a_file_that_names_itself_is_refused),
        SANDBOX_TEST(what_cannot_be_loaded_is_told_why),
        SANDBOX_TEST(progress_only_rises_and_any_report_can_cancel),
        SANDBOX_TEST(running_out_of_memory_undoes_a_load),
        SANDBOX_TEST(the_importer_added_last_loads_and_the_last_that_can_saves),
        SANDBOX_TEST(named_files_are_found_beside_the_scene_then_in_resource_folders),
        SANDBOX_TEST(opening_a_scene_loads_no_code_from_beside_it),
        SANDBOX_TEST(resources_cfg_adds_each_folder_once_and_reports_the_rest),
        SANDBOX_TEST(a_resource_folder_that_cannot_be_added_changes_nothing),
        SANDBOX_TEST(resource_folders_past_the_limit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
