// Levels of detail, draw distances and small-object culling.
#include "content.h"

// The fixture's cube has a bounding sphere of radius 0.866, and its view is twice as high as it is
// deep, so the cube's screen size is 0.866 over its distance.
static void give_levels(fixture *f) {
    const uint32_t *indices = ettin_mesh_lod(f->cube, 0).submeshes->indices;
    const ettin_lod lods[] = {{0.1F, &(ettin_index_list){indices, 18}},
                              {0.01F, &(ettin_index_list){indices, 6}}};
    assert_ok(ettin_mesh_set_lods(f->cube, lods, 2));
}

// -1 if it is not queued.
static int level_in(const ettin_queue *queue, ettin_object entity) {
    for (uint32_t i = 0; i < queue->batch_count; i++)
        for (uint32_t k = 0; k < queue->batches[i].count; k++)
            if (queue->batches[i].items[k] == entity.index) return queue->batches[i].lod;
    return -1;
}

static int level_of(ettin_camera *camera, ettin_object entity) {
    return level_in(ettin_camera_cull(camera), entity);
}

static ettin_camera *add_camera(fixture *f, ettin_camera_desc desc) {
    if (!desc.lens.orthographic && desc.lens.fov_y == 0)
        desc.lens = ettin_camera_describe(f->camera).lens;
    return ettin_camera_create(f->scene, NULL, &desc);
}

static ettin_verdict verdict_on(ettin_camera *camera, ettin_object object) {
    ettin_explanation explanation;
    assert_ok(ettin_camera_explain(camera, object, &explanation));
    assert_int_equal(camera_keeps(camera, object), explanation.verdict == ETTIN_QUEUED);
    return explanation.verdict;
}

static void a_level_is_chosen_by_screen_size(void **state) {
    fixture *f = *state;
    give_levels(f);
    random_source random = {10};
    ettin_object entities[400];
    float sizes[400];
    for (uint32_t i = 0; i < COUNT_OF(entities); i++) {
        const float distance = powf(2, random_between(&random, 2, 9)),
                    half = random_between(&random, 0.1F, 1);
        entities[i] = add_box(f, (ettin_vec3){0, 0, -distance}, (ettin_vec3){half, half, half});
        sizes[i] = 1.7320508F * half / distance;
    }
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_int_equal(queue->batch_count, 3);
    for (uint32_t i = 0; i < COUNT_OF(entities); i++)
        assert_int_equal(level_in(queue, entities[i]), (sizes[i] < 0.1F) + (sizes[i] < 0.01F));
}

static void each_camera_chooses_by_its_own_lens_and_bias(void **state) {
    fixture *f = *state;
    give_levels(f);
    const ettin_object cube = add_cube(f, 0, 0, -30);
    assert_int_equal(level_of(add_camera(f, (ettin_camera_desc){.lod_bias = 4}), cube), 0);
    assert_int_equal(level_of(add_camera(f, (ettin_camera_desc){.lod_bias = 0.25F}), cube), 2);
    assert_int_equal(level_of(add_camera(f, (ettin_camera_desc){.lens.fov_y = 0.2F}), cube), 0);
    assert_int_equal(level_of(add_camera(f, (ettin_camera_desc){{true, .height = 17}}), cube), 0);
    assert_int_equal(level_of(add_camera(f, (ettin_camera_desc){{true, .height = 18}}), cube), 1);
    assert_int_equal(level_of(f->camera, cube), 1);
    assert_int_equal(level_of(f->camera, add_cube(f, 0, 0, 0)), 0);
}

static void new_levels_count_in_the_next_cull_and_an_edit_drops_them(void **state) {
    fixture *f = *state;
    const ettin_object cube = add_cube(f, 0, 0, -300);
    assert_int_equal(level_of(f->camera, cube), 0);
    give_levels(f);
    assert_int_equal(level_of(f->camera, cube), 2);

    const ettin_lod own = ettin_mesh_lod(f->cube, 2);
    assert_ok(ettin_mesh_set_lods(f->cube, &own, 1));
    assert_int_equal(level_of(f->camera, cube), 1);
    assert_int_equal(ettin_mesh_lod(f->cube, 1).submeshes->count, 6);

    assert_ok(ettin_mesh_edit(f->cube, ettin_mesh_describe(f->cube)));
    assert_int_equal(ettin_mesh_lod_count(f->cube), 1);
    assert_int_equal(level_of(f->camera, cube), 0);
}

static void nothing_is_too_far_or_too_small_unless_asked(void **state) {
    fixture *f = *state;
    assert_int_equal(verdict_on(f->camera, add_box(f, (ettin_vec3){0, 0, -999}, (ettin_vec3){0})),
                     ETTIN_QUEUED);
}

