// An index's memory and a search's work follow what the scene holds now, however it came to.
// Each scene lives through a story, and is then compared with an index built from its last state.
#include "support.h"

#include <stdlib.h>

enum { COUNT = 12000, PROBES = 60, HALF = 500 };

typedef struct {
    ettin_root *root;
    ettin_scene *scene;
    const char *manager;
    ettin_node nodes[COUNT];
    uint32_t count;
    random_source random;
    size_t bytes, allocations;
} world;

// Each block starts with its size.
static void *counted(void *user, void *block, size_t size) {
    world *w = user;
    max_align_t *header = block ? (max_align_t *)block - 1 : NULL;
    if (header) w->bytes -= *(size_t *)header;
    if (!size) {
        free(header);
        return NULL;
    }
    header = realloc(header, sizeof *header + size);
    if (!header) abort();
    *(size_t *)header = size;
    w->bytes += size;
    w->allocations++;
    return header + 1;
}

// Every node starts at the origin, and is not yet filed.
static int set_up(void **state) {
    world *w = calloc(1, sizeof *w);
    if (!w) return -1;
    w->manager = *state;
    w->root = ettin_root_create(&(ettin_root_desc){.allocator = {counted, w}});
    assert_ok(ettin_root_load_plugin(w->root, GRID_PLUGIN));
    w->scene = ettin_scene_create(w->root, w->manager);
    ettin_mesh *cube = ettin_mesh_create_box(w->root, (ettin_box){{-1, -1, -1}, {1, 1, 1}}, NULL);
    for (; w->count < COUNT; w->count++)
        w->nodes[w->count] = ettin_node_create(w->scene, &(ettin_node_desc){.mesh = cube});
    *state = w;
    return 0;
}

static int tear_down(void **state) {
    world *w = *state;
    ettin_root_destroy(w->root);
    assert_int_equal(w->bytes, 0);
    free(w);
    return 0;
}

static const ettin_vec3 origin = {0}, point = {0}, field = {HALF, 0, HALF};

// Puts the first `count` nodes at random in a box, and updates once.
static void scatter(world *w, uint32_t count, ettin_vec3 center, ettin_vec3 half) {
    for (uint32_t i = 0; i < count; i++) {
        const ettin_vec3 r = random_vec3(&w->random, 1);
        const ettin_vec3 at = {center.x + r.x * half.x, center.y + r.y * half.y,
                               center.z + r.z * half.z};
        assert_ok(ettin_node_set_position(w->scene, w->nodes[i], at));
    }
    assert_ok(ettin_scene_update(w->scene));
}

static void scale_all(world *w, float scale) {
    for (uint32_t i = 0; i < w->count; i++)
        assert_ok(ettin_node_set_scale(w->scene, w->nodes[i], (ettin_vec3){scale, scale, scale}));
    assert_ok(ettin_scene_update(w->scene));
}

// Straight up, each to a height of its own.
static void lift(world *w, uint32_t stride) {
    for (uint32_t i = 0; i < COUNT; i++) {
        const ettin_vec3 up = {0, (float)(i * stride % COUNT), 0};
        assert_ok(ettin_node_translate(w->scene, w->nodes[i], up, ETTIN_SPACE_PARENT));
    }
}

// Objects and cells tested by small views of the first `count` nodes.
static uint64_t work_near(world *w, uint32_t count) {
    ettin_camera *camera = ettin_camera_create(
        w->scene, NULL, &(ettin_camera_desc){.lens = {.near_clip = 0.1F, .far_clip = 10}});
    uint64_t work = 0;
    for (uint32_t i = 0; i < PROBES; i++) {
        const ettin_vec3 at = ettin_node_pose(w->scene, w->nodes[i * count / PROBES]).position;
        assert_ok(ettin_camera_look_at(camera, (ettin_vec3){at.x, at.y, at.z + 5}, at, origin));
        const ettin_cull_counts counts = ettin_camera_cull(camera)->counts;
        assert_int_not_equal(counts.entities, 0);
        work += counts.objects_tested + counts.cells.visited;
    }
    ettin_camera_destroy(camera);
    return work;
}

