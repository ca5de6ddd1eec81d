// Spatial queries on bounds, under every scene manager.
#include "scarcity.h"

enum { CROWD = 1500, ROOM = 2048 };

static const ettin_vec3 ahead = {0, 0, -1};

static ettin_hit nearest_hit(fixture *f, ettin_vec3 origin, ettin_vec3 direction) {
    ettin_hit hit = {.distance = INFINITY};
    uint32_t count = 0;
    assert_ok(ettin_query_ray(f->scene, &(ettin_ray_query){{origin, direction}}, &hit, 1, &count));
    assert_int_equal(count, hit.distance < INFINITY);
    return hit;
}

static uint32_t count_in_sphere(fixture *f, ettin_sphere sphere, const ettin_filter *filter) {
    uint32_t count = 0;
    assert_ok(ettin_query_sphere(f->scene, sphere, filter, NULL, 0, &count));
    return count;
}

static uint32_t count_pairs(fixture *f, const ettin_filter *filter) {
    uint32_t count = 0;
    assert_ok(ettin_query_pairs(f->scene, filter, NULL, 0, &count));
    return count;
}

static void configure(fixture *f, ettin_object object, uint32_t query_mask, bool visible) {
    ettin_object_settings settings = ettin_object_configuration(f->scene, object);
    settings.query_mask = query_mask;
    settings.visible = visible;
    assert_ok(ettin_object_configure(f->scene, object, &settings));
}

// Boxes on a lattice, so that sums are exact, and touching and ties are common.
typedef struct {
    random_source random;
    ettin_object objects[CROWD];
    ettin_box boxes[CROWD];
} crowd;

static const ettin_filter first_team = {.query_mask = 1};

static bool is_on_first_team(uint32_t i) { return i % 4; }

static ettin_vec3 lattice_point(random_source *random, float reach) {
    const ettin_vec3 v = random_vec3(random, reach);
    return (ettin_vec3){roundf(v.x), roundf(v.y / 4), roundf(v.z)};
}

static void gather_crowd(fixture *f, crowd *c) {
    c->random = (random_source){7};
    for (uint32_t i = 0; i < CROWD; i++) {
        const ettin_vec3 half = lattice_point(&c->random, i % 100 ? 3 : 40);
        c->objects[i] = add_box(f, lattice_point(&c->random, 60), half);
        configure(f, c->objects[i], is_on_first_team(i) ? 3 : 2, true);
        c->boxes[i] = ettin_object_world_bounds(f->scene, c->objects[i]);
    }
}

static double gap(double low, double high, double at) { return fmax(fmax(low - at, at - high), 0); }

static float distance_to(ettin_box b, ettin_vec3 p) {
    const double x = gap(b.min.x, b.max.x, p.x), y = gap(b.min.y, b.max.y, p.y),
                 z = gap(b.min.z, b.max.z, p.z);
    return (float)sqrt(x * x + y * y + z * z);
}

