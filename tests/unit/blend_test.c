// Blends of many animations: their order, their layers and their masks.
#include "content.h"

#define DEGREE 0.01745329252F

enum { MOST = 7 };

static ettin_quat yaw(float degrees) {
    return ettin_quat_from_axis_angle((ettin_vec3){0, 1, 0}, degrees * DEGREE);
}

// By the chord, which is precise near zero.
static float degrees_between(ettin_quat a, ettin_quat b) {
    const float sign = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1 : 1;
    const float chord = hypotf(hypotf(a.x - sign * b.x, a.y - sign * b.y),
                               hypotf(a.z - sign * b.z, a.w - sign * b.w));
    return 4 * asinf(chord / 2) / DEGREE;
}

static ettin_animation *hold(fixture *f, const ettin_node *nodes, uint32_t count,
                             ettin_track_target target, const float *value) {
    ettin_track tracks[MOST];
    static const float start = 0;
    for (uint32_t i = 0; i < count; i++)
        tracks[i] = (ettin_track){nodes[i], target, ETTIN_LINEAR, 1, &start, value};
    return ettin_animation_create(f->scene, &(ettin_animation_desc){"", tracks, count});
}

static void play(ettin_animation *animation, float weight, uint32_t layer) {
    assert_ok(ettin_animation_set_state(
        animation, &(ettin_animation_state){true, .weight = weight, .layer = layer}));
}

// Makes them in turn, from `first` on in steps of `stride`.
static ettin_quat blend(fixture *f, const ettin_quat *turns, const float *weights, uint32_t count,
                        uint32_t first, uint32_t stride) {
    const ettin_node node = add_node(f, 0, 0, 0);
    ettin_animation *animations[MOST];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t at = (first + i * stride) % count;
        animations[i] = hold(f, &node, 1, ETTIN_TRACK_ORIENTATION, (const float *)&turns[at]);
        play(animations[i], weights[at], 0);
    }
    assert_ok(ettin_scene_animate(f->scene, 0));
    for (uint32_t i = 0; i < count; i++) ettin_animation_destroy(animations[i]);
    return ettin_node_pose(f->scene, node).orientation;
}

static void rotations_blend_alike_in_any_order_and_with_any_signs(void **state) {
    fixture *f = *state;
    random_source random = {11};
    for (int round = 0; round < 600; round++) {
        const uint32_t count = 2 + random_below(&random, MOST - 1);
        const float reach = random_between(&random, 0, 3);
        ettin_quat turns[MOST];
        float weights[MOST];
        for (uint32_t i = 0; i < count; i++) {
            const ettin_vec3 v = random_vec3(&random, reach);
            turns[i] = (ettin_quat){v.x, v.y, v.z, 1};
            weights[i] = random_between(&random, 0, round % 2 ? 0.3F : 2);
        }
        const ettin_quat expected = blend(f, turns, weights, count, 0, 1);
        for (uint32_t i = 0; i < count; i++) {
            turns[i] = (ettin_quat){-turns[i].x, -turns[i].y, -turns[i].z, -turns[i].w};
            const ettin_quat found = blend(f, turns, weights, count, i, i % 2 ? count - 1 : 1);
            assert_near(degrees_between(found, expected), 0, 0.01);
        }
    }
}

static void wide_blends_take_the_short_way(void **state) {
    fixture *f = *state;
    const struct {
        float yaws[3], weights[3], mean;
    } cases[] = {{{0, 100, -100}, {1, 1, 1}, 0},
                 {{180, 80, -80}, {1, 1, 1}, 180},
                 {{170, -100}, {1, 1}, -145},
                 {{0, 178}, {1, 1}, 89},
                 {{0, 120}, {0.75F, 0.25F}, 27.796F}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        const float *yaws = cases[i].yaws;
        const ettin_quat turns[] = {yaw(yaws[0]), yaw(yaws[1]), yaw(yaws[2])};
        for (uint32_t first = 0; first < 3; first++)
            assert_near(
                degrees_between(blend(f, turns, cases[i].weights, 3, first, 1), yaw(cases[i].mean)),
                0, 0.01);
    }
}

static void a_third_of_a_turn_each_still_has_one_mean(void **state) {
    const ettin_quat turns[] = {yaw(0), yaw(120), yaw(240)};
    const float weights[] = {1, 1, 1};
    for (uint32_t i = 0; i < 6; i++)
        assert_near(degrees_between(blend(*state, turns, weights, 3, i % 3, 1 + i / 3),
                                    blend(*state, turns, weights, 3, 0, 1)),
                    0, 0.01);
}