static void rebuild(world *w) {
    assert_ok(ettin_scene_set_manager(w->scene, "flat"));
    assert_ok(ettin_scene_set_manager(w->scene, w->manager));
}

// A fresh index must itself leave most of the scene untested, or the comparison would say nothing.
static void assert_as_quick_as_new(world *w, uint32_t count) {
    const uint64_t aged = work_near(w, count);
    rebuild(w);
    const uint64_t fresh = work_near(w, count);
    assert_in_range(fresh, 0, PROBES * COUNT / 16);
    assert_in_range(aged, 0, 3 * fresh);
}

static void assert_as_small_as_new(world *w) {
    const size_t aged = w->bytes;
    rebuild(w);
    const size_t entry = sizeof(ettin_box) + sizeof(ettin_tag), slack = 100000;
    assert_in_range(aged, 0, w->bytes + 3 * entry * w->count + slack);
}

static void a_pool_spreads_out(void **state) {
    scatter(*state, COUNT, origin, point);
    scatter(*state, COUNT, origin, field);
    assert_as_quick_as_new(*state, COUNT);
}

static void a_pool_of_points_spreads_out(void **state) {
    scale_all(*state, 0);
    scatter(*state, COUNT, origin, field);
    assert_as_quick_as_new(*state, COUNT);
}

static void a_few_leave_a_pool(void **state) {
    scatter(*state, COUNT, origin, point);
    scatter(*state, COUNT / 50, origin, field);
    assert_as_quick_as_new(*state, COUNT / 50);
}

static void a_pool_becomes_a_column(void **state) {
    scatter(*state, COUNT, origin, point);
    scatter(*state, COUNT, origin, (ettin_vec3){0, 20000, 0});
    assert_as_quick_as_new(*state, COUNT);
}

static void a_yard_becomes_a_tower(void **state) {
    scatter(*state, COUNT, origin, (ettin_vec3){10, 0, 10});
    lift(*state, 1);
    assert_as_quick_as_new(*state, COUNT);
}

static void a_yard_becomes_a_tower_in_no_order(void **state) {
    scatter(*state, COUNT, origin, (ettin_vec3){10, 0, 10});
    lift(*state, 7919);
    assert_as_quick_as_new(*state, COUNT);
}

static void a_tower_rises(void **state) {
    for (int step = 0; step < 12; step++)
        scatter(*state, COUNT, (ettin_vec3){0, 4000.0F * (float)step, 0},
                (ettin_vec3){10, 5000, 10});
    assert_as_quick_as_new(*state, COUNT);
}

static void clusters_form_and_disperse(void **state) {
    world *w = *state;
    for (int round = 0; round < 6; round++) {
        const float half = (float)(round % 3);
        scatter(w, COUNT, random_vec3(&w->random, HALF), (ettin_vec3){half, half, half});
        scatter(w, COUNT, origin, field);
    }
    assert_as_quick_as_new(w, COUNT);
}

static void huge_boxes_shrink(void **state) {
    scale_all(*state, 2 * HALF);
    scatter(*state, COUNT, origin, field);
    scale_all(*state, 1);
    assert_as_quick_as_new(*state, COUNT);
}

static void boxes_grow_and_shrink_again(void **state) {
    scatter(*state, COUNT, origin, field);
    for (int step = -5; step <= 5; step++) scale_all(*state, (float)(1024 >> 2 * abs(step)));
    assert_as_quick_as_new(*state, COUNT);
}

static void move_last_to(world *w, ettin_vec3 position) {
    assert_ok(ettin_node_set_position(w->scene, w->nodes[COUNT - 1], position));
    assert_ok(ettin_scene_update(w->scene));
}

static void all_move_while_one_is_far_away(void **state) {
    scatter(*state, COUNT, origin, point);
    move_last_to(*state, (ettin_vec3){9e14F, 9e14F, 9e14F});
    scatter(*state, COUNT - 1, origin, field);
    assert_as_quick_as_new(*state, COUNT - 1);
}

