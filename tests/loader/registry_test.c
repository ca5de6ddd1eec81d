// The registry: factories, their typed options, and the other services.
#include "sandbox.h"

#include <stdio.h>
#include <string.h>

static const char *const axes[] = {"x", "y", "z", NULL};
static const ettin_option options[] = {
    {"depth", "", ETTIN_OPTION_INTEGER, 8, 1, 20},
    {"looseness", "", ETTIN_OPTION_REAL, 1.25, 0, 2.5},
    {"offset", "", ETTIN_OPTION_REAL},
    {"tight", "", ETTIN_OPTION_BOOLEAN, 1},
    {"up", "", ETTIN_OPTION_CHOICE, 1, .choices = axes},
};

static const ettin_manager_factory *flat;

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    ettin_log(root, ETTIN_LOG_INFO, "%g %g %g %g %g", values[0], values[1], values[2], values[3],
              values[4]);
    flat = ettin_root_find_factory(root, "flat");
    return flat->create_instance(root, name, NULL);
}

static void destroy_instance(ettin_manager *manager) { flat->destroy_instance(manager); }

static const ettin_manager_factory probe = {
    .size = sizeof probe,
    .metadata = {"probe", "For tests", ETTIN_SCENE_INTERIOR},
    .options = options,
    .option_count = sizeof options / sizeof *options,
    .create_instance = create_instance,
    .destroy_instance = destroy_instance,
};

static ettin_status try_manager(sandbox *box, const char *manager) {
    forget_log(box);
    return ettin_scene_create(box->root, manager) ? ETTIN_OK
                                                  : ettin_root_last_error(box->root).status;
}

static void factories_are_listed_found_and_removed(void **state) {
    sandbox *box = *state;
    assert_ok(ettin_root_add_factory(box->root, &probe));
    assert_string_equal(ettin_root_factory_at(box->root, 0)->metadata.type_name, "flat");
    assert_ptr_equal(ettin_root_factory_at(box->root, 1), &probe);
    assert_null(ettin_root_factory_at(box->root, 2));
    assert_ptr_equal(ettin_root_find_factory(box->root, "PROBE"), &probe);
    assert_ptr_equal(ettin_root_find_factory(box->root, "ProbeSceneManager"), &probe);
    assert_int_equal(ettin_root_add_factory(box->root, &probe), ETTIN_ALREADY_EXISTS);

    ettin_scene_create(box->root, "flat");
    ettin_scene *scene = ettin_scene_create(box->root, "probe");
    assert_failure(box, ettin_root_remove_factory(box->root, "probe"), ETTIN_BUSY, "in use");
    ettin_scene_destroy(scene);
    assert_ok(ettin_root_remove_factory(box->root, "probe"));
    assert_int_equal(ettin_root_remove_factory(box->root, "probe"), ETTIN_NOT_FOUND);
    assert_int_equal(ettin_root_remove_factory(box->root, NULL), ETTIN_INVALID);
    assert_null(ettin_root_factory_at(NULL, 0));
    assert_null(ettin_root_find_factory(NULL, "flat"));

    load_mock(box, "a");
    assert_ok(ettin_root_remove_factory(box->root, "alpha"));
    assert_null(ettin_root_factory_at(box->root, 1));
}

static void an_unknown_manager_lists_the_known_ones(void **state) {
    sandbox *box = *state;
    assert_ok(ettin_root_add_factory(box->root, &probe));
    assert_failure(box, try_manager(box, "probes depth=2"), ETTIN_NOT_FOUND,
                   "no scene manager is called \"probes\"; the known ones are: flat, probe");

    char long_name[1000] = "";
    ettin_manager_factory wordy = probe;
    wordy.metadata.type_name = memset(long_name, 'w', sizeof long_name - 1);
    assert_ok(ettin_root_add_factory(box->root, &wordy));
    assert_failure(box, try_manager(box, "prob"), ETTIN_NOT_FOUND, "www...");
    assert_ok(ettin_root_remove_factory(box->root, long_name));
}