static bool overlap(ettin_box a, ettin_box b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static bool reaches_front(ettin_box b, ettin_plane plane) {
    const ettin_vec3 n = plane.normal;
    return n.x * (n.x > 0 ? b.max.x : b.min.x) + n.y * (n.y > 0 ? b.max.y : b.min.y) +
               n.z * (n.z > 0 ? b.max.z : b.min.z) + plane.offset >=
           0;
}

static int by_index(const void *a, const void *b) {
    return (int)((const ettin_object *)a)->index - (int)((const ettin_object *)b)->index;
}

static int by_distance(const void *a, const void *b) {
    const float first = ((const ettin_hit *)a)->distance, second = ((const ettin_hit *)b)->distance;
    if (first == second) return by_index(a, b);
    return first < second ? -1 : 1;
}

static void assert_finds(const crowd *c, const bool *expected, ettin_object *found,
                         uint32_t count) {
    qsort(found, count, sizeof *found, by_index);
    uint32_t matched = 0;
    for (uint32_t i = 0; i < CROWD; i++) {
        if (!expected[i] || !is_on_first_team(i)) continue;
        assert_true(matched < count);
        assert_same_handle(found[matched], c->objects[i]);
        matched++;
    }
    assert_int_equal(count, matched);
}

static void regions_find_what_brute_force_finds(void **state) {
    fixture *f = *state;
    crowd c;
    gather_crowd(f, &c);
    ettin_object found[ROOM];
    bool expected[CROWD];
    uint32_t count = 0;
    for (uint32_t trial = 0; trial < 66; trial++) {
        const ettin_vec3 a = lattice_point(&c.random, 70), b = lattice_point(&c.random, 70);
        const ettin_box box = ettin_box_merge((ettin_box){a, a}, (ettin_box){b, b});
        for (uint32_t i = 0; i < CROWD; i++) expected[i] = overlap(c.boxes[i], box);
        assert_ok(ettin_query_box(f->scene, box, &first_team, found, ROOM, &count));
        assert_finds(&c, expected, found, count);

        const ettin_sphere sphere = {a, (float)(2 * trial)};
        for (uint32_t i = 0; i < CROWD; i++)
            expected[i] = distance_to(c.boxes[i], a) <= sphere.radius;
        assert_ok(ettin_query_sphere(f->scene, sphere, &first_team, found, ROOM, &count));
        assert_finds(&c, expected, found, count);

        ettin_plane planes[ETTIN_MAX_QUERY_PLANES];
        for (uint32_t i = 0; i < CROWD; i++) expected[i] = true;
        for (uint32_t k = 0; k < trial / 2; k++) {
            planes[k] = (ettin_plane){lattice_point(&c.random, 4), 90};
            for (uint32_t i = 0; i < CROWD; i++)
                expected[i] &= reaches_front(c.boxes[i], planes[k]);
        }
        assert_ok(
            ettin_query_planes(f->scene, planes, trial / 2, &first_team, found, ROOM, &count));
        assert_finds(&c, expected, found, count);
    }
}

static void cross_slab(double low, double high, double step, double *enter, double *leave) {
    if (step == 0) {
        if (low > 0 || high < 0) *leave = -1;
        return;
    }
    *enter = fmax(*enter, fmin(low / step, high / step));
    *leave = fmin(*leave, fmax(low / step, high / step));
}

static float distance_along(ettin_box b, ettin_ray ray) {
    const ettin_vec3 o = ray.origin, d = ray.direction;
    double enter = 0, leave = INFINITY;
    cross_slab(b.min.x - o.x, b.max.x - o.x, d.x, &enter, &leave);
    cross_slab(b.min.y - o.y, b.max.y - o.y, d.y, &enter, &leave);
    cross_slab(b.min.z - o.z, b.max.z - o.z, d.z, &enter, &leave);
    return enter <= leave ? (float)enter * sqrtf(d.x * d.x + d.y * d.y + d.z * d.z) : INFINITY;
}

// With a zero direction, distances are from the origin.
static uint32_t rank_by_brute_force(const crowd *c, ettin_ray ray, float limit, ettin_hit *hits) {
    const bool is_ray = ray.direction.x != 0 || ray.direction.y != 0 || ray.direction.z != 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < CROWD; i++) {
        const float distance =
            is_ray ? distance_along(c->boxes[i], ray) : distance_to(c->boxes[i], ray.origin);
        if (is_on_first_team(i) && distance < (limit > 0 ? limit : INFINITY))
            hits[count++] = (ettin_hit){c->objects[i], distance};
    }
    qsort(hits, count, sizeof *hits, by_distance);
    return count;
}

