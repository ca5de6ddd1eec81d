// plugins.cfg, as people save it.
#include "sandbox.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void put_a_and_b(sandbox *box) {
    put_mock(box, "my lib/C#/Plugin_A" SUFFIX, "a");
    put_mock(box, "my lib/C#/libPlugin_B" SUFFIX, "b");
}

static ettin_status load_text(sandbox *box, const char *text) {
    restart(box, (ettin_root_desc){.no_plugins_file = true});
    return ettin_root_load_plugins_file(box->root, put_text(box, "plugins.cfg", text).text);
}

static void expect_clean_result(sandbox *box, const char *text) {
    const ettin_status status = load_text(box, text);
    if (status != ETTIN_OK || *box->trouble) fail_msg("%s\ngave: %s", text, box->trouble);
    assert_string_equal(box->events, "A1 install\nB1 install\nA1 initialise\nB1 initialise\n");
}

static void every_way_of_saving_gives_the_clean_result(void **state) {
    static const char *const files[] = {
        "PluginFolder=my lib/C#\nPlugin=Plugin_A\nPlugin=Plugin_B\n",
        "PluginFolder=my lib/C#\r\nPlugin=Plugin_A\r\nPlugin=Plugin_B",
        "PluginFolder=my lib/C#\rPlugin=Plugin_A\rPlugin=Plugin_B\r",
        "\xEF\xBB\xBFPluginFolder=my lib/C#\nPlugin=Plugin_A\nPlugin=Plugin_B\n",
        "\n  PluginFolder=my lib/C#  \n\n\tPlugin=Plugin_A\t\n Plugin=Plugin_B\n \n",
        "pluginfolder=my lib/C#\nPLUGIN=Plugin_A\npluginOPTIONAL=Plugin_B\n",
        "PluginFolder = my lib/C#\nPlugin\t=\tPlugin_A\nPlugin =Plugin_B\n",
        "PluginFolder: my lib/C#\nPlugin\tPlugin_A\nPlugin:Plugin_B\n",
        "PluginFolder=\"my lib/C#\"\nPlugin='Plugin_A' # why\nPlugin= \"Plugin_B\";why\n",
        "PluginFolder=my lib/C# # why\nPlugin=Plugin_A ; why\nPlugin=Plugin_B\t// why\n",
        "# a\n@b\n; c\n// d\nPluginFolder=my lib/C#\nPlugin=Plugin_A\n #Plugin=C\nPlugin=Plugin_B",
        "[Folder]\nPluginFolder=my lib/C#\n [Plugins] # why\nPlugin=Plugin_A\nPlugin=Plugin_B\n",
        "PluginFolder=.\\my lib\\\nPlugin=C#\\Plugin_A\nPlugin=..\\my lib\\C#\\Plugin_B\n",
        "PluginFolder=my lib/C#/\nPlugin=libPlugin_A.so\nPlugin=Plugin_B.DLL\n",
        "PluginFolder=./my lib/C#\nPlugin=Plugin_A.dylib\nPlugin=libPlugin_B\n",
        "Plugin=Plugin_A\nPlugin=Plugin_B\nPluginFolder=my lib/C#\nPluginFolder=my lib/C#\n",
        "PluginFolder=my lib\nPlugin=C#/Plugin_A\nPlugin=C#/Plugin_B\nPlugin=C#/./libPlugin_A.so\n",
    };
    put_a_and_b(*state);
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) expect_clean_result(*state, files[i]);
}

static void absolute_paths_stand_alone(void **state) {
    sandbox *box = *state;
    put_a_and_b(box);
    char text[4096];
    snprintf(text, sizeof text, "PluginFolder=%s\nPlugin=Plugin_A\nPlugin=%s\n",
             path_of(box, "my lib/C#").text, path_of_mock("b").text);
    expect_clean_result(box, text);
}

static void a_file_may_have_a_version_after_its_extension(void **state) {
    put_mock(*state, "libA.so.1.2", "a");
    put_mock(*state, "B" SUFFIX, "b");
    expect_clean_result(*state, "PluginFolder=.\nPlugin=libA.so.1.2\nPlugin=B\n");
}

