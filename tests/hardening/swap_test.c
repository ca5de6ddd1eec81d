// Changing and reloading the manager of a scene that is in use.
#include "town.h"

static void change_manager(town *t, int turn) {
    static const char *const managers[] = {"octree", "flat", "quadtree up=z leaf_size=2",
                                           "octree max_depth=1", "quadtree"};
    assert_ok(ettin_scene_set_manager(t->scene, managers[turn % 5]));
}

static void reload_manager(town *t, int turn) {
    assert_ok(ettin_root_reload_plugin(t->root, turn % 2 ? "quadtree" : "octree"));
    if (turn == 4) change_manager(t, 0);
}

static void fail_to_change_manager(town *t, int turn) {
    const char *manager = turn % 2 ? "nothing" : "octree leaf_size=0";
    assert_int_not_equal(ettin_scene_set_manager(t->scene, manager), ETTIN_OK);
}

// The digest reads every node and object through its handle, and the town moves by its old ones.
static void compare_with_a_town_left_alone(void (*disturb)(town *t, int turn)) {
    town alone = {.memory.countdown = -1}, disturbed = alone;
    town *const towns[] = {&alone, &disturbed};
    for (int i = 0; i < 2; i++) {
        town_open(towns[i], "quadtree", (ettin_root_desc){0});
        town_build(towns[i], 600);
    }
    for (int frame = 0; frame < 10; frame++) {
        town_cull(&alone);
        const ettin_queue *queue = town_cull(&disturbed);
        const uint32_t queued = ettin_queue_objects(queue, NULL, 0);
        for (int i = 0; i < 2; i++) town_move(towns[i], frame);
        disturb(&disturbed, frame);
        assert_int_equal(ettin_queue_objects(queue, NULL, 0), queued);
        for (uint32_t i = 0; i < disturbed.node_count; i++)
            assert_true(ettin_node_exists(disturbed.scene, disturbed.nodes[i]));
        assert_int_equal(digest_scene(disturbed.scene), digest_scene(alone.scene));
    }
    for (int i = 0; i < 2; i++) town_close(towns[i]);
}

static void a_swap_keeps_every_handle_queue_and_answer(void **state) {
    (void)state;
    compare_with_a_town_left_alone(change_manager);
}

static void a_reload_keeps_every_handle_queue_and_answer(void **state) {
    (void)state;
    compare_with_a_town_left_alone(reload_manager);
}

static void a_swap_that_fails_changes_nothing(void **state) {
    (void)state;
    compare_with_a_town_left_alone(fail_to_change_manager);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_swap_keeps_every_handle_queue_and_answer),
        cmocka_unit_test(a_reload_keeps_every_handle_queue_and_answer),
        cmocka_unit_test(a_swap_that_fails_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