static void rays_find_what_brute_force_finds(void **state) {
    fixture *f = *state;
    crowd c;
    gather_crowd(f, &c);
    ettin_hit expected[ROOM], all[ROOM], few[3];
    uint32_t count = 0;
    for (int trial = 0; trial < 300; trial++) {
        ettin_ray_query query = {.max_distance = trial % 2 ? 0 : 30.001F,
                                 .mode = ETTIN_RAY_SORTED,
                                 .filter = first_team};
        query.ray.origin = lattice_point(&c.random, 70);
        query.ray.direction = trial % 5 ? lattice_point(&c.random, 4) : ahead;
        if (query.ray.direction.x == 0 && query.ray.direction.z == 0) query.ray.direction.y = 1;
        const uint32_t total = rank_by_brute_force(&c, query.ray, query.max_distance, expected);
        assert_ok(ettin_query_ray(f->scene, &query, all, ROOM, &count));
        assert_int_equal(count, total);
        for (uint32_t i = 0; i < total; i++) {
            assert_near(all[i].distance, expected[i].distance, 1e-4);
            assert_near(
                all[i].distance,
                distance_along(ettin_object_world_bounds(f->scene, all[i].object), query.ray),
                1e-4);
            assert_true(i == 0 || by_distance(&all[i - 1], &all[i]) < 0);
        }
        assert_ok(ettin_query_ray(f->scene, &query, few, 3, &count));
        assert_int_equal(count, total);
        assert_memory_equal(few, all, (total < 3 ? total : 3) * sizeof *few);

        query.mode = ETTIN_RAY_NEAREST;
        assert_ok(ettin_query_ray(f->scene, &query, few, 3, &count));
        assert_int_equal(count, total > 0);
        assert_memory_equal(few, all, count * sizeof *few);
        query.mode = ETTIN_RAY_ANY;
        assert_ok(ettin_query_ray(f->scene, &query, NULL, 0, &count));
        assert_int_equal(count, total > 0);
    }
}

static void the_nearest_come_in_order_with_ties_by_index(void **state) {
    fixture *f = *state;
    crowd c;
    gather_crowd(f, &c);
    ettin_hit expected[ROOM], found[ROOM];
    uint32_t count = 0;
    for (uint32_t trial = 0; trial < 100; trial++) {
        const ettin_vec3 point = lattice_point(&c.random, 90);
        const uint32_t wanted = trial % 10 ? trial / 2 : 20 * trial;
        const float limit = trial % 3 ? 0 : 12.001F;
        const uint32_t total = rank_by_brute_force(&c, (ettin_ray){point}, limit, expected);
        assert_ok(ettin_query_nearest(f->scene, point, limit, &first_team, found, wanted, &count));
        assert_int_equal(count, total < wanted ? total : wanted);
        assert_memory_equal(found, expected, count * sizeof *found);
    }
}

static int by_pair(const void *a, const void *b) {
    const int order = by_index(a, b);
    return order ? order
                 : by_index(&((const ettin_pair *)a)->second, &((const ettin_pair *)b)->second);
}

static void each_overlapping_pair_comes_once(void **state) {
    fixture *f = *state;
    assert_int_equal(count_pairs(f, NULL), 0);
    crowd c;
    gather_crowd(f, &c);
    assert_int_equal(count_pairs(f, &(ettin_filter){.query_mask = 4}), 0);
    uint32_t count = count_pairs(f, &first_team), matched = 0;
    ettin_pair *pairs = test_calloc(count, sizeof *pairs);
    assert_ok(ettin_query_pairs(f->scene, &first_team, pairs, count, &count));
    qsort(pairs, count, sizeof *pairs, by_pair);
    for (uint32_t i = 0; i < CROWD; i++)
        for (uint32_t j = i + 1; j < CROWD && is_on_first_team(i); j++) {
            if (!is_on_first_team(j) || !overlap(c.boxes[i], c.boxes[j])) continue;
            assert_true(matched < count);
            assert_memory_equal(&pairs[matched++], (&(ettin_pair){c.objects[i], c.objects[j]}),
                                sizeof *pairs);
        }
    assert_int_equal(count, matched);
    test_free(pairs);
}

