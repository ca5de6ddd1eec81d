// Static geometry: what its regions draw, and what becomes of the entities that they stand for.
#include "content.h"

static const ettin_node whole_scene;

static ettin_static_geometry *build_all(fixture *f, float region_size) {
    ettin_static_geometry *geometry = ettin_static_geometry_create(f->scene, region_size);
    assert_ok(ettin_static_geometry_add_subtree(geometry, whole_scene));
    assert_ok(ettin_static_geometry_build(geometry));
    return geometry;
}

static bool is_visible(fixture *f, ettin_object object) {
    return ettin_object_configuration(f->scene, object).visible;
}

static ettin_object first_region(fixture *f, const ettin_static_geometry *geometry) {
    return ettin_node_first_object(
        f->scene, ettin_node_first_child(f->scene, ettin_static_geometry_node(geometry)));
}

// One corner of a triangle, as a renderer would draw it.
typedef struct {
    const ettin_material *material;
    ettin_vec3 position, normal, front;
    ettin_vec2 uv;
    float red;
} corner;

enum { MOST_CORNERS = 3000 };

typedef struct {
    corner corners[MOST_CORNERS];
    uint32_t count;
} picture;

static ettin_vec3 unit(ettin_vec3 v) { return plus((ettin_vec3){0}, v, 1 / length_of(v)); }

static ettin_vec3 transform_normal(ettin_transform world, ettin_vec3 normal) {
    ettin_transform inverse;
    assert_true(ettin_transform_invert(world, &inverse));
    const float weights[3] = {normal.x, normal.y, normal.z};
    ettin_vec3 sum = {0};
    for (int i = 0; i < 3; i++)
        sum = plus(sum, (ettin_vec3){inverse.rows[i][0], inverse.rows[i][1], inverse.rows[i][2]},
                   weights[i]);
    return unit(sum);
}

static void draw_instance(picture *drawn, const ettin_batch *batch, ettin_transform world) {
    const ettin_submesh *part = &ettin_mesh_describe(batch->mesh)->submeshes[batch->submesh];
    for (uint32_t i = 0; i < part->index_count; i++) {
        ettin_vec3 at[3];
        for (uint32_t k = 0; k < 3; k++)
            at[k] = ettin_transform_point(world, part->positions[part->indices[i - i % 3 + k]]);
        const uint32_t vertex = part->indices[i];
        assert_true(drawn->count < MOST_CORNERS);
        corner *each = &drawn->corners[drawn->count++];
        *each = (corner){batch->material, at[i % 3], .red = -1};
        each->front =
            unit(batch->mirrored ? facing(at[0], at[2], at[1]) : facing(at[0], at[1], at[2]));
        if (part->normals) each->normal = transform_normal(world, part->normals[vertex]);
        if (part->uvs) each->uv = part->uvs[vertex];
        if (part->colors) each->red = part->colors[vertex].r;
    }
}

static picture *draw(fixture *f) {
    picture *drawn = test_calloc(1, sizeof *drawn);
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    for (uint32_t i = 0; i < queue->batch_count; i++) {
        ettin_transform worlds[64];
        const uint32_t count = ettin_queue_transforms(queue, &queue->batches[i], worlds);
        for (uint32_t k = 0; k < count; k++) draw_instance(drawn, &queue->batches[i], worlds[k]);
    }
    return drawn;
}

static bool is_close(ettin_vec3 a, ettin_vec3 b) { return length_of(plus(a, b, -1)) < 1e-3F; }

static bool look_alike(const corner *a, const corner *b) {
    return a->material == b->material && a->red == b->red && a->uv.x == b->uv.x &&
           a->uv.y == b->uv.y && is_close(a->position, b->position) &&
           is_close(a->normal, b->normal) && is_close(a->front, b->front);
}

// Frees both.
static void assert_same_picture(picture *before, picture *after) {
    assert_int_equal(before->count, after->count);
    for (uint32_t i = 0; i < before->count; i++) {
        uint32_t match = 0;
        while (match < after->count && !look_alike(&before->corners[i], &after->corners[match]))
            match++;
        assert_true(match < after->count);
        after->corners[match] = after->corners[--after->count];
    }
    test_free(before);
    test_free(after);
}