static void each_bad_line_is_reported_and_the_rest_load(void **state) {
    sandbox *box = *state;
    put_a_and_b(box);
    assert_int_equal(load_text(box, "PluginFolder=my lib/C#\r\n"
                                    "Plugin=Plugin_ParticleFX\r\n"
                                    "Plugin=Plugin_A\r\n"
                                    "\r\n"
                                    "Plugn=Plugin_B\r\n"
                                    "Plugin Plugin_B\r\n"
                                    "Plugin=\"Plugin_B\r\n"
                                    "Plugin='Plugin_B' Plugin_C\r\n"
                                    "Plugin= # later\r\n"
                                    "PluginFolder=elsewhere\r\n"
                                    "PluginFolder\r\n"
                                    "Plugin=Plugin_B\r\n"),
                     ETTIN_NOT_FOUND);
    assert_string_equal(plugin_names(box->root).text, "A B ");
    assert_contains(box->trouble,
                    "plugins.cfg:2: cannot load plugin Plugin_ParticleFX: there is no");
    assert_contains(box->trouble, "my lib/C#/Plugin_ParticleFX" SUFFIX);
    assert_contains(box->trouble,
                    "plugins.cfg:5: unknown key \"Plugn\"; the keys are PluginFolder");
    assert_contains(box->trouble, "plugins.cfg:6: \"Plugin Plugin_B\" should be followed by =");
    assert_contains(box->trouble, "plugins.cfg:7: \"Plugin\" should be");
    assert_contains(box->trouble, "plugins.cfg:8: \"Plugin\" should be");
    assert_contains(box->trouble, "plugins.cfg:9: the plugin's name is missing");
    assert_contains(box->trouble, "plugins.cfg:10: only the first PluginFolder counts");
    assert_contains(box->trouble, "plugins.cfg:11: \"PluginFolder\" should be");
}

static void an_optional_plugin_may_be_missing_but_not_broken(void **state) {
    sandbox *box = *state;
    assert_ok(load_text(box, "PluginFolder=.\nPluginOptional=Absent\n"));
    assert_string_equal(box->trouble, "");
    assert_contains(box->events, "Absent" SUFFIX " is not there");

    put_text(box, "Broken" SUFFIX, "not a library");
    assert_int_equal(load_text(box, "PluginFolder=.\nPluginOptional=Broken\n"), ETTIN_BAD_FILE);
    assert_contains(box->trouble, "plugins.cfg:2: ");
}

static void with_no_folder_plugins_come_from_the_bundled_one(void **state) {
    sandbox *box = *state;
    assert_ok(load_text(box, "Plugin=Plugin_QuadtreeSceneManager\n"));
    assert_ok(load_text(box, "PluginFolder=\nPlugin=libPlugin_OctreeSceneManager\n"));
    assert_string_equal(plugin_names(box->root).text, "Plugin_OctreeSceneManager ");
}

static void a_folder_is_taken_at_its_word(void **state) {
    sandbox *box = *state;
    assert_int_equal(load_text(box, "PluginFolder=.\nPlugin=Plugin_QuadtreeSceneManager\n"),
                     ETTIN_NOT_FOUND);
    assert_string_equal(plugin_names(box->root).text, "");
}

static void the_environment_overrides_the_folder(void **state) {
    sandbox *box = *state;
    put_a_and_b(box);
    set_variable("ETTIN_PLUGIN_DIR", path_of(box, "my lib/C#").text);
    expect_clean_result(box, "PluginFolder=/usr/lib/OGRE\nPlugin=Plugin_A\nPlugin=Plugin_B\n");
    restart(box, (ettin_root_desc){.no_plugins_file = true});
    assert_ok(ettin_root_load_plugin(box->root, "Plugin_B"));
}

static void p20_a_relative_folder_starts_at_the_file_not_the_working_directory(void **state) {
    sandbox *box = *state;
    put_text(box, "Žluť 場景/plugins.cfg", "PluginFolder=lib\nPlugin=Plugin_Ž\n");
    put_mock(box, "Žluť 場景/lib/Plugin_Ž" SUFFIX, "a");
    put_mock(box, "elsewhere/lib/Plugin_Ž" SUFFIX, "b");
    assert_int_equal(chdir(path_of(box, "elsewhere").text), 0);

    restart(box, (ettin_root_desc){.plugins_file = "../Žluť 場景/plugins.cfg"});
    assert_string_equal(plugin_names(box->root).text, "A ");
    assert_int_equal(chdir(box->folder.text), 0);
    assert_ok(ettin_root_reload_plugin(box->root, "A"));
}

static void nothing_is_loaded_from_the_working_directory(void **state) {
    sandbox *box = *state;
    put_text(box, "plugins.cfg", "PluginFolder=.\nPlugin=Plugin_A\n");
    put_mock(box, "Plugin_A" SUFFIX, "a");
    put_mock(box, "Plugin_QuadtreeSceneManager" SUFFIX, "b");
    assert_int_equal(chdir(box->folder.text), 0);

    restart(box, (ettin_root_desc){0});
    assert_int_equal(ettin_root_load_plugin(box->root, "Plugin_A"), ETTIN_NOT_FOUND);
    assert_null(strstr(box->events, "1 install"));
    assert_non_null(ettin_root_find_factory(box->root, "quadtree"));
}