static const char *type_for(sandbox *box, uint32_t mask) {
    const ettin_scene *scene =
        ettin_scene_create_with(box->root, &(ettin_scene_desc){.scene_type_mask = mask});
    return scene ? ettin_scene_factory(scene)->metadata.type_name : "none";
}

static void a_scene_type_chooses_the_last_factory_that_suits(void **state) {
    sandbox *box = *state;
    assert_string_equal(type_for(box, 0), "flat");
    restart(box, (ettin_root_desc){0});
    assert_ok(ettin_root_add_factory(box->root, &probe));
    assert_string_equal(type_for(box, 0), "quadtree");
    assert_string_equal(type_for(box, ETTIN_SCENE_GENERIC), "quadtree");
    assert_string_equal(type_for(box, ETTIN_SCENE_GENERIC | ETTIN_SCENE_INTERIOR), "probe");

    restart(box, (ettin_root_desc){.no_plugins_file = true});
    assert_ok(ettin_root_remove_factory(box->root, "flat"));
    assert_string_equal(type_for(box, 0), "none");
    assert_contains(box->trouble, "no scene manager suits");
}

static void expect_values(sandbox *box, const char *manager, const char *values) {
    assert_ok(try_manager(box, manager));
    assert_string_equal(box->events, values);
}

static void options_reach_the_factory_as_checked_values(void **state) {
    sandbox *box = *state;
    assert_ok(ettin_root_add_factory(box->root, &probe));
    expect_values(box, "probe", "8 1.25 0 1 1\n");
    expect_values(box, " probe\tUP=Z  tight=off offset=-3e4 looseness=2.5 depth=1 ",
                  "1 2.5 -30000 0 2\n");
    expect_values(box, "probe depth=3 tight=0 depth=20 tight=Yes", "20 1.25 0 1 1\n");
}

static void a_wrong_option_is_told_the_right_ones(void **state) {
    static const char *const cases[][2] = {
        {"probe depth=21", "probe: depth takes a whole number from 1 to 20, not \"21\""},
        {"probe depth=0", "from 1 to 20"},
        {"probe depth=2.5", "a whole number"},
        {"probe depth=3x", "not \"3x\""},
        {"probe looseness=1,5", "looseness takes a number from 0 to 2.5"},
        {"probe looseness=-1", "from 0 to 2.5"},
        {"probe offset=inf", "offset takes a number, not"},
        {"probe offset=far", "offset takes a number, not"},
        {"probe tight=2", "tight takes false or true"},
        {"probe up=w", "up takes x, y or z, not \"w\""},
        {"probe up = z", "write up=VALUE without spaces; it takes x, y or z"},
        {"probe up=", "write up=VALUE"},
    };
    sandbox *box = *state;
    assert_ok(ettin_root_add_factory(box->root, &probe));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_failure(box, try_manager(box, cases[i][0]), ETTIN_INVALID, cases[i][1]);
    assert_failure(box, try_manager(box, "probe dept=3"), ETTIN_NOT_FOUND,
                   "no option \"dept\"; its options are: depth, looseness, offset, tight, up");
    assert_failure(box, try_manager(box, "flat depth=3"), ETTIN_NOT_FOUND, "its options are: none");

    char endless[5000] = "";
    assert_int_equal(try_manager(box, memset(endless, ' ', sizeof endless - 1)), ETTIN_TOO_LARGE);
}

static void options_describe_themselves(void **state) {
    static const char *const defaults[] = {"8", "1.25", "0", "true", "y"};
    (void)state;
    for (size_t i = 0; i < probe.option_count; i++)
        assert_string_equal(ettin_option_describe(&options[i]).default_value, defaults[i]);
    const ettin_option wide = {"wide", "", ETTIN_OPTION_REAL, 0, -123456789, 1e30};
    assert_string_equal(ettin_option_describe(&wide).allowed, "a number from -123456789 to 1e+30");
    assert_string_equal(ettin_option_describe(NULL).allowed, "");
    assert_string_equal(ettin_option_describe(&(ettin_option){.default_value = NAN}).allowed, "");
}

