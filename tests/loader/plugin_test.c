// Loading and unloading plugins: their four steps, their ABI, and what keeps them in use.
#include "sandbox.h"

#include <stdio.h>
#include <string.h>

extern const ettin_plugin ettin_plugin_mock;

static ettin_status try_mock(sandbox *box, const char *mock) {
    return ettin_root_load_plugin(box->root, path_of_mock(mock).text);
}

static void p21_steps_are_undone_in_reverse_and_libraries_close_last(void **state) {
    sandbox *box = *state;
    put_mock(box, "A" SUFFIX, "a");
    put_mock(box, "B" SUFFIX, "b");
    put_mock(box, "Future" SUFFIX, "next_major");
    const path_text level = put_text(box, "level.alpha", "");
    const path_text file = put_text(
        box, "plugins.cfg", "PluginFolder=.\nPlugin=A\nPlugin=B\nPlugin=Gone\nPlugin=Future\n");

    for (int round = 0; round < 2; round++) {
        restart(box, (ettin_root_desc){.plugins_file = file.text});
        assert_string_equal(box->events, "A1 install\nB1 install\nA1 initialise\nB1 initialise\n");
        assert_contains(box->trouble, "plugins.cfg:4: cannot load plugin Gone");
        assert_contains(box->trouble, "plugins.cfg:5: ");
        assert_contains(box->trouble, "Future" SUFFIX " was built for plugin ABI 3.0");

        ettin_scene *scene = ettin_scene_create(box->root, "alpha");
        assert_int_equal(ettin_root_unload_plugin(box->root, "A"), ETTIN_BUSY);
        assert_ok(ettin_scene_load(scene, level.text, NULL, NULL));
        forget_log(box);
        ettin_root_destroy(box->root);
        box->root = NULL;
        assert_string_equal(box->events, "A marker released\nB1 shutdown\nA1 shutdown\n"
                                         "B1 uninstall\nA1 uninstall\nB1 closed\nA1 closed\n");
        assert_string_equal(box->trouble, "");
    }
}

static void a_plugin_in_use_refuses_to_unload(void **state) {
    sandbox *box = *state;
    load_mock(box, "a");
    load_mock(box, "b");
    ettin_scene_create(box->root, "beta");
    ettin_scene *scene =
        ettin_scene_create_with(box->root, &(ettin_scene_desc){.name = "hall", .manager = "alpha"});
    assert_failure(box, ettin_root_unload_plugin(box->root, "AlphaSceneManager"), ETTIN_BUSY,
                   "A is in use by the scene \"hall\"");

    assert_ok(ettin_scene_set_manager(scene, "flat"));
    forget_log(box);
    assert_ok(ettin_root_unload_plugin(box->root, "alpha"));
    assert_string_equal(box->events, "A1 shutdown\nA1 uninstall\nA1 closed\n");
    assert_null(ettin_root_find_factory(box->root, "alpha"));
    assert_string_equal(ettin_root_importer_at(box->root, 0)->name, "B");
    assert_failure(box, ettin_root_unload_plugin(box->root, "A"), ETTIN_NOT_FOUND,
                   "no plugin is called \"A\"; the loaded ones are: B");
}

static void objects_of_its_own_kinds_keep_a_plugin_loaded(void **state) {
    sandbox *box = *state;
    load_mock(box, "a");
    ettin_scene *scene = ettin_scene_create(box->root, "flat");
    ettin_node top;
    assert_ok(ettin_scene_load(scene, put_text(box, "level.alpha", "").text, NULL, &top));
    assert_failure(box, ettin_root_unload_plugin(box->root, "A"), ETTIN_BUSY, "its own kinds");
    assert_int_equal(ettin_root_reload_plugin(box->root, "A"), ETTIN_BUSY);

    assert_ok(ettin_node_destroy(scene, top));
    assert_ok(ettin_root_unload_plugin(box->root, "A"));
}

static void a_plugin_that_fails_to_install_leaves_nothing(void **state) {
    sandbox *box = *state;
    ettin_scene_create_with(box->root, &(ettin_scene_desc){.name = "fail install"});
    assert_failure(box, try_mock(box, "a"), ETTIN_UNSUPPORTED,
                   "mock_a" SUFFIX " failed to install: told to fail");
    assert_string_equal(box->events, "A1 install\n");
    assert_string_equal(plugin_names(box->root).text, "");
    assert_null(ettin_root_factory_at(box->root, 1));
    assert_null(ettin_root_importer_at(box->root, 0));
}

