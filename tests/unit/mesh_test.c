// Meshes and primitives.
#include "content.h"

static const ettin_vec3 corners[3] = {{0, 0, 0}, {2, 0, 0}, {0, 3, -1}};
static const ettin_submesh triangle = {.vertex_count = 3, .positions = corners};

static void a_mesh_copies_and_completes_its_description(void **state) {
    fixture *f = *state;
    ettin_color colors[3] = {{1, 0, 0, 1}};
    const ettin_submesh parts[] = {
        {.vertex_count = 3, .positions = corners, .colors = colors},
        {ETTIN_LINES, 3, 6, corners, .indices = (const uint32_t[]){0, 1, 1, 2, 2, 0}},
        {ETTIN_POINTS},
    };
    const ettin_mesh *mesh = ettin_mesh_create(f->root, &(ettin_mesh_desc){NULL, parts, 3});
    colors[0].r = 0;
    const ettin_mesh_desc *desc = ettin_mesh_describe(mesh);
    assert_string_equal(desc->name, "");
    assert_box_near(*desc->bounds, (ettin_box){{0, 0, -1}, {2, 3, 0}}, 0);
    assert_near(desc->submeshes[0].colors[0].r, 1, 0);
    assert_null(desc->submeshes[0].normals);
    assert_int_equal(desc->submeshes[0].index_count, 3);
    assert_int_equal(desc->submeshes[0].indices[2], 2);
    assert_non_null(desc->submeshes[2].indices);
    assert_int_equal(ettin_mesh_triangle_count(mesh), 1);
    assert_int_equal(ettin_mesh_lod(mesh, 0).submeshes[1].count, 6);
}

static void a_mesh_may_claim_more_space_than_its_vertices(void **state) {
    fixture *f = *state;
    const ettin_box backwards = {{9, -9, -9}, {-9, 9, 9}};
    const ettin_mesh *wide =
        ettin_mesh_create(f->root, &(ettin_mesh_desc){"", &triangle, 1, &unit_box});
    const ettin_mesh *plain =
        ettin_mesh_create(f->root, &(ettin_mesh_desc){"", &triangle, 1, &backwards});
    const ettin_mesh *empty = ettin_mesh_create(f->root, &(ettin_mesh_desc){0});
    assert_box_near(*ettin_mesh_describe(wide)->bounds, (ettin_box){{-1, -1, -1}, {2, 3, 1}}, 0);
    assert_box_near(*ettin_mesh_describe(plain)->bounds, (ettin_box){{0, 0, -1}, {2, 3, 0}}, 0);
    assert_true(ettin_box_is_empty(*ettin_mesh_describe(empty)->bounds));
}

static void weights_sum_to_one_and_every_vertex_has_a_joint(void **state) {
    fixture *f = *state;
    const ettin_influence given[3] = {{{1, 2, 60000}, {1, 3}}, {{5}}, {{1}, {1}}};
    const ettin_submesh parts[] = {{.vertex_count = 3, .positions = corners, .influences = given},
                                   triangle};
    const ettin_submesh *made =
        ettin_mesh_describe(ettin_mesh_create(f->root, &(ettin_mesh_desc){"", parts, 2}))
            ->submeshes;
    const ettin_influence scaled = {{1, 2}, {0.25F, 0.75F}}, first_joint = {{0}, {1}};
    assert_memory_equal(&made[0].influences[0], &scaled, sizeof scaled);
    assert_memory_equal(&made[0].influences[1], &first_joint, sizeof first_joint);
    assert_memory_equal(&made[1].influences[2], &first_joint, sizeof first_joint);
}