static void an_unsound_option_is_refused_with_its_factory(void **state) {
    static const ettin_option unsound[] = {
        {NULL},
        {""},
        {"two words"},
        {"a=b"},
        {"low", "", ETTIN_OPTION_INTEGER, 0, 1, 20},
        {"half", "", ETTIN_OPTION_BOOLEAN, 0.5},
        {"empty", "", ETTIN_OPTION_CHOICE},
        {"past", "", ETTIN_OPTION_CHOICE, 3, .choices = axes},
        {"before", "", ETTIN_OPTION_CHOICE, -1, .choices = axes},
        {"between", "", ETTIN_OPTION_CHOICE, 0.5, .choices = axes},
        {"untyped", "", (ettin_option_type)99},
    };
    sandbox *box = *state;
    ettin_manager_factory factory = probe;
    factory.option_count = 1;
    for (size_t i = 0; i < sizeof unsound / sizeof *unsound; i++) {
        factory.options = &unsound[i];
        assert_failure(box, ettin_root_add_factory(box->root, &factory), ETTIN_INVALID, "option 0");
    }
    factory.option_count = ETTIN_MAX_OPTIONS + 1;
    assert_failure(box, ettin_root_add_factory(box->root, &factory), ETTIN_INVALID, "32 at most");
}

// Stands for every slot of the services below, none of which is called.
static void unused(void) { fail(); }
#define SLOT(type, slot) .slot = (__typeof__(((type *)0)->slot))unused

#define EXPECT_NEEDED(add, whole, field)                                                           \
    do {                                                                                           \
        __typeof__((void)0, whole) lacking = (whole);                                              \
        lacking.field = 0;                                                                         \
        assert_int_equal(add(box->root, &lacking), ETTIN_INVALID);                                 \
    } while (0)

