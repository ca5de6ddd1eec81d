// Asking a camera why it does or does not queue an object.
#include "occluders.h"
#include "scarcity.h"

// Also checks that a cull agrees.
static ettin_explanation assert_verdict(fixture *f, ettin_object object, ettin_verdict verdict,
                                        const char *text) {
    ettin_explanation why;
    assert_ok(ettin_camera_explain(f->camera, object, &why));
    assert_contains(why.text, text);
    assert_int_equal(why.verdict, verdict);
    assert_int_equal(camera_keeps(f->camera, object), verdict == ETTIN_QUEUED);
    return why;
}

static void what_cannot_be_drawn_is_told_apart(void **state) {
    fixture *f = *state;
    static const ettin_custom_type nothing = {"nothing"};
    assert_verdict(f, add_wall(f, 0, 1, 0, 1, -5), ETTIN_NOT_DRAWABLE, "an occluder");
    const ettin_node node = child_of(f, (ettin_node){0});
    assert_verdict(f, ettin_custom_create(f->scene, node, &nothing, ettin_box_empty(), NULL),
                   ETTIN_NOT_DRAWABLE, "without bounds");

    const ettin_object cube = add_cube(f, 0, 0, -5);
    assert_ok(ettin_object_attach(f->scene, cube, (ettin_node){0}));
    assert_verdict(f, cube, ETTIN_NOT_DRAWABLE, "not attached");
    const ettin_node_desc too_far = {.parent = node, .position = {1e20F, 0, 0}};
    assert_ok(ettin_node_set_scale(f->scene, node, (ettin_vec3){1e20F, 1, 1}));
    assert_ok(ettin_object_attach(f->scene, cube, ettin_node_create(f->scene, &too_far)));
    assert_verdict(f, cube, ETTIN_NOT_DRAWABLE, "overflowed");
    const ettin_node in_view = ettin_node_create(f->scene, &(ettin_node_desc){.position.z = -5});
    assert_ok(ettin_object_attach(f->scene, cube, in_view));
    assert_verdict(f, cube, ETTIN_QUEUED, "queued");
}