static void a_plugin_that_fails_to_initialise_is_uninstalled(void **state) {
    sandbox *box = *state;
    ettin_scene_create_with(box->root, &(ettin_scene_desc){.name = "fail initialise"});
    put_mock(box, "A" SUFFIX, "a");
    const path_text file = put_text(box, "plugins.cfg", "PluginFolder=.\n\nPlugin=A\n");
    ettin_fail(box->root, ETTIN_IO_ERROR, "an earlier failure, which is not the cause");
    assert_failure(box, ettin_root_load_plugins_file(box->root, file.text), ETTIN_IO_ERROR,
                   "failed to initialise: it gave no reason");
    assert_contains(box->trouble, "plugins.cfg:3: ");
    assert_string_equal(box->events, "A1 install\nA1 initialise\nA1 uninstall\nA1 closed\n");
    assert_string_equal(plugin_names(box->root).text, "");
}

static void a_file_loads_once_and_a_name_belongs_to_one_file(void **state) {
    sandbox *box = *state;
    load_mock(box, "a");
    load_mock(box, "a");
    assert_string_equal(box->events, "A1 install\nA1 initialise\n");
    assert_failure(box, try_mock(box, "a_rebuilt"), ETTIN_ALREADY_EXISTS, "mock_a" SUFFIX);
    ettin_plugin_info info;
    assert_true(ettin_root_plugin_at(box->root, 0, &info));
    assert_string_equal(info.path, path_of_mock("a").text);
    assert_false(ettin_root_plugin_at(box->root, 2, &info));
}

static void other_abis_and_other_libraries_are_refused_unstarted(void **state) {
    sandbox *box = *state;
    char range[64];
    snprintf(range, sizeof range, "this ettin has ABI 2.%d; rebuild it", ETTIN_ABI_MINOR);
    assert_failure(box, try_mock(box, "next_major"), ETTIN_UNSUPPORTED, range);
    assert_failure(box, try_mock(box, "next_minor"), ETTIN_UNSUPPORTED, range);
    assert_failure(box, try_mock(box, "ogre"), ETTIN_UNSUPPORTED,
                   "mock_ogre" SUFFIX " is an Ogre plugin");
    assert_failure(box, try_mock(box, "stranger"), ETTIN_UNSUPPORTED, "is not an ettin plugin");
    assert_failure(box, try_mock(box, "bystander"), ETTIN_UNSUPPORTED, "is not an ettin plugin");
    assert_string_equal(plugin_names(box->root).text, "");
}

// Loads a mock in whose file each `text` has become `other`, which is as long.
static ettin_status try_altered(sandbox *box, const char *text, const char *other) {
    ettin_bytes bytes;
    assert_ok(ettin_file_read(box->root, path_of_mock("a").text, SIZE_MAX, &bytes));
    for (char *at = bytes.data; at < bytes.data + bytes.size; at++)
        if (!strncmp(at, text, strlen(text))) memmove(at, other, strlen(text));
    const path_text file = put_bytes(box, "altered" SUFFIX, bytes.data, bytes.size);
    ettin_free(box->root, bytes.data);
    return ettin_root_load_plugin(box->root, file.text);
}

static void a_plugin_that_needs_a_missing_library_is_refused(void **state) {
    sandbox *box = *state;
    assert_failure(box, try_altered(box, "libettin.", "xibettin."), ETTIN_BAD_FILE, "cannot load ");
}

static void a_plugin_that_links_another_core_is_told_to_rebuild(void **state) {
#ifdef _WIN32
    skip(); // a DLL's name holds no version
#endif
    sandbox *box = *state;
    assert_failure(box, try_altered(box, "libettin.so.2", "libettin.so.1"), ETTIN_UNSUPPORTED,
                   "altered" SUFFIX " was built for plugin ABI 1, and this ettin has ABI 2.");
    assert_failure(box, try_altered(box, "ettin_root_add_factory", "ettin_root_add_novelty"),
                   ETTIN_UNSUPPORTED,
                   "altered" SUFFIX " was built for an ettin that has ettin_root_add_novelty, and");
}

static void a_plugin_can_be_linked_statically(void **state) {
    sandbox *box = *state;
    assert_ok(ettin_root_install_plugin(box->root, &ettin_plugin_mock));
    assert_string_equal(box->events, "S1 install\nS1 initialise\n");
    ettin_plugin_info info;
    assert_true(ettin_root_plugin_at(box->root, 0, &info));
    assert_null(info.path);
    assert_int_equal(ettin_root_install_plugin(box->root, &ettin_plugin_mock),
                     ETTIN_ALREADY_EXISTS);
    assert_failure(box, ettin_root_reload_plugin(box->root, "S"), ETTIN_UNSUPPORTED, "statically");
    load_mock(box, "a");

    ettin_scene *scene = ettin_scene_create(box->root, "sigma");
    assert_int_equal(ettin_root_unload_plugin(box->root, "S"), ETTIN_BUSY);
    ettin_scene_destroy(scene);
    assert_ok(ettin_root_unload_plugin(box->root, "S"));
}

