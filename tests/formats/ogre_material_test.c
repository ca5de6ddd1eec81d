// Ogre's .material scripts.
#include "ogre_meshes.h"

static const ettin_material_desc *load_material(sandbox *box, const char *name,
                                                const char *script) {
    put_text(box, "a.material", script);
    return material_on(load(box, put_square(box, "a.mesh", name)), "a.mesh", 0);
}

static const ettin_material_desc *load_pass(sandbox *box, const char *lines) {
    char script[512];
    snprintf(script, sizeof script, "material m { technique { pass {\n%s\n} } }", lines);
    return load_material(box, "m", script);
}

static void colours_are_read_as_srgb(void **state) {
    const ettin_material_desc *material =
        load_pass(*state, "diffuse 1 0.5 0 0.25\nemissive 0 0 0.5\nspecular 1 1 1 30");
    assert_color_near(material->base_color, 1, SRGB_HALF, 0, 0.25);
    assert_color_near(material->emissive, 0, 0, SRGB_HALF, 1);
    assert_near(material->smoothness, 0.5, 1e-6);
    assert_int_equal(material->alpha_mode, ETTIN_ALPHA_OPAQUE);
    assert_false(material->two_sided || material->unlit);
}

static void black_and_clear_is_not_taken_for_white(void **state) {
    assert_color_near(load_pass(*state, "diffuse 0 0 0 0")->base_color, 0, 0, 0, 0);
}

static void each_way_of_blending_has_its_mode(void **state) {
    static const struct {
        const char *line;
        ettin_alpha_mode mode;
    } cases[] = {
        {"scene_blend alpha_blend", ETTIN_ALPHA_BLEND},
        {"scene_blend src_alpha one_minus_src_alpha", ETTIN_ALPHA_BLEND},
        {"scene_blend add", ETTIN_ALPHA_ADD},
        {"scene_blend src_alpha one", ETTIN_ALPHA_ADD},
        {"scene_blend one zero", ETTIN_ALPHA_OPAQUE},
        {"alpha_rejection always_pass 0", ETTIN_ALPHA_OPAQUE},
        {"alpha_rejection greater 0", ETTIN_ALPHA_MASK},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(load_pass(*state, cases[i].line)->alpha_mode, cases[i].mode);
    assert_near(load_pass(*state, "alpha_rejection greater_equal 51")->alpha_cutoff, 0.2, 1e-6);
}

static void culling_and_lighting_can_be_turned_off(void **state) {
    const ettin_material_desc *material =
        load_pass(*state, "diffuse 1 0 0\ncull_hardware none\nlighting off");
    assert_true(material->two_sided && material->unlit);
    assert_color_near(material->base_color, 1, 1, 1, 1);
}

static void the_first_colour_texture_is_used_with_its_sampling(void **state) {
    put_png(*state, "brick wall.png");
    const ettin_texture_desc *map = ettin_texture_describe(
        load_pass(*state, "texture_unit {\n texture sky.png\n env_map spherical\n}\n"
                          "texture_unit {\n texture \"Brick Wall.PNG\"\n"
                          " tex_address_mode clamp mirror\n filtering none\n}")
            ->base_color_map);
    assert_memory_equal(map->pixels, "\xFF\0\0\xFF\0\0\xFF\xFF", 8);
    assert_int_equal(map->wrap_u, ETTIN_WRAP_CLAMP);
    assert_int_equal(map->wrap_v, ETTIN_WRAP_MIRROR);
    assert_true(map->nearest);
}

static void a_missing_or_damaged_texture_is_named_and_the_colour_stays(void **state) {
    sandbox *box = *state;
    assert_color_near(
        load_pass(box, "diffuse 1 0 0\ntexture_unit { texture gone.dds }")->base_color, 1, 0, 0, 1);
    assert_contains(box->trouble, "the texture \"gone.dds\" is missing");

    put_bytes(box, "cut.png", two_pixel_png, 40);
    assert_null(load_pass(box, "texture_unit { texture cut.png }")->base_color_map);
    assert_contains(box->trouble, "cut.png");
}

static void a_child_inherits_and_overrides_variables_and_aliases(void **state) {
    sandbox *box = *state;
    put_png(box, "other.png");
    put_seed(box, "material/inherited.material");
    const ettin_material_desc *material = load_material(box, "second", "");
    assert_color_near(material->base_color, 1, SRGB_HALF, 0, 1);
    assert_int_equal(material->alpha_mode, ETTIN_ALPHA_BLEND);
    assert_false(material->unlit);
    assert_contains(ettin_texture_describe(material->base_color_map)->name, "other.png");
    assert_string_equal(box->trouble, "");
}

static void every_way_of_saving_gives_the_clean_result(void **state) {
    static const char *const scripts[] = {
        "\xEF\xBB\xBFmaterial A/b c\r\n{\r\ntechnique\r\n{\r\npass\r\n{\r\ndiffuse 0 1 0\r\n}}}",
        "material \"A/b c\"{technique{pass{diffuse\t0 1. .0}}}",
        "material A/b c \r{\rtechnique main\r{\rpass 0\r{\rdiffuse 0 1 0 // 1 1\r}\r}\r}\r",
        "/* material A/b c {} */ material A/b c // {\n{technique{pass{diffuse 0 /**/ 1e0 0}}}",
    };
    sandbox *box = *state;
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        const ettin_color color = load_material(box, "A/b c", scripts[i])->base_color;
        assert_color_near(color, 0, 1, 0, 1);
        assert_string_equal(box->trouble, "");
    }
}

