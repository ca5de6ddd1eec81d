// The levels of detail that Plugin_MeshOptimizer generates.
#include "unit/content.h"

#include <string.h>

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

enum { SIDE = 33, SHEET_VERTICES = SIDE * SIDE };

static ettin_vec3 place_on_sheet(uint32_t i) {
    const uint32_t column = i % SIDE, row = i / SIDE;
    return (ettin_vec3){(float)column / (SIDE - 1), (float)row / (SIDE - 1), 0};
}

// A flat unit square, which shape alone would make two triangles of.
static ettin_mesh *simplify_sheet(fixture *f, ettin_submesh sheet) {
    static ettin_vec3 positions[SHEET_VERTICES];
    static uint32_t indices[6 * SHEET_VERTICES];
    for (uint32_t i = 0; i < SHEET_VERTICES; i++) {
        positions[i] = place_on_sheet(i);
        if (positions[i].x == 1 || positions[i].y == 1) continue;
        const uint32_t quad[] = {i, i + 1, i + SIDE, i + 1, i + SIDE + 1, i + SIDE};
        for (int k = 0; k < 6; k++) indices[sheet.index_count++] = quad[k];
    }
    sheet.vertex_count = SHEET_VERTICES;
    sheet.positions = positions;
    sheet.indices = indices;
    ettin_mesh *mesh = ettin_mesh_create(
        f->root, &(ettin_mesh_desc){"", &sheet, 1, .morph_count = sheet.morphs != NULL});
    assert_ok(ettin_mesh_generate_lods(mesh, 7));
    assert_true(triangles_at(mesh, last_level(mesh), 0) < triangles_at(mesh, 0, 0) / 10);
    return mesh;
}

// What a level draws at a vertex's place on the sheet, given a value for each vertex.
static ettin_vec3 drawn_at(const ettin_mesh *mesh, uint32_t level, uint32_t vertex,
                           const ettin_vec3 *values) {
    const ettin_vec3 *at = ettin_mesh_describe(mesh)->submeshes->positions;
    const ettin_index_list list = *ettin_mesh_lod(mesh, level).submeshes;
    for (const uint32_t *c = list.indices; c < list.indices + list.count; c += 3) {
        ettin_vec3 sum = {0};
        bool inside = true;
        for (int k = 0; k < 3; k++) {
            const float share = facing(at[vertex], at[c[(k + 1) % 3]], at[c[(k + 2) % 3]]).z /
                                facing(at[c[0]], at[c[1]], at[c[2]]).z;
            inside &= share >= 0 && share <= 1;
            sum = plus(sum, values[c[k]], share);
        }
        if (inside) return sum;
    }
    return (ettin_vec3){INFINITY};
}

// `values` are distances. The sheet's outline may fray by a pixel, so its rim is passed over.
static void expect_within_pixels(const ettin_mesh *mesh, const ettin_vec3 *values, float most) {
    for (uint32_t level = 1; level <= last_level(mesh); level++) {
        const float pixels = 1000 * ettin_mesh_lod(mesh, level).screen_size / sqrtf(2);
        const uint32_t rim = (uint32_t)(3 * SIDE / pixels);
        for (uint32_t row = rim + 1; row + rim + 1 < SIDE; row++)
            for (uint32_t i = row * SIDE + rim + 1; i + rim + 1 < (row + 1) * SIDE; i++)
                assert_near(length_of(plus(drawn_at(mesh, level, i, values), values[i], -1)) *
                                pixels,
                            0, most);
    }
}

static void a_skinned_sheet_keeps_its_shape_in_any_pose(void **state) {
    enum { JOINTS = 5 };
    static ettin_influence influences[SHEET_VERTICES];
    for (uint32_t i = 0; i < SHEET_VERTICES; i++) {
        const float along = place_on_sheet(i).y * (JOINTS - 1);
        const uint16_t joint = (uint16_t)fminf(along, JOINTS - 2);
        const float share = along - (float)joint;
        influences[i] = (ettin_influence){{joint, joint + 1}, {1 - share, share}};
    }
    const ettin_mesh *cape = simplify_sheet(*state, (ettin_submesh){.influences = influences});
    random_source random = {3};
    for (int round = 0; round < 4; round++) {
        ettin_transform joints[JOINTS];
        for (int i = 0; i < JOINTS; i++) {
            const ettin_vec3 pivot = {0.5F, (float)i / (JOINTS - 1), 0};
            const ettin_quat bend = ettin_quat_from_axis_angle(random_vec3(&random, 1), 0.5F);
            const ettin_vec3 place = plus(pivot, random_vec3(&random, 0.1F), 1);
            joints[i] = ettin_transform_compose(
                (ettin_pose){plus(place, ettin_quat_rotate(bend, pivot), -1), bend},
                (ettin_vec3){1, 1, 1});
        }
        static ettin_vec3 posed[SHEET_VERTICES];
        for (uint32_t i = 0; i < SHEET_VERTICES; i++) {
            posed[i] = (ettin_vec3){0};
            for (int k = 0; k < 2; k++)
                posed[i] =
                    plus(posed[i],
                         ettin_transform_point(joints[influences[i].joints[k]], place_on_sheet(i)),
                         influences[i].weights[k]);
        }
        expect_within_pixels(cape, posed, 3);
    }
}

