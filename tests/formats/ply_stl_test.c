// PLY and STL, as exporters write them.
#include "formats.h"

#define PLY_HEADER(vertices)                                                                       \
    "ply\nformat ascii 1.0\nelement vertex " vertices                                              \
    "\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY_FACE "element face 1\nproperty list uchar int vertex_indices\n"

static void a_ply_with_no_faces_is_a_cloud_of_coloured_points(void **state) {
    ettin_scene *scene = load(
        *state,
        put_text(*state, "a.ply",
                 PLY_HEADER("2") "property uchar red\nproperty uchar green\n"
                                 "property uchar blue\nend_header\n0 0 0 0 0 0\n1 2 3 255 0 0\n"));
    const ettin_object cloud = ettin_scene_next_object(scene, (ettin_object){0});
    const ettin_submesh *part = ettin_mesh_describe(ettin_entity_mesh(scene, cloud))->submeshes;
    assert_int_equal(part->topology, ETTIN_POINTS);
    assert_vec3_near(part->positions[1], 1, 2, 3, 0);
    assert_color_near(part->colors[1], 1, 0, 0, 1);
}

static const ettin_submesh *load_part(sandbox *box, path_text path) {
    ettin_scene *scene = load(box, path);
    const ettin_object entity = ettin_scene_next_object(scene, (ettin_object){0});
    return ettin_mesh_describe(ettin_entity_mesh(scene, entity))->submeshes;
}

static const ettin_submesh *load_square(sandbox *box, const char *header, const char *faces) {
    return load_part(box, put_format(box, "a.ply",
                                     PLY_HEADER("4") "%send_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n%s",
                                     header, faces));
}

static void faces_may_have_their_own_colours_and_texture_coordinates(void **state) {
    sandbox *box = *state;
    put_png(box, "a b.png");
    const ettin_submesh *part = load_square(
        box,
        "comment TextureFile a b.png\nelement face 2\nproperty list uchar int vertex_index\n"
        "property list uchar float texcoord\nproperty uchar red\nproperty float blue\n",
        "\r\n3 0 1 2 6 .25 0 .25 0 .25 0 255 0\n3 2 1 3 6 .75 0 .75 0 .75 0 0 1\n");
    assert_string_equal(box->trouble, "");
    assert_non_null(ettin_material_describe(part->material)->base_color_map);
    for (size_t i = 0; i < 6; i++) {
        assert_near(part->uvs[part->indices[i]].x, i < 3 ? 0.25 : 0.75, 0);
        assert_color_near(part->colors[part->indices[i]], i < 3, 0, i >= 3, 1);
    }
}

static void strips_and_edges_are_drawn(void **state) {
    const ettin_submesh *part =
        load_square(*state, "element tristrips 1\nproperty list int int vertex_indices\n",
                    "9 0 1 2 3 3 -1 3 1 0\n");
    assert_string_equal(list_indices(part).text, "0 1 2 2 1 3 3 1 0 ");
    part = load_square(*state, "element edge 1\nproperty int vertex1\nproperty int vertex2\n",
                       "0 3\n");
    assert_int_equal(part->topology, ETTIN_LINES);
    assert_vec3_near(part->positions[1], 1, 1, 0, 0);
}

static void other_elements_and_properties_are_named_in_one_line(void **state) {
    sandbox *box = *state;
    const ettin_submesh *part = load_square(
        box, "element camera 1\nproperty float view_px\n" PLY_FACE "property float quality\n",
        "9\n3 0 1 2 7\n3 2 1 3 7\n");
    assert_int_equal(part->index_count, 3);
    assert_int_equal(count_lines(box->trouble), 1);
    assert_contains(box->trouble, "the element \"camera\"; the face property \"quality\"");
    assert_contains(box->trouble, "what follows the elements that its header claims (line 19)");
}

static void a_binary_body_may_start_with_any_byte(void **state) {
    for (int first = 0; first < 256; first++) {
        char file[256];
        const int size = sprintf(file,
                                 "ply\nformat binary_little_endian 1.0\nelement vertex 1\n"
                                 "property uchar x\nproperty char y\nend_header%s%c\xFE",
                                 first % 3 ? "\n" : "\r\n", first);
        const ettin_submesh *part =
            load_part(*state, put_bytes(*state, "a.ply", file, (size_t)size));
        assert_vec3_near(part->positions[0], first, -2, 0, 0);
    }
}

