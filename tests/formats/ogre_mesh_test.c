// Ogre's binary .mesh files.
#include "ogre_meshes.h"

enum { NORMAL = 4, COLOUR = 5, UV = 7 };

static const ettin_submesh *load_part(sandbox *box, mesh_recipe recipe) {
    return part_on(load(box, put_mesh(box, "a.mesh", recipe)), "a.mesh", 0);
}

static void every_version_reads_alike_in_each_layout(void **state) {
    sandbox *box = *state;
    static const char *const versions[] = {"1.30", "1.40", "1.41", "1.8", "1.100"};
    for (uint32_t i = 0; i < COUNT_OF(versions) * 8; i++) {
        const ettin_submesh *part = load_part(box, (mesh_recipe){.version = versions[i / 8],
                                                                 .big_endian = i & 1,
                                                                 .shared = i & 2,
                                                                 .wide_indices = i & 4,
                                                                 .indices = "012213"});
        assert_string_equal(list_indices(part).text, "0 1 2 2 1 3 ");
        assert_vec3_near(part->positions[2], 0, 1, 0, 0);
        assert_vec3_near(part->positions[3], 1, 1, 0, 0);
        assert_string_equal(box->trouble, "");
    }
}

static void other_versions_are_refused_by_name(void **state) {
    sandbox *box = *state;
    expect_refusal(box, put_mesh(box, "old.mesh", (mesh_recipe){.version = "1.20"}),
                   ETTIN_UNSUPPORTED, "v1.20");
    expect_refusal(box, put_mesh(box, "next.mesh", (mesh_recipe){.version = "2.1 R2"}),
                   ETTIN_UNSUPPORTED, "v2.1 R2");
}

static void each_operation_becomes_a_list(void **state) {
    static const struct {
        ettin_topology topology;
        const char *indices;
    } lists[] = {{ETTIN_POINTS, "0 1 2 3 "},        {ETTIN_LINES, "0 1 2 3 "},
                 {ETTIN_LINES, "0 1 1 2 2 3 "},     {ETTIN_TRIANGLES, "0 1 2 "},
                 {ETTIN_TRIANGLES, "0 1 2 1 3 2 "}, {ETTIN_TRIANGLES, "1 2 0 2 3 0 "}};
    for (uint32_t i = 0; i < COUNT_OF(lists); i++) {
        const ettin_submesh *part = load_part(*state, (mesh_recipe){.operation = i + 1});
        assert_int_equal(part->topology, lists[i].topology);
        assert_string_equal(list_indices(part).text, lists[i].indices);
    }
}

static void a_part_keeps_only_the_shared_vertices_that_it_uses(void **state) {
    const ettin_submesh *part =
        load_part(*state, (mesh_recipe){.shared = true, .vertex_count = 10, .indices = "987"});
    assert_int_equal(part->vertex_count, 3);
    assert_vec3_near(part->positions[part->indices[0]], 1, 4, 0, 0);
    assert_vec3_near(part->positions[part->indices[2]], 1, 3, 0, 0);
}

static void orange_is_orange_in_every_colour_type(void **state) {
    static const mesh_element colours[] = {
        {10, 4, COLOUR, 1, {0xFFFF8000}},
        {11, 4, COLOUR, 1, {0xFF0080FF}},
        {30, 1, COLOUR, 4, {255, 128, 0, 255}},
        {34, 2, COLOUR, 4, {0xFFFF, 0x8080, 0, 0xFFFF}},
    };
    for (uint32_t i = 0; i < COUNT_OF(colours) * 2; i++) {
        const ettin_color color =
            load_part(*state, (mesh_recipe){.extra = colours[i / 2], .big_endian = i % 2})
                ->colors[1];
        assert_color_near(color, 1, 0.2159F, 0, 1);
    }
}

static void packed_normals_and_half_floats_are_unpacked(void **state) {
    static const mesh_element downwards[] = {
        {29, 1, NORMAL, 4, {0, 0x81, 0, 0}},
        {32, 2, NORMAL, 4, {0, 0x8001, 0, 0}},
        {35, 4, NORMAL, 1, {0x201U << 10}},
        {39, 2, NORMAL, 4, {0, 0xBC00, 0, 0}},
    };
    for (uint32_t i = 0; i < COUNT_OF(downwards); i++)
        assert_vec3_near(load_part(*state, (mesh_recipe){.extra = downwards[i]})->normals[2], 0, -1,
                         0, 1e-6);
    const ettin_vec2 uv =
        load_part(*state, (mesh_recipe){.extra = {37, 2, UV, 2, {0x3800, 0x4100}}})->uvs[0];
    assert_near(uv.x, 0.5, 0);
    assert_near(uv.y, 2.5, 0);
}

static void a_missing_skeleton_and_material_are_named_and_the_mesh_loads(void **state) {
    sandbox *box = *state;
    const ettin_submesh *part = load_part(
        box, (mesh_recipe){.material = "Robot/Steel", .parts = 3, .skeleton = "robot.skeleton"});
    assert_int_equal(part->index_count, 3);
    assert_contains(box->trouble, "the skeleton \"robot.skeleton\" is missing");
    assert_contains(box->trouble, "the material \"Robot/Steel\" is missing");
    assert_int_equal(count_lines(box->trouble), 2);
}

static void damage_is_named(void **state) {
    static const struct {
        mesh_recipe recipe;
        ettin_status status;
        const char *cause;
    } cases[] = {
        {{.indices = "019"}, ETTIN_BAD_FILE, "uses vertex 9, but has only 4"},
        {{.ending = "[C000 [C100 'a h2 b0 ] ]"}, ETTIN_BAD_FILE, "submesh 1, which is missing"},
        {{.ending = "[C000 [C100 'a h1 b0 [C111 i4 f0 f0 f0 ] ] ]"}, ETTIN_BAD_FILE, "vertex 4"},
        {{.ending = "[8000 'a h2 [8120 f1 i3 i0 i1 ] ]"}, ETTIN_BAD_FILE, "outside its buffer"},
        {{.operation = 7}, ETTIN_UNSUPPORTED, "operation type 7"},
        {{.extra = {99, 4, UV, 1}}, ETTIN_UNSUPPORTED, "element type 99"},
        {{.extra = {3, 4, UV, 1}}, ETTIN_BAD_FILE, "outside its buffer"},
        {{.extra = {2, 4, 1, 3, {0x7FC00000}}}, ETTIN_BAD_FILE, "not finite"},
    };
    sandbox *box = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(box, put_mesh(box, "a.mesh", cases[i].recipe), cases[i].status,
                       cases[i].cause);
    expect_refusal(box, put_text(box, "a.mesh", "<mesh/>"), ETTIN_BAD_FILE, "not an Ogre mesh");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(every_version_reads_alike_in_each_layout),
        FORMAT_TEST(other_versions_are_refused_by_name),
        FORMAT_TEST(each_operation_becomes_a_list),
        FORMAT_TEST(a_part_keeps_only_the_shared_vertices_that_it_uses),
        FORMAT_TEST(orange_is_orange_in_every_colour_type),
        FORMAT_TEST(packed_normals_and_half_floats_are_unpacked),
        FORMAT_TEST(a_missing_skeleton_and_material_are_named_and_the_mesh_loads),
        FORMAT_TEST(damage_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
