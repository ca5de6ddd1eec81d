// Moves in a forest large enough to be shared out among workers, against brute force.
#include "support.h"
#include "threading.h"

#include <stdlib.h>

enum { COUNT = 20000 };

typedef struct {
    ettin_root *root;
    ettin_scene *scene;
    random_source random;
    pool workers;
    // Index COUNT stands for the origin.
    uint32_t parents[COUNT];
    ettin_node nodes[COUNT + 1];
    ettin_pose poses[COUNT];
    ettin_transform worlds[COUNT + 1];
    ettin_node batch_nodes[COUNT];
    ettin_pose batch_poses[COUNT];
} forest;

static void ignore(void *user, ettin_log_level level, const char *message) {
    (void)user, (void)level, (void)message;
}

static ettin_pose any_pose(forest *f) {
    return (ettin_pose){random_vec3(&f->random, 20), random_quat(&f->random)};
}

static int plant(void **state) {
    forest *f = *state = calloc(1, sizeof *f);
    if (!f) return 1;
    f->random = (random_source){7};
    f->workers.thread_count = 3;
    f->root = ettin_root_create(
        &(ettin_root_desc){.workers = {pool_parallel_for, &f->workers}, .logger = {ignore}});
    f->scene = ettin_scene_create(f->root, "quadtree");
    ettin_mesh *mesh = ettin_mesh_create_box(f->root, (ettin_box){{-1, -1, -1}, {1, 1, 1}}, NULL);
    for (uint32_t i = 0; i < COUNT; i++) {
        f->parents[i] = i && random_below(&f->random, 3) ? random_below(&f->random, i) : COUNT;
        f->poses[i] = any_pose(f);
        f->nodes[i] = ettin_node_create(f->scene, &(ettin_node_desc){
                                                      .parent = f->nodes[f->parents[i]],
                                                      .position = f->poses[i].position,
                                                      .orientation = f->poses[i].orientation,
                                                      .mesh = mesh,
                                                  });
    }
    return ettin_scene_update(f->scene);
}

static int fell(void **state) {
    ettin_root_destroy(((forest *)*state)->root);
    free(*state);
    return 0;
}

static void assert_all_in_place(forest *f) {
    const ettin_vec3 one = {1, 1, 1};
    f->worlds[COUNT] = ettin_transform_compose((ettin_pose){0}, one);
    for (uint32_t i = 0; i < COUNT; i++) {
        f->worlds[i] = ettin_transform_multiply(f->worlds[f->parents[i]],
                                                ettin_transform_compose(f->poses[i], one));
        const ettin_vec3 at = ettin_transform_point(f->worlds[i], one);
        assert_vec3_near(
            ettin_transform_point(ettin_node_world_transform(f->scene, f->nodes[i]), one), at.x,
            at.y, at.z, 1e-2);
    }
}

// Some nodes come twice, and the later pose counts.
static void move_at_random(forest *f, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t which = random_below(&f->random, COUNT);
        f->batch_nodes[i] = f->nodes[which];
        f->batch_poses[i] = f->poses[which] = any_pose(f);
    }
    assert_ok(ettin_nodes_set_poses(f->scene, f->batch_nodes, f->batch_poses, count));
}

static void every_descendant_follows_few_moves_or_many(void **state) {
    forest *f = *state;
    const uint32_t counts[] = {COUNT, 1, 300, COUNT, 5000, COUNT, COUNT};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        move_at_random(f, counts[i]);
        assert_all_in_place(f);
    }
    assert_true(f->workers.runs > 0);
}

static void a_fault_anywhere_in_a_large_batch_changes_nothing(void **state) {
    forest *f = *state;
    const uint32_t places[] = {0, COUNT / 2 - 1, COUNT / 2, COUNT - 1};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        for (uint32_t k = 0; k < COUNT; k++) f->batch_poses[k] = any_pose(f);
        f->batch_poses[places[i]].orientation.w = NAN;
        const int shared_before = f->workers.runs;
        assert_int_equal(ettin_nodes_set_poses(f->scene, f->nodes, f->batch_poses, COUNT),
                         ETTIN_INVALID);
        assert_true(f->workers.runs > shared_before);
        assert_all_in_place(f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_descendant_follows_few_moves_or_many, plant, fell),
        cmocka_unit_test_setup_teardown(a_fault_anywhere_in_a_large_batch_changes_nothing, plant,
                                        fell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
