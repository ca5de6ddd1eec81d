// Hot reload: scenes move to the new code, or else go on with the old.
#include "sandbox.h"

#include <stdio.h>
#include <string.h>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

typedef struct {
    fixture f;
    ettin_object ahead, behind;
} watched_scene;

static void start_with_a(sandbox *box) {
    set_variable("TMP", box->folder.text);
    restart(box, (ettin_root_desc){.no_plugins_file = true, .copy_plugins = true});
    assert_ok(ettin_root_load_plugin(box->root, put_mock(box, "lib/Ž" SUFFIX, "a").text));
}

static void rebuild_a(sandbox *box, const char *mock) {
    put_mock(box, "lib/Ž" SUFFIX, mock);
    forget_log(box);
}

static watched_scene make_scene(sandbox *box, const char *name, const char *manager) {
    fixture f = {.root = box->root};
    f.scene = ettin_scene_create_with(f.root, &(ettin_scene_desc){name, manager});
    f.camera = ettin_camera_create(f.scene, NULL, &(ettin_camera_desc){0});
    f.cube = ettin_mesh_create_box(f.root, (ettin_box){{-1, -1, -1}, {1, 1, 1}}, NULL);
    const ettin_object ahead = add_cube(&f, 0, 0, -10), behind = add_cube(&f, 0, 0, 10);
    assert_true(camera_keeps(f.camera, ahead));
    return (watched_scene){f, ahead, behind};
}

static void expect_working(const watched_scene *scene, const char *build) {
    assert_string_equal(ettin_scene_factory(scene->f.scene)->metadata.description, build);
    assert_true(camera_keeps(scene->f.camera, scene->ahead));
    assert_false(camera_keeps(scene->f.camera, scene->behind));
}

static void scenes_move_to_the_new_code_and_handles_stay_valid(void **state) {
    sandbox *box = *state;
    start_with_a(box);
    load_mock(box, "b");
    const watched_scene scene = make_scene(box, "hall", "alpha");
    const watched_scene bystander = make_scene(box, "yard", "beta");
    rebuild_a(box, "a_rebuilt");

    assert_ok(ettin_root_reload_plugin(box->root, "alpha"));
    assert_string_equal(box->events, "A2 install\nA2 initialise\n"
                                     "A2 indexes hall: depth=8 up=z size=2\n"
                                     "A1 shutdown\nA1 uninstall\nA1 closed\n");
    assert_string_equal(box->trouble, "");
    expect_working(&scene, "build 2");
    expect_working(&bystander, "build 1");

    rebuild_a(box, "a");
    assert_ok(ettin_root_reload_plugin(box->root, "A"));
    expect_working(&scene, "build 1");
}

static void a_reloaded_plugin_keeps_its_place(void **state) {
    sandbox *box = *state;
    start_with_a(box);
    load_mock(box, "b");
    assert_ok(ettin_root_reload_plugin(box->root, "A"));
    assert_string_equal(plugin_names(box->root).text, "A B ");
    assert_string_equal(ettin_root_factory_at(box->root, 1)->metadata.type_name, "alpha");
    assert_string_equal(ettin_root_factory_at(box->root, 2)->metadata.type_name, "beta");
    assert_null(ettin_root_factory_at(box->root, 3));
}

static void settings_are_kept_by_name_while_they_are_allowed(void **state) {
    sandbox *box = *state;
    start_with_a(box);
    make_scene(box, "kept", "alpha depth=5 up=y size=1");
    make_scene(box, "dropped", "alpha depth=15 legacy=on");
    rebuild_a(box, "a_rebuilt");

    assert_ok(ettin_root_reload_plugin(box->root, "A"));
    assert_contains(box->events, "A2 indexes kept: depth=5 up=y size=1\n");
    assert_contains(box->events, "A2 indexes dropped: depth=8 up=z size=2\n");
    assert_contains(box->trouble, "alpha no longer allows the setting of depth");
    assert_contains(box->trouble, "alpha no longer allows the setting of legacy");
}

static void all_scenes_move_or_none(void **state) {
    sandbox *box = *state;
    start_with_a(box);
    const watched_scene scenes[] = {make_scene(box, "first", "alpha"),
                                    make_scene(box, "fussy", "alpha"),
                                    make_scene(box, "last", "alpha")};
    rebuild_a(box, "a_rebuilt");
    assert_int_not_equal(ettin_root_reload_plugin(box->root, "A"), ETTIN_OK);
    assert_contains(box->events, "A2 indexes");
    assert_contains(box->events, "A2 shutdown\nA2 uninstall\nA2 closed\n");
    for (int i = 0; i < 3; i++) expect_working(&scenes[i], "build 1");
    assert_string_equal(ettin_root_find_factory(box->root, "alpha")->metadata.description,
                        "build 1");
}

static void the_old_code_stays_when_the_new_will_not_do(void **state) {
    sandbox *box = *state;
    start_with_a(box);
    const watched_scene scene = make_scene(box, "hall", "alpha");
    rebuild_a(box, "a_renamed");
    assert_failure(box, ettin_root_reload_plugin(box->root, "A"), ETTIN_NOT_FOUND,
                   "no longer provides alpha, which the scene \"hall\" uses");
    rebuild_a(box, "next_major");
    assert_int_equal(ettin_root_reload_plugin(box->root, "A"), ETTIN_UNSUPPORTED);

    rebuild_a(box, "a_rebuilt");
    make_scene(box, "fail initialise", "flat");
    assert_int_equal(ettin_root_reload_plugin(box->root, "A"), ETTIN_IO_ERROR);
    make_scene(box, "fail install", "flat");
    assert_int_equal(ettin_root_reload_plugin(box->root, "A"), ETTIN_UNSUPPORTED);

    assert_string_equal(plugin_names(box->root).text, "A ");
    expect_working(&scene, "build 1");
    assert_non_null(ettin_scene_create(box->root, "alpha"));
}

