// Keyframed tracks, animation states and blending.
#include "content.h"

#define FLOATS(...) ((const float[]){__VA_ARGS__})

static const float one_second[] = {0, 1};

static ettin_animation *start(fixture *f, ettin_track track) {
    ettin_animation *animation =
        ettin_animation_create(f->scene, &(ettin_animation_desc){"", &track, 1});
    assert_ok(ettin_animation_set_state(animation,
                                        &(ettin_animation_state){true, .speed = 1, .weight = 1}));
    return animation;
}

static void seek(fixture *f, ettin_animation *animation, float time, float weight) {
    assert_ok(ettin_animation_set_state(
        animation, &(ettin_animation_state){true, .time = time, .weight = weight}));
    assert_ok(ettin_scene_animate(f->scene, 0));
}

// Holds one position or scale.
static ettin_animation *hold(fixture *f, ettin_node node, ettin_track_target target, float x) {
    return start(f, (ettin_track){node, target, ETTIN_STEP, 1, one_second, FLOATS(x, 0, 0)});
}

static ettin_animation *slide(fixture *f, ettin_node node) {
    return start(f, (ettin_track){node, .key_count = 2, FLOATS(0, 4), FLOATS(0, 0, 0, 4, 0, 0)});
}

static ettin_quat about_z(float angle) {
    return ettin_quat_from_axis_angle((ettin_vec3){0, 0, 1}, angle);
}

static ettin_animation *turn(fixture *f, ettin_node node, ettin_quat from, ettin_quat to) {
    const float keys[] = {from.x, from.y, from.z, from.w, to.x, to.y, to.z, to.w};
    return start(f,
                 (ettin_track){node, ETTIN_TRACK_ORIENTATION, ETTIN_LINEAR, 2, one_second, keys});
}

static float x_of(fixture *f, ettin_node node) {
    return ettin_node_pose(f->scene, node).position.x;
}

static float angle_of(fixture *f, ettin_node node) {
    const ettin_quat q = ettin_node_pose(f->scene, node).orientation;
    assert_near(q.z * q.z + q.w * q.w, 1, 1e-5);
    const ettin_vec3 turned = ettin_quat_rotate(q, (ettin_vec3){1, 0, 0});
    return atan2f(turned.y, turned.x);
}

static void a_new_animation_is_listed_and_at_rest(void **state) {
    fixture *f = *state;
    assert_ok(ettin_scene_animate(f->scene, 1));
    const ettin_node node = add_node(f, 7, 0, 0);
    const ettin_track track = {node, .key_count = 2, FLOATS(1, 3), FLOATS(0, 0, 0, 1, 1, 1)};
    ettin_animation *walk =
        ettin_animation_create(f->scene, &(ettin_animation_desc){"walk", &track, 1});
    ettin_animation *wait =
        ettin_animation_create(f->scene, &(ettin_animation_desc){"wait", .length = 9});
    const ettin_animation_state first = ettin_animation_get_state(walk);
    assert_true(!first.enabled && first.loop && first.time == 0 && first.speed == 1 &&
                first.weight == 1);
    assert_near(ettin_animation_describe(walk)->length, 3, 0);
    assert_near(ettin_animation_describe(wait)->length, 9, 0);
    assert_ok(ettin_scene_animate(f->scene, 2));
    assert_near(x_of(f, node), 7, 0);

    assert_ptr_equal(ettin_animation_find(f->scene, "wait"), wait);
    assert_ptr_equal(ettin_scene_next_animation(f->scene, walk), wait);
    ettin_animation_destroy(walk);
    assert_null(ettin_animation_find(f->scene, "walk"));
    assert_ptr_equal(ettin_scene_next_animation(f->scene, NULL), wait);
}

enum { KEY_COUNT = 40 };

// Appendix C of the glTF specification, term by term, on the x of a track of three floats.
static double specified_x(const ettin_track *track, double time) {
    const bool cubic = track->interpolation == ETTIN_CUBIC_SPLINE;
    const int stride = cubic ? 9 : 3;
    const float *v = track->values + (cubic ? 3 : 0);
    int key = 0;
    while (key + 1 < KEY_COUNT && track->times[key + 1] <= time) key++;
    v += key * stride;
    if (key + 1 == KEY_COUNT || time < track->times[0] || track->interpolation == ETTIN_STEP)
        return *v;
    const double d = track->times[key + 1] - track->times[key], t = (time - track->times[key]) / d;
    if (!cubic) return (1 - t) * v[0] + t * v[3];
    return (2 * t * t * t - 3 * t * t + 1) * v[0] + d * (t * t * t - 2 * t * t + t) * v[3] +
           (-2 * t * t * t + 3 * t * t) * v[9] + d * (t * t * t - t * t) * v[6];
}