static void unsafe_geometry_is_refused_by_name(void **state) {
    fixture *f = *state;
    ettin_root *other = ettin_root_create(&(ettin_root_desc){.no_plugins_file = true});
    const ettin_vec3 bad[3] = {[2].z = NAN};
    const struct {
        ettin_submesh submesh;
        const char *words;
    } cases[] = {
        {{3, 3, 0, corners}, "submesh 1 of mesh \"roof\" has an unknown topology"},
        {{.vertex_count = 3}, "no positions"},
        {{0, 3, 0, bad}, "a position that is not finite"},
        {{0, 3, 0, corners, bad}, "a normal that is not finite"},
        {{0, 3, 0, corners, .uvs = (const ettin_vec2[3]){[2].y = INFINITY}}, "texture coordinate"},
        {{0, 3, 0, corners, .colors = (const ettin_color[3]){[2].a = NAN}}, "a colour"},
        {{0, 3, 0, corners, .influences = (const ettin_influence[3]){{{0}, {-1}}}}, "a weight"},
        {{0, 3, 0, corners, .influences = (const ettin_influence[3]){{{4096}, {1}}}}, "a joint"},
        {{0, 3, 0, corners, .influences = (const ettin_influence[3]){{{0}, {NAN}}}}, "a weight"},
        {{0, 3, 3, corners, .indices = (const uint32_t[]){0, 1, 3}}, "past its last vertex"},
        {{0, 2, 0, corners}, "part of a triangle"},
        {{ETTIN_LINES, 3, 0, corners}, "part of a line"},
        {{.material = ettin_material_create(other, NULL)}, "material belongs to another root"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        const ettin_submesh parts[] = {triangle, cases[i].submesh};
        assert_int_equal(ettin_mesh_edit(f->cube, &(ettin_mesh_desc){"roof", parts, 2}),
                         ETTIN_INVALID);
        assert_refused(f, ETTIN_INVALID, cases[i].words);
    }
    assert_int_equal(ettin_mesh_triangle_count(f->cube), 12);
    ettin_root_destroy(other);

    assert_null(ettin_mesh_create(f->root, NULL));
    assert_null(ettin_mesh_create(f->root, &(ettin_mesh_desc){.submesh_count = 1}));
    assert_refused(f, ETTIN_INVALID, "submeshes");
    assert_null(
        ettin_mesh_create(f->root, &(ettin_mesh_desc){.bounds = &(ettin_box){.max.y = NAN}}));
    assert_refused(f, ETTIN_INVALID, "NaN");
    const ettin_submesh huge = {ETTIN_POINTS, ETTIN_MAX_MESH_SIZE + 1, 0, corners};
    assert_null(ettin_mesh_create(f->root, &(ettin_mesh_desc){"", &huge, 1}));
    assert_refused(f, ETTIN_TOO_LARGE, "vertices or indices");
}

static void resize(fixture *f, ettin_mesh *mesh, ettin_box box) {
    ettin_mesh *shape = ettin_mesh_create_box(f->root, box, NULL);
    assert_ok(ettin_mesh_edit(mesh, ettin_mesh_describe(shape)));
    ettin_mesh_destroy(shape);
}

static void p14_entities_follow_their_mesh_as_it_grows_and_shrinks(void **state) {
    fixture *f = *state;
    ettin_mesh *mesh = ettin_mesh_create_box(f->root, unit_box, NULL);
    const ettin_object first = ettin_entity_create(f->scene, add_node(f, 30, 0, -10), mesh, NULL);
    const ettin_object second = ettin_entity_create(f->scene, add_node(f, 31, 0, -10), mesh, NULL);
    assert_false(camera_keeps(f->camera, first) || camera_keeps(f->camera, second));

    resize(f, mesh, (ettin_box){{-25, -1, -1}, {25, 1, 1}});
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_true(queue_holds(queue, first) && queue_holds(queue, second));

    resize(f, mesh, unit_box);
    queue = ettin_camera_cull(f->camera);
    assert_false(queue_holds(queue, first) || queue_holds(queue, second));
}

static void a_mesh_can_be_edited_from_its_own_description(void **state) {
    fixture *f = *state;
    ettin_material *paint = ettin_material_create(f->root, &(ettin_material_desc){"paint"});
    ettin_mesh *mesh = ettin_mesh_create_box(f->root, unit_box, paint);
    ettin_material_destroy(paint);
    const uint32_t revision = ettin_mesh_stamp(mesh).revision;
    assert_ok(ettin_mesh_edit(mesh, ettin_mesh_describe(mesh)));
    const ettin_mesh_desc *desc = ettin_mesh_describe(mesh);
    assert_string_equal(ettin_material_describe(desc->submeshes->material)->name, "paint");
    assert_box_near(*desc->bounds, unit_box, 0);
    assert_true(ettin_mesh_stamp(mesh).revision > revision);
}

static ettin_vec3 corner_of(const ettin_submesh *shape, uint32_t index, uint32_t step) {
    return shape->positions[shape->indices[index - index % 3 + (index + step) % 3]];
}

static bool same_point(ettin_vec3 a, ettin_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// Every edge must be met by exactly one that runs the other way.
static void assert_closed(const ettin_submesh *shape) {
    for (uint32_t i = 0; i < shape->index_count; i++) {
        int partners = 0;
        for (uint32_t k = 0; k < shape->index_count; k++)
            partners += same_point(corner_of(shape, i, 0), corner_of(shape, k, 1)) &&
                        same_point(corner_of(shape, i, 1), corner_of(shape, k, 0));
        assert_int_equal(partners, 1);
    }
}

// Checks that the normals agree with the winding, and returns the volume inside.
static float check_surface(const ettin_submesh *shape) {
    float volume = 0;
    for (uint32_t i = 0; i < shape->index_count; i++) {
        const ettin_vec3 front =
            facing(corner_of(shape, i, 0), corner_of(shape, i, 1), corner_of(shape, i, 2));
        const ettin_vec3 normal = shape->normals[shape->indices[i]];
        assert_near(length_of(normal), 1, 1e-6);
        assert_true(dot(front, normal) > 0.9F * length_of(front));
        volume += dot(front, corner_of(shape, i, 0)) / 18;
    }
    return volume;
}

static void solid_primitives_are_closed_and_face_outwards(void **state) {
    fixture *f = *state;
    const struct {
        const ettin_mesh *mesh;
        float volume;
        ettin_box bounds;
    } solids[] = {
        {ettin_mesh_create_box(f->root, (ettin_box){{1, 1, 1}, {2, 3, 4}}, NULL),
         6,
         {{1, 1, 1}, {2, 3, 4}}},
        {ettin_mesh_create_sphere(f->root, 1, 0, NULL), 4.189F, unit_box},
        {ettin_mesh_create_cylinder(f->root, 1, 1, 2, 24, NULL), 6.283F, {{-1, 0, -1}, {1, 2, 1}}},
        {ettin_mesh_create_cylinder(f->root, 1, 0, 3, 24, NULL), 3.142F, {{-1, 0, -1}, {1, 3, 1}}},
        {ettin_mesh_create_cylinder(f->root, 0, 1, 3, 24, NULL), 3.142F, {{-1, 0, -1}, {1, 3, 1}}},
    };
    for (uint32_t i = 0; i < COUNT_OF(solids); i++) {
        const ettin_mesh_desc *desc = ettin_mesh_describe(solids[i].mesh);
        assert_closed(desc->submeshes);
        assert_near(check_surface(desc->submeshes), solids[i].volume, 0.03 * solids[i].volume);
        assert_box_near(*desc->bounds, solids[i].bounds, 1e-6F);
    }
}

static void a_plane_faces_up_with_its_texture_upright_from_the_front(void **state) {
    fixture *f = *state;
    const ettin_submesh *plane =
        ettin_mesh_describe(ettin_mesh_create_plane(f->root, 4, 2, NULL))->submeshes;
    assert_near(check_surface(plane), 0, 0);
    for (uint32_t i = 0; i < plane->vertex_count; i++) {
        assert_vec3_near(plane->normals[i], 0, 1, 0, 0);
        assert_vec3_near(plane->positions[i], 4 * plane->uvs[i].x - 2, 0, 2 * plane->uvs[i].y - 1,
                         0);
    }
}

static void primitives_refuse_impossible_sizes(void **state) {
    fixture *f = *state;
    assert_null(ettin_mesh_create_box(f->root, (ettin_box){.max.x = INFINITY}, NULL));
    assert_null(ettin_mesh_create_plane(f->root, -1, 1, NULL));
    assert_refused(f, ETTIN_INVALID, "a plane needs a size");
    assert_null(ettin_mesh_create_sphere(f->root, 0, 8, NULL));
    assert_null(ettin_mesh_create_sphere(f->root, NAN, 8, NULL));
    assert_null(ettin_mesh_create_sphere(f->root, 1, 2, NULL));
    assert_null(ettin_mesh_create_sphere(f->root, 1, ETTIN_MAX_SEGMENTS + 1, NULL));
    assert_refused(f, ETTIN_TOO_LARGE, "3 to 2048 segments");
    const float sizes[][3] = {{0, 0, 1}, {-1, 2, 1}, {1, NAN, 1}, {1, 1, 0}, {1, 1, INFINITY}};
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++)
        assert_null(
            ettin_mesh_create_cylinder(f->root, sizes[i][0], sizes[i][1], sizes[i][2], 8, NULL));
}

static void edit_a_box(scarcity *s) {
    ettin_mesh *mesh = ettin_mesh_create_box(s->f.root, unit_box, NULL);
    scarcity_begin(s);
    const bool refused =
        scarcity_end(s, ettin_mesh_edit(mesh, &(ettin_mesh_desc){"", &triangle, 1}) == ETTIN_OK);
    assert_int_equal(ettin_mesh_triangle_count(mesh), refused ? 12 : 1);
}

static void an_edit_without_memory_changes_nothing(void **state) {
    (void)state;
    under_scarcity(edit_a_box);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_mesh_copies_and_completes_its_description),
        SCENE_TEST(a_mesh_may_claim_more_space_than_its_vertices),
        SCENE_TEST(weights_sum_to_one_and_every_vertex_has_a_joint),
        SCENE_TEST(unsafe_geometry_is_refused_by_name),
        EVERY_MANAGER_TEST(p14_entities_follow_their_mesh_as_it_grows_and_shrinks),
        SCENE_TEST(a_mesh_can_be_edited_from_its_own_description),
        SCENE_TEST(solid_primitives_are_closed_and_face_outwards),
        SCENE_TEST(a_plane_faces_up_with_its_texture_upright_from_the_front),
        SCENE_TEST(primitives_refuse_impossible_sizes),
        cmocka_unit_test(an_edit_without_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