// In place, as cp does: code that was mapped from this file would be lost.
static void overwrite(const path_text *path, const void *bytes, size_t size) {
    FILE *file = fopen(path->text, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static void a_half_written_library_is_refused(void **state) {
    sandbox *box = *state;
    start_with_a(box);
    const path_text file = put_mock(box, "lib/B" SUFFIX, "b");
    assert_ok(ettin_root_load_plugin(box->root, file.text));
    const watched_scene scene = make_scene(box, "hall", "beta");
    ettin_bytes whole;
    assert_ok(ettin_file_read(box->root, file.text, SIZE_MAX, &whole));

    for (size_t size = 0; size < whole.size; size += 1 + size / 4) {
        overwrite(&file, whole.data, size);
        assert_failure(box, ettin_root_reload_plugin(box->root, "B"), ETTIN_BAD_FILE, "cut short");
    }
    // Some linkers give the file its full length first.
    for (size_t size = whole.size / 2; size; size = size > 128 ? size / 2 : size - 1) {
        memset(whole.data + size, 0, whole.size - size);
        overwrite(&file, whole.data, whole.size);
        assert_int_equal(ettin_root_reload_plugin(box->root, "B"), ETTIN_BAD_FILE);
    }
    ettin_free(box->root, whole.data);
    assert_int_equal(remove(file.text), 0);
    assert_int_equal(ettin_root_reload_plugin(box->root, "B"), ETTIN_NOT_FOUND);
    expect_working(&scene, "build 1");
}

#ifdef _WIN32
static size_t count_copies(sandbox *box) {
    char **paths = NULL;
    assert_ok(ettin_folder_list(box->root, box->folder.text, "tmp", &paths));
    size_t count = 0;
    while (paths[count]) count++;
    ettin_free(box->root, paths);
    return count;
}

static void a_copy_that_cannot_be_made_is_reported(void **state) {
    sandbox *box = *state;
    start_with_a(box);
    set_variable("TMP", path_of(box, "absent").text);
    assert_failure(box, ettin_root_reload_plugin(box->root, "A"), ETTIN_BAD_FILE,
                   "no copy of it can be made");
}
#else
// Open files that are in no folder, and so cannot outlast the process.
static size_t count_copies(sandbox *box) {
    (void)box;
    size_t count = 0;
    struct stat facts;
    for (int descriptor = 0; descriptor < 256; descriptor++)
        count += !fstat(descriptor, &facts) && S_ISREG(facts.st_mode) && !facts.st_nlink;
    return count;
}

static void a_copy_that_cannot_be_made_is_reported(void **state) {
    sandbox *box = *state;
    start_with_a(box);
    // Reading the plugin takes the last free descriptor, and so does its copy, which leaves none to
    // load that with.
    const int last = dup(STDERR_FILENO);
    close(last);
    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)last + 1, usual.rlim_max});
    const ettin_status status = ettin_root_reload_plugin(box->root, "A");
    setrlimit(RLIMIT_NOFILE, &usual);
    assert_failure(box, status, ETTIN_BAD_FILE, "Too many open files");
    assert_int_equal(close(last), -1);
}
#endif

static void a_failed_allocation_leaves_the_old_code_and_no_copy(void **state) {
    sandbox *box = *state;
    const size_t strays = count_copies(box);
    start_with_a(box);
    const watched_scene scenes[] = {make_scene(box, "first", "alpha"),
                                    make_scene(box, "last", "alpha")};
    rebuild_a(box, "a_rebuilt");
    for (long failing = 0;; failing++) {
        box->memory.countdown = failing;
        const ettin_status status = ettin_root_reload_plugin(box->root, "A");
        box->memory.countdown = -1;
        assert_int_equal(count_copies(box), strays + 1);
        for (int i = 0; i < 2; i++) expect_working(&scenes[i], status ? "build 1" : "build 2");
        if (status == ETTIN_OK && failing) break;
        assert_int_equal(status, ETTIN_OUT_OF_MEMORY);
    }
    restart(box, (ettin_root_desc){.no_plugins_file = true});
    assert_int_equal(count_copies(box), strays);
}

static void the_bundled_quadtree_reloads_under_a_live_scene(void **state) {
    fixture *f = *state;
    const ettin_object ahead = add_cube(f, 0, 0, -10), behind = add_cube(f, 0, 0, 10);
    const ettin_manager_factory *old = ettin_scene_factory(f->scene);
    assert_true(camera_keeps(f->camera, ahead));
    assert_ok(ettin_root_reload_plugin(f->root, "quadtree"));
    assert_ptr_not_equal(ettin_scene_factory(f->scene), old);
    assert_true(camera_keeps(f->camera, ahead));
    assert_false(camera_keeps(f->camera, behind));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(the_bundled_quadtree_reloads_under_a_live_scene),
        SANDBOX_TEST(scenes_move_to_the_new_code_and_handles_stay_valid),
        SANDBOX_TEST(a_reloaded_plugin_keeps_its_place),
        SANDBOX_TEST(settings_are_kept_by_name_while_they_are_allowed),
        SANDBOX_TEST(all_scenes_move_or_none),
        SANDBOX_TEST(the_old_code_stays_when_the_new_will_not_do),
        SANDBOX_TEST(a_half_written_library_is_refused),
        SANDBOX_TEST(a_failed_allocation_leaves_the_old_code_and_no_copy),
        SANDBOX_TEST(a_copy_that_cannot_be_made_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
