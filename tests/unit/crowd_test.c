// Crowds: instances that share their keyframes, and play them each in its own way.
#define _XOPEN_SOURCE 700 // NOLINT: the C library's name, for putenv
#include "content.h"

enum { JOINTS = 21, KEYS = 9, FIGURES = 37, CLIPS = 3 };

static const char *const clip_names[CLIPS] = {"walk", "run", "wave"};

// Tracks of every kind, some with times of their own.
static void add_clip(ettin_scene *scene, const ettin_node *joints, random_source *random,
                     const char *name) {
    float times[JOINTS][KEYS], values[JOINTS][12 * KEYS];
    ettin_track tracks[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        for (int k = 0; k < KEYS; k++)
            times[i][k] = ((float)k + random_between(random, 0, 1)) / KEYS;
        for (int k = 0; k < 12 * KEYS; k++) values[i][k] = random_between(random, -1, 1);
        tracks[i] = (ettin_track){joints[i],
                                  i % 4 ? ETTIN_TRACK_ORIENTATION : ETTIN_TRACK_POSITION,
                                  i % 5 ? ETTIN_LINEAR : 1 + i % 2,
                                  KEYS,
                                  times[i - i % 3],
                                  values[i]};
    }
    assert_non_null(ettin_animation_create(scene, &(ettin_animation_desc){name, tracks, JOINTS}));
}

// The same figure each time.
static ettin_node make_figure(ettin_scene *scene) {
    random_source random = {31};
    ettin_node joints[JOINTS];
    ettin_transform inverse_binds[JOINTS];
    ettin_vec3 positions[JOINTS];
    ettin_influence influences[JOINTS];
    const ettin_node top = ettin_node_create(scene, NULL);
    for (uint32_t i = 0; i < JOINTS; i++) {
        joints[i] =
            ettin_node_create(scene, &(ettin_node_desc){i ? joints[random_below(&random, i)] : top,
                                                        .position = random_vec3(&random, 1)});
        assert_true(ettin_transform_invert(ettin_node_world_transform(scene, joints[i]),
                                           &inverse_binds[i]));
        positions[i] = random_vec3(&random, 2);
        influences[i] = (ettin_influence){{(uint16_t)i}, {1}};
    }
    const ettin_submesh points = {ETTIN_POINTS, JOINTS, .positions = positions,
                                  .influences = influences};
    ettin_mesh *mesh =
        ettin_mesh_create(ettin_scene_root(scene), &(ettin_mesh_desc){"", &points, 1});
    ettin_entity_create_skinned(scene, top, mesh, NULL,
                                &(ettin_skin_desc){joints, inverse_binds, JOINTS});
    for (int i = 0; i < CLIPS; i++) add_clip(scene, joints, &random, clip_names[i]);
    return top;
}

static ettin_prefab *make_prefab(ettin_root *root) {
    ettin_scene *studio = ettin_scene_create(root, "flat");
    ettin_prefab *prefab = ettin_prefab_create(studio, make_figure(studio));
    ettin_scene_destroy(studio);
    return prefab;
}

static void direct(ettin_scene *scene, ettin_node top, uint32_t seed) {
    random_source random = {seed + 1};
    for (int i = 0; i < CLIPS; i++) {
        ettin_animation *clip = ettin_animation_find_below(scene, top, clip_names[i]);
        ettin_animation_state state = {!i || random_below(&random, 2), true, .speed = 1};
        state.time = random_between(&random, 0, 1);
        state.weight = random_between(&random, 0, 1.5F);
        state.layer = random_below(&random, 2);
        assert_ok(ettin_animation_set_state(clip, &state));
        if (i == 2) assert_ok(ettin_animation_mask(clip, ettin_node_first_child(scene, top), 0.5F));
    }
}

// Floats alone.
typedef struct {
    ettin_transform joints[JOINTS];
    ettin_box bounds;
} stance;

static stance stance_of(ettin_scene *scene, ettin_node top) {
    const ettin_object entity = ettin_node_first_object(scene, top);
    stance now = {.bounds = ettin_object_world_bounds(scene, entity)};
    assert_int_equal(ettin_entity_joint_transforms(scene, entity, now.joints, JOINTS), JOINTS);
    return now;
}