static void one_comes_back_from_far_away(void **state) {
    scatter(*state, COUNT, origin, point);
    move_last_to(*state, (ettin_vec3){1e12F, 0, -1e12F});
    scatter(*state, COUNT - 1, origin, field);
    move_last_to(*state, origin);
    assert_as_quick_as_new(*state, COUNT);
}

static void the_whole_scene_moves_away(void **state) {
    for (int step = 0; step < 12; step++) {
        const float far = (float)(100 << step);
        scatter(*state, COUNT, (ettin_vec3){far, far / 2, -far}, field);
    }
    assert_as_quick_as_new(*state, COUNT);
}

static void crowds_of_every_shape_travel(void **state) {
    static const ettin_vec3 shapes[] = {{0}, {20, 0, 20}, {200, 0, 0}, {0, 900, 0}, {9, 9, 9}};
    world *w = *state;
    scatter(w, COUNT, origin, field);
    for (size_t shape = 0; shape < sizeof shapes / sizeof *shapes; shape++) {
        for (int step = 0; step < 25; step++)
            scatter(w, COUNT / 4, random_vec3(&w->random, HALF), shapes[shape]);
        assert_as_small_as_new(w);
    }
}

static void nearly_all_are_destroyed(void **state) {
    world *w = *state;
    scatter(w, COUNT, origin, field);
    scatter(w, COUNT / 2, origin, point);
    while (w->count > 100) assert_ok(ettin_node_destroy(w->scene, w->nodes[--w->count]));
    assert_as_small_as_new(w);
}

// Cells split ahead of it and fold behind it, while one object circles high above.
static void a_crowd_that_goes_round_and_round_stops_allocating(void **state) {
    enum { LAP = 16 };
    world *w = *state;
    scatter(w, COUNT, origin, field);
    for (int frame = 0, quiet_frames = 0; quiet_frames < 4 * LAP; frame++) {
        assert_in_range(frame, 0, 40 * LAP);
        const size_t allocations = w->allocations;
        const float angle = 6.2831853F * (float)(frame % LAP) / LAP;
        const ettin_vec3 center = {300 * cosf(angle), 0, 300 * sinf(angle)};
        w->random = (random_source){1};
        scatter(w, COUNT / 20, center, (ettin_vec3){20, 0, 20});
        move_last_to(w, (ettin_vec3){center.z, 1e5F, center.x});
        quiet_frames = w->allocations == allocations ? quiet_frames + 1 : 0;
    }
}

#define UNDER(manager, test)                                                                       \
    { #test " [" manager "]", test, set_up, tear_down, manager }
#define UNDER_TREES(test) UNDER("quadtree", test), UNDER("octree", test)
#define UNDER_ALL(test) UNDER_TREES(test), UNDER("flat", test), UNDER("grid side=8", test)

int main(void) {
    const struct CMUnitTest tests[] = {
        UNDER_TREES(a_pool_spreads_out),
        UNDER_TREES(a_pool_of_points_spreads_out),
        UNDER_TREES(a_few_leave_a_pool),
        UNDER_TREES(a_pool_becomes_a_column),
        UNDER_TREES(a_yard_becomes_a_tower),
        UNDER_TREES(a_yard_becomes_a_tower_in_no_order),
        UNDER_TREES(a_tower_rises),
        UNDER_TREES(clusters_form_and_disperse),
        UNDER_TREES(huge_boxes_shrink),
        UNDER_TREES(boxes_grow_and_shrink_again),
        UNDER_TREES(all_move_while_one_is_far_away),
        UNDER_TREES(one_comes_back_from_far_away),
        UNDER("quadtree max_depth=10", one_comes_back_from_far_away),
        UNDER_TREES(the_whole_scene_moves_away),
        UNDER_ALL(crowds_of_every_shape_travel),
        UNDER_ALL(nearly_all_are_destroyed),
        UNDER_TREES(a_crowd_that_goes_round_and_round_stops_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