static void filters_choose_by_kind_mask_and_visibility(void **state) {
    fixture *f = *state;
    const ettin_node node = ettin_node_create(f->scene, NULL);
    const ettin_sphere here = {.radius = 1};
    add_cube(f, 0, 0, 0);
    configure(f, add_cube(f, 0, 0, 0), 2, false);
    ettin_light_create(f->scene, node, &(ettin_light_desc){.range = 5});
    ettin_occluder_create_box(f->scene, node, (ettin_box){{-1, -1, -1}, {1, 1, 1}});
    ettin_entity_create(f->scene, (ettin_node){0}, f->cube, NULL);
    assert_int_equal(count_in_sphere(f, here, NULL), 2);
    assert_int_equal(count_in_sphere(f, here, &first_team), 1);
    assert_int_equal(count_in_sphere(f, here, &(ettin_filter){.visible_only = true}), 1);
    assert_int_equal(count_in_sphere(f, here, &(ettin_filter){.kinds = ETTIN_KIND_LIGHT}), 1);
    assert_int_equal(count_in_sphere(f, here, &(ettin_filter){.kinds = UINT32_MAX}), 3);
}

static void p15_bounds_include_their_faces(void **state) {
    fixture *f = *state;
    const ettin_object room = add_box(f, (ettin_vec3){0}, (ettin_vec3){5, 5, 5}),
                       cube = add_cube(f, 0, 0, -20);
    ettin_hit hits[2];
    uint32_t count = 0;
    assert_ok(ettin_query_ray(f->scene, &(ettin_ray_query){{{0}, ahead}, 19.5F, ETTIN_RAY_SORTED},
                              hits, 2, &count));
    assert_int_equal(count, 2);
    assert_same_handle(hits[0].object, room);
    assert_same_handle(hits[1].object, cube);
    assert_true(hits[0].distance == 0 && hits[1].distance == 19.5F);
    assert_near(nearest_hit(f, (ettin_vec3){-10, 5, 0}, (ettin_vec3){1, 0, 0}).distance, 5, 0);
    assert_near(nearest_hit(f, (ettin_vec3){-10, 5, 0}, (ettin_vec3){1, -0.0F, -0.0F}).distance, 5,
                0);
    assert_near(nearest_hit(f, (ettin_vec3){-10, 5, 0}, (ettin_vec3){1e-30F, 0, 0}).distance, 5, 0);
}

static void an_endless_sky_meets_everything_and_disturbs_nothing(void **state) {
    fixture *f = *state;
    static const ettin_custom_type sky = {"sky"};
    ettin_custom_create(f->scene, ettin_node_create(f->scene, NULL), &sky, ettin_box_infinite(),
                        NULL);
    add_box(f, (ettin_vec3){0, -2, 0}, (ettin_vec3){7500, 0, 7500});
    add_cube(f, 0, 0, -10);
    ettin_hit hits[3];
    uint32_t count = 0;
    assert_ok(ettin_query_ray(f->scene, &(ettin_ray_query){{{0}, {0, -1, 0}}, 0, ETTIN_RAY_SORTED},
                              hits, 3, &count));
    assert_true(count == 2 && hits[0].distance == 0 && hits[1].distance == 2);
    assert_ok(ettin_query_nearest(f->scene, (ettin_vec3){0}, 0, NULL, hits, 3, &count));
    assert_true(count == 3 && hits[0].distance == 0 && hits[1].distance == 2 &&
                hits[2].distance == 9.5F);
    assert_ok(ettin_query_planes(f->scene, &(ettin_plane){{0, 1, 0}, 1}, 1, NULL, NULL, 0, &count));
    assert_int_equal(count, 2);
    assert_ok(ettin_query_box(f->scene, ettin_box_infinite(), NULL, NULL, 0, &count));
    assert_int_equal(count, 3);
    assert_ok(ettin_query_box(f->scene, ettin_box_empty(), NULL, NULL, 0, &count));
    assert_int_equal(count, 0);
    assert_int_equal(count_pairs(f, NULL), 2);
}

static void assert_refused(fixture *f, ettin_status status, const char *cause) {
    const ettin_error error = ettin_root_last_error(f->root);
    assert_int_equal(status, ETTIN_INVALID);
    assert_contains(error.message, cause);
}