static void play_crowd(ettin_root *root, stance stances[FIGURES]) {
    ettin_scene *scene = ettin_scene_create(root, "flat");
    ettin_prefab *prefab = make_prefab(root);
    ettin_node tops[FIGURES];
    for (uint32_t i = 0; i < FIGURES; i++)
        direct(scene, tops[i] = ettin_prefab_instantiate(scene, prefab, (ettin_node){0}), i);
    ettin_prefab_destroy(prefab);
    for (int frame = 0; frame < 3; frame++) {
        assert_ok(ettin_scene_animate(scene, 0.21F));
        for (int i = 0; i < FIGURES; i++) stances[i] = stance_of(scene, tops[i]);
    }
}

static void each_figure_of_a_crowd_moves_as_it_would_alone(void **state) {
    fixture *f = *state;
    static stance stances[FIGURES];
    play_crowd(f->root, stances);
    assert_memory_not_equal(&stances[0], &stances[1], sizeof *stances);
    for (uint32_t i = 0; i < FIGURES; i++) {
        ettin_scene *alone = ettin_scene_create(f->root, "flat");
        const ettin_node top = make_figure(alone);
        direct(alone, top, i);
        for (int frame = 0; frame < 3; frame++) assert_ok(ettin_scene_animate(alone, 0.21F));
        const stance expected = stance_of(alone, top);
        assert_memory_equal(&stances[i], &expected, sizeof expected);
    }
}

static void every_instruction_set_gives_the_same_bits(void **state) {
    (void)state;
    static char choices[2][32] = {"ETTIN_KERNELS=best", "ETTIN_KERNELS=baseline"};
    static stance stances[2][FIGURES];
    for (int i = 0; i < 2; i++) {
        assert_int_equal(putenv(choices[i]), 0);
        ettin_root *root = ettin_root_create(&(ettin_root_desc){.no_plugins_file = true});
        play_crowd(root, stances[i]);
        ettin_root_destroy(root);
    }
    assert_memory_equal(stances[0], stances[1], sizeof *stances);
}

static void a_crowd_is_one_batch_and_its_frames_allocate_nothing(void **state) {
    (void)state;
    scarcity memory = {.countdown = -1};
    ettin_root *root = ettin_root_create(
        &(ettin_root_desc){.no_plugins_file = true, .allocator = {scarcity_reallocate, &memory}});
    ettin_scene *scene = ettin_scene_create(root, "flat");
    ettin_camera *camera =
        ettin_camera_create(scene, NULL, &(ettin_camera_desc){.pose.position.z = 99});
    ettin_prefab *prefab = make_prefab(root);
    for (uint32_t i = 0; i < 1000; i++)
        direct(scene, ettin_prefab_instantiate(scene, prefab, (ettin_node){0}), i);
    ettin_camera_cull(camera);
    const long allocations = memory.allocations;
    assert_ok(ettin_scene_animate(scene, 0.1F));
    const ettin_queue *queue = ettin_camera_cull(camera);
    assert_true(queue->batch_count == 1 && queue->batches->count == 1000);
    assert_int_equal(memory.allocations, allocations);

    const ettin_animation *first = ettin_scene_next_animation(scene, NULL), *other = first;
    for (int i = 0; i < CLIPS; i++) other = ettin_scene_next_animation(scene, other);
    assert_ptr_equal(ettin_animation_describe(first)->tracks->values,
                     ettin_animation_describe(other)->tracks->values);
    ettin_root_destroy(root);
}

// Two hips are taken from below their tops, so that their keys are relative to the origin.
static void an_origin_shift_leaves_the_keys_of_other_copies_alone(void **state) {
    fixture *f = *state;
    ettin_prefab *prefab = make_prefab(f->root);
    ettin_node tops[3], hips[3];
    for (int i = 0; i < 3; i++) {
        direct(f->scene, tops[i] = ettin_prefab_instantiate(f->scene, prefab, (ettin_node){0}), 0);
        hips[i] = ettin_node_first_child(f->scene, tops[i]);
        if (i) assert_ok(ettin_node_set_parent(f->scene, hips[i], (ettin_node){0}));
    }
    assert_ok(ettin_scene_animate(f->scene, 0));
    const ettin_vec3 before = ettin_node_world_pose(f->scene, hips[0]).position;
    assert_ok(ettin_scene_shift_origin(f->scene, (ettin_vec3){64, 0, 0}));
    assert_ok(ettin_scene_animate(f->scene, 0));
    for (int i = 0; i < 3; i++)
        assert_vec3_near(ettin_node_world_pose(f->scene, hips[i]).position, before.x - 64, before.y,
                         before.z, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(each_figure_of_a_crowd_moves_as_it_would_alone),
        SCENE_TEST(an_origin_shift_leaves_the_keys_of_other_copies_alone),
        cmocka_unit_test(a_crowd_is_one_batch_and_its_frames_allocate_nothing),
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
