// Morph targets, and vertices with more than four joints.
#include "content.h"

static const ettin_vec3 corners[] = {{-5, -5, 0}, {5, -5, 0}, {0, 5, 0}};
static const ettin_vec3 rightwards[] = {{100, 0, 0}, {100, 0, 0}, {100, 0, 0}};
static const ettin_vec3 away[] = {{0, 0, -1}, {0, 0, -1}, {0, 0, -1}};

// A triangle that its first target moves right, and its second away. The second has a weight of 2.
static ettin_mesh *make_sail(fixture *f) {
    const ettin_submesh sail = {.vertex_count = 3,
                                .positions = corners,
                                .morphs = (const ettin_morph[]){{rightwards}, {away}}};
    return ettin_mesh_create(f->root,
                             &(ettin_mesh_desc){"sail", &sail, 1, NULL, 2, (const float[]){0, 2},
                                                (const char *[]){"right", NULL}});
}

static ettin_object add_sail(fixture *f) {
    return ettin_entity_create(f->scene, add_node(f, 0, 0, -10), make_sail(f), NULL);
}

// Along -Z. Zero for a miss.
static float distance_from(fixture *f, float x) {
    ettin_hit hit = {0};
    uint32_t count = 0;
    const ettin_ray_query query = {{{x, 0, 0}, {0, 0, -1}}, .triangles = true};
    assert_ok(ettin_query_ray(f->scene, &query, &hit, 1, &count));
    return count ? hit.distance : 0;
}

static float weight_of(fixture *f, ettin_object entity, uint32_t morph) {
    float weights[2];
    assert_int_equal(ettin_entity_morph_weights(f->scene, entity, weights, 2), 2);
    return weights[morph];
}

static void culls_and_rays_follow_the_weights(void **state) {
    fixture *f = *state;
    const ettin_node node = add_node(f, -100, 0, -10);
    const ettin_object sail = ettin_entity_create(f->scene, node, make_sail(f), NULL);
    assert_near(distance_from(f, -100), 12, 1e-5);
    assert_false(camera_keeps(f->camera, sail));

    assert_ok(ettin_entity_set_morph_weights(f->scene, sail, &(float){1}, 1));
    assert_true(camera_keeps(f->camera, sail));
    assert_near(distance_from(f, -100), 0, 0);
    assert_ok(ettin_node_set_position(f->scene, node, (ettin_vec3){-100, 0, -20}));
    assert_near(distance_from(f, 0), 22, 1e-5);

    assert_ok(ettin_entity_set_morph_weights(f->scene, sail, NULL, 0));
    assert_false(camera_keeps(f->camera, sail));
}

static void bounds_hold_any_weights_with_or_without_a_skin(void **state) {
    fixture *f = *state;
    random_source random = {15};
    for (int round = 0; round < 200; round++) {
        ettin_vec3 points[4][6];
        for (int i = 0; i < 24; i++) points[i / 6][i % 6] = random_vec3(&random, 3);
        const ettin_submesh cloud = {ETTIN_POINTS, 6, .positions = points[3],
                                     .morphs =
                                         (ettin_morph[]){{points[0]}, {points[1]}, {points[2]}}};
        ettin_mesh *mesh = ettin_mesh_create(f->root, &(ettin_mesh_desc){"", &cloud, 1, NULL, 3});
        const ettin_node node = add_random_node(f, &random, (ettin_node){0}, 20);
        const ettin_object entity =
            round % 2 ? ettin_entity_create(f->scene, node, mesh, NULL)
                      : ettin_entity_create_skinned(f->scene, add_node(f, 0, 0, 0), mesh, NULL,
                                                    &(ettin_skin_desc){&node, NULL, 1});
        const ettin_vec3 w = random_vec3(&random, 4);
        assert_ok(ettin_entity_set_morph_weights(f->scene, entity, (float[]){w.x, w.y, w.z}, 3));
        const ettin_box bounds = ettin_object_world_bounds(f->scene, entity);
        const ettin_transform world = ettin_node_world_transform(f->scene, node);
        for (int i = 0; i < 6; i++) {
            const ettin_vec3 at = plus(
                plus(plus(points[3][i], points[0][i], w.x), points[1][i], w.y), points[2][i], w.z);
            assert_true(box_holds(bounds, ettin_transform_point(world, at), 1e-4F));
        }
    }
}

static ettin_animation *play_weight(fixture *f, ettin_object entity, uint32_t morph, float share) {
    const ettin_track track = {ettin_object_node(f->scene, entity),
                               ETTIN_TRACK_MORPH_WEIGHT,
                               ETTIN_LINEAR,
                               2,
                               (const float[]){0, 4},
                               (const float[]){0, 16},
                               morph};
    ettin_animation *animation =
        ettin_animation_create(f->scene, &(ettin_animation_desc){"", &track, 1});
    assert_ok(
        ettin_animation_set_state(animation, &(ettin_animation_state){true, true, 0, 1, share}));
    return animation;
}