static void bad_questions_are_refused_with_the_cause(void **state) {
    fixture *f = *state;
    ettin_scene *scene = f->scene;
    const ettin_vec3 nowhere = {0, NAN, 0};
    const ettin_plane planes[ETTIN_MAX_QUERY_PLANES + 1] = {[1] = {nowhere}};
    uint32_t n = 9;
    assert_int_equal(ettin_query_pairs(NULL, NULL, NULL, 0, &n), ETTIN_INVALID);
    assert_int_equal(n, 0);
    assert_int_equal(ettin_query_planes(scene, planes, 33, NULL, NULL, 0, &n), ETTIN_TOO_LARGE);
    assert_refused(f, ettin_query_pairs(scene, NULL, NULL, 0, NULL), "count");
    assert_refused(f, ettin_query_pairs(scene, NULL, NULL, 5, &n), "capacity is 5");
    assert_refused(f, ettin_query_box(scene, (ettin_box){nowhere}, NULL, NULL, 0, &n), "NaN");
    assert_refused(f, ettin_query_sphere(scene, (ettin_sphere){nowhere}, NULL, NULL, 0, &n),
                   "centre");
    assert_refused(f, ettin_query_sphere(scene, (ettin_sphere){{0}, -1}, NULL, NULL, 0, &n),
                   "radius");
    assert_refused(f, ettin_query_planes(scene, planes, 2, NULL, NULL, 0, &n), "plane 1");
    assert_refused(f, ettin_query_planes(scene, NULL, 2, NULL, NULL, 0, &n), "NULL");
    assert_refused(f, ettin_query_nearest(scene, nowhere, 0, NULL, NULL, 0, &n), "point");
    assert_refused(f, ettin_query_nearest(scene, ahead, NAN, NULL, NULL, 0, &n), "max_distance");
    assert_refused(f, ettin_query_ray(scene, NULL, NULL, 0, &n), "NULL");
    assert_refused(f, ettin_query_ray(scene, &(ettin_ray_query){0}, NULL, 0, &n), "direction");
    assert_refused(f, ettin_query_ray(scene, &(ettin_ray_query){{nowhere, ahead}}, NULL, 0, &n),
                   "finite");
    assert_refused(f, ettin_query_ray(scene, &(ettin_ray_query){{{0}, ahead}, -1}, NULL, 0, &n),
                   "negative");
    assert_refused(f, ettin_query_ray(scene, &(ettin_ray_query){{{0}, ahead}, 0, 3}, NULL, 0, &n),
                   "mode");
}

static void query_under_scarcity(scarcity *s) {
    fixture *f = &s->f;
    f->cube = ettin_mesh_create_box(f->root, (ettin_box){{0, 0, 0}, {1, 1, 1}}, NULL);
    for (int i = 0; i < 3000; i++) add_cube(f, (float)i, 0, 0);
    assert_ok(ettin_scene_update(f->scene));
    const long allocations = s->allocations;
    assert_int_equal(count_in_sphere(f, (ettin_sphere){.radius = 1.5F}, NULL), 2);
    assert_near(nearest_hit(f, (ettin_vec3){0, 0, 5}, ahead).distance, 4, 0);
    assert_int_equal(s->allocations, allocations);

    uint32_t count = 0;
    scarcity_begin(s);
    const bool refused =
        scarcity_end(s, ettin_query_pairs(f->scene, NULL, NULL, 0, &count) == ETTIN_OK);
    assert_int_equal(count, refused ? 0 : 2999);
}

static void only_pairs_need_memory_and_they_fail_cleanly_without_it(void **state) {
    (void)state;
    under_scarcity(query_under_scarcity);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(regions_find_what_brute_force_finds),
        EVERY_MANAGER_TEST(rays_find_what_brute_force_finds),
        EVERY_MANAGER_TEST(the_nearest_come_in_order_with_ties_by_index),
        EVERY_MANAGER_TEST(each_overlapping_pair_comes_once),
        EVERY_MANAGER_TEST(filters_choose_by_kind_mask_and_visibility),
        EVERY_MANAGER_TEST(p15_bounds_include_their_faces),
        EVERY_MANAGER_TEST(an_endless_sky_meets_everything_and_disturbs_nothing),
        SCENE_TEST(bad_questions_are_refused_with_the_cause),
        cmocka_unit_test(only_pairs_need_memory_and_they_fail_cleanly_without_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