// The third goes right round, so its short way to the others changes sides.
static void a_blend_does_not_jump_as_its_rotations_or_weights_change(void **state) {
    ettin_quat before[2];
    for (int step = 0; step <= 1440; step++) {
        const float share = (float)step / 1440;
        const ettin_quat moving[] = {yaw(-20), yaw(30), yaw(360 * share)};
        const ettin_quat wide[] = {yaw(0), yaw(100), yaw(-100)};
        const ettin_quat now[] = {blend(*state, moving, (float[]){0.4F, 0.4F, 0.2F}, 3, 0, 1),
                                  blend(*state, wide, (float[]){1 - share, share, 0.15F}, 3, 0, 1)};
        for (int i = 0; i < 2; i++) {
            if (step) assert_near(degrees_between(now[i], before[i]), 0, 0.5);
            before[i] = now[i];
        }
    }
}

static float x_of(fixture *f, ettin_node node) {
    assert_ok(ettin_scene_animate(f->scene, 0));
    return ettin_node_pose(f->scene, node).position.x;
}

static void a_masked_layer_takes_over_its_joints_and_leaves_the_others(void **state) {
    fixture *f = *state;
    enum { HIP, LEG, SPINE, ARM, JOINTS };
    ettin_node joints[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        const ettin_node parent = i == HIP ? (ettin_node){0} : joints[i == ARM ? SPINE : HIP];
        joints[i] = ettin_node_create(f->scene, &(ettin_node_desc){.parent = parent});
    }
    ettin_animation *wave = hold(f, joints, JOINTS, ETTIN_TRACK_POSITION, (float[]){50, 0, 0});
    play(hold(f, joints, JOINTS, ETTIN_TRACK_POSITION, (float[]){10, 0, 0}), 1, 0);
    play(wave, 1, 1);
    assert_null(ettin_animation_track_weights(wave));
    assert_ok(ettin_animation_mask(wave, (ettin_node){0}, 0));
    assert_ok(ettin_animation_mask(wave, joints[SPINE], 1));
    for (int i = 0; i < JOINTS; i++) assert_near(x_of(f, joints[i]), i < SPINE ? 10 : 50, 0);

    assert_ok(ettin_animation_mask(wave, joints[ARM], 0.5F));
    assert_memory_equal(ettin_animation_track_weights(wave), ((float[]){0, 0, 1, 0.5F}), 16);
    play(wave, 0.5F, 1);
    assert_near(x_of(f, joints[SPINE]), 30, 1e-5);
    assert_near(x_of(f, joints[ARM]), 20, 1e-5);
    assert_ok(ettin_animation_set_track_weights(wave, NULL));
    assert_near(x_of(f, joints[LEG]), 30, 1e-5);
}

// Each animation moves a few nodes of many, so that the blends fill several batches unevenly.
static void layers_masks_and_rest_values_blend_as_the_manual_says(void **state) {
    fixture *f = *state;
    enum { NODES = 200, ANIMATIONS = 150, LAYERS = 3 };
    random_source random = {12};
    ettin_node nodes[NODES];
    double rests[NODES], sums[NODES][LAYERS] = {0}, totals[NODES][LAYERS] = {0};
    for (int i = 0; i < NODES; i++) nodes[i] = add_node(f, (float)(rests[i] = i), 0, 0);
    for (int i = 0; i < ANIMATIONS; i++) {
        const uint32_t first = i * (NODES - MOST) / ANIMATIONS,
                       layer = random_below(&random, LAYERS);
        const float x = random_between(&random, -100, 100);
        const float weight = 0.25F * (float)random_below(&random, 6);
        ettin_animation *animation =
            hold(f, nodes + first, MOST, ETTIN_TRACK_POSITION, (float[]){x, 0, 0});
        float mask[MOST], rest[3];
        for (uint32_t k = 0; k < MOST; k++) {
            mask[k] = 0.5F * (float)random_below(&random, 3);
            sums[first + k][layer] += (double)x * weight * mask[k];
            totals[first + k][layer] += weight * mask[k];
        }
        assert_ok(ettin_animation_set_track_weights(animation, mask));
        assert_ok(ettin_animation_get_rest(animation, 1, rest));
        assert_near(rest[0], rests[first + 1], 0);
        rests[first + 1] = rest[0] = -x;
        assert_ok(ettin_animation_set_rest(animation, 1, rest));
        play(animation, weight, layer * (ETTIN_MAX_LAYERS - 1) / (LAYERS - 1));
    }
    for (int i = 0; i < NODES; i++) {
        double x = rests[i];
        for (int k = 0; k < LAYERS; k++)
            x = totals[i][k] > 1 ? sums[i][k] / totals[i][k] : sums[i][k] + x * (1 - totals[i][k]);
        assert_near(x_of(f, nodes[i]), x, 1e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(rotations_blend_alike_in_any_order_and_with_any_signs),
        SCENE_TEST(wide_blends_take_the_short_way),
        SCENE_TEST(a_third_of_a_turn_each_still_has_one_mean),
        SCENE_TEST(a_blend_does_not_jump_as_its_rotations_or_weights_change),
        SCENE_TEST(a_masked_layer_takes_over_its_joints_and_leaves_the_others),
        SCENE_TEST(layers_masks_and_rest_values_blend_as_the_manual_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