static void a_plugin_needs_a_name_but_no_steps(void **state) {
    sandbox *box = *state;
    ettin_plugin plugin = {ETTIN_ABI_MAJOR, ETTIN_ABI_MINOR, sizeof plugin};
    assert_int_equal(ettin_root_install_plugin(box->root, &plugin), ETTIN_PLUGIN_FAULT);
    plugin.name = "";
    assert_int_equal(ettin_root_install_plugin(box->root, &plugin), ETTIN_PLUGIN_FAULT);
    plugin.name = "Bare";
    assert_ok(ettin_root_install_plugin(box->root, &plugin));
    plugin.size = 0;
    assert_int_equal(ettin_root_install_plugin(box->root, &plugin), ETTIN_PLUGIN_FAULT);
}

static ettin_status meddle(ettin_root *root, void *state) {
    (void)state;
    ettin_root_destroy(root);
    assert_int_equal(ettin_root_unload_plugin(root, "Meddler"), ETTIN_BUSY);
    return ettin_root_load_plugin(root, path_of_mock("a").text);
}

static void a_step_cannot_load_or_unload_plugins(void **state) {
    sandbox *box = *state;
    const ettin_plugin plugin = {ETTIN_ABI_MAJOR, 0, sizeof plugin, "Meddler",
                                 .initialise = meddle};
    assert_failure(box, ettin_root_install_plugin(box->root, &plugin), ETTIN_BUSY,
                   "Meddler failed to initialise: Meddler cannot load or unload plugins");
}

static void two_roots_share_a_plugin_without_disturbing_each_other(void **state) {
    sandbox *box = *state;
    ettin_root *other = make_root(box, (ettin_root_desc){.no_plugins_file = true});
    load_mock(box, "a");
    assert_ok(ettin_root_load_plugin(other, path_of_mock("a").text));
    ettin_scene *scene = ettin_scene_create(box->root, "alpha");
    assert_ok(ettin_scene_load(scene, put_text(box, "level.alpha", "").text, NULL, NULL));

    assert_ok(ettin_root_reload_plugin(other, "A"));
    assert_int_equal(ettin_root_last_error(other).status, ETTIN_OK);
    ettin_root_destroy(other);
    assert_ok(ettin_scene_set_manager(scene, "alpha depth=3"));
    assert_contains(box->events, "depth=3");
}

static void null_is_refused(void **state) {
    sandbox *box = *state;
    assert_int_equal(ettin_root_load_plugin(NULL, "A"), ETTIN_INVALID);
    assert_int_equal(ettin_root_load_plugins_file(NULL, "plugins.cfg"), ETTIN_INVALID);
    assert_int_equal(ettin_root_install_plugin(NULL, &ettin_plugin_mock), ETTIN_INVALID);
    assert_int_equal(ettin_root_load_plugin(box->root, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_root_load_plugin(box->root, ""), ETTIN_INVALID);
    assert_int_equal(ettin_root_install_plugin(box->root, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_root_unload_plugin(box->root, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_root_reload_plugin(box->root, NULL), ETTIN_INVALID);
    assert_false(ettin_root_plugin_at(NULL, 0, &(ettin_plugin_info){0}));
    assert_false(ettin_root_plugin_at(box->root, 0, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(p21_steps_are_undone_in_reverse_and_libraries_close_last),
        SANDBOX_TEST(a_plugin_in_use_refuses_to_unload),
        SANDBOX_TEST(objects_of_its_own_kinds_keep_a_plugin_loaded),
        SANDBOX_TEST(a_plugin_that_fails_to_install_leaves_nothing),
        SANDBOX_TEST(a_plugin_that_fails_to_initialise_is_uninstalled),
        SANDBOX_TEST(a_file_loads_once_and_a_name_belongs_to_one_file),
        SANDBOX_TEST(a_plugin_that_links_another_core_is_told_to_rebuild),
        SANDBOX_TEST(other_abis_and_other_libraries_are_refused_unstarted),
        SANDBOX_TEST(a_plugin_that_needs_a_missing_library_is_refused),
        SANDBOX_TEST(a_plugin_can_be_linked_statically),
        SANDBOX_TEST(a_plugin_needs_a_name_but_no_steps),
        SANDBOX_TEST(a_step_cannot_load_or_unload_plugins),
        SANDBOX_TEST(two_roots_share_a_plugin_without_disturbing_each_other),
        SANDBOX_TEST(null_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
