// Results that do not depend on threads or instruction sets, and readers that share a scene.
#include "threading.h"
#include "town.h"

// Enough that an update is shared out among workers.
enum { LARGE_TOWN = 12000, MAX_THREADS = 4, FRAMES = 3 };

static digest ask_around(ettin_scene *scene, ettin_vec3 place) {
    const ettin_ray_query ray = {{{0}, place}, 0, ETTIN_RAY_SORTED, true};
    ettin_hit hits[4] = {0};
    ettin_object lights[4];
    uint32_t counts[6] = {0};
    ettin_query_ray(scene, &ray, hits, 4, &counts[0]);
    const float nearest = hits[0].distance;
    ettin_query_sphere(scene, (ettin_sphere){place, 20}, NULL, NULL, 0, &counts[1]);
    ettin_query_planes(scene, &(ettin_plane){place, 1}, 1, NULL, NULL, 0, &counts[2]);
    ettin_query_pairs(scene, NULL, NULL, 0, &counts[3]);
    ettin_query_nearest(scene, place, 0, NULL, hits, 4, &counts[4]);
    counts[5] = ettin_object_find_lights(scene, hits[0].object, lights, 4);
    return DIGEST(DIGEST(hits[3].object.index, counts), nearest);
}

static digest film(const char *manager, uint32_t size, ettin_root_desc desc) {
    town t = {.memory.countdown = -1};
    desc.allocator.reallocate = reallocate_unwatched;
    town_open(&t, manager, desc);
    town_build(&t, size);
    digest d = 1;
    for (int frame = 0; frame < FRAMES; frame++) {
        town_move(&t, frame);
        const digest queue = digest_queue(town_cull(&t));
        const digest answers = ask_around(t.scene, (ettin_vec3){9, 0, -40});
        d = DIGEST(DIGEST(d, queue), answers);
    }
    town_close(&t);
    return d;
}

static void the_queue_has_one_order_with_any_workers_and_kernels(void **state) {
    const digest alone = film(*state, LARGE_TOWN, (ettin_root_desc){0});
    assert_int_equal(film(*state, LARGE_TOWN, (ettin_root_desc){.baseline_kernels = true}), alone);
    for (int threads = 0; threads <= MAX_THREADS; threads++) {
        pool p = {threads};
        const ettin_root_desc desc = {.workers = {pool_parallel_for, &p}};
        assert_int_equal(film(*state, LARGE_TOWN, desc), alone);
        assert_true(p.runs >= FRAMES);
    }
}

typedef struct {
    ettin_camera *camera;
    ettin_vec3 target;
    digest seen;
} reader;

static void *read_scene(void *user) {
    reader *r = user;
    ettin_scene *scene = ettin_camera_scene(r->camera);
    ettin_camera_look_at(r->camera, (ettin_vec3){0}, r->target, (ettin_vec3){0});
    // Some begin with a query, and some with the cull.
    const digest before = r->target.x > 10 ? ask_around(scene, r->target) : 0;
    const ettin_queue *queue = ettin_camera_cull(r->camera);
    const digest answers[] = {before, ask_around(scene, r->target)};
    r->seen = queue ? DIGEST(digest_queue(queue), answers) : 0;
    return NULL;
}

// They race to apply the edits, to prepare the occluders, and to free what their queues held.
static void readers_on_several_threads_see_what_each_would_see_alone(void **state) {
    town t = {.memory.countdown = -1};
    town_open(&t, *state, (ettin_root_desc){.allocator = {reallocate_unwatched}});
    town_build(&t, 1500);
    reader readers[MAX_THREADS];
    for (int i = 0; i < MAX_THREADS; i++)
        readers[i] = (reader){ettin_camera_create(t.scene, NULL, NULL), {9.0F * (float)i, 0, -40}};
    const ettin_object changeling = ettin_node_first_object(
        t.scene, ettin_node_create(t.scene, &(ettin_node_desc){.mesh = t.meshes[0]}));

    for (int frame = 0; frame < TOWN_PERIOD; frame++) {
        town_move(&t, frame);
        ettin_mesh *mesh = ettin_mesh_create_sphere(t.root, 1, 4, NULL);
        assert_ok(ettin_entity_set_mesh(t.scene, changeling, mesh, NULL));
        ettin_mesh_destroy(mesh);
        run_on_threads(read_scene, readers, sizeof *readers, MAX_THREADS);
        for (int i = 0; i < MAX_THREADS; i++) {
            reader alone = readers[i];
            read_scene(&alone);
            assert_int_equal(readers[i].seen, alone.seen);
        }
    }
    assert_string_equal(ettin_root_last_error(t.root).message, "");
    town_close(&t);
}

typedef struct {
    const char *manager;
    digest seen;
} studio;

static void *film_a_town(void *user) {
    studio *s = user;
    s->seen = film(s->manager, 1500, (ettin_root_desc){0});
    return NULL;
}

static void roots_with_the_same_plugins_do_not_disturb_each_other(void **state) {
    studio studios[] = {{*state}, {*state}, {*state}};
    film_a_town(&studios[2]);
    run_on_threads(film_a_town, studios, sizeof *studios, 2);
    assert_int_equal(studios[0].seen, studios[2].seen);
    assert_int_equal(studios[1].seen, studios[2].seen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNDER_EVERY_MANAGER(the_queue_has_one_order_with_any_workers_and_kernels),
        UNDER_EVERY_MANAGER(readers_on_several_threads_see_what_each_would_see_alone),
        UNDER_EVERY_MANAGER(roots_with_the_same_plugins_do_not_disturb_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