// Its parts have slanted normals, no normals, and colours.
static ettin_mesh *make_patchwork(fixture *f, ettin_material *material) {
    const ettin_vec3 positions[] = {{0, 0, 0}, {1, 0, 1}, {0, 1, 0}};
    const ettin_vec3 normals[] = {{-0.6F, 0, 0.8F}, {0, 0.6F, 0.8F}, {0, 0, 1}};
    const ettin_color colors[] = {{0.1F}, {0.2F}, {0.3F}};
    const ettin_submesh parts[] = {{0, 3, 0, positions, normals, .material = material},
                                   {0, 3, 0, positions, .material = material},
                                   {0, 3, 0, positions, normals, .colors = colors}};
    return ettin_mesh_create(f->root, &(ettin_mesh_desc){"", parts, 3});
}

static void regions_draw_what_their_entities_drew(void **state) {
    fixture *f = *state;
    random_source random = {8};
    ettin_material *materials[] = {
        NULL, ettin_material_create(f->root, NULL),
        ettin_material_create(f->root, &(ettin_material_desc){.alpha_mode = ETTIN_ALPHA_MASK})};
    ettin_mesh *meshes[] = {f->cube, make_patchwork(f, materials[1])};
    const ettin_node top = add_node(f, 0, 0, -100);
    for (int i = 0; i < 60; i++) {
        const ettin_node node =
            add_random_node(f, &random, add_random_node(f, &random, top, 15), 5);
        ettin_entity_create(f->scene, node, meshes[i % 2], materials[i % 3]);
    }
    const float sizes[] = {0, 1e-30F, 12, 1000};
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        picture *before = draw(f);
        assert_int_equal(before->count, 30 * 36 + 30 * 9);
        ettin_static_geometry *geometry = build_all(f, sizes[i]);
        assert_same_picture(before, draw(f));
        ettin_static_geometry_destroy(geometry);
    }
}

static void each_region_is_one_draw_and_is_culled_on_its_own(void **state) {
    fixture *f = *state;
    for (int i = 0; i < 8; i++) {
        add_cube(f, 1 + (float)i, 1, -25);
        add_cube(f, 1 + (float)i, 1, 25);
    }
    const ettin_scene_counts counts = ettin_static_geometry_count(build_all(f, 10));
    assert_true(counts.nodes == 3 && counts.entities == 2 && counts.triangles == 16 * 12);
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_int_equal(queue->batch_count, 1);
    assert_int_equal(queue->batches->count, 1);
    assert_int_equal(ettin_mesh_triangle_count(queue->batches->mesh), 8 * 12);
}

static void a_chosen_size_gives_a_few_hundred_entities_to_a_region(void **state) {
    fixture *f = *state;
    random_source random = {9};
    for (int i = 0; i < 4000; i++) {
        const ettin_vec3 at = random_vec3(&random, 500);
        add_cube(f, at.x, at.y / 100, at.z);
    }
    assert_in_range(ettin_static_geometry_count(build_all(f, 0)).entities, 8, 32);
}

static void entities_that_are_culled_differently_keep_apart(void **state) {
    fixture *f = *state;
    const ettin_object_settings usual = ettin_object_configuration(f->scene, add_cube(f, 0, 0, -5));
    ettin_object_settings odd[] = {usual, usual, usual, usual, usual, usual};
    odd[0].visibility_mask = 2;
    odd[1].query_mask = 2;
    odd[2].draw_distance = 50;
    odd[3].priority = 7;
    odd[4].queue_group = ETTIN_GROUP_OVERLAY;
    odd[5].casts_shadows = false;
    for (uint32_t i = 0; i < 2 * COUNT_OF(odd); i++)
        assert_ok(ettin_object_configure(f->scene, add_cube(f, 0, 0, -5), &odd[i / 2]));
    assert_int_equal(ettin_static_geometry_count(build_all(f, 0)).entities, 7);

    ettin_camera_desc desc = ettin_camera_describe(f->camera);
    desc.visibility_mask = 1;
    desc.shadow_casters_only = true;
    assert_ok(ettin_camera_edit(f->camera, &desc));
    assert_int_equal(ettin_camera_cull(f->camera)->counts.entities, 5);
}