static void each_setting_that_drops_an_object_is_named(void **state) {
    fixture *f = *state;
    const ettin_object cube = add_cube(f, 0, 0, -50);
    const ettin_lens lens = ettin_camera_describe(f->camera).lens;
    const struct {
        ettin_object_settings settings;
        ettin_camera_desc camera;
        ettin_verdict verdict;
        const char *text;
    } cases[] = {
        {{1, .visible = true}, {lens}, ETTIN_QUEUED, "queued"},
        {{1}, {lens}, ETTIN_MASKED, "invisible"},
        {{1, .visible = true}, {lens, .visibility_mask = 2}, ETTIN_MASKED, "visibility mask"},
        {{1, .visible = true}, {lens, .shadow_casters_only = true}, ETTIN_MASKED, "shadow"},
        {{1, .visible = true, .draw_distance = 49}, {lens}, ETTIN_TOO_FAR, "draw distance"},
        {{1, .visible = true}, {lens, .draw_distance = 49}, ETTIN_TOO_FAR, "draw distance"},
        {{1, .visible = true}, {lens, .min_screen_size = 0.1F}, ETTIN_TOO_SMALL, "small"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_ok(ettin_camera_edit(f->camera, &cases[i].camera));
        assert_ok(ettin_object_configure(f->scene, cube, &cases[i].settings));
        assert_verdict(f, cube, cases[i].verdict, cases[i].text);
    }
}

static void each_plane_is_named(void **state) {
    fixture *f = *state;
    ettin_camera_desc desc = ettin_camera_describe(f->camera);
    desc.clip = (ettin_plane){{0, 1, 0}, 30};
    assert_ok(ettin_camera_edit(f->camera, &desc));
    const struct {
        ettin_vec3 at;
        const char *text;
    } cases[ETTIN_PLANE_COUNT] = {
        [ETTIN_PLANE_LEFT] = {{-20, 0, -10}, "left"},
        [ETTIN_PLANE_RIGHT] = {{20, 0, -10}, "right"},
        [ETTIN_PLANE_BOTTOM] = {{0, -20, -10}, "bottom"},
        [ETTIN_PLANE_TOP] = {{0, 20, -10}, "top"},
        [ETTIN_PLANE_NEAR] = {{0, 0, 10}, "near"},
        [ETTIN_PLANE_FAR] = {{0, 0, -2000}, "far"},
        [ETTIN_PLANE_CLIP] = {{0, -40, -100}, "clip"},
    };
    for (int plane = 0; plane < ETTIN_PLANE_COUNT; plane++) {
        const ettin_vec3 at = cases[plane].at;
        const ettin_object cube = add_cube(f, at.x, at.y, at.z);
        assert_int_equal(assert_verdict(f, cube, ETTIN_OUTSIDE_PLANE, cases[plane].text).plane,
                         plane);
    }
}

static void it_sees_pending_edits_and_leaves_the_last_cull_alone(void **state) {
    fixture *f = *state;
    static float before[OCCLUSION_PIXELS], after[OCCLUSION_PIXELS];
    const ettin_object cube = add_cube(f, 0, 0, -20);
    add_wall(f, 3, 5, 3, 5, -10);
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_ok(ettin_camera_read_occlusion(f->camera, before));

    add_wall(f, -2, 2, -2, 2, -10);
    ettin_explanation why;
    assert_ok(ettin_camera_explain(f->camera, cube, &why));
    assert_int_equal(why.verdict, ETTIN_HIDDEN);
    assert_true(queue_holds(queue, cube));
    assert_ok(ettin_camera_read_occlusion(f->camera, after));
    assert_memory_equal(before, after, sizeof before);
}

static void it_agrees_with_the_cull_on_every_object(void **state) {
    fixture *f = *state;
    enum { OBJECTS = 600 };
    random_source random = {1};
    ettin_object objects[OBJECTS];
    for (int i = 0; i < OBJECTS; i++) {
        const ettin_vec3 at = random_vec3(&random, 60);
        objects[i] = add_cube(f, at.x, at.y, at.z);
        if (i % 20) continue;
        const ettin_node node = ettin_node_create(
            f->scene, &(ettin_node_desc){.position = at, .orientation = random_quat(&random)});
        add_quad(f, node, rectangle(-15, 15, -15, 15, 0));
    }
    ettin_camera_desc desc = ettin_camera_describe(f->camera);
    desc.draw_distance = 80;
    desc.min_screen_size = 0.013F;
    assert_ok(ettin_camera_edit(f->camera, &desc));

    unsigned verdicts = 0;
    for (int view = 0; view < 6; view++) {
        aim(f, random_vec3(&random, 40), (ettin_vec3){0});
        const ettin_queue *queue = ettin_camera_cull(f->camera);
        for (int i = 0; i < OBJECTS; i++) {
            ettin_explanation why;
            assert_ok(ettin_camera_explain(f->camera, objects[i], &why));
            assert_int_equal(why.verdict == ETTIN_QUEUED, queue_holds(queue, objects[i]));
            verdicts |= 1U << why.verdict;
        }
    }
    assert_int_equal(verdicts, 1 << ETTIN_QUEUED | 1 << ETTIN_OUTSIDE_PLANE | 1 << ETTIN_TOO_FAR |
                                   1 << ETTIN_TOO_SMALL | 1 << ETTIN_HIDDEN);
}

static void bad_arguments_are_refused(void **state) {
    fixture *f = *state;
    const ettin_object cube = add_cube(f, 0, 0, -5);
    ettin_explanation why;
    assert_int_equal(ettin_camera_explain(NULL, cube, &why), ETTIN_INVALID);
    assert_int_equal(ettin_camera_explain(f->camera, cube, NULL), ETTIN_INVALID);
    assert_int_equal(ettin_camera_read_occlusion(f->camera, NULL), ETTIN_INVALID);
    assert_ok(ettin_object_destroy(f->scene, cube));
    assert_int_equal(ettin_camera_explain(f->camera, cube, &why), ETTIN_STALE);
}

static void explain_under_scarcity(scarcity *s) {
    fixture *f = &s->f;
    f->camera = ettin_camera_create(f->scene, NULL, NULL);
    f->cube = ettin_mesh_create_box(f->root, (ettin_box){{0}, {1, 1, 1}}, NULL);
    const ettin_node node =
        ettin_node_create(f->scene, &(ettin_node_desc){.position = {0, 0, -20}, .mesh = f->cube});
    const ettin_object cube = ettin_node_first_object(f->scene, node);
    add_wall(f, -5, 5, -5, 5, -10);
    ettin_explanation why;
    scarcity_begin(s);
    scarcity_end(s, ettin_camera_explain(f->camera, cube, &why) == ETTIN_OK);
    assert_verdict(f, cube, ETTIN_HIDDEN, "hidden by occluders");
}

static void without_memory_it_fails_and_can_be_asked_again(void **state) {
    (void)state;
    under_scarcity(explain_under_scarcity);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(what_cannot_be_drawn_is_told_apart),
        SCENE_TEST(each_setting_that_drops_an_object_is_named),
        SCENE_TEST(each_plane_is_named),
        SCENE_TEST(it_sees_pending_edits_and_leaves_the_last_cull_alone),
        EVERY_MANAGER_TEST(it_agrees_with_the_cull_on_every_object),
        SCENE_TEST(bad_arguments_are_refused),
        cmocka_unit_test(without_memory_it_fails_and_can_be_asked_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