static void a_texture_does_not_slide(void **state) {
    static ettin_vec2 uvs[SHEET_VERTICES];
    static ettin_vec3 texels[SHEET_VERTICES];
    for (uint32_t i = 0; i < SHEET_VERTICES; i++) {
        texels[i] = place_on_sheet(i);
        texels[i].x += 0.05F * sinf(9 * texels[i].y);
        uvs[i] = (ettin_vec2){40 * texels[i].x, 40 * texels[i].y};
    }
    expect_within_pixels(simplify_sheet(*state, (ettin_submesh){.uvs = uvs}), texels, 3);
}

static void a_spot_of_colour_or_of_shading_stays(void **state) {
    static ettin_color colors[SHEET_VERTICES];
    static ettin_vec3 normals[SHEET_VERTICES];
    for (uint32_t i = 0; i < SHEET_VERTICES; i++) {
        const bool in_spot =
            length_of(plus(place_on_sheet(i), (ettin_vec3){0.4F, 0.6F, 0}, -1)) < 0.1F;
        normals[i] = in_spot ? (ettin_vec3){0.6F, 0, 0.8F} : (ettin_vec3){0, 0, 1};
        colors[i] = (ettin_color){normals[i].x, 0, normals[i].z, 1};
    }
    const ettin_submesh sheets[] = {{.colors = colors}, {.normals = normals}};
    for (int kind = 0; kind < 2; kind++) {
        const ettin_mesh *mesh = simplify_sheet(*state, sheets[kind]);
        for (uint32_t i = 0; i < SHEET_VERTICES; i++)
            if (normals[i].x > 0)
                assert_near(drawn_at(mesh, 1, i, normals).x, 0.6, kind ? 0.25 : 0.03);
    }
}

static void a_dimple_that_only_a_morph_target_makes_stays(void **state) {
    static ettin_vec3 offsets[SHEET_VERTICES];
    const uint32_t middle = SIDE * (SIDE / 2) + SIDE / 3;
    offsets[middle].z = 0.2F;
    const ettin_mesh *mesh =
        simplify_sheet(*state, (ettin_submesh){.morphs = &(ettin_morph){offsets}});
    for (uint32_t i = 0; i < SHEET_VERTICES; i++)
        assert_near(drawn_at(mesh, 1, i, offsets).z, offsets[i].z, 0.01);
}

static void a_thin_part_does_not_vanish(void **state) {
    fixture *f = *state;
    ettin_submesh part =
        *ettin_mesh_describe(ettin_mesh_create_sphere(f->root, 1, 32, NULL))->submeshes;
    ettin_vec3 positions[1024];
    uint32_t indices[4096];
    const uint32_t foot = part.vertex_count, tip = foot + 3;
    assert_true(tip < COUNT_OF(positions) && part.index_count + 12 <= COUNT_OF(indices));
    memcpy(positions, part.positions, foot * sizeof *positions);
    memcpy(indices, part.indices, part.index_count * sizeof *indices);
    const ettin_vec3 spike[] = {{0, 1, 0}, {0, 1, 0.003F}, {0.003F, 1, 0}, {0, 3, 0}};
    const uint32_t faces[] = {0, 1, 3, 1, 2, 3, 2, 0, 3, 0, 2, 1};
    memcpy(positions + foot, spike, sizeof spike);
    for (int i = 0; i < 12; i++) indices[part.index_count++] = foot + faces[i];
    part = (ettin_submesh){0, tip + 1, part.index_count, positions, .indices = indices};
    ettin_mesh *mesh = ettin_mesh_create(f->root, &(ettin_mesh_desc){"", &part, 1});
    assert_ok(ettin_mesh_generate_lods(mesh, 7));
    assert_true(last_level(mesh) > 0);
    const ettin_index_list list = *ettin_mesh_lod(mesh, last_level(mesh)).submeshes;
    uint32_t uses = 0;
    for (uint32_t i = 0; i < list.count; i++) uses += list.indices[i] == tip;
    assert_true(uses > 0);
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
        SCENE_TEST(a_skinned_sheet_keeps_its_shape_in_any_pose),
        SCENE_TEST(a_texture_does_not_slide),
        SCENE_TEST(a_spot_of_colour_or_of_shading_stays),
        SCENE_TEST(a_dimple_that_only_a_morph_target_makes_stays),
        SCENE_TEST(a_thin_part_does_not_vanish),
        cmocka_unit_test(without_memory_the_mesh_stays_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