static void every_interpolation_follows_the_specification_in_any_order(void **state) {
    fixture *f = *state;
    random_source random = {5};
    float times[KEY_COUNT], values[9 * KEY_COUNT];
    for (int i = 0; i < KEY_COUNT; i++)
        times[i] = (i ? times[i - 1] : 1) + 0.25F * (float)random_below(&random, 4);
    for (int i = 0; i < 9 * KEY_COUNT; i++) values[i] = random_between(&random, -5, 5);
    const ettin_node node = add_node(f, 0, 0, 0);
    for (int kind = ETTIN_LINEAR; kind <= ETTIN_CUBIC_SPLINE; kind++) {
        const ettin_track tracks[] = {{node, ETTIN_TRACK_POSITION, kind, KEY_COUNT, times, values},
                                      {node, ETTIN_TRACK_SCALE, kind, KEY_COUNT, times, values}};
        ettin_animation *animation =
            ettin_animation_create(f->scene, &(ettin_animation_desc){"", tracks, 2, 50});
        for (uint32_t step = 0; step < 800; step++) {
            // Forwards, then at random; many land exactly on keys.
            const float time = 0.0625F * (float)(step < 400 ? step : random_below(&random, 400));
            seek(f, animation, time, 1);
            assert_near(x_of(f, node), specified_x(tracks, time), 1e-5);
            assert_near(ettin_node_scale(f->scene, node).x, specified_x(tracks, time), 1e-5);
        }
        ettin_animation_destroy(animation);
    }
}

static void an_orientation_turns_evenly_by_the_shortest_path(void **state) {
    fixture *f = *state;
    const ettin_node node = add_node(f, 0, 0, 0);
    const float angles[] = {0, 1e-4F, 0.05F, 0.06F, 0.3F, 1, 3.1F, -2};
    for (uint32_t i = 0; i < 2 * COUNT_OF(angles); i++) {
        // Keys need not have unit length, and q is the same rotation as -q.
        const ettin_quat q = about_z(angles[i / 2]);
        const float scale = i % 2 ? -3 : 1;
        ettin_animation *animation =
            turn(f, node, (ettin_quat){0}, (ettin_quat){0, 0, scale * q.z, scale * q.w});
        for (int step = 0; step <= 10; step++) {
            seek(f, animation, 0.1F * (float)step, 1);
            assert_near(angle_of(f, node), 0.1 * step * angles[i / 2], 2e-6);
        }
        ettin_animation_destroy(animation);
    }
}

static void a_cubic_orientation_comes_out_with_unit_length(void **state) {
    fixture *f = *state;
    const ettin_node node = add_node(f, 0, 0, 0);
    const float keys[24] = {[7] = 1, [18] = 1};
    seek(f,
         start(f, (ettin_track){node, ETTIN_TRACK_ORIENTATION, ETTIN_CUBIC_SPLINE, 2, one_second,
                                keys}),
         0.5F, 1);
    assert_near(angle_of(f, node), 1.570796, 1e-6);
}

static void time_runs_at_its_speed_and_loops_or_stops(void **state) {
    fixture *f = *state;
    const ettin_node node = add_node(f, 0, 0, 0);
    ettin_animation *animation = slide(f, node);
    const struct {
        bool loop;
        float speed, seconds, time;
    } cases[] = {{true, 1, 1.5F, 2.5F},  {true, 2, 2, 1},  {true, -1, 2, 3},
                 {true, 1, -9.5F, 3.5F}, {true, 0, 5, 1},  {true, 1000, 4000, 1},
                 {false, 1, 9, 4},       {false, -1, 9, 0}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(ettin_animation_set_state(
            animation, &(ettin_animation_state){true, cases[i].loop, 1, cases[i].speed, 1}));
        assert_ok(ettin_scene_animate(f->scene, cases[i].seconds));
        assert_near(ettin_animation_get_state(animation).time, cases[i].time, 0);
        assert_near(x_of(f, node), cases[i].time, 0);
    }
}