// As Notepad's "Unicode" and PowerShell's > save it. Letters take from one to four bytes in UTF-8.
static void utf16_of_either_byte_order_gives_the_clean_files_result(void **state) {
    sandbox *box = *state;
    static const uint16_t text[] = u"\uFEFF# Ours\r\nFileSystem=é€🌲";
    assert_ok(ettin_folder_create(box->root, path_of(box, "é€🌲").text));
    for (size_t big_endian = 0; big_endian < 2; big_endian++) {
        uint8_t bytes[sizeof text - sizeof *text];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)(text[i / 2] >> (i % 2 ^ big_endian) * 8);
        const path_text path = put_bytes(box, "wide.cfg", bytes, sizeof bytes);
        assert_ok(ettin_root_load_resources_file(box->root, path.text));
        assert_contains(ettin_root_resource_folder_at(box->root, 0), "/é€🌲");
    }
}

static void utf16_that_is_damaged_is_refused_and_one_that_is_empty_is_not(void **state) {
    sandbox *box = *state;
    static const char lone_surrogate[] = "\xFF\xFE#\0\x3C\xD8#\0";
    for (size_t size = 2; size < sizeof lone_surrogate; size++) {
        const path_text path = put_bytes(box, "wide.cfg", lone_surrogate, size);
        const ettin_status status = ettin_root_load_plugins_file(box->root, path.text);
        if (size == 2 || size == 4)
            assert_ok(status);
        else
            assert_failure(box, status, ETTIN_BAD_FILE, "wide.cfg is UTF-16 that is damaged");
    }
}

static void a_root_needs_its_file_to_be_readable(void **state) {
    sandbox *box = *state;
    assert_null(make_root(box, (ettin_root_desc){.plugins_file = path_of(box, "none.cfg").text}));
    assert_contains(box->trouble, "none.cfg: No such file");
    assert_null(make_root(box, (ettin_root_desc){.plugins_file = box->folder.text}));

    const path_text wide = put_bytes(box, "wide.cfg", "P\0l\0", 4);
    assert_failure(box, ettin_root_load_plugins_file(box->root, wide.text), ETTIN_BAD_FILE,
                   "wide.cfg is not text, or is UTF-16 with no byte order mark");
    assert_int_equal(ettin_root_load_plugins_file(box->root, NULL), ETTIN_INVALID);
}

static void names_and_files_past_their_limits_are_refused(void **state) {
    sandbox *box = *state;
    static char text[(1 << 20) + 2] = "Plugin=";
    memset(text + strlen(text), 'x', ETTIN_MAX_PATH);
    assert_int_equal(load_text(box, text), ETTIN_NOT_FOUND);
    memset(text, '\n', sizeof text - 1);
    assert_failure(box, load_text(box, text), ETTIN_TOO_LARGE, "the limit is 1048576");
}

static void a_failed_allocation_fails_the_root_and_leaks_nothing(void **state) {
    sandbox *box = *state;
    put_a_and_b(box);
    const path_text file =
        put_text(box, "plugins.cfg",
                 "PluginFolder=my lib/C#\nPlugin=None\nPlugin=Plugin_A\nPlugin=Plugin_B");
    const long blocks = box->memory.blocks;
    for (long failing = 0;; failing++) {
        forget_log(box);
        box->memory.countdown = failing;
        ettin_root *root =
            make_root(box, (ettin_root_desc){.plugins_file = file.text, .copy_plugins = true});
        assert_int_equal(root != NULL, box->memory.countdown >= 0);
        box->memory.countdown = -1;
        ettin_root_destroy(root);
        assert_int_equal(box->memory.blocks, blocks);
        if (root && failing) break;
        assert_contains(box->trouble, "out of memory");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_way_of_saving_gives_the_clean_result),
        SANDBOX_TEST(absolute_paths_stand_alone),
        SANDBOX_TEST(a_file_may_have_a_version_after_its_extension),
        SANDBOX_TEST(each_bad_line_is_reported_and_the_rest_load),
        SANDBOX_TEST(an_optional_plugin_may_be_missing_but_not_broken),
        SANDBOX_TEST(with_no_folder_plugins_come_from_the_bundled_one),
        SANDBOX_TEST(a_folder_is_taken_at_its_word),
        SANDBOX_TEST(the_environment_overrides_the_folder),
        SANDBOX_TEST(p20_a_relative_folder_starts_at_the_file_not_the_working_directory),
        SANDBOX_TEST(nothing_is_loaded_from_the_working_directory),
        SANDBOX_TEST(utf16_that_is_damaged_is_refused_and_one_that_is_empty_is_not),
        SANDBOX_TEST(utf16_of_either_byte_order_gives_the_clean_files_result),
        SANDBOX_TEST(a_root_needs_its_file_to_be_readable),
        SANDBOX_TEST(names_and_files_past_their_limits_are_refused),
        SANDBOX_TEST(a_failed_allocation_fails_the_root_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