static void a_scanners_missed_points_are_passed_over(void **state) {
    const path_text path =
        put_text(*state, "a.ply", PLY_HEADER("2") "end_header\nnan nan nan\n1 2 3\n");
    assert_int_equal(load_part(*state, path)->vertex_count, 1);
}

static void a_text_stl_may_be_spaced_and_cased_in_any_way(void **state) {
    sandbox *box = *state;
    ettin_scene *scene =
        load(box, put_text(box, "a.stl",
                           "\xEF\xBB\xBF\r\n SOLID left vertex\r\nFACET NORMAL 0 0 0\r\nOUTER "
                           "LOOP\r\nVERTEX 0 0 0\r\n"
                           "VERTEX 1 0 0\r\nVERTEX 1 1 0\r\nENDLOOP\r\nENDFACET\r\nENDSOLID left "
                           "vertex\r\nsolid right\n"
                           "facet normal 0 0 1 outer loop vertex 0 0 0 vertex 2 0 0 vertex 2 2 0 "
                           "endloop endfacet\nend solid"));
    assert_string_equal(box->trouble, "");
    assert_vec3_near(part_on(scene, "left vertex", 0)->positions[2], 1, 1, 0, 0);
    assert_vec3_near(part_on(scene, "right", 0)->positions[2], 2, 2, 0, 0);
}

// Two facets of a square, and then some padding.
static const ettin_submesh *load_facets(sandbox *box, const char *title, uint16_t first,
                                        uint16_t second) {
    char file[256] = {[80] = 2};
    sprintf(file, "%s", title);
    memcpy(file + 96, (float[]){0, 0, 0, 1, 0, 0, 1, 1, 0}, 36);
    memcpy(file + 132, &first, 2);
    memcpy(file + 146, (float[]){0, 0, 0, 1, 1, 0, 0, 1, 0}, 36);
    memcpy(file + 182, &second, 2);
    const ettin_submesh *part = load_part(box, put_bytes(box, "a.stl", file, sizeof file));
    assert_string_equal(box->trouble, "");
    assert_int_equal(part->index_count, 6);
    return part;
}

static void a_binary_stl_may_have_padding_any_title_and_colours(void **state) {
    assert_int_equal(load_facets(*state, "solid square", 0, 0)->vertex_count, 4);
    assert_null(load_facets(*state, "\xFF\xFE", 0, 0)->colors);
    const ettin_submesh *parts[] = {load_facets(*state, "", 0xFC00, 0x801F),
                                    load_facets(*state, "COLOR=\x01\x01\xFF\xFF", 0x001F, 0x8000)};
    for (size_t i = 0; i < 12; i++)
        assert_color_near(parts[i / 6]->colors[parts[i / 6]->indices[i % 6]], i % 6 < 3, 0,
                          i % 6 >= 3, 1);
}

static void damage_is_named(void **state) {
    static const char *const cases[][3] = {
        {"a.ply", PLY_HEADER("2000000000") "end_header\n0 0 0\n", "claims 2000000000 elements"},
        {"a.ply", PLY_HEADER("1") PLY_FACE "end_header\n0 0 0\n3 0 0 7\n", "uses vertex 7"},
        {"a.ply", PLY_HEADER("1") "end_header\n0 zero 0\n", "line 8 has \"zero\""},
        {"a.ply", PLY_HEADER("1") "property half w\n", "unknown type \"half\""},
        {"a.stl", "solid a\nfacet\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n",
         "cut short"},
        {"a.ply", PLY_HEADER("1") "elephant face 1\n", "line 7 has the unknown keyword"},
        {"a.stl", "", "it holds no model"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(*state, put_text(*state, cases[i][0], cases[i][1]), ETTIN_BAD_FILE,
                       cases[i][2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(a_ply_with_no_faces_is_a_cloud_of_coloured_points),
        FORMAT_TEST(faces_may_have_their_own_colours_and_texture_coordinates),
        FORMAT_TEST(strips_and_edges_are_drawn),
        FORMAT_TEST(other_elements_and_properties_are_named_in_one_line),
        FORMAT_TEST(a_binary_body_may_start_with_any_byte),
        FORMAT_TEST(a_scanners_missed_points_are_passed_over),
        FORMAT_TEST(a_text_stl_may_be_spaced_and_cased_in_any_way),
        FORMAT_TEST(a_binary_stl_may_have_padding_any_title_and_colours),
        FORMAT_TEST(damage_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