static void small_steps_still_count_late_in_a_long_animation(void **state) {
    fixture *f = *state;
    ettin_animation *day =
        ettin_animation_create(f->scene, &(ettin_animation_desc){.length = 86400});
    assert_ok(ettin_animation_set_state(day, &(ettin_animation_state){true, true, 80000, 1, 1}));
    for (int i = 0; i < 1000; i++) assert_ok(ettin_scene_animate(f->scene, 0.001F));
    assert_near(ettin_animation_get_state(day).time, 80001, 0.01);
}

static void animations_are_averaged_by_weight_and_the_rest_pose_makes_up_the_rest(void **state) {
    fixture *f = *state;
    const ettin_node node = add_node(f, 100, 0, 0);
    ettin_animation *low = hold(f, node, ETTIN_TRACK_POSITION, 10);
    seek(f, low, 0, 0.5F);
    assert_near(x_of(f, node), 55, 1e-5);
    ettin_animation *high = hold(f, node, ETTIN_TRACK_POSITION, 20);
    const float cases[][3] = {{1, 1, 15}, {3, 1, 12.5F}, {0.5F, 0.25F, 35},
                              {0, 1, 20}, {1, 0, 10},    {0, 0, 100}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        seek(f, low, 0, cases[i][0]);
        seek(f, high, 0, cases[i][1]);
        assert_near(x_of(f, node), cases[i][2], 1e-5);
    }
    ettin_animation_destroy(low);
    seek(f, hold(f, node, ETTIN_TRACK_SCALE, 3), 0, 0.5F);
    seek(f, high, 0, 0.75F);
    assert_near(x_of(f, node), 40, 1e-5);
    assert_vec3_near(ettin_node_scale(f->scene, node), 2, 0.5F, 0.5F, 1e-6);
}

static void orientations_blend_the_short_way_whatever_their_signs(void **state) {
    fixture *f = *state;
    const ettin_node node =
        ettin_node_create(f->scene, &(ettin_node_desc){.orientation = about_z(0.2F)});
    ettin_animation *first = turn(f, node, about_z(1), about_z(1));
    seek(f, first, 0, 0.5F);
    assert_near(angle_of(f, node), 0.6, 1e-6);
    seek(f, turn(f, node, about_z(2 - 6.2831853F), about_z(0)), 0, 0.5F);
    assert_near(angle_of(f, node), 1.5, 1e-6);
}

static void each_property_keeps_its_own_blend_as_animations_come_and_go(void **state) {
    fixture *f = *state;
    random_source random = {6};
    enum { NODES = 60, LAYERS = 3 };
    ettin_node nodes[NODES];
    ettin_animation *layers[NODES][LAYERS] = {0};
    for (int i = 0; i < NODES; i++) nodes[i] = add_node(f, 0, 0, 0);
    for (int step = 0; step < 1500; step++) {
        const uint32_t node = random_below(&random, NODES), layer = random_below(&random, LAYERS);
        ettin_animation **slot = &layers[node][layer];
        ettin_animation_destroy(*slot);
        *slot =
            *slot ? NULL : hold(f, nodes[node], ETTIN_TRACK_POSITION, (float)(node + 100 * layer));
        assert_ok(ettin_scene_animate(f->scene, 0));
        for (int i = 0; i < NODES; i++) {
            const int count = !!layers[i][0] + !!layers[i][1] + !!layers[i][2];
            const double sum = 100 * !!layers[i][1] + 200 * !!layers[i][2];
            if (count) assert_near(x_of(f, nodes[i]), i + sum / count, 1e-4);
        }
    }
}

static void an_animated_entity_is_culled_where_it_now_is(void **state) {
    fixture *f = *state;
    const ettin_object cube = add_cube(f, 0, 0, -10);
    start(f, (ettin_track){ettin_object_node(f->scene, cube), .key_count = 2, one_second,
                           FLOATS(-40, 0, -10, 40, 0, -10)});
    for (int step = 1; step <= 4; step++) {
        assert_ok(ettin_scene_animate(f->scene, 0.25F));
        assert_int_equal(camera_keeps(f->camera, cube), step == 2);
    }
}