static void tracks_drive_single_weights_and_blend_with_their_rest(void **state) {
    fixture *f = *state;
    const ettin_object sail = add_sail(f);
    const ettin_animation *half = play_weight(f, sail, 1, 0.5F);
    assert_int_equal(ettin_animation_describe(half)->tracks->morph, 1);
    assert_ok(ettin_scene_animate(f->scene, 1));
    assert_near(weight_of(f, sail, 0), 0, 0);
    assert_near(distance_from(f, 0), 13, 1e-5);

    play_weight(f, sail, 0, 1);
    assert_ok(ettin_scene_animate(f->scene, 0.5F));
    assert_near(weight_of(f, sail, 0), 2, 1e-6);
    assert_near(distance_from(f, 200), 14, 1e-5);
}

static void a_copy_has_its_own_weights_and_a_new_entity_none(void **state) {
    fixture *f = *state;
    const ettin_object sail = add_sail(f);
    play_weight(f, sail, 1, 1);
    assert_ok(ettin_entity_set_morph_weights(f->scene, sail, &(float){3}, 1));
    const ettin_prefab *prefab = ettin_prefab_create(f->scene, ettin_object_node(f->scene, sail));
    const ettin_object copy = ettin_node_first_object(
        f->scene, ettin_prefab_instantiate(f->scene, prefab, (ettin_node){0}));
    assert_ok(ettin_object_destroy(f->scene, sail));
    assert_near(weight_of(f, add_sail(f), 0), 0, 0);
    assert_ok(ettin_scene_animate(f->scene, 2));
    assert_near(weight_of(f, copy, 0), 3, 0);
    assert_near(weight_of(f, copy, 1), 8, 1e-6);
}

static void what_can_morph_neither_occludes_nor_merges(void **state) {
    fixture *f = *state;
    const ettin_object sail = add_sail(f), cube = add_cube(f, 0, 0, -30);
    assert_ok(ettin_scene_make_occluders(f->scene, (ettin_node){0}));
    assert_ok(ettin_entity_set_morph_weights(f->scene, sail, &(float){1}, 1));
    assert_true(camera_keeps(f->camera, cube));
    ettin_static_geometry_add_entity(ettin_static_geometry_create(f->scene, 0), sail);
    assert_refused(f, ETTIN_INVALID, "morph targets");

    ettin_mesh *mesh = ettin_entity_mesh(f->scene, sail);
    const ettin_submesh rigid = {.vertex_count = 3, .positions = corners};
    assert_ok(ettin_mesh_edit(mesh, &(ettin_mesh_desc){"", &rigid, 1}));
    assert_false(camera_keeps(f->camera, cube));
}

static void a_mesh_describes_its_targets_and_refuses_bad_ones(void **state) {
    fixture *f = *state;
    ettin_mesh_desc desc = *ettin_mesh_describe(make_sail(f));
    assert_string_equal(desc.morph_names[0], "right");
    assert_string_equal(desc.morph_names[1], "");
    assert_near(desc.bounds->min.z, -2, 1e-4);
    desc.morph_weights = (const float[]){0, NAN};
    assert_null(ettin_mesh_create(f->root, &desc));
    assert_refused(f, ETTIN_INVALID, "morph weight");
    desc.morph_count = ETTIN_MAX_MORPHS + 1;
    assert_null(ettin_mesh_create(f->root, &desc));
    assert_refused(f, ETTIN_TOO_LARGE, "morph targets");
}

static void eight_joints_share_a_vertex(void **state) {
    fixture *f = *state;
    ettin_node joints[8];
    for (int i = 0; i < 8; i++) joints[i] = add_node(f, 0, 0, i < 7 ? -10 : -90);
    const ettin_influence first = {{0, 1, 2, 3}, {0.125F, 0.125F, 0.125F, 0.125F}};
    const ettin_influence more = {{4, 5, 6, 7}, {0.125F, 0.125F, 0.125F, 0.125F}};
    const ettin_submesh sail = {.vertex_count = 3,
                                .positions = corners,
                                .influences = (const ettin_influence[]){first, first, first},
                                .more_influences = (const ettin_influence[]){more, more, more}};
    ettin_mesh *mesh = ettin_mesh_create(f->root, &(ettin_mesh_desc){"", &sail, 1});
    ettin_entity_create_skinned(f->scene, joints[0], mesh, NULL,
                                &(ettin_skin_desc){joints, NULL, 7});
    assert_refused(f, ETTIN_INVALID, "needs 8 joints");
    ettin_entity_create_skinned(f->scene, joints[0], mesh, NULL,
                                &(ettin_skin_desc){joints, NULL, 8});
    assert_near(distance_from(f, 0), 20, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(culls_and_rays_follow_the_weights),
        SCENE_TEST(bounds_hold_any_weights_with_or_without_a_skin),
        SCENE_TEST(tracks_drive_single_weights_and_blend_with_their_rest),
        SCENE_TEST(a_copy_has_its_own_weights_and_a_new_entity_none),
        SCENE_TEST(what_can_morph_neither_occludes_nor_merges),
        SCENE_TEST(a_mesh_describes_its_targets_and_refuses_bad_ones),
        SCENE_TEST(eight_joints_share_a_vertex),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
