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
        {"scene_blend modulate", ETTIN_ALPHA_MULTIPLY},
        {"scene_blend dest_colour zero", ETTIN_ALPHA_MULTIPLY},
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
        load_pass(*state, "texture_unit {\n content_type shadow\n}\n"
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

static void a_texture_is_scaled_scrolled_and_turned_about_its_middle(void **state) {
    put_png(*state, "a.png");
    const ettin_mapping *mapping =
        load_pass(*state, "texture_unit {\ntexture a.png\nrotate 90\nscale 0.5 2\nscroll 0.25 0\n}")
            ->mappings;
    const float *u = mapping->transform[0], *v = mapping->transform[1];
    assert_vec3_near(((ettin_vec3){u[0], u[1], u[2]}), 0, -0.5, 0.75, 1e-6);
    assert_vec3_near(((ettin_vec3){v[0], v[1], v[2]}), 2, 0, -0.25, 1e-6);
}

static void put_images(sandbox *box) {
    static const char *const names[] = {"a.png", "b.png", "c.png", "bump.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) put_png(box, names[i]);
}

static void expect_map(const ettin_material_desc *material, ettin_map map, const char *file,
                       ettin_map_lookup lookup) {
    assert_non_null(ettin_material_map(material, map));
    assert_contains(ettin_texture_describe(ettin_material_map(material, map))->name, file);
    assert_int_equal(material->mappings[map].lookup, lookup);
}

#define UNIT(file, lines) "texture_unit {\ntexture " file "\n" lines "\n}\n"

static void further_layers_and_passes_become_further_maps(void **state) {
    static const char *const alike[] = {
        UNIT("a.png", "") UNIT("b.png", "tex_coord_set 1")
            UNIT("c.png", "env_map spherical\ncolour_op add"),
        UNIT("a.png", "") "} pass { scene_blend modulate\n" UNIT(
            "b.png",
            "tex_coord_set 1") "} pass { scene_blend add\nlighting off\n" UNIT("c.png",
                                                                               "env_map spherical"),
    };
    sandbox *box = *state;
    put_images(box);
    for (size_t i = 0; i < COUNT_OF(alike); i++) {
        const ettin_material_desc *material = load_pass(box, alike[i]);
        expect_map(material, ETTIN_MAP_BASE_COLOR, "/a.png", ETTIN_BY_UVS);
        expect_map(material, ETTIN_MAP_DETAIL, "/b.png", ETTIN_BY_SECOND_UVS);
        expect_map(material, ETTIN_MAP_EMISSIVE, "/c.png", ETTIN_BY_SPHERE);
        assert_color_near(material->emissive, 1, 1, 1, 1);
        assert_string_equal(box->trouble, "");
    }
    const ettin_material_desc *tinted = load_pass(
        box, "lighting off\ntexture_unit { colour_op_ex source1 src_manual src_current 1 0.5 0\n"
             "alpha_op_ex source1 src_manual src_current 0.25 }");
    assert_color_near(tinted->base_color, 1, SRGB_HALF, 0, 0.25);
}

#define SHADED                                                                                     \
    "diffuse 0 0 0 } pass { scene_blend add\niteration once_per_light\n"                           \
    "fragment_program_ref p {}\n" UNIT("bump.png",                                                 \
                                       "") "} pass { lighting off\n"                               \
                                           "scene_blend dest_colour zero\n" UNIT("a.png", "")

static void the_colour_map_comes_from_a_fallback_or_a_later_pass(void **state) {
    sandbox *box = *state;
    put_images(box);
    const ettin_material_desc *material = load_pass(box, SHADED);
    expect_map(material, ETTIN_MAP_BASE_COLOR, "/a.png", ETTIN_BY_UVS);
    assert_color_near(material->base_color, 1, 1, 1, 1);
    assert_contains(box->trouble, "fragment_program_ref (line 4); the texture \"bump.png\"");

    material = load_pass(box, SHADED "}} technique { pass {" UNIT("b.png", ""));
    expect_map(material, ETTIN_MAP_BASE_COLOR, "/b.png", ETTIN_BY_UVS);
    assert_string_equal(box->trouble, "");
}

#define PASSES(passes) "{ technique { " passes " } }\n"

static void inheritance_follows_ogre(void **state) {
    static const char *const greens[] = {
        "import * from \"base.os\"\nmaterial m : green {}",
        "set $tint \"0 1 0\"\nmaterial m " PASSES("pass { diffuse $tint }"),
        "import * from base.os\nmaterial red " PASSES(
            "pass { diffuse 1 0 0 }") "material m : green red {}",
        "material two " PASSES(
            "pass a { diffuse 0 1 0 } pass b { scene_blend add }") "material m : "
                                                                   "two " PASSES("pass b { "
                                                                                 "diffuse "
                                                                                 "0 0 1 }"),
        "material one " PASSES("pass main { diffuse 1 0 0 }") "material m : one " PASSES(
            "pass m*n { diffuse 0 1 0 }"),
        "material m " PASSES("pass { diffuse 0f 1.0f 0 }"),
    };
    sandbox *box = *state;
    put_text(box, "base.os", "material green " PASSES("pass { diffuse 0 1 0 }"));
    put_text(box, "0.material", "material green {}");
    for (size_t i = 0; i < COUNT_OF(greens); i++) {
        const ettin_color color = load_material(box, "m", greens[i])->base_color;
        assert_color_near(color, 0, 1, 0, 1);
    }
    assert_true(load_pass(box, "lighting no")->unlit);
}

static void what_is_left_out_is_one_line_with_line_numbers(void **state) {
    sandbox *box = *state;
    load_pass(box, "depth_check on\npolygon_mode solid\nillumination_stage\ndepth_bias 1\n"
                   "texture_unit { scroll_anim 0.0 0 }");
    assert_string_equal(box->trouble, "");
    const ettin_color color = load_pass(box, "diffuse 0,5 0 0\r\ndifuse 1 0 0\rdepth_check off\n"
                                             "emissive nan 0 0\nlighting of\ndiffuse $no\ndifuse")
                                  ->base_color;
    assert_color_near(color, 1, 1, 1, 1);
    assert_contains(box->trouble,
                    "a.material: left out: diffuse with the bad number \"0,5\" (line 2); the "
                    "unknown keyword \"difuse\" (line 3); depth_check (line 4); emissive with the "
                    "bad number \"nan\" (line 5); lighting with the unknown value \"of\" (line 6); "
                    "the unset variable $no (line 7)\n");
    assert_int_equal(count_lines(box->trouble), 1);
}

static void a_sky_box_takes_its_faces_from_a_cube(void **state) {
    static const char *const faces[] = {"s_rt.png", "s_lf.png", "s_up.png",
                                        "s_dn.png", "s_fr.png", "s_bk.png"};
    static const char *const lines[] = {
        "texture s.png cubic", "cubic_texture s.png separateUV",
        "cubic_texture s_fr.png s_bk.png s_lf.png s_rt.png s_up.png s_dn.png separateUV"};
    sandbox *box = *state;
    for (size_t i = 0; i < COUNT_OF(faces); i++) put_png(box, faces[i]);
    const path_text path = put_format(box, "a.scene",
                                      "<scene><environment><skyBox material='sky'/></environment>"
                                      "<externals><item type='material'><file name='sky'/></item>"
                                      "</externals></scene>");
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        put_format(box, "a.material", "material sky " PASSES("pass { texture_unit { %s } }"),
                   lines[i]);
        const ettin_environment environment = ettin_scene_environment(load(box, path));
        assert_string_equal(box->trouble, "");
        for (size_t face = 0; face < COUNT_OF(faces); face++)
            assert_contains(ettin_texture_describe(environment.sky_box[face])->name, faces[face]);
    }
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

static void a_circle_of_parents_is_refused(void **state) {
    sandbox *box = *state;
    const path_text mesh = put_square(box, "a.mesh", "m");
    put_text(box, "a.material", "material m : n {}\nmaterial n : m {}");
    expect_refusal(box, mesh, ETTIN_BAD_FILE, "material \"m\" inherits from itself");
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
        FORMAT_TEST(a_texture_is_scaled_scrolled_and_turned_about_its_middle),
        FORMAT_TEST(further_layers_and_passes_become_further_maps),
        FORMAT_TEST(the_colour_map_comes_from_a_fallback_or_a_later_pass),
        FORMAT_TEST(inheritance_follows_ogre),
        FORMAT_TEST(what_is_left_out_is_one_line_with_line_numbers),
        FORMAT_TEST(a_sky_box_takes_its_faces_from_a_cube),
        FORMAT_TEST(a_script_may_be_utf16),
        FORMAT_TEST(a_damaged_script_is_named_and_read_as_far_as_it_goes),
        FORMAT_TEST(a_circle_of_parents_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