static void a_track_leaves_alone_the_node_that_takes_its_nodes_place(void **state) {
    fixture *f = *state;
    const ettin_node doomed = add_node(f, 0, 0, 0);
    slide(f, doomed);
    assert_ok(ettin_node_destroy(f->scene, doomed));
    const ettin_node heir = add_node(f, 9, 0, 0);
    assert_int_equal(heir.index, doomed.index);
    assert_ok(ettin_scene_animate(f->scene, 1));
    assert_near(x_of(f, heir), 9, 0);
    seek(f, hold(f, heir, ETTIN_TRACK_POSITION, 5), 0, 1);
    assert_near(x_of(f, heir), 5, 0);
    assert_ok(ettin_scene_shift_origin(f->scene, (ettin_vec3){1, 0, 0}));
    assert_string_equal(f->log, "");
}

static void shifting_the_origin_moves_animated_things_with_the_rest(void **state) {
    fixture *f = *state;
    const ettin_node top = add_node(f, 8, 0, 0), blended = add_node(f, 8, 0, 0);
    const ettin_node child = ettin_node_create(f->scene, &(ettin_node_desc){.parent = top});
    start(f, (ettin_track){top, ETTIN_TRACK_POSITION, ETTIN_CUBIC_SPLINE, 2, FLOATS(0, 3),
                           FLOATS(1, 2, 3, 4, 5, 6, 7, 8, 9, 3, 2, 1, 6, 5, 4, 9, 8, 7)});
    hold(f, top, ETTIN_TRACK_SCALE, 2);
    slide(f, child);
    seek(f, slide(f, blended), 2, 0.5F);
    assert_ok(ettin_scene_animate(f->scene, 1));
    const ettin_vec3 before = ettin_node_world_pose(f->scene, child).position;

    assert_ok(ettin_scene_shift_origin(f->scene, (ettin_vec3){100, 20, -3}));
    assert_ok(ettin_scene_animate(f->scene, 0));
    assert_vec3_near(ettin_node_world_pose(f->scene, child).position, before.x - 100, before.y - 20,
                     before.z + 3, 1e-4);
    assert_vec3_near(ettin_node_pose(f->scene, blended).position, -95, -20, 3, 1e-4);
}

static void a_value_that_overflows_is_reported_and_the_others_still_play(void **state) {
    fixture *f = *state;
    const ettin_node wild = add_node(f, 1, 0, 0), tame = add_node(f, 0, 0, 0);
    const float keys[18] = {[6] = 3e38F};
    ettin_animation *animation =
        start(f, (ettin_track){wild, 0, ETTIN_CUBIC_SPLINE, 2, FLOATS(0, 1000), keys});
    slide(f, tame);
    assert_int_equal(ettin_scene_animate(f->scene, 3), ETTIN_INVALID);
    assert_near(x_of(f, wild), 1, 0);
    assert_near(x_of(f, tame), 3, 0);
    ettin_animation_destroy(animation);
    assert_ok(ettin_scene_animate(f->scene, 0));
}