static void a_factory_or_importer_needs_each_required_field(void **state) {
    sandbox *box = *state;
    EXPECT_NEEDED(ettin_root_add_factory, probe, size);
    assert_contains(box->trouble, "needs its size set to sizeof(ettin_manager_factory)");
    EXPECT_NEEDED(ettin_root_add_factory, probe, metadata.type_name);
    EXPECT_NEEDED(ettin_root_add_factory, probe, options);
    EXPECT_NEEDED(ettin_root_add_factory, probe, create_instance);
    EXPECT_NEEDED(ettin_root_add_factory, probe, destroy_instance);
    assert_int_equal(ettin_root_add_factory(box->root, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_root_add_factory(NULL, &probe), ETTIN_INVALID);

    static const ettin_importer importer = {sizeof importer, "probe", axes,
                                            SLOT(ettin_importer, load)};
    EXPECT_NEEDED(ettin_root_add_importer, importer, size);
    EXPECT_NEEDED(ettin_root_add_importer, importer, name);
    EXPECT_NEEDED(ettin_root_add_importer, importer, extensions);
    EXPECT_NEEDED(ettin_root_add_importer, importer, load);
    assert_ok(ettin_root_add_importer(box->root, &importer));
    assert_ok(ettin_root_add_factory(box->root, &probe));
}

static void a_codec_or_simplifier_needs_each_field(void **state) {
    sandbox *box = *state;
    static const ettin_image_codec codec = {
        sizeof codec, "probe", SLOT(ettin_image_codec, recognises),
        SLOT(ettin_image_codec, measure), SLOT(ettin_image_codec, decode)};
    EXPECT_NEEDED(ettin_root_add_image_codec, codec, size);
    EXPECT_NEEDED(ettin_root_add_image_codec, codec, name);
    EXPECT_NEEDED(ettin_root_add_image_codec, codec, recognises);
    EXPECT_NEEDED(ettin_root_add_image_codec, codec, measure);
    EXPECT_NEEDED(ettin_root_add_image_codec, codec, decode);
    assert_ok(ettin_root_add_image_codec(box->root, &codec));

    static const ettin_mesh_simplifier simplifier = {sizeof simplifier, "probe",
                                                     SLOT(ettin_mesh_simplifier, generate_lods)};
    EXPECT_NEEDED(ettin_root_add_mesh_simplifier, simplifier, size);
    EXPECT_NEEDED(ettin_root_add_mesh_simplifier, simplifier, name);
    EXPECT_NEEDED(ettin_root_add_mesh_simplifier, simplifier, generate_lods);
    assert_ok(ettin_root_add_mesh_simplifier(box->root, &simplifier));
}

static void a_render_system_needs_each_field(void **state) {
    sandbox *box = *state;
    static const ettin_render_system whole = {
        sizeof whole,
        "probe",
        SLOT(ettin_render_system, create),
        SLOT(ettin_render_system, destroy),
        SLOT(ettin_render_system, begin_frame),
        SLOT(ettin_render_system, draw_view),
        SLOT(ettin_render_system, draw_overlay),
        SLOT(ettin_render_system, end_frame),
        SLOT(ettin_render_system, read_pixels),
    };
    EXPECT_NEEDED(ettin_root_add_render_system, whole, size);
    EXPECT_NEEDED(ettin_root_add_render_system, whole, name);
    EXPECT_NEEDED(ettin_root_add_render_system, whole, create);
    EXPECT_NEEDED(ettin_root_add_render_system, whole, destroy);
    EXPECT_NEEDED(ettin_root_add_render_system, whole, begin_frame);
    EXPECT_NEEDED(ettin_root_add_render_system, whole, draw_view);
    EXPECT_NEEDED(ettin_root_add_render_system, whole, draw_overlay);
    EXPECT_NEEDED(ettin_root_add_render_system, whole, end_frame);
    EXPECT_NEEDED(ettin_root_add_render_system, whole, read_pixels);
    assert_ok(ettin_root_add_render_system(box->root, &whole));
}

static void meddle(void *user, ettin_log_level level, const char *message) {
    (void)level, (void)message;
    ettin_root *root = *(ettin_root **)user;
    assert_int_equal(ettin_root_add_factory(root, &probe), ETTIN_BUSY);
    assert_int_equal(ettin_root_remove_factory(root, "flat"), ETTIN_BUSY);
    assert_int_equal(ettin_root_load_plugin(root, "Plugin_OctreeSceneManager"), ETTIN_BUSY);
    assert_int_equal(ettin_root_add_resource_folder(root, "."), ETTIN_BUSY);
    assert_int_equal(ettin_root_load_resources_file(root, "resources.cfg"), ETTIN_BUSY);
    ettin_root_destroy(root);
}

static void a_callback_cannot_change_the_root(void **state) {
    (void)state;
    ettin_root *root = NULL;
    root =
        ettin_root_create(&(ettin_root_desc){.no_plugins_file = true, .logger = {meddle, &root}});
    ettin_log(root, ETTIN_LOG_INFO, "hello");
    assert_contains(ettin_root_last_error(root).message, "from inside a callback");
    ettin_root_destroy(root);
}

static void a_root_needs_no_description(void **state) {
    (void)state;
    ettin_root *root = ettin_root_create(NULL);
    assert_non_null(ettin_root_find_factory(root, "OctreeSceneManager"));
    assert_int_equal(ettin_root_last_error(root).status, ETTIN_OK);
    ettin_root_destroy(root);
    assert_int_equal(strspn(ettin_version(), "0123456789."), strlen(ettin_version()));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(factories_are_listed_found_and_removed),
        SANDBOX_TEST(an_unknown_manager_lists_the_known_ones),
        SANDBOX_TEST(a_scene_type_chooses_the_last_factory_that_suits),
        SANDBOX_TEST(options_reach_the_factory_as_checked_values),
        SANDBOX_TEST(a_wrong_option_is_told_the_right_ones),
        cmocka_unit_test(options_describe_themselves),
        SANDBOX_TEST(an_unsound_option_is_refused_with_its_factory),
        SANDBOX_TEST(a_factory_or_importer_needs_each_required_field),
        SANDBOX_TEST(a_codec_or_simplifier_needs_each_field),
        SANDBOX_TEST(a_render_system_needs_each_field),
        cmocka_unit_test(a_callback_cannot_change_the_root),
        cmocka_unit_test(a_root_needs_no_description),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
