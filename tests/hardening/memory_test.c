// A scene's whole life with each allocation refused in turn, and frames that need none.
#include "town.h"

#include <string.h>

// Small leaves make the trees split, grow and merge in a small town.
static const char *with_small_leaves(const char *manager) {
    if (!strcmp(manager, "flat")) return manager;
    return strcmp(manager, "octree") ? "quadtree leaf_size=4" : "octree leaf_size=4";
}

// Each look adds what the scene then holds and shows.
static digest look(town *t, digest so_far) {
    town_cull(t);
    const long countdown = t->memory.countdown;
    t->memory.countdown = -1;
    const digest now = digest_scene(t->scene);
    t->memory.countdown = countdown;
    return DIGEST(so_far, now);
}

static void edit(town *t) {
    const ettin_mesh_desc *ball = ettin_mesh_describe(t->meshes[2]);
    INSIST_OK(t, ettin_mesh_edit(t->meshes[1], ball));
    INSIST_OK(t, ettin_material_edit(t->materials[2], NULL));
    for (uint32_t i = 0; i < t->node_count; i += 4) {
        const ettin_node node = t->nodes[i];
        if (i % 3) INSIST_OK(t, ettin_node_set_visibility_mask(t->scene, node, i));
        if (i % 5 == 1) assert_ok(ettin_node_set_scale(t->scene, node, (ettin_vec3){-1, 2, 1}));
        if (i % 5 == 2) assert_ok(ettin_node_set_position(t->scene, node, (ettin_vec3){1e4F * i}));
        if (i % 20 == 8) assert_ok(ettin_node_set_position(t->scene, node, (ettin_vec3){1e20F}));
    }
}

static digest live(town *t, const char *manager) {
    town_open(t, with_small_leaves(manager), (ettin_root_desc){0});
    town_build(t, 80);
    digest d = look(t, 1);
    for (int frame = 0; frame < 2; frame++) {
        town_move(t, frame);
        d = look(t, d);
    }
    edit(t);
    d = look(t, d);
    INSIST_OK(t, ettin_scene_set_manager(t->scene, manager));
    INSIST_OK(t, ettin_scene_set_manager(t->scene, with_small_leaves(manager)));
    d = look(t, d);
    INSIST_OK(t, ettin_scene_shift_origin(t->scene, (ettin_vec3){8, 0, 8}));
    d = look(t, d);
    for (uint32_t i = t->node_count; i-- > 9;) assert_ok(ettin_node_destroy(t->scene, t->nodes[i]));
    d = look(t, d);
    town_close(t);
    return d;
}

static void any_one_refusal_is_reported_and_the_scene_comes_out_the_same(void **state) {
    const digest expected = live(&(town){.memory.countdown = -1}, *state);
    long turn = 0;
    for (;; turn++) {
        town t = {.memory.countdown = turn};
        const digest found = live(&t, *state);
        if (found != expected || t.reported != t.memory.refused)
            fail_msg("allocation %ld: %s", turn, t.reported ? "the scene differs" : "unreported");
        if (!t.memory.refused) break;
    }
    assert_true(turn > 0);
}

static void play_a_frame(town *t, int frame) {
    town_move(t, frame);
    const ettin_queue *queue = town_cull(t);
    assert_true(queue->counts.occluders_drawn && queue->light_count > 1);

    const ettin_ray_query pick = {ettin_camera_ray(t->camera, (ettin_vec2){0.5F, 0.5F}),
                                  .triangles = true};
    ettin_hit hits[8];
    ettin_object lights[8];
    uint32_t count = 0;
    assert_ok(ettin_query_ray(t->scene, &pick, hits, 8, &count));
    assert_ok(ettin_query_nearest(t->scene, pick.ray.origin, 0, NULL, hits, 8, &count));
    assert_ok(ettin_query_sphere(t->scene, (ettin_sphere){{0}, 30}, NULL, NULL, 0, &count));
    assert_int_not_equal(ettin_object_find_lights(t->scene, hits[0].object, lights, 8), 0);
}

// A tree's cells go on growing now and then, until each has held its most. When that ends depends
// on the tree's tuning, so this waits for eight whole periods without an allocation.
static void a_settled_frame_allocates_nothing_however_much_moves(void **state) {
    town t = {.memory.countdown = -1};
    town_open(&t, *state, (ettin_root_desc){0});
    town_build(&t, 3000);
    for (int frame = 0, quiet_frames = 0; quiet_frames < 8 * TOWN_PERIOD; frame++) {
        assert_in_range(frame, 0, 40 * TOWN_PERIOD);
        const long allocations = t.memory.allocations;
        play_a_frame(&t, frame);
        quiet_frames = t.memory.allocations == allocations ? quiet_frames + 1 : 0;
    }
    town_close(&t);
}

static void run_backwards(void *user, ettin_task *task, void *context, size_t count) {
    (void)user;
    while (count--) task(context, count);
}

static digest update_with_workers(town *t, long turn) {
    town_open(t, "quadtree leaf_size=2000", (ettin_root_desc){.workers = {run_backwards}});
    town_build(t, 12000);
    t->memory.countdown = turn;
    INSIST_OK(t, ettin_scene_update(t->scene));
    t->memory.countdown = -1;
    const digest queued = digest_queued_objects(town_cull(t));
    town_close(t);
    return queued;
}

static void an_update_that_fails_on_a_worker_is_finished_by_the_next(void **state) {
    (void)state;
    const digest expected = update_with_workers(&(town){.memory.countdown = -1}, -1);
    long turn = 0;
    for (;; turn += 1 + turn / 4) {
        town t = {.memory.countdown = -1};
        assert_int_equal(update_with_workers(&t, turn), expected);
        if (!t.memory.refused) break;
    }
    assert_true(turn > 0);
}

// Showing them takes a style, and at one of these counts the table of styles is just full.
static void static_geometry_that_cannot_show_its_entities_again_stays(void **state) {
    (void)state;
    bool refused = false;
    for (uint32_t count = 1; count < 20; count++) {
        town t = {.memory.countdown = -1};
        town_open(&t, "flat", (ettin_root_desc){0});
        ettin_mesh *mesh = ettin_mesh_create_sphere(t.root, 1, 4, NULL);
        ettin_static_geometry *geometry = ettin_static_geometry_create(t.scene, 0);
        const ettin_node_desc ahead = {.position = {0, 0, -9}, .mesh = mesh};
        for (int i = 0; i < 2; i++) ettin_node_create(t.scene, &ahead);
        assert_ok(ettin_static_geometry_add_subtree(geometry, (ettin_node){0}));
        assert_ok(ettin_static_geometry_build(geometry));
        for (uint32_t i = 0; i < count; i++)
            ettin_entity_create(t.scene, (ettin_node){0}, mesh,
                                ettin_material_create(t.root, NULL));

        t.memory.countdown = 0;
        ettin_static_geometry_destroy(geometry);
        t.memory.countdown = -1;
        assert_int_equal(town_cull(&t)->counts.entities, t.memory.refused ? 1 : 2);
        refused |= t.memory.refused;
        town_close(&t);
    }
    assert_true(refused);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNDER_EVERY_MANAGER(any_one_refusal_is_reported_and_the_scene_comes_out_the_same),
        UNDER_EVERY_MANAGER(a_settled_frame_allocates_nothing_however_much_moves),
        cmocka_unit_test(an_update_that_fails_on_a_worker_is_finished_by_the_next),
        cmocka_unit_test(static_geometry_that_cannot_show_its_entities_again_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
