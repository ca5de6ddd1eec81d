// Ways in which scene managers commonly go wrong. Each is numbered; those that are not here are
// beside the other tests of their feature, and `git grep 'void p[0-9]*_'` lists them all.
#include "threading.h"
#include "town.h"

static const ettin_node origin = {0};
static const ettin_vec3 ahead = {0, 0, -1};
static const ettin_box half_box = {{-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F}};

static float distance_along(ettin_scene *scene, ettin_vec3 from, ettin_vec3 direction) {
    ettin_hit hit;
    uint32_t count = 0;
    assert_ok(ettin_query_ray(scene, &(ettin_ray_query){{from, direction}}, &hit, 1, &count));
    return count ? hit.distance : INFINITY;
}

static uint32_t count_within(ettin_scene *scene, ettin_vec3 center, float radius) {
    uint32_t count = 0;
    assert_ok(ettin_query_sphere(scene, (ettin_sphere){center, radius}, NULL, NULL, 0, &count));
    return count;
}

static uint32_t count_pairs(ettin_scene *scene) {
    uint32_t count = 0;
    assert_ok(ettin_query_pairs(scene, NULL, NULL, 0, &count));
    return count;
}

static void p7_a_mirrored_object_is_bounded_hit_and_drawn_apart(void **state) {
    fixture *f = *state;
    const ettin_object mirrored = add_box(f, (ettin_vec3){20, 0, -10}, (ettin_vec3){-13, -13, -13});
    const ettin_box bounds = ettin_object_world_bounds(f->scene, mirrored);
    assert_vec3_near(bounds.min, 7, -13, -23, 0);
    assert_vec3_near(bounds.max, 33, 13, 3, 0);
    assert_near(distance_along(f->scene, (ettin_vec3){0, 0, -10}, (ettin_vec3){1, 0, 0}), 7, 0);

    add_box(f, (ettin_vec3){0, 0, -10}, (ettin_vec3){-1, -1, 1});
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_int_equal(queue->batch_count, 2);
    assert_true(!queue->batches[0].mirrored && queue->batches[1].mirrored);
    assert_int_equal(queue->batches[1].items[0], mirrored.index);

    const ettin_node node = ettin_object_node(f->scene, mirrored);
    assert_ok(ettin_node_set_scale(f->scene, node, (ettin_vec3){26, 26, 26}));
    queue = ettin_camera_cull(f->camera);
    assert_true(queue->batch_count == 1 && queue->batches[0].count == 2);
    assert_false(queue->batches[0].mirrored);
}

static void p9_a_place_that_is_not_finite_harms_nothing_else(void **state) {
    fixture *f = *state;
    const ettin_object first = add_cube(f, 0, 0, -10), second = add_cube(f, 2, 0, -10);
    const ettin_node node = ettin_object_node(f->scene, first);
    assert_ok(ettin_node_set_name(f->scene, node, "runaway"));
    assert_int_equal(ettin_node_set_position(f->scene, node, (ettin_vec3){NAN}), ETTIN_INVALID);
    assert_int_equal(ettin_node_set_position(f->scene, node, (ettin_vec3){INFINITY}),
                     ETTIN_INVALID);
    assert_true(camera_keeps(f->camera, first));

    const ettin_node giant =
        ettin_node_create(f->scene, &(ettin_node_desc){.scale = {1e20F, 1e20F, 1e20F}});
    assert_ok(ettin_node_set_parent(f->scene, node, giant));
    assert_ok(ettin_node_set_position(f->scene, node, (ettin_vec3){1e20F, 0, 0}));
    assert_false(camera_keeps(f->camera, first));
    assert_contains(f->log, "\"runaway\" has overflowed");
    assert_int_equal(count_within(f->scene, ahead, INFINITY), 1);
    assert_int_equal(count_pairs(f->scene), 0);
    assert_true(camera_keeps(f->camera, second));
    assert_near(distance_along(f->scene, (ettin_vec3){2, 0, 0}, ahead), 9.5, 0);

    assert_ok(ettin_node_set_parent(f->scene, node, origin));
    assert_ok(ettin_node_set_position(f->scene, node, (ettin_vec3){0, 0, -10}));
    assert_true(camera_keeps(f->camera, first));
    assert_near(distance_along(f->scene, (ettin_vec3){0}, ahead), 9.5, 0);
}

