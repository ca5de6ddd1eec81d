// The levels of detail that Plugin_MeshOptimizer generates.
#include "unit/content.h"

static uint32_t triangles_at(const ettin_mesh *mesh, uint32_t level, uint32_t submesh) {
    return ettin_mesh_lod(mesh, level).submeshes[submesh].count / 3;
}

static uint32_t last_level(const ettin_mesh *mesh) { return ettin_mesh_lod_count(mesh) - 1; }

// The farthest that the middle of a triangle has sunk into a sphere of this radius.
static float deepest_dent(const ettin_mesh *mesh, uint32_t level, float radius) {
    const ettin_vec3 *positions = ettin_mesh_describe(mesh)->submeshes->positions;
    const ettin_index_list list = *ettin_mesh_lod(mesh, level).submeshes;
    float deepest = 0;
    for (uint32_t i = 0; i < list.count; i += 3) {
        ettin_vec3 middle = {0};
        for (uint32_t k = 0; k < 3; k++)
            middle = plus(middle, positions[list.indices[i + k]], 1.0F / 3);
        deepest = fmaxf(deepest, radius - length_of(middle));
    }
    return deepest;
}

static void each_level_is_much_simpler_and_errs_by_about_a_pixel(void **state) {
    fixture *f = *state;
    const float radii[] = {1e-3F, 1, 500};
    for (uint32_t i = 0; i < COUNT_OF(radii); i++) {
        ettin_mesh *ball = ettin_mesh_create_sphere(f->root, radii[i], 96, NULL);
        assert_ok(ettin_mesh_generate_lods(ball, 100));
        assert_true(last_level(ball) >= 3);
        for (uint32_t level = 1; level <= last_level(ball); level++) {
            assert_in_range(triangles_at(ball, level, 0), 1,
                            triangles_at(ball, level - 1, 0) * 6 / 10);
            const float pixels_across = 1000 * ettin_mesh_lod(ball, level).screen_size;
            assert_near(deepest_dent(ball, level, radii[i]) / (3.4641F * radii[i]) * pixels_across,
                        0, 2);
        }
    }
}

static void it_makes_no_more_levels_than_it_is_asked_for(void **state) {
    fixture *f = *state;
    ettin_mesh *ball = ettin_mesh_create_sphere(f->root, 1, 64, NULL);
    for (uint32_t count = 3; count--;) {
        assert_ok(ettin_mesh_generate_lods(ball, count));
        assert_int_equal(last_level(ball), count);
    }
}

// As an STL file has it: no vertex is shared, and each has its face's normal.
static ettin_mesh *unweld(fixture *f, const ettin_mesh *mesh) {
    const ettin_submesh *from = ettin_mesh_describe(mesh)->submeshes;
    const uint32_t count = from->index_count;
    ettin_vec3 *positions = test_calloc(2 * (size_t)count, sizeof *positions),
               *normals = positions + count;
    for (uint32_t i = 0; i < count; i++) positions[i] = from->positions[from->indices[i]];
    for (uint32_t i = 0; i < count; i++) {
        const ettin_vec3 *corners = &positions[i - i % 3];
        normals[i] = facing(corners[0], corners[1], corners[2]);
    }
    ettin_mesh *soup = ettin_mesh_create(
        f->root, &(ettin_mesh_desc){"", &(ettin_submesh){0, count, 0, positions, normals}, 1});
    test_free(positions);
    return soup;
}

static void facets_are_welded_first(void **state) {
    fixture *f = *state;
    ettin_mesh *ball = unweld(f, ettin_mesh_create_sphere(f->root, 1, 48, NULL));
    assert_ok(ettin_mesh_generate_lods(ball, 7));
    assert_true(triangles_at(ball, last_level(ball), 0) < triangles_at(ball, 0, 0) / 10);
}

static void creases_stay_sharp(void **state) {
    fixture *f = *state;
    ettin_mesh *drum = unweld(f, ettin_mesh_create_cylinder(f->root, 1, 1, 1, 256, NULL));
    assert_ok(ettin_mesh_generate_lods(drum, 7));
    assert_true(last_level(drum) > 0);
    const ettin_vec3 *normals = ettin_mesh_describe(drum)->submeshes->normals;
    const ettin_index_list list = *ettin_mesh_lod(drum, 1).submeshes;
    assert_true(list.count > 0);
    for (uint32_t i = 0; i < list.count; i++)
        assert_int_equal(normals[list.indices[i]].y == 0, normals[list.indices[i - i % 3]].y == 0);
}

static void lines_stay_whole_and_no_submesh_vanishes(void **state) {
    fixture *f = *state;
    ettin_submesh parts[] = {
        *ettin_mesh_describe(ettin_mesh_create_sphere(f->root, 1, 64, NULL))->submeshes,
        *ettin_mesh_describe(ettin_mesh_create_sphere(f->root, 1e-3F, 8, NULL))->submeshes,
        {ETTIN_LINES, 2, 0, (const ettin_vec3[]){{0, 0, 0}, {1, 0, 0}}},
        {ETTIN_TRIANGLES, 3, 0, (const ettin_vec3[3]){0}},
        {ETTIN_TRIANGLES},
    };
    parts[1].normals = NULL;
    parts[1].uvs = NULL;
    ettin_mesh *mesh = ettin_mesh_create(f->root, &(ettin_mesh_desc){"", parts, COUNT_OF(parts)});
    assert_ok(ettin_mesh_generate_lods(mesh, 7));
    assert_true(last_level(mesh) > 0);
    assert_true(triangles_at(mesh, last_level(mesh), 1) > 0);
    assert_int_equal(ettin_mesh_lod(mesh, last_level(mesh)).submeshes[2].count, 2);
}

static void a_mesh_that_cannot_be_simplified_gets_no_levels(void **state) {
    fixture *f = *state;
    ettin_mesh *meshes[3] = {f->cube, ettin_mesh_create(f->root, &(ettin_mesh_desc){0}),
                             ettin_mesh_create(f->root, &(ettin_mesh_desc){.bounds = &unit_box})};
    for (int i = 0; i < 3; i++) {
        assert_ok(ettin_mesh_generate_lods(meshes[i], 3));
        assert_int_equal(last_level(meshes[i]), 0);
    }
}

static void generate_levels(scarcity *s) {
    assert_ok(ettin_root_load_plugin(s->f.root, "Plugin_MeshOptimizer"));
    ettin_mesh *ball = ettin_mesh_create_sphere(s->f.root, 1, 24, NULL);
    scarcity_begin(s);
    const bool refused = scarcity_end(s, ettin_mesh_generate_lods(ball, 2) == ETTIN_OK);
    assert_int_equal(last_level(ball), refused ? 0 : 2);
}

static void without_memory_the_mesh_stays_as_it_was(void **state) {
    (void)state;
    under_scarcity(generate_levels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(each_level_is_much_simpler_and_errs_by_about_a_pixel),
        SCENE_TEST(it_makes_no_more_levels_than_it_is_asked_for),
        SCENE_TEST(facets_are_welded_first),
        SCENE_TEST(creases_stay_sharp),
        SCENE_TEST(lines_stay_whole_and_no_submesh_vanishes),
        SCENE_TEST(a_mesh_that_cannot_be_simplified_gets_no_levels),
        cmocka_unit_test(without_memory_the_mesh_stays_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
