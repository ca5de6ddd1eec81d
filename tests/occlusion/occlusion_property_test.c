// Occlusion against ray casting, over seeded scenes.
//
//     occlusion_property_test [SCENES [FIRST_SEED]]
#include "support.h"
#include "trial.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FEW_SCENES = 200 };

static uint64_t scene_count = 5000, first_seed = 1;

static const char *const managers[] = {"flat", "quadtree leaf_size=8", "octree leaf_size=8"};

static void nothing_that_a_sight_line_reaches_is_lost(void **state) {
    const fixture *f = *state;
    tally total = {0};
    for (uint64_t seed = first_seed; seed < first_seed + scene_count; seed++) {
        const uint64_t before = total.lost;
        run_trial(f->root, managers[seed % 3], seed, false, &total);
        if (total.lost > before) print_error("seed %" PRIu64 " loses an object\n", seed);
    }
    print_message("%" PRIu64 " scenes: %" PRIu64 " of %" PRIu64 " seen objects lost, %" PRIu64
                  " of %" PRIu64 " covered ones culled\n",
                  scene_count, total.lost, total.seen, total.dropped, total.covered);
    assert_int_equal(total.lost, 0);
    // Most are aimed within a pixel of a gap, but a cull that kept everything must not pass.
    if (scene_count >= FEW_SCENES) assert_true(total.dropped > total.covered / 4);
}

// In this scene, far from the origin, rounding pulls a speck's bounds in behind a wall's edge.
static void a_wall_is_not_extended_over_what_rounding_leaves_out(void **state) {
    const fixture *f = *state;
    tally total = {0};
    run_trial(f->root, "flat", 1597966, false, &total);
    assert_true(total.seen > 0);
    assert_int_equal(total.lost, 0);
}

// In this one, a slit in a wall is twisted by more than its width.
static void a_slit_whose_sides_seem_to_overlap_stays_open(void **state) {
    const fixture *f = *state;
    tally total = {0};
    run_trial(f->root, "flat", 822260, false, &total);
    assert_true(total.seen > 0);
    assert_int_equal(total.lost, 0);
}

static void the_judge_notices_a_cull_that_hides_too_much(void **state) {
    const fixture *f = *state;
    tally total = {0};
    for (uint64_t seed = 1; seed <= FEW_SCENES; seed++)
        run_trial(f->root, "flat", seed, true, &total);
    assert_true(total.lost > FEW_SCENES / 10);
}

static void every_manager_and_instruction_set_keeps_the_same(void **state) {
    const fixture *f = *state;
    ettin_root *baseline = ettin_root_create(&(ettin_root_desc){.baseline_kernels = true});
    for (uint64_t seed = first_seed; seed <= first_seed + scene_count / 50; seed++) {
        tally flat = {0}, tree = {0};
        run_trial(f->root, "flat", seed, false, &flat);
        run_trial(baseline, managers[1 + seed % 2], seed, false, &tree);
        if (flat.fingerprint != tree.fingerprint) fail_msg("seed %" PRIu64 " differs", seed);
    }
    ettin_root_destroy(baseline);
}

int main(int argc, char **argv) {
    if (argc > 1) scene_count = strtoull(argv[1], NULL, 10);
    if (argc > 2) first_seed = strtoull(argv[2], NULL, 10);
    const struct CMUnitTest tests[] = {
        SCENE_TEST(nothing_that_a_sight_line_reaches_is_lost),
        SCENE_TEST(a_wall_is_not_extended_over_what_rounding_leaves_out),
        SCENE_TEST(a_slit_whose_sides_seem_to_overlap_stays_open),
        SCENE_TEST(the_judge_notices_a_cull_that_hides_too_much),
        SCENE_TEST(every_manager_and_instruction_set_keeps_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