static void note_depth(void *deepest, const ettin_cell *cell) {
    if (cell->depth > *(uint32_t *)deepest) *(uint32_t *)deepest = cell->depth;
}

static void p11_objects_at_one_point_take_bounded_depth_and_linear_memory(void **state) {
    enum { MANY = 100000, FEW = 1000 };
    const ettin_vec3 point = {1, 2, -30};
    town t = {.memory.countdown = -1};
    town_open(&t, *state, (ettin_root_desc){0});
    ettin_mesh *speck = ettin_mesh_create(t.root, &(ettin_mesh_desc){.bounds = &(ettin_box){0}});
    for (int i = 1; i <= MANY; i++) {
        ettin_node_create(t.scene, &(ettin_node_desc){.position = point, .mesh = speck});
        if (i == FEW) assert_int_equal(count_pairs(t.scene), FEW * (FEW - 1) / 2);
    }
    assert_int_equal(town_cull(&t)->counts.entities, MANY);
    assert_int_equal(count_within(t.scene, point, 1), MANY);
    assert_int_equal(count_within(t.scene, (ettin_vec3){1, 2, -28}, 1), 0);

    uint32_t deepest = 0;
    assert_ok(ettin_scene_describe_cells(t.scene, &(ettin_cell_sink){note_depth, &deepest}));
    assert_in_range(deepest, 0, 64);
    assert_in_range(t.memory.bytes_asked / MANY, 0, 1000); // in all, through every regrowth
    town_close(&t);
}

static void p12_a_vast_floor_and_an_endless_sky_are_in_every_view(void **state) {
    fixture *f = *state;
    static const ettin_custom_type sky_type = {"sky"};
    const ettin_vec3 directions[] = {ahead, {1, 0, 0}, {0, -1, 0}};
    ettin_object cubes[3];
    for (int i = 0; i < 3; i++)
        cubes[i] = add_cube(f, 9 * directions[i].x, 9 * directions[i].y, 9 * directions[i].z);
    const ettin_object ground = add_box(f, (ettin_vec3){0, -2, 0}, (ettin_vec3){7500, 0, 7500});
    const ettin_object sky = ettin_custom_create(f->scene, ettin_node_create(f->scene, NULL),
                                                 &sky_type, ettin_box_infinite(), NULL);
    for (int view = 0; view < 3; view++) {
        assert_ok(
            ettin_camera_look_at(f->camera, (ettin_vec3){0}, directions[view], (ettin_vec3){0}));
        const ettin_queue *queue = ettin_camera_cull(f->camera);
        assert_true(queue_holds(queue, ground) && queue_holds(queue, sky));
        for (int i = 0; i < 3; i++) assert_int_equal(queue_holds(queue, cubes[i]), i == view);
    }
}

static void p13_moving_an_ancestor_shows_at_once(void **state) {
    fixture *f = *state;
    const ettin_node a = ettin_node_create(f->scene, &(ettin_node_desc){.position = {0, 0, -10}});
    const ettin_node b = ettin_node_create(f->scene, &(ettin_node_desc){a});
    const ettin_node c = ettin_node_create(f->scene, &(ettin_node_desc){b, .mesh = f->cube});
    const ettin_object cube = ettin_node_first_object(f->scene, c);
    // Each kind of reader in turn is the first to come after the move.
    for (int first = 0; first < 3; first++) {
        assert_ok(ettin_node_set_position(f->scene, a, (ettin_vec3){0, 0, -10}));
        assert_true(camera_keeps(f->camera, cube));
        assert_ok(ettin_node_set_position(f->scene, a, (ettin_vec3){50, 0, -10}));
        if (first == 0)
            assert_vec3_near(ettin_node_world_pose(f->scene, c).position, 50, 0, -10, 0);
        if (first <= 1) assert_near(distance_along(f->scene, (ettin_vec3){0}, ahead), INFINITY, 0);
        assert_false(camera_keeps(f->camera, cube));
        assert_near(distance_along(f->scene, (ettin_vec3){50, 0, 0}, ahead), 9.5, 0);
    }
}