static void a_mirrored_line_keeps_its_ends(void **state) {
    fixture *f = *state;
    const ettin_submesh line = {ETTIN_LINES, 2, 0, (const ettin_vec3[]){{0, 0, 0}, {1, 0, 0}}};
    ettin_mesh *mesh = ettin_mesh_create(f->root, &(ettin_mesh_desc){"", &line, 1});
    ettin_node_create(f->scene, &(ettin_node_desc){.scale = {-2, 1, 1}, .mesh = mesh});
    const ettin_object region = first_region(f, build_all(f, 0));
    const ettin_submesh *merged =
        ettin_mesh_describe(ettin_entity_mesh(f->scene, region))->submeshes;
    assert_int_equal(merged->topology, ETTIN_LINES);
    assert_memory_equal(merged->indices, ((uint32_t[]){0, 1}), 2 * sizeof(uint32_t));
    assert_box_near(ettin_object_world_bounds(f->scene, region), (ettin_box){{-2, 0, 0}}, 0);
}

static void vertices_keep_their_precision_far_from_the_origin(void **state) {
    fixture *f = *state;
    add_box(f, (ettin_vec3){3e6F, 0, 0}, (ettin_vec3){0.01F, 1, 1});
    const ettin_object region = first_region(f, build_all(f, 100));
    assert_ok(ettin_scene_shift_origin(f->scene, (ettin_vec3){3e6F, 0, 0}));
    assert_near(ettin_object_world_bounds(f->scene, region).max.x, 0.01, 1e-7);
}

static uint32_t finest_level_drawn(fixture *f) {
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    uint32_t level = ETTIN_MAX_LODS;
    for (uint32_t i = 0; i < queue->batch_count; i++)
        if (queue->batches[i].lod < level) level = queue->batches[i].lod;
    return level;
}

static void a_region_has_its_entities_levels_of_detail_and_never_uses_them_sooner(void **state) {
    fixture *f = *state;
    const uint32_t *indices = ettin_mesh_lod(f->cube, 0).submeshes->indices;
    const ettin_lod lods[] = {{0.2F, &(ettin_index_list){indices, 18}},
                              {0.02F, &(ettin_index_list){indices, 6}}};
    assert_ok(ettin_mesh_set_lods(f->cube, lods, 2));
    for (int i = 0; i < 10; i++) add_cube(f, 0, 0, -3 * (float)i);
    const ettin_lens lenses[] = {
        {.fov_y = 1.57F}, {.fov_y = 2.8F}, {.orthographic = true, .height = 30}};
    const float biases[] = {1, 0.05F, 0.3F, 4};
    for (uint32_t i = 0; i < COUNT_OF(lenses) * COUNT_OF(biases); i++)
        for (int distance = 2; distance < 900; distance += distance / 2) {
            const ettin_camera_desc view = {lenses[i / COUNT_OF(biases)],
                                            .pose.position.z = (float)distance,
                                            .lod_bias = biases[i % COUNT_OF(biases)]};
            assert_ok(ettin_camera_edit(f->camera, &view));
            const uint32_t separate = finest_level_drawn(f);
            ettin_static_geometry *geometry = build_all(f, 0);
            assert_in_range(finest_level_drawn(f), separate ? separate - 1 : 0, separate);
            if (!i && distance > 100) assert_int_equal(finest_level_drawn(f), 2);
            const ettin_mesh *mesh = ettin_entity_mesh(f->scene, first_region(f, geometry));
            assert_int_equal(ettin_mesh_lod(mesh, 2).submeshes->count, 60);
            ettin_static_geometry_destroy(geometry);
        }
}

