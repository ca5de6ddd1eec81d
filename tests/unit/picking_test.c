// Rays that are refined to triangles.
#include "scarcity.h"

enum { SOUP = 300 };

static const ettin_vec3 ahead = {0, 0, -1};

static ettin_hit pick(fixture *f, ettin_vec3 origin, ettin_vec3 direction) {
    ettin_ray_query query = {{origin, direction}, .triangles = true};
    ettin_hit hit = {.distance = INFINITY};
    uint32_t count = 0, any_count = 0;
    assert_ok(ettin_query_ray(f->scene, &query, &hit, 1, &count));
    query.mode = ETTIN_RAY_ANY;
    assert_ok(ettin_query_ray(f->scene, &query, NULL, 0, &any_count));
    assert_int_equal(any_count, count);
    return hit;
}

static ettin_vec3 minus(ettin_vec3 a, ettin_vec3 b) {
    return (ettin_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static double volume(ettin_vec3 a, ettin_vec3 b, ettin_vec3 c) {
    return a.x * ((double)b.y * c.z - (double)b.z * c.y) +
           a.y * ((double)b.z * c.x - (double)b.x * c.z) +
           a.z * ((double)b.x * c.y - (double)b.y * c.x);
}

// By Cramer's rule, for a direction of unit length.
static double distance_to_triangle(ettin_ray ray, const ettin_vec3 *corners,
                                   ettin_transform world) {
    const ettin_vec3 a = ettin_transform_point(world, corners[0]), from = minus(ray.origin, a);
    const ettin_vec3 ab = minus(ettin_transform_point(world, corners[1]), a);
    const ettin_vec3 ac = minus(ettin_transform_point(world, corners[2]), a);
    const double whole = volume(ab, ac, ray.direction), t = -volume(ab, ac, from) / whole;
    const double u = volume(from, ac, ray.direction) / whole,
                 v = volume(ab, from, ray.direction) / whole;
    return u >= 0 && v >= 0 && u + v <= 1 && t >= 0 ? t : INFINITY;
}

// The soup's first hundred triangles are submesh 0, and the rest are submesh 2.
static void try_soup(fixture *f, ettin_node node, const ettin_vec3 *corners, ettin_ray ray,
                     ettin_hit *nearest) {
    const ettin_transform world = ettin_node_world_transform(f->scene, node);
    const ettin_object entity = ettin_node_first_object(f->scene, node);
    for (uint32_t k = 0; k < SOUP; k++) {
        const float distance = (float)distance_to_triangle(ray, &corners[3 * k], world);
        if (distance >= nearest->distance) continue;
        *nearest = k < 100 ? (ettin_hit){entity, distance, 0, k}
                           : (ettin_hit){entity, distance, 2, k - 100};
    }
}

static void the_nearest_triangle_is_the_one_that_brute_force_finds(void **state) {
    fixture *f = *state;
    random_source random = {1};
    ettin_vec3 corners[3 * SOUP];
    for (int i = 0; i < 3 * SOUP; i++)
        corners[i] =
            i % 3 ? minus(corners[i - 1], random_vec3(&random, 1)) : random_vec3(&random, 3);
    const ettin_submesh parts[] = {{.vertex_count = 300, .positions = corners},
                                   {ETTIN_LINES, .vertex_count = 600, .positions = corners},
                                   {.vertex_count = 600, .positions = corners + 300}};
    ettin_mesh *mesh = ettin_mesh_create(f->root, &(ettin_mesh_desc){NULL, parts, 3});
    ettin_node nodes[4];
    for (int i = 0; i < 4; i++) {
        ettin_node_desc desc = {i == 1 ? nodes[0] : (ettin_node){0},
                                .scale = {1, i % 2 ? -2 : 0.5F, 1.5F}, .mesh = mesh};
        desc.position = random_vec3(&random, 4);
        desc.orientation = random_quat(&random);
        nodes[i] = ettin_node_create(f->scene, &desc);
    }

    for (int trial = 0; trial < 200; trial++) {
        ettin_ray ray = {random_vec3(&random, 6)};
        ray.direction = ettin_quat_rotate(random_quat(&random), ahead);
        ettin_hit expected = {.distance = INFINITY};
        for (int i = 0; i < 4; i++) try_soup(f, nodes[i], corners, ray, &expected);
        const ettin_hit hit = pick(f, ray.origin, ray.direction);
        assert_near(hit.distance, expected.distance, 1e-3);
        assert_same_handle(hit.object, expected.object);
        assert_true(hit.submesh == expected.submesh && hit.triangle == expected.triangle);
    }
}

static void no_ray_slips_through_a_vertex_or_an_edge(void **state) {
    fixture *f = *state;
    ettin_mesh *ball = ettin_mesh_create_sphere(f->root, 3, 32, NULL);
    ettin_node_create(f->scene, &(ettin_node_desc){.mesh = ball});
    const ettin_submesh *part = ettin_mesh_describe(ball)->submeshes;
    for (uint32_t i = 0; i + 1 < part->index_count; i++) {
        const ettin_vec3 a = part->positions[part->indices[i]],
                         b = part->positions[part->indices[i + 1]];
        assert_near(pick(f, (ettin_vec3){0}, a).distance, 3, 1e-5);
        if (i % 3 < 2)
            assert_near(
                pick(f, (ettin_vec3){0}, (ettin_vec3){a.x + b.x, a.y + b.y, a.z + b.z}).distance, 3,
                0.05);
    }
}

static void a_ray_passes_through_the_empty_corner_of_bounds(void **state) {
    fixture *f = *state;
    ettin_mesh *ball = ettin_mesh_create_sphere(f->root, 1, 0, NULL);
    ettin_node_create(f->scene, &(ettin_node_desc){.position = {0, 0, -5}, .mesh = ball});
    const ettin_object wall = add_box(f, (ettin_vec3){0, 0, -20}, (ettin_vec3){5, 5, 1});
    const ettin_hit hit = pick(f, (ettin_vec3){0.9F, 0.9F, 0}, ahead);
    assert_same_handle(hit.object, wall);
    assert_near(hit.distance, 19, 1e-5);

    // The limit counts to the surface, and a ray from within the bounds meets it from behind.
    uint32_t count = 0;
    const ettin_ray_query short_ray = {{{0, 0, -5}, ahead}, 0.9F, ETTIN_RAY_SORTED, true};
    assert_ok(ettin_query_ray(f->scene, &short_ray, NULL, 0, &count));
    assert_int_equal(count, 0);
    assert_near(pick(f, (ettin_vec3){0, 0, -20}, ahead).distance, 1, 1e-5);
}

static void a_ray_follows_an_edited_mesh(void **state) {
    fixture *f = *state;
    ettin_mesh *ball = ettin_mesh_create_sphere(f->root, 1, 0, NULL);
    ettin_node_create(f->scene, &(ettin_node_desc){.position = {0, 0, -10}, .mesh = ball});
    assert_near(pick(f, (ettin_vec3){0}, ahead).distance, 9, 0.02);
    assert_ok(
        ettin_mesh_edit(ball, ettin_mesh_describe(ettin_mesh_create_sphere(f->root, 4, 16, NULL))));
    assert_near(pick(f, (ettin_vec3){0}, ahead).distance, 6, 0.1);
}

static void a_mesh_that_is_scaled_flat_is_still_hit(void **state) {
    fixture *f = *state;
    ettin_mesh *ball = ettin_mesh_create_sphere(f->root, 1, 0, NULL);
    ettin_node_create(
        f->scene, &(ettin_node_desc){.position = {0, 0, -10}, .scale = {1, 1, 0}, .mesh = ball});
    assert_near(pick(f, (ettin_vec3){0.5F, 0.5F, 0}, ahead).distance, 10, 1e-5);
    assert_near(pick(f, (ettin_vec3){0.9F, 0.9F, 0}, ahead).distance, INFINITY, 0);
}

static void a_ray_follows_a_skins_pose(void **state) {
    fixture *f = *state;
    const ettin_vec3 corners[] = {{-1, 0, -5}, {1, 0, -5}, {0, 1, -5}};
    const ettin_influence influences[] = {{{0}, {1}}, {{0}, {1}}, {{0, 1}, {1, 1}}};
    const ettin_submesh part = {.vertex_count = 3, .positions = corners, .influences = influences};
    ettin_mesh *mesh = ettin_mesh_create(f->root, &(ettin_mesh_desc){NULL, &part, 1});
    const ettin_node joints[] = {ettin_node_create(f->scene, NULL),
                                 ettin_node_create(f->scene, NULL)};
    const ettin_node holder =
        ettin_node_create(f->scene, &(ettin_node_desc){.position = {99, 0, 0}});
    ettin_entity_create_skinned(f->scene, holder, mesh, NULL, &(ettin_skin_desc){joints, NULL, 2});
    assert_near(pick(f, (ettin_vec3){0, 2, 0}, ahead).distance, INFINITY, 0);

    // The tip follows halfway, to (0, 4, -9).
    assert_ok(ettin_node_set_position(f->scene, joints[1], (ettin_vec3){0, 6, -8}));
    assert_near(pick(f, (ettin_vec3){0, 2, 0}, ahead).distance, 7, 1e-5);
    assert_near(pick(f, (ettin_vec3){0, 5, 0}, ahead).distance, INFINITY, 0);
}

static void what_has_no_geometry_here_is_hit_at_its_bounds(void **state) {
    fixture *f = *state;
    static const ettin_custom_type trigger = {"trigger"};
    const ettin_box left = {{-3, -1, -6}, {-1, 1, -4}}, right = {{1, -1, -9}, {3, 1, -7}};
    ettin_mesh *stand_in = ettin_mesh_create(f->root, &(ettin_mesh_desc){.bounds = &left});
    ettin_custom_create(f->scene, ettin_node_create(f->scene, &(ettin_node_desc){.mesh = stand_in}),
                        &trigger, right, NULL);
    assert_near(pick(f, (ettin_vec3){-2, 0, 0}, ahead).distance, 4, 0);
    assert_near(pick(f, (ettin_vec3){2, 0, 0}, ahead).distance, 7, 0);
}

static void pick_under_scarcity(scarcity *s) {
    ettin_mesh *ball = ettin_mesh_create_sphere(s->f.root, 1, 8, NULL);
    const ettin_node node = ettin_node_create(s->f.scene, &(ettin_node_desc){.mesh = ball});
    ettin_entity_create_skinned(s->f.scene, node, ball, NULL, &(ettin_skin_desc){&node, NULL, 1});
    assert_ok(ettin_scene_update(s->f.scene));

    const ettin_ray_query query = {{{0, 0, 5}, ahead}, 0, ETTIN_RAY_SORTED, true};
    uint32_t count = 0;
    scarcity_begin(s);
    const bool refused =
        scarcity_end(s, ettin_query_ray(s->f.scene, &query, NULL, 0, &count) == ETTIN_OK);
    assert_int_equal(count, refused ? 0 : 2);
    assert_near(pick(&s->f, query.ray.origin, ahead).distance, 4, 0.2);
}

static void a_ray_without_memory_fails_and_can_be_cast_again(void **state) {
    (void)state;
    under_scarcity(pick_under_scarcity);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(the_nearest_triangle_is_the_one_that_brute_force_finds),
        SCENE_TEST(no_ray_slips_through_a_vertex_or_an_edge),
        SCENE_TEST(a_ray_passes_through_the_empty_corner_of_bounds),
        SCENE_TEST(a_ray_follows_an_edited_mesh),
        SCENE_TEST(a_mesh_that_is_scaled_flat_is_still_hit),
        SCENE_TEST(a_ray_follows_a_skins_pose),
        SCENE_TEST(what_has_no_geometry_here_is_hit_at_its_bounds),
        cmocka_unit_test(a_ray_without_memory_fails_and_can_be_cast_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
