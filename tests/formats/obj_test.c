// OBJ and MTL, as exporters write them.
#include "formats.h"

#include <math.h>

static void an_obj_keeps_its_objects_apart_with_their_materials(void **state) {
    sandbox *box = *state;
    put_png(box, "maps/old brick.png");
    put_text(
        box, "a.mtl",
        "newmtl brick\r\nmap_Kd maps\\old brick.png \t\r\nnewmtl glass\r\nKd 0 0.5 1\r\nd 0.25");
    ettin_scene *scene = load(box, put_text(box, "a.OBJ",
                                            "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\n"
                                            "vt 0 0.25\no wall\nusemtl brick\nf 1/1 2/1 3/1 4/1\n"
                                            "o fenêtre\nusemtl glass\nf -1 -2 -3\n"));
    assert_string_equal(box->trouble, "");
    assert_int_equal(ettin_scene_count(scene).entities, 2);
    assert_int_equal(part_on(scene, "wall", 0)->index_count, 6);
    assert_near(part_on(scene, "wall", 0)->uvs[0].y, 0.75, 0);
    assert_int_equal(ettin_texture_describe(material_on(scene, "wall", 0)->base_color_map)->width,
                     2);
    assert_color_near(material_on(scene, "fenêtre", 0)->base_color, 0, SRGB_HALF, 1, 0.25);
    assert_int_equal(material_on(scene, "fenêtre", 0)->alpha_mode, ETTIN_ALPHA_BLEND);
}

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n"

static void objects_stay_apart_whose_names_have_spaces_or_come_again(void **state) {
    ettin_scene *scene =
        load(*state, put_text(*state, "a.obj",
                              "o old door \r\n" TRIANGLE "o old wall # north\n" TRIANGLE
                              "o old door\n" TRIANGLE));
    assert_int_equal(ettin_scene_count(scene).entities, 3);
    assert_int_equal(part_on(scene, "old door", 0)->index_count, 3);
    assert_int_equal(part_on(scene, "old wall", 0)->index_count, 3);
}

static void an_obj_and_its_mtl_may_be_indented_continued_or_marked(void **state) {
    sandbox *box = *state;
    put_text(box, "b.mtl", "\xEF\xBB\xBFnewmtl m\r\n  Kd 0 1 0");
    ettin_scene *scene = load(box, put_text(box, "a.obj",
                                            "\xEF\xBB\xBFmtllib b.mtl\r\no a\r\n  v 0 0 0\r\n"
                                            "\tv 1 0 0\r\n v 0 1 0\n usemtl m\n f 1 2\\\r\n 3"));
    assert_string_equal(box->trouble, "");
    assert_int_equal(ettin_scene_count(scene).triangles, 1);
    assert_color_near(material_on(scene, "a", 0)->base_color, 0, 1, 0, 1);
}

static void a_material_library_may_be_utf16_and_named_in_quotes_and_any_case(void **state) {
    static const uint16_t library[] = u"\uFEFFnewmtl é\r\nKd 0 1 0\r\n";
    static const uint16_t model[] = u"\uFEFFmtllib \"OLD B.MTL\"\no a\nusemtl é\n" TRIANGLE;
    sandbox *box = *state;
    put_bytes(box, "old b.mtl", library, sizeof library - sizeof *library);
    ettin_scene *scene = load(box, put_bytes(box, "a.obj", model, sizeof model - sizeof *model));
    assert_string_equal(box->trouble, "");
    assert_color_near(material_on(scene, "a", 0)->base_color, 0, 1, 0, 1);
}