typedef enum { AS_MADE, IN_REVERSE, AT_RANDOM, WITH_PARENT, WITH_SCENE, WAYS } way_to_go;

static void destroy_children(const char *manager, uint32_t count, way_to_go way) {
    town t = {.memory.countdown = -1, .nodes = calloc(count, sizeof(ettin_node))};
    assert_non_null(t.nodes);
    town_open(&t, manager, (ettin_root_desc){0});
    ettin_node_desc desc = {ettin_node_create(t.scene, NULL)};
    desc.mesh = ettin_mesh_create_box(t.root, half_box, NULL);
    random_source random = {18};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t place = way == AT_RANDOM ? random_below(&random, i + 1) : i;
        desc.position = random_vec3(&random, 500);
        t.nodes[i] = t.nodes[place];
        t.nodes[place] = ettin_node_create(t.scene, &desc);
    }
    assert_int_equal(count_within(t.scene, ahead, 1000), count);

    for (uint32_t i = 0; i < count && way < WITH_PARENT; i++)
        assert_ok(ettin_node_destroy(t.scene, t.nodes[way == IN_REVERSE ? count - 1 - i : i]));
    if (way == WITH_PARENT) assert_ok(ettin_node_destroy(t.scene, desc.parent));
    if (way == WITH_SCENE) {
        ettin_scene_destroy(t.scene);
    } else {
        assert_int_equal(count_within(t.scene, ahead, INFINITY), 0);
        assert_int_equal(town_cull(&t)->batch_count, 0);
    }
    town_close(&t);
}

// ettin-bench-operations times these, to show that they are linear.
static void p18_many_children_go_in_any_order_and_leave_nothing(void **state) {
    for (way_to_go way = AS_MADE; way < WAYS; way++) destroy_children(*state, 50000, way);
    destroy_children(*state, 200000, AT_RANDOM);
}

typedef struct {
    fixture *f;
    ettin_status cycle, destroyed;
    ettin_vec3 place;
    bool kept;
} chain_report;

static void *use_a_long_chain(void *user) {
    chain_report *report = user;
    ettin_scene *scene = report->f->scene;
    ettin_node_desc desc = {.position = {0, 0, -1.0F / 128}};
    const ettin_node first = desc.parent = ettin_node_create(scene, &desc);
    for (int i = 1; i < 100000; i++) desc.parent = ettin_node_create(scene, &desc);
    const ettin_object cube = ettin_entity_create(scene, desc.parent, report->f->cube, NULL);

    report->cycle = ettin_node_set_parent(scene, first, desc.parent);
    report->place = ettin_node_world_pose(scene, desc.parent).position;
    ettin_object queued = {0};
    ettin_queue_objects(ettin_camera_cull(report->f->camera), &queued, 1);
    report->kept = cube.generation && queued.index == cube.index;
    report->destroyed = ettin_node_destroy(scene, first);
    return NULL;
}

static void p19_a_long_chain_needs_little_stack_and_cannot_be_closed(void **state) {
    chain_report report = {*state};
    run_on_small_stack(use_a_long_chain, &report);

    assert_int_equal(report.cycle, ETTIN_INVALID);
    assert_vec3_near(report.place, 0, 0, -781.25F, 0);
    assert_true(report.kept);
    assert_ok(report.destroyed);
    assert_int_equal(ettin_scene_count(report.f->scene).nodes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(p7_a_mirrored_object_is_bounded_hit_and_drawn_apart),
        EVERY_MANAGER_TEST(p9_a_place_that_is_not_finite_harms_nothing_else),
        UNDER_EVERY_MANAGER(p11_objects_at_one_point_take_bounded_depth_and_linear_memory),
        EVERY_MANAGER_TEST(p12_a_vast_floor_and_an_endless_sky_are_in_every_view),
        EVERY_MANAGER_TEST(p13_moving_an_ancestor_shows_at_once),
        UNDER_EVERY_MANAGER(p18_many_children_go_in_any_order_and_leave_nothing),
        EVERY_MANAGER_TEST(p19_a_long_chain_needs_little_stack_and_cannot_be_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