static void building_again_takes_the_entities_as_they_now_stand(void **state) {
    fixture *f = *state;
    const ettin_object moved = add_cube(f, 0, 0, -5), destroyed = add_cube(f, 0, 0, -5);
    const ettin_object glazed = add_cube(f, 0, 0, -5), detached = add_cube(f, 0, 0, -5);
    ettin_static_geometry *geometry = build_all(f, 0);
    assert_false(is_visible(f, moved) || is_visible(f, glazed));

    ettin_material *glass =
        ettin_material_create(f->root, &(ettin_material_desc){.alpha_mode = ETTIN_ALPHA_BLEND});
    assert_ok(ettin_entity_set_mesh(f->scene, glazed, f->cube, glass));
    assert_ok(
        ettin_node_set_position(f->scene, ettin_object_node(f->scene, moved), (ettin_vec3){0}));
    assert_ok(ettin_object_attach(f->scene, detached, (ettin_node){0}));
    assert_ok(ettin_object_destroy(f->scene, destroyed));
    assert_int_equal(ettin_static_geometry_count(geometry).triangles, 4 * 12);

    const ettin_object added = add_cube(f, 0, 0, 0);
    assert_ok(ettin_static_geometry_add_entity(geometry, moved));
    assert_ok(ettin_static_geometry_add_entity(geometry, added));
    assert_ok(ettin_static_geometry_add_subtree(geometry, whole_scene));
    assert_ok(ettin_static_geometry_build(geometry));
    assert_int_equal(ettin_static_geometry_count(geometry).triangles, 2 * 12);
    assert_near(ettin_object_world_bounds(f->scene, first_region(f, geometry)).min.z, -0.5, 0);
    assert_true(is_visible(f, glazed) && is_visible(f, detached));

    assert_ok(ettin_object_destroy(f->scene, added));
    ettin_static_geometry_destroy(geometry);
    assert_true(is_visible(f, moved));
    assert_int_equal(ettin_scene_count(f->scene).entities, 3);
    assert_string_equal(f->log, "");
}

static void what_cannot_be_merged_is_left_as_it_is(void **state) {
    fixture *f = *state;
    const ettin_node node = add_node(f, 0, 0, -5);
    ettin_material *glow =
        ettin_material_create(f->root, &(ettin_material_desc){.alpha_mode = ETTIN_ALPHA_ADD});
    ettin_mesh *drawn_by_hand = ettin_mesh_create(f->root, &(ettin_mesh_desc){.bounds = &unit_box});
    const ettin_object unfit[] = {
        ettin_light_create(f->scene, node, NULL),
        ettin_entity_create(f->scene, node, f->cube, glow),
        ettin_entity_create(f->scene, node, drawn_by_hand, NULL),
        ettin_entity_create_skinned(f->scene, node, f->cube, NULL,
                                    &(ettin_skin_desc){&node, NULL, 1}),
    };
    const ettin_object hidden = ettin_entity_create(f->scene, node, f->cube, NULL),
                       outside = add_cube(f, 0, 0, 0);
    assert_ok(ettin_object_set_visible(f->scene, hidden, false));

    ettin_static_geometry *geometry = ettin_static_geometry_create(f->scene, 0);
    assert_false(ettin_static_geometry_node(geometry).generation);
    assert_ok(ettin_static_geometry_build(geometry));
    assert_ok(ettin_static_geometry_add_subtree(geometry, node));
    assert_ok(ettin_static_geometry_add_entity(geometry, hidden));
    assert_ok(ettin_static_geometry_build(geometry));
    assert_int_equal(ettin_static_geometry_count(geometry).entities, 0);
    for (uint32_t i = 0; i < COUNT_OF(unfit); i++) {
        assert_true(is_visible(f, unfit[i]));
        assert_int_equal(ettin_static_geometry_add_entity(geometry, unfit[i]), ETTIN_INVALID);
    }
    assert_refused(f, ETTIN_INVALID, "has a skin");
    ettin_static_geometry_destroy(geometry);
    assert_true(is_visible(f, outside) && !is_visible(f, hidden));
}

static void it_outlives_the_loss_of_its_node_and_refuses_bad_input(void **state) {
    fixture *f = *state;
    const ettin_object cube = add_cube(f, 0, 0, -5);
    ettin_static_geometry *geometry = build_all(f, 0);
    const ettin_node node = ettin_static_geometry_node(geometry);
    assert_ptr_equal(ettin_scene_next_static_geometry(f->scene, NULL), geometry);
    assert_null(ettin_scene_next_static_geometry(f->scene, geometry));
    assert_ok(ettin_node_destroy(f->scene, node));
    assert_int_equal(ettin_static_geometry_count(geometry).nodes, 0);
    assert_int_equal(ettin_static_geometry_add_subtree(geometry, node), ETTIN_STALE);
    ettin_static_geometry_destroy(geometry);
    assert_true(camera_keeps(f->camera, cube));

    assert_null(ettin_static_geometry_create(f->scene, -1));
    assert_null(ettin_static_geometry_create(f->scene, NAN));
    assert_null(ettin_static_geometry_create(NULL, 1));
    assert_null(ettin_scene_next_static_geometry(NULL, NULL));
    assert_int_equal(ettin_static_geometry_add_entity(NULL, cube), ETTIN_INVALID);
    assert_int_equal(ettin_static_geometry_add_subtree(NULL, whole_scene), ETTIN_INVALID);
    assert_int_equal(ettin_static_geometry_build(NULL), ETTIN_INVALID);
    assert_false(ettin_static_geometry_node(NULL).generation);
    assert_int_equal(ettin_static_geometry_count(NULL).nodes, 0);
    ettin_static_geometry_destroy(NULL);
}