static void bad_tracks_are_refused_by_name(void **state) {
    fixture *f = *state;
    const ettin_node node = add_node(f, 0, 0, 0);
    const float zeros[6] = {0};
    const struct {
        ettin_track track;
        ettin_status status;
        const char *words;
    } cases[] = {
        {{node, ETTIN_TRACK_MORPH_WEIGHT + 1, 0, 2, one_second, zeros},
         ETTIN_INVALID,
         "track 0 of animation \"hop\" has an unknown target"},
        {{node, 0, 3, 2, one_second, zeros}, ETTIN_INVALID, "unknown interpolation"},
        {{node, 0, 0, 0, one_second, zeros}, ETTIN_INVALID, "no keys"},
        {{node, 0, 0, 2, FLOATS(0, NAN), zeros}, ETTIN_INVALID, "a time that is not finite"},
        {{node, 0, 0, 2, NULL, zeros}, ETTIN_INVALID, "no keys"},
        {{node, 0, 0, 2, FLOATS(1, 0), zeros}, ETTIN_INVALID, "times that fall"},
        {{node, 0, 0, 2, one_second, NULL}, ETTIN_INVALID, "no keys"},
        {{node, 0, 0, 1, one_second, FLOATS(0, 0, INFINITY)}, ETTIN_INVALID, "a value that"},
        {{node, 0, 0, ETTIN_MAX_KEYS + 1, one_second, zeros}, ETTIN_TOO_LARGE, "keys"},
        {{{node.index, node.generation + 1}, 0, 0, 2, one_second, zeros}, ETTIN_STALE, "node"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(
            ettin_animation_create(f->scene, &(ettin_animation_desc){"hop", &cases[i].track, 1}));
        assert_refused(f, cases[i].status, cases[i].words);
    }
    assert_null(ettin_animation_create(f->scene, NULL));
    assert_null(ettin_animation_create(f->scene, &(ettin_animation_desc){.track_count = 1}));
    assert_null(ettin_animation_create(f->scene, &(ettin_animation_desc){.length = -1}));
    assert_null(ettin_animation_create(f->scene, &(ettin_animation_desc){.length = NAN}));
    assert_null(ettin_scene_next_animation(f->scene, NULL));
}

static void bad_states_and_null_animations_are_refused(void **state) {
    fixture *f = *state;
    ettin_animation *animation = slide(f, add_node(f, 0, 0, 0));
    const ettin_animation_state bad[] = {
        {.time = NAN}, {.speed = INFINITY}, {.weight = NAN}, {.weight = -1}};
    for (uint32_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(ettin_animation_set_state(animation, &bad[i]), ETTIN_INVALID);
    assert_int_equal(ettin_animation_set_state(animation, NULL), ETTIN_INVALID);
    assert_true(ettin_animation_get_state(animation).enabled);
    assert_int_equal(ettin_scene_animate(f->scene, NAN), ETTIN_INVALID);

    assert_int_equal(ettin_scene_animate(NULL, 0), ETTIN_INVALID);
    assert_int_equal(ettin_animation_set_state(NULL, bad), ETTIN_INVALID);
    assert_false(ettin_animation_get_state(NULL).enabled);
    assert_null(ettin_animation_create(NULL, NULL));
    assert_null(ettin_animation_describe(NULL));
    assert_null(ettin_animation_find(NULL, ""));
    assert_null(ettin_animation_find(f->scene, NULL));
}

static void make_and_play(scarcity *s) {
    const ettin_track track = {add_node(&s->f, 0, 0, 0), .key_count = 1, one_second,
                               FLOATS(1, 2, 3)};
    scarcity_begin(s);
    ettin_animation *animation =
        ettin_animation_create(s->f.scene, &(ettin_animation_desc){"", &track, 1});
    assert_ptr_equal(ettin_scene_next_animation(s->f.scene, NULL), animation);
    if (scarcity_end(s, animation)) return;
    const long allocations = s->allocations;
    seek(&s->f, animation, 0, 0.5F);
    assert_int_equal(s->allocations, allocations);
}

static void only_making_an_animation_needs_memory(void **state) {
    (void)state;
    under_scarcity(make_and_play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_new_animation_is_listed_and_at_rest),
        SCENE_TEST(every_interpolation_follows_the_specification_in_any_order),
        SCENE_TEST(an_orientation_turns_evenly_by_the_shortest_path),
        SCENE_TEST(a_cubic_orientation_comes_out_with_unit_length),
        SCENE_TEST(time_runs_at_its_speed_and_loops_or_stops),
        SCENE_TEST(small_steps_still_count_late_in_a_long_animation),
        SCENE_TEST(animations_are_averaged_by_weight_and_the_rest_pose_makes_up_the_rest),
        SCENE_TEST(orientations_blend_the_short_way_whatever_their_signs),
        SCENE_TEST(each_property_keeps_its_own_blend_as_animations_come_and_go),
        EVERY_MANAGER_TEST(an_animated_entity_is_culled_where_it_now_is),
        SCENE_TEST(a_track_leaves_alone_the_node_that_takes_its_nodes_place),
        EVERY_MANAGER_TEST(shifting_the_origin_moves_animated_things_with_the_rest),
        SCENE_TEST(a_value_that_overflows_is_reported_and_the_others_still_play),
        SCENE_TEST(bad_tracks_are_refused_by_name),
        SCENE_TEST(bad_states_and_null_animations_are_refused),
        cmocka_unit_test(only_making_an_animation_needs_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