static void a_model_with_no_material_has_the_default_one(void **state) {
    ettin_scene *scene =
        load(*state, put_text(*state, "a.obj", "o a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    assert_null(part_on(scene, "a", 0)->material);
}

static void a_missing_material_library_is_named(void **state) {
    sandbox *box = *state;
    ettin_scene *scene =
        load(box, put_text(box, "a.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    assert_int_equal(ettin_scene_count(scene).triangles, 1);
    assert_contains(box->trouble, "\"gone.mtl\" is missing");
}

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 1\no a\n"

static const ettin_submesh *load_part(sandbox *box, const char *text) {
    return part_on(load(box, put_text(box, "a.obj", text)), "a", 0);
}

static const ettin_submesh *load_with(sandbox *box, const char *statements) {
    put_png(box, "a.png");
    put_png(box, "b c.png");
    put_format(box, "a.mtl", "newmtl Material #2\n%s\n", statements);
    return load_part(box, "mtllib a.mtl\n" SQUARE "usemtl Material #2\nf 1/1 2/1 3/2 # one\n");
}

static const ettin_material_desc *load_material(sandbox *box, const char *statements) {
    const ettin_submesh *part = load_with(box, statements);
    assert_string_equal(box->trouble, "");
    return ettin_material_describe(part->material);
}

static void a_material_may_be_grey_rough_or_clear(void **state) {
    assert_color_near(load_material(*state, "kd 0,5")->base_color, SRGB_HALF, SRGB_HALF, SRGB_HALF,
                      1);
    const ettin_material_desc *metal =
        load_material(*state, "Pm 1\nPr 0.1\nPs 0\nTf 1 1 1\nNi 1.45");
    assert_near(metal->smoothness, 0.9, 1e-6);
    assert_near(metal->metallic, 1, 0);
    assert_near(load_material(*state, "Tr 0.25")->base_color.a, 0.75, 0);
    assert_near(load_material(*state, "d 1\nTr 0.25")->base_color.a, 1, 0);
}

static void each_map_is_placed_by_its_own_options(void **state) {
    const ettin_submesh *part =
        load_with(*state, "map_Kd -s 4 2 -o 0.5 -clamp on b c.png\nnorm -bm 3 a.png");
    const ettin_material_desc *material = ettin_material_describe(part->material);
    assert_int_equal(ettin_texture_describe(material->base_color_map)->wrap_u, ETTIN_WRAP_CLAMP);
    assert_near(part->uvs[2].x, 4.5, 0);
    assert_near(part->uvs[2].y, -1, 0);
    const ettin_mapping *normal = &material->mappings[ETTIN_MAP_NORMAL];
    assert_near(normal->transform[0][0] * 4.5 + normal->transform[0][2], 1, 1e-6);
    assert_near(normal->transform[1][2] - normal->transform[1][1], 0, 1e-6);
    assert_near(normal->strength, 3, 0);
}

static void grey_maps_become_channels(void **state) {
    static const uint8_t greys[] = {[2] = 3, [12] = 2, [14] = 1, [16] = 8, [18] = 10, 200};
    put_bytes(*state, "grey.tga", greys, sizeof greys);
    const ettin_material_desc *leaf =
        load_material(*state, "map_Kd a.png\nmap_d grey.tga\nmap_Pm grey.tga");
    assert_int_equal(leaf->alpha_mode, ETTIN_ALPHA_MASK);
    assert_memory_equal(ettin_texture_describe(leaf->detail_map)->pixels,
                        "\xFF\xFF\xFF\x0A\xFF\xFF\xFF\xC8", 8);
    assert_memory_equal(ettin_texture_describe(leaf->metallic_roughness_map)->pixels,
                        "\xFF\xFF\x0A\xFF", 4);
    assert_near(leaf->metallic, 1, 0);
    assert_null(load_material(*state, "map_Kd a.png\nmap_d a.png")->detail_map);
}

static void a_bump_map_is_used_if_it_holds_normals(void **state) {
    static const uint8_t flat[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24, [18] = 255, 128, 128};
    sandbox *box = *state;
    put_bytes(box, "flat.tga", flat, sizeof flat);
    const ettin_material_desc *bumpy = load_material(box, "map_Bump flat.tga -bm 2");
    assert_non_null(bumpy->normal_map);
    assert_near(bumpy->mappings[ETTIN_MAP_NORMAL].strength, 2, 0);
    assert_null(ettin_material_describe(load_with(box, "bump a.png")->material)->normal_map);
    assert_contains(box->trouble, "bump maps that hold heights");
}

static void what_is_left_out_is_said_in_one_line(void **state) {
    sandbox *box = *state;
    load_with(box, "Kd 1 O 0\nmap_Ks a.png\nPc 0.5");
    assert_int_equal(count_lines(box->trouble), 1);
    assert_contains(box->trouble,
                    "a.mtl: left out: \"Kd\", which is not understood (line 2); map_Ks; Pc");
    load_part(box, SQUARE "usemtl gone\nf 1 2 3\ncstype bezier\ncurv 0 1 1 2\nend\n");
    assert_int_equal(count_lines(box->trouble), 1);
    assert_contains(box->trouble, "free-form curves and surfaces; the material \"gone\"");
}

static void libraries_may_be_several_late_or_in_folders(void **state) {
    sandbox *box = *state;
    put_text(box, "old red.mtl", "newmtl red\nKd 1 0 0\nnewmtl spare\nmap_Kd gone.png\n");
    put_text(box, "looks/b.mtl", "newmtl mapped\nmap_Kd a.png\n");
    put_png(box, "looks/a.png");
    ettin_scene *scene = load(
        box, put_text(box, "a.obj",
                      SQUARE
                      "f 1 2 3\nusemtl red\nf 1 2 3\nusemtl mapped\nf 1 2 3\nusemtl red\nf 1 3 4\n"
                      "mtllib old red.mtl looks/b.mtl\n"));
    assert_string_equal(box->trouble, "");
    assert_null(part_on(scene, "a", 0)->material);
    assert_int_equal(part_on(scene, "a", 1)->index_count, 6);
    assert_color_near(material_on(scene, "a", 1)->base_color, 1, 0, 0, 1);
    assert_non_null(material_on(scene, "a", 2)->base_color_map);
}

static void a_smoothing_group_shares_its_normals(void **state) {
#define ROOF "o a\nv -1 0 0\nv 0 1 1\nv 0 1 -1\nv 1 0 0\n"
    const ettin_submesh *part = load_part(*state, ROOF "s 1\nf 1 2 3\nf 4 3 2\n");
    assert_int_equal(part->vertex_count, 4);
    assert_vec3_near(part->normals[1], 0, 1, 0, 1e-6);
    part = load_part(*state, ROOF "s 1\nf 1 2 3\ns 2\nf 4 3 2\n");
    assert_int_equal(part->vertex_count, 6);
    assert_vec3_near(part->normals[1], -sqrtf(0.5F), sqrtf(0.5F), 0, 1e-6);
    assert_null(load_part(*state, ROOF "s off\nf 1 2 3\nf 4 3 2\n")->normals);
}

static void a_normal_that_is_missing_or_unsound_is_made(void **state) {
    const ettin_submesh *part = load_part(
        *state, SQUARE "vn 0 0 2\nvn 0 0 0\nvn -1.#IND 0 nan\nf 1//1 2//2 3//3\nf 1 3 4\n");
    assert_int_equal(part->vertex_count, 4);
    for (size_t i = 0; i < 4; i++) assert_vec3_near(part->normals[i], 0, 0, 1, 0);
}

static void vertices_at_one_place_keep_their_colours(void **state) {
    const ettin_submesh *part =
        load_part(*state, "o a\nv 0 0 0\nv 0 0 0 255 0 0\nv 0 0 0 0 0 255\nf 1 2 3\n");
    assert_color_near(part->colors[0], 1, 1, 1, 1);
    assert_color_near(part->colors[1], 1, 0, 0, 1);
    assert_color_near(part->colors[2], 0, 0, 1, 1);
}

static void lines_points_and_bare_vertices_are_drawn(void **state) {
    ettin_scene *scene = load(*state, put_text(*state, "a.obj", SQUARE "p 1 2\nl 1 2 3\n"));
    assert_string_equal(list_indices(part_on(scene, "a", 0)).text, "0 1 1 2 ");
    assert_int_equal(part_on(scene, "a", 1)->topology, ETTIN_POINTS);
    assert_int_equal(load_part(*state, SQUARE)->vertex_count, 4);
}

// Triangles that all face one way, and have the outline's area between them, cover it exactly.
static void expect_cover(const ettin_submesh *part, uint32_t corners, double area) {
    assert_int_equal(part->index_count, (corners - 2) * 3);
    double sum = 0;
    for (uint32_t i = 0; i < part->index_count; i += 3) {
        const ettin_vec3 a = part->positions[part->indices[i]];
        const ettin_vec3 b = part->positions[part->indices[i + 1]];
        const ettin_vec3 c = part->positions[part->indices[i + 2]];
        const double own = ((b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x)) / 2.0;
        assert_true(own * area >= 0);
        sum += own;
    }
    assert_near(sum, area, 0);
}

static void a_polygon_that_is_not_convex_is_covered_exactly(void **state) {
    uint32_t seed = 1;
    for (int trial = 0; trial < 200; trial++) {
        // A skyline on whole numbers, so that many corners are in line, started anywhere.
        enum { COLUMNS = 9, CORNERS = COLUMNS * 2 + 2 };
        char text[1024] = "o a\nv 9 0 0\nv 0 0 0\n";
        double area = 0;
        for (int x = 0; x < COLUMNS; x++) {
            seed = seed * 1664525 + 1013904223;
            const int height = 1 + (int)(seed >> 30);
            sprintf(strchr(text, 0), "v %d 0 %d\nv %d 0 %d\n", x, height, x + 1, height);
            area += height;
        }
        sprintf(strchr(text, 0), "f");
        for (int i = 0; i < CORNERS; i++)
            sprintf(strchr(text, 0), " %d", 1 + (trial + (trial % 2 ? i : CORNERS - i)) % CORNERS);
        expect_cover(load_part(*state, text), CORNERS, trial % 2 ? -area : area);
    }
    expect_cover(load_part(*state, "o a\nv 0 0 0\nv 3 0 0\nv 3 0 3\nv 0 0 3\nv 1 0 1\nv 2 0 1\n"
                                   "v 2 0 2\nv 1 0 2\nf 1 2 3 4 1 5 8 7 6 5\n"),
                 10, 8);
}

static void damage_is_named(void **state) {
    static const char *const cases[][2] = {
        {SQUARE "f 1 2 9\n", "uses vertex 9"},
        {SQUARE "f 1 2 -5\n", "line 8 uses vertex \"-5\""},
        {SQUARE "f 1 2 three\n", "line 8 has \"three\""},
        {"v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "not finite"},
        {"v 0 0 0\nv 1 0", "line 2 is cut short"},
        {"Dear reader, this is no model.\n", "it holds no model"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(*state, put_text(*state, "a.obj", cases[i][0]), ETTIN_BAD_FILE, cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(an_obj_keeps_its_objects_apart_with_their_materials),
        FORMAT_TEST(objects_stay_apart_whose_names_have_spaces_or_come_again),
        FORMAT_TEST(an_obj_and_its_mtl_may_be_indented_continued_or_marked),
        FORMAT_TEST(a_material_library_may_be_utf16_and_named_in_quotes_and_any_case),
        FORMAT_TEST(a_model_with_no_material_has_the_default_one),
        FORMAT_TEST(a_missing_material_library_is_named),
        FORMAT_TEST(a_material_may_be_grey_rough_or_clear),
        FORMAT_TEST(each_map_is_placed_by_its_own_options),
        FORMAT_TEST(grey_maps_become_channels),
        FORMAT_TEST(a_bump_map_is_used_if_it_holds_normals),
        FORMAT_TEST(what_is_left_out_is_said_in_one_line),
        FORMAT_TEST(libraries_may_be_several_late_or_in_folders),
        FORMAT_TEST(a_smoothing_group_shares_its_normals),
        FORMAT_TEST(a_normal_that_is_missing_or_unsound_is_made),
        FORMAT_TEST(vertices_at_one_place_keep_their_colours),
        FORMAT_TEST(lines_points_and_bare_vertices_are_drawn),
        FORMAT_TEST(a_polygon_that_is_not_convex_is_covered_exactly),
        FORMAT_TEST(damage_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