// Each mesh has two entities. Hiding the first of each needs memory part of the way through.
static void build_a_second_time(scarcity *s) {
    fixture *f = &s->f;
    enum { MESHES = 30 };
    ettin_mesh *meshes[MESHES];
    for (int i = 0; i < MESHES; i++) {
        meshes[i] = ettin_mesh_create_box(f->root, unit_box, NULL);
        assert_ok(ettin_mesh_set_lods(meshes[i], &(ettin_lod){0.1F, &(ettin_index_list){0}}, 1));
    }
    ettin_object entities[2 * MESHES];
    ettin_static_geometry *geometry = NULL;
    for (uint32_t i = 0; i < COUNT_OF(entities); i++) {
        entities[i] =
            ettin_entity_create(f->scene, add_node(f, (float)i, 0, 0), meshes[i % MESHES], NULL);
        if (i == 1) geometry = build_all(f, 40);
    }
    const ettin_node node = ettin_static_geometry_node(geometry);
    const ettin_scene_counts before = ettin_scene_count(f->scene);
    assert_ok(ettin_scene_update(f->scene));

    scarcity_begin(s);
    ettin_status status = ettin_static_geometry_add_subtree(geometry, whole_scene);
    if (status == ETTIN_OK) status = ettin_static_geometry_build(geometry);
    const bool refused = scarcity_end(s, status == ETTIN_OK);
    for (uint32_t i = 0; i < COUNT_OF(entities); i++)
        assert_int_equal(is_visible(f, entities[i]), refused && i > 1);
    assert_int_equal(ettin_node_exists(f->scene, node), refused);
    assert_int_equal(ettin_scene_count(f->scene).nodes, before.nodes + !refused);
}

static void a_build_without_memory_changes_nothing(void **state) {
    (void)state;
    under_scarcity(build_a_second_time);
}

static void tangents_are_turned_and_second_coordinates_kept(void **state) {
    fixture *f = *state;
    const ettin_submesh point = {ETTIN_POINTS, 1, .positions = &(ettin_vec3){0},
                                 .second_uvs = &(ettin_vec2){3, 4},
                                 .tangents = &(ettin_tangent){{1, 0, 0}, 1}};
    ettin_mesh *mesh = ettin_mesh_create(f->root, &(ettin_mesh_desc){"", &point, 1});
    ettin_node_create(f->scene, &(ettin_node_desc){.scale = {-2, 1, 1}, .mesh = mesh});
    const ettin_mesh *region = ettin_entity_mesh(f->scene, first_region(f, build_all(f, 0)));
    const ettin_submesh *merged = ettin_mesh_describe(region)->submeshes;
    assert_near(merged->second_uvs->y, 4, 0);
    assert_vec3_near(merged->tangents->direction, -1, 0, 0, 1e-6);
    assert_near(merged->tangents->handedness, -1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(regions_draw_what_their_entities_drew),
        EVERY_MANAGER_TEST(each_region_is_one_draw_and_is_culled_on_its_own),
        SCENE_TEST(a_chosen_size_gives_a_few_hundred_entities_to_a_region),
        SCENE_TEST(entities_that_are_culled_differently_keep_apart),
        SCENE_TEST(a_mirrored_line_keeps_its_ends),
        SCENE_TEST(vertices_keep_their_precision_far_from_the_origin),
        SCENE_TEST(a_region_has_its_entities_levels_of_detail_and_never_uses_them_sooner),
        EVERY_MANAGER_TEST(building_again_takes_the_entities_as_they_now_stand),
        SCENE_TEST(what_cannot_be_merged_is_left_as_it_is),
        SCENE_TEST(it_outlives_the_loss_of_its_node_and_refuses_bad_input),
        cmocka_unit_test(a_build_without_memory_changes_nothing),
        SCENE_TEST(tangents_are_turned_and_second_coordinates_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