static void a_draw_distance_is_measured_from_the_eye_to_the_bounds(void **state) {
    fixture *f = *state;
    ettin_camera *camera = add_camera(f, (ettin_camera_desc){.draw_distance = 50});
    const ettin_object near = add_cube(f, 0, 0, -50.4F), far = add_cube(f, 0, 0, -50.6F);
    assert_int_equal(verdict_on(camera, near), ETTIN_QUEUED);
    assert_int_equal(verdict_on(camera, far), ETTIN_TOO_FAR);
    assert_int_equal(verdict_on(camera, add_cube(f, 35, 0, -40)), ETTIN_TOO_FAR);
    assert_int_equal(
        verdict_on(camera, add_box(f, (ettin_vec3){0, 0, -300}, (ettin_vec3){1, 1, 260})),
        ETTIN_QUEUED);

    ettin_object_settings settings = ettin_object_configuration(f->scene, near);
    settings.draw_distance = 50;
    assert_ok(ettin_object_configure(f->scene, near, &settings));
    assert_ok(ettin_object_configure(f->scene, far, &settings));
    assert_int_equal(verdict_on(f->camera, near), ETTIN_QUEUED);
    assert_int_equal(verdict_on(f->camera, far), ETTIN_TOO_FAR);
    assert_int_equal(verdict_on(add_camera(f, (ettin_camera_desc){.draw_distance = 20}), near),
                     ETTIN_TOO_FAR);
}

static void what_spans_too_little_of_the_view_is_dropped(void **state) {
    fixture *f = *state;
    ettin_camera *camera = add_camera(f, (ettin_camera_desc){.min_screen_size = 0.01F});
    assert_int_equal(verdict_on(camera, add_cube(f, 0, 0, -85)), ETTIN_QUEUED);
    assert_int_equal(verdict_on(camera, add_cube(f, 0, 0, -90)), ETTIN_TOO_SMALL);
    assert_int_equal(
        verdict_on(camera, add_box(f, (ettin_vec3){0, 0, -900}, (ettin_vec3){10, 0, 0})),
        ETTIN_QUEUED);
}

static void the_sun_is_never_too_far_or_too_small(void **state) {
    fixture *f = *state;
    ettin_camera *camera =
        add_camera(f, (ettin_camera_desc){.draw_distance = 5, .min_screen_size = 0.5F});
    const ettin_object sun = ettin_light_create(f->scene, add_node(f, 0, 900, 0),
                                                &(ettin_light_desc){ETTIN_LIGHT_DIRECTIONAL});
    assert_int_equal(verdict_on(camera, sun), ETTIN_QUEUED);
}

static void bad_levels_are_refused_by_name(void **state) {
    fixture *f = *state;
    give_levels(f);
    const ettin_lod good = {0.5F, &(ettin_index_list){0}};
    const struct {
        ettin_lod lod;
        const char *words;
    } cases[] = {
        {good, "level 2 of mesh \"box\" has a screen size"},
        {{0.1F, NULL}, "no index lists"},
        {{0, good.submeshes}, "a screen size"},
        {{0.1F, &(ettin_index_list){NULL, 3}}, "NULL"},
        {{NAN, good.submeshes}, "a screen size"},
        {{0.1F, &(ettin_index_list){(const uint32_t[]){0, 1, 24}, 3}}, "past its last vertex"},
        {{0.1F, &(ettin_index_list){(const uint32_t[]){0, 1}, 2}}, "part of a triangle"},
        {{0.1F, &(ettin_index_list){(const uint32_t[]){0}, UINT32_MAX}}, "more indices"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(ettin_mesh_set_lods(f->cube, (ettin_lod[]){good, cases[i].lod}, 2),
                         ETTIN_INVALID);
        assert_refused(f, ETTIN_INVALID, cases[i].words);
    }
    assert_int_equal(ettin_mesh_set_lods(f->cube, NULL, 1), ETTIN_INVALID);
    assert_int_equal(ettin_mesh_set_lods(f->cube, &good, ETTIN_MAX_LODS), ETTIN_TOO_LARGE);
    assert_int_equal(ettin_mesh_lod_count(f->cube), 3);
    assert_null(ettin_mesh_lod(f->cube, 3).submeshes);
    assert_ok(ettin_mesh_set_lods(f->cube, NULL, 0));
    assert_int_equal(ettin_mesh_lod_count(f->cube), 1);
}

static void generating_levels_names_the_plugin_that_it_needs(void **state) {
    (void)state;
    fixture f = {ettin_root_create(
        &(ettin_root_desc){.no_plugins_file = true, .logger = {scarcity_ignore_log}})};
    assert_int_equal(ettin_mesh_generate_lods(ettin_mesh_create_box(f.root, unit_box, NULL), 2),
                     ETTIN_UNSUPPORTED);
    assert_refused(&f, ETTIN_UNSUPPORTED, "Plugin_MeshOptimizer");
    ettin_root_destroy(f.root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(a_level_is_chosen_by_screen_size),
        EVERY_MANAGER_TEST(each_camera_chooses_by_its_own_lens_and_bias),
        EVERY_MANAGER_TEST(new_levels_count_in_the_next_cull_and_an_edit_drops_them),
        EVERY_MANAGER_TEST(nothing_is_too_far_or_too_small_unless_asked),
        EVERY_MANAGER_TEST(a_draw_distance_is_measured_from_the_eye_to_the_bounds),
        EVERY_MANAGER_TEST(what_spans_too_little_of_the_view_is_dropped),
        EVERY_MANAGER_TEST(the_sun_is_never_too_far_or_too_small),
        SCENE_TEST(bad_levels_are_refused_by_name),
        cmocka_unit_test(generating_levels_names_the_plugin_that_it_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
