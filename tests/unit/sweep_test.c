// Spheres that are swept along rays, and slid along what they meet.
#include "scarcity.h"

enum { SOUP = 40, PLACINGS = 4, TRIANGLES = SOUP * PLACINGS, TILES = 8 };

static const ettin_vec3 down = {0, -1, 0};

static ettin_vec3 along(ettin_vec3 from, ettin_vec3 way, float by) {
    return (ettin_vec3){from.x + way.x * by, from.y + way.y * by, from.z + way.z * by};
}

static double dot(ettin_vec3 a, ettin_vec3 b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

static double between(ettin_vec3 a, ettin_vec3 b) {
    return sqrt(dot(along(a, b, -1), along(a, b, -1)));
}

static ettin_hit sweep(fixture *f, ettin_vec3 origin, ettin_vec3 direction, float radius) {
    ettin_ray_query query = {{origin, direction}, .triangles = true, .radius = radius};
    ettin_hit hit = {.distance = INFINITY};
    uint32_t count = 0, any_count = 0;
    assert_ok(ettin_query_ray(f->scene, &query, &hit, 1, &count));
    query.mode = ETTIN_RAY_ANY;
    assert_ok(ettin_query_ray(f->scene, &query, NULL, 0, &any_count));
    assert_int_equal(any_count, count);
    return hit;
}

static uint32_t slide(fixture *f, ettin_sphere *ball, float x, float y, float z) {
    uint32_t count = 0;
    assert_ok(ettin_query_slide(f->scene, ball, (ettin_vec3){x, y, z}, NULL, NULL, 0, &count));
    return count;
}

// The least of |p - a - u * ab - v * ac|, by solving for u and v and then trying the sides.
static double gap_to_triangle(ettin_vec3 p, const ettin_vec3 *corners) {
    const ettin_vec3 a = corners[0], ap = along(p, a, -1);
    const ettin_vec3 ab = along(corners[1], a, -1), ac = along(corners[2], a, -1);
    const double bb = dot(ab, ab), bc = dot(ab, ac), cc = dot(ac, ac), whole = bb * cc - bc * bc;
    const double u = (cc * dot(ap, ab) - bc * dot(ap, ac)) / whole;
    const double v = (bb * dot(ap, ac) - bc * dot(ap, ab)) / whole;
    double least = INFINITY;
    if (u >= 0 && v >= 0 && u + v <= 1)
        least = between(p, along(along(a, ab, (float)u), ac, (float)v));
    for (int i = 0; i < 3; i++) {
        const ettin_vec3 side = along(corners[(i + 1) % 3], corners[i], -1);
        const double share = dot(along(p, corners[i], -1), side) / dot(side, side);
        least = fmin(least, between(p, along(corners[i], side, (float)fmin(fmax(share, 0), 1))));
    }
    return least;
}

typedef struct {
    ettin_vec3 corners[3 * TRIANGLES]; // in the world
    ettin_object entities[PLACINGS];
} soup;

static double gap_to_soup(const soup *s, ettin_vec3 point) {
    double least = INFINITY;
    for (int i = 0; i < TRIANGLES; i++)
        least = fmin(least, gap_to_triangle(point, &s->corners[3 * i]));
    return least;
}

// One mesh: sheared under its parent, mirrored, scaled flat, and skinned. It has a sliver too.
static void make_soup(fixture *f, random_source *random, soup *s) {
    static const ettin_vec3 scales[] = {{2, 0.5F, 1}, {1, -2, 0.7F}, {1, 1, 0}, {1.5F, 1, 0.5F}};
    ettin_vec3 corners[3 * SOUP];
    ettin_influence influences[3 * SOUP];
    for (int i = 0; i < 3 * SOUP; i++) {
        corners[i] =
            i % 3 ? along(corners[i - 1], random_vec3(random, 1.5F), 1) : random_vec3(random, 3);
        influences[i] = (ettin_influence){{0}, {1}};
    }
    corners[2] = corners[1];
    const ettin_submesh part = {
        .vertex_count = 3 * SOUP, .positions = corners, .influences = influences};
    ettin_mesh *mesh = ettin_mesh_create(f->root, &(ettin_mesh_desc){NULL, &part, 1});
    ettin_node node = {0};
    for (int i = 0; i < PLACINGS; i++) {
        ettin_node_desc desc = {i == 1 ? node : (ettin_node){0}, .scale = scales[i]};
        desc.position = random_vec3(random, 2);
        desc.orientation = random_quat(random);
        node = ettin_node_create(f->scene, &desc);
        s->entities[i] = i < 3 ? ettin_entity_create(f->scene, node, mesh, NULL)
                               : ettin_entity_create_skinned(f->scene, node, mesh, NULL,
                                                             &(ettin_skin_desc){&node, NULL, 1});
        const ettin_transform world = ettin_node_world_transform(f->scene, node);
        for (int k = 0; k < 3 * SOUP; k++)
            s->corners[3 * SOUP * i + k] = ettin_transform_point(world, corners[k]);
    }
}

// The sphere can always go as far as the gap is wide.
static void assert_clear(const soup *s, ettin_ray ray, float length, double radius) {
    for (double t = 0; t < length;) {
        const double room = gap_to_soup(s, along(ray.origin, ray.direction, (float)t)) - radius;
        assert_true(room > -radius / 1000 - 1e-4);
        t += fmax(room, radius / 50);
    }
}

static void assert_touches(const soup *s, ettin_hit hit, ettin_vec3 center, float radius) {
    int placing = 0;
    while (s->entities[placing].index != hit.object.index) placing++;
    const ettin_vec3 *corners = &s->corners[3 * (placing * SOUP + hit.triangle)];
    assert_near(gap_to_triangle(center, corners), radius, 1e-4);
    assert_near(gap_to_triangle(hit.position, corners), 0, 1e-4);
    assert_near(between(along(hit.position, hit.normal, radius), center), 0, 1e-4);
    assert_near(dot(hit.normal, hit.normal), 1, 1e-5);
    for (int i = 1; i < 3 && radius == 0; i++)
        assert_near(dot(hit.normal, along(corners[i], corners[0], -1)), 0, 1e-3);
}

static void a_sweep_stops_at_its_first_touch(void **state) {
    fixture *f = *state;
    random_source random = {1};
    soup s;
    make_soup(f, &random, &s);
    int hit_count = 0;
    for (int trial = 0; trial < 400; trial++) {
        const float radius = trial % 4 ? exp2f(random_between(&random, -6, 0)) : 0;
        ettin_ray ray = {random_vec3(&random, 5)};
        ray.direction = ettin_quat_rotate(random_quat(&random), down);
        if (gap_to_soup(&s, ray.origin) <= radius) continue;
        const ettin_hit hit = sweep(f, ray.origin, ray.direction, radius);
        if (radius > 0) assert_clear(&s, ray, fminf(hit.distance, 30), radius);
        if (isinf(hit.distance)) continue;
        assert_touches(&s, hit, along(ray.origin, ray.direction, hit.distance), radius);
        assert_true(dot(hit.normal, ray.direction) < 0 && hit.depth == 0);
        hit_count++;
    }
    assert_in_range(hit_count, 80, 320);
}

static void a_slide_among_triangles_enters_none(void **state) {
    fixture *f = *state;
    random_source random = {2};
    soup s;
    make_soup(f, &random, &s);
    ettin_sphere ball = {{0, 20, 0}, 0.4F};
    uint32_t hit_count = 0;
    for (int frame = 0; frame < 2000; frame++) {
        const ettin_vec3 way =
            along(random_vec3(&random, frame % 9 ? 0.3F : 5), ball.center, -0.2F);
        hit_count += slide(f, &ball, way.x, way.y, way.z);
        assert_true(gap_to_soup(&s, ball.center) > ball.radius * 0.998);
    }
    assert_true(hit_count > 500);
}

static void nothing_leaves_a_closed_mesh(void **state) {
    fixture *f = *state;
    random_source random = {3};
    for (int room = 0; room < 6; room++) {
        const ettin_vec3 center = {room % 2 ? 30000 : 0, 100 * (float)room, 0};
        ettin_mesh *shell = room < 2 ? f->cube : ettin_mesh_create_sphere(f->root, 0.8F, 4, NULL);
        ettin_node_create(f->scene, &(ettin_node_desc){.position = center,
                                                       .orientation = random_quat(&random),
                                                       .scale = {12, -1.5F, 4},
                                                       .mesh = shell});
        ettin_sphere ball = {center, room < 4 ? 0.3F : 0.02F};
        for (int frame = 0; frame < 1000; frame++) {
            const ettin_vec3 way = random_vec3(&random, exp2f(random_between(&random, -12, 12)));
            slide(f, &ball, way.x, way.y, way.z);
        }
        for (int look = 0; look < 20; look++)
            assert_true(sweep(f, ball.center, random_vec3(&random, 1), 0).distance < 20);
    }
}

// Tiles of side 1 whose tops are at y = 0, each an entity.
static void lay_floor(fixture *f) {
    for (int x = -TILES; x < TILES; x++)
        for (int z = -TILES; z < TILES; z++) add_cube(f, (float)x + 0.5F, -0.5F, (float)z + 0.5F);
}

static void a_sphere_rolls_over_seams(void **state) {
    fixture *f = *state;
    lay_floor(f);
    ettin_sphere ball = {{-7, 0.3F, -5}, 0.3F};
    assert_near(sweep(f, ball.center, (ettin_vec3){1, 0, 0.7F}, 0.3F).distance, INFINITY, 0);
    for (int frame = 0; frame < 200; frame++) assert_true(slide(f, &ball, 0.07F, -0.1F, 0.05F));
    assert_vec3_near(ball.center, 7, 0.3F, 5, 2e-3);
}

static void a_sphere_follows_a_wall_into_a_corner_and_leaves_again(void **state) {
    fixture *f = *state;
    lay_floor(f);
    const ettin_object wall = add_box(f, (ettin_vec3){3, 0, 0}, (ettin_vec3){1, 5, 9});
    add_box(f, (ettin_vec3){0, 0, 5}, (ettin_vec3){9, 5, 1});
    ettin_sphere ball = {{0, 0.5F, 0}, 0.5F};
    ettin_hit hits[ETTIN_MAX_SLIDE_HITS];
    uint32_t count = 0;
    assert_ok(ettin_query_slide(f->scene, &ball, (ettin_vec3){4, -1, 2}, NULL, hits, 8, &count));
    assert_vec3_near(ball.center, 1.5F, 0.5F, 2, 1e-4);
    assert_int_equal(count, 2);
    assert_vec3_near(hits[0].normal, 0, 1, 0, 1e-6);
    assert_vec3_near(hits[1].normal, -1, 0, 0, 1e-6);
    assert_same_handle(hits[1].object, wall);

    assert_int_equal(slide(f, &ball, 1, -1, 900), 3);
    assert_vec3_near(ball.center, 1.5F, 0.5F, 3.5F, 1e-3);
    assert_int_equal(slide(f, &ball, -1, 0, 0), 0);
    assert_vec3_near(ball.center, 0.5F, 0.5F, 3.5F, 1e-3);
}

static void a_sphere_that_starts_in_a_floor_may_leave_but_not_sink(void **state) {
    fixture *f = *state;
    add_box(f, (ettin_vec3){0, -1, 0}, (ettin_vec3){9, 1, 9});
    const ettin_hit hit = sweep(f, (ettin_vec3){1, 0.2F, 1.1F}, (ettin_vec3){1, -1, 0}, 0.5F);
    assert_near(hit.distance, 0, 0);
    assert_near(hit.depth, 0.3F, 1e-6);
    assert_vec3_near(hit.position, 1, 0, 1.1F, 1e-6);
    assert_vec3_near(hit.normal, 0, 1, 0, 1e-6);
    assert_near(sweep(f, (ettin_vec3){1, 0.2F, 1}, (ettin_vec3){0, 1, 0}, 0.5F).distance, INFINITY,
                0);

    for (int height = 0; height < 3; height++) {
        ettin_sphere ball = {{1, 0.2F * (float)height, 1}, 0.5F};
        slide(f, &ball, 0, -0.01F, 0);
        assert_vec3_near(ball.center, 1, 0.5F, 1, 1e-5);
    }
}

static void tiny_steps_do_not_creep_through(void **state) {
    fixture *f = *state;
    add_cube(f, 0, -0.5F, 0);
    ettin_sphere ball = {{0, 0.1F, 0}, 0.1F};
    for (int frame = 0; frame < 3000; frame++) slide(f, &ball, 1e-5F, -1e-6F, 0);
    assert_vec3_near(ball.center, 0.03F, 0.1F, 0, 2e-4);
    assert_near(sweep(f, (ettin_vec3){0.1F, 7, 0}, (ettin_vec3){0.01F, -1, 0}, 1e-30F).normal.y, 1,
                1e-6);
}

static void bounds_are_hit_on_a_face_or_a_rounded_corner(void **state) {
    fixture *f = *state;
    static const ettin_custom_type fence = {"fence"};
    const ettin_box bounds = {{-2, -1, -9}, {2, 1, -5}};
    ettin_custom_create(f->scene, ettin_node_create(f->scene, NULL), &fence, bounds, NULL);
    const ettin_vec3 ahead = {0, 0, -1};
    ettin_hit hit = sweep(f, (ettin_vec3){0, 3, -7}, (ettin_vec3){0, -2, 1}, 0);
    assert_vec3_near(hit.position, 0, 1, -6, 1e-5);
    assert_vec3_near(hit.normal, 0, 1, 0, 0);
    assert_vec3_near(sweep(f, (ettin_vec3){0, 0, -7}, down, 0).normal, 0, 1, 0, 0);
    assert_vec3_near(sweep(f, (ettin_vec3){0, 1, 0}, ahead, 0).normal, 0, 0, 1, 0);

    hit = sweep(f, (ettin_vec3){3, 3, 0}, ahead, 3);
    assert_near(hit.distance, 3, 1e-5);
    assert_vec3_near(hit.position, 2, 1, -5, 1e-5);
    assert_vec3_near(hit.normal, 1 / 3.0F, 2 / 3.0F, 2 / 3.0F, 1e-5);
    assert_near(sweep(f, (ettin_vec3){3, 3, 0}, ahead, 2.2F).distance, INFINITY, 0);
    assert_near(sweep(f, (ettin_vec3){0, 0, -7}, ahead, 1).distance, INFINITY, 0);
}

static void a_subtrees_query_mask_lets_a_walker_ignore_its_own_body(void **state) {
    fixture *f = *state;
    const ettin_node body = ettin_node_create(f->scene, &(ettin_node_desc){.mesh = f->cube});
    ettin_node_create(f->scene, &(ettin_node_desc){body, .position = {1, 0, 0}, .mesh = f->cube});
    add_cube(f, 5, 0, 0);
    assert_ok(ettin_node_set_query_mask(f->scene, body, 2));
    ettin_sphere ball = {{0}, 0.25F};
    assert_ok(ettin_query_slide(f->scene, &ball, (ettin_vec3){9, 0, 0}, &(ettin_filter){1}, NULL, 0,
                                &(uint32_t){0}));
    assert_vec3_near(ball.center, 4.25F, 0, 0, 1e-5);
    assert_int_equal(ettin_object_configuration(f->scene, ettin_node_first_object(f->scene, body))
                         .visibility_mask,
                     UINT32_MAX);
}

static void slide_under_scarcity(scarcity *s) {
    s->f.cube = ettin_mesh_create_box(s->f.root,
                                      (ettin_box){{-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F}}, NULL);
    add_cube(&s->f, 0, 0, 3);
    ettin_node_create(s->f.scene,
                      &(ettin_node_desc){.position = {3, 0, 2.25F},
                                         .mesh = ettin_mesh_create_sphere(s->f.root, 1, 8, NULL)});
    assert_ok(ettin_scene_update(s->f.scene));
    ettin_sphere ball = {{0}, 0.25F};
    uint32_t count = 0;
    scarcity_begin(s);
    const ettin_vec3 way = {3, 0, 20};
    const bool refused = scarcity_end(
        s, ettin_query_slide(s->f.scene, &ball, way, NULL, NULL, 0, &count) == ETTIN_OK);
    assert_int_equal(ball.center.z == 0 && count == 0, refused);
}

static void a_slide_without_memory_stays_where_it_is(void **state) {
    (void)state;
    under_scarcity(slide_under_scarcity);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(a_sweep_stops_at_its_first_touch),
        SCENE_TEST(a_slide_among_triangles_enters_none),
        SCENE_TEST(nothing_leaves_a_closed_mesh),
        EVERY_MANAGER_TEST(a_sphere_rolls_over_seams),
        SCENE_TEST(a_sphere_follows_a_wall_into_a_corner_and_leaves_again),
        SCENE_TEST(a_sphere_that_starts_in_a_floor_may_leave_but_not_sink),
        SCENE_TEST(tiny_steps_do_not_creep_through),
        SCENE_TEST(bounds_are_hit_on_a_face_or_a_rounded_corner),
        SCENE_TEST(a_subtrees_query_mask_lets_a_walker_ignore_its_own_body),
        cmocka_unit_test(a_slide_without_memory_stays_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