static void a_texture_that_is_moved_is_reported(void **state) {
    sandbox *box = *state;
    load_pass(box, "texture_unit {\nscale 1.0 1.0\nscroll 0 0\nrotate 0.0\n}");
    assert_string_equal(box->trouble, "");
    load_pass(box, "texture_unit { scale 1 0.1 }");
    assert_contains(box->trouble, "the texture's scale in material \"m\" is left out");
}

static void a_script_may_be_utf16(void **state) {
    static const uint16_t script[] = u"\uFEFFmaterial é{technique{pass{diffuse 0 1 0}}}";
    put_bytes(*state, "a.material", script, sizeof script - sizeof *script);
    ettin_scene *scene = load(*state, put_square(*state, "a.mesh", "é"));
    assert_color_near(material_on(scene, "a.mesh", 0)->base_color, 0, 1, 0, 1);
}

static void a_damaged_script_is_named_and_read_as_far_as_it_goes(void **state) {
    sandbox *box = *state;
    assert_near(
        load_material(box, "m", "material m{technique{pass{diffuse 0 1 0}}}\n}")->base_color.r, 0,
        0);
    assert_contains(box->trouble, "a.material is read only up to the stray \"}\" on line 2");

    put_bytes(box, "a.material", "m\0a\0", 4);
    load(box, put_square(box, "a.mesh", "m"));
    assert_contains(box->trouble, "a.material is passed over, as it is not text");
}

static void a_circle_of_parents_or_a_nan_is_refused(void **state) {
    sandbox *box = *state;
    const path_text mesh = put_square(box, "a.mesh", "m");
    put_text(box, "a.material", "material m : n {}\nmaterial n : m {}");
    expect_refusal(box, mesh, ETTIN_BAD_FILE, "material \"m\" inherits from itself");
    put_text(box, "a.material", "material m {technique{pass{diffuse nan 0 0}}}");
    expect_refusal(box, mesh, ETTIN_BAD_FILE, "material \"m\" has a number that is not finite");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(colours_are_read_as_srgb),
        FORMAT_TEST(black_and_clear_is_not_taken_for_white),
        FORMAT_TEST(each_way_of_blending_has_its_mode),
        FORMAT_TEST(culling_and_lighting_can_be_turned_off),
        FORMAT_TEST(the_first_colour_texture_is_used_with_its_sampling),
        FORMAT_TEST(a_missing_or_damaged_texture_is_named_and_the_colour_stays),
        FORMAT_TEST(a_child_inherits_and_overrides_variables_and_aliases),
        FORMAT_TEST(every_way_of_saving_gives_the_clean_result),
        FORMAT_TEST(a_texture_that_is_moved_is_reported),
        FORMAT_TEST(a_script_may_be_utf16),
        FORMAT_TEST(a_damaged_script_is_named_and_read_as_far_as_it_goes),
        FORMAT_TEST(a_circle_of_parents_or_a_nan_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
