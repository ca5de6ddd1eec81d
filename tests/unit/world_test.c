// What the core offers a scene manager that owns a world, as a manager that takes notes sees it.
#include "support.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    ettin_manager base;
    ettin_root *root;
    ettin_scene *scene;
    ettin_bucket bucket;
} keeper;

// What the keepers were told, and what a test has them do.
static struct {
    char text[64];
    int updates_ended, placed, removed, cameras_held;
    ettin_placed_marker marker;
    ettin_status end_status;
    void (*steer)(const keeper *self, ettin_search *search);
    ettin_status (*prepare)(keeper *self);
} notes;

static ettin_status update_bounds(ettin_manager *manager, const ettin_changes *changes) {
    keeper *self = (keeper *)manager;
    uint32_t *places = changes->nodes;
    for (uint32_t i = 0; i < changes->count; i++) {
        uint32_t *place = &places[changes->tags[i].item];
        if (!*place) {
            assert_ok(
                ettin_bucket_add(self->root, &self->bucket, changes->tags[i], changes->boxes));
            *place = self->bucket.count;
        }
        self->bucket.boxes[*place - 1] = changes->boxes[i];
    }
    return ETTIN_OK;
}

static void remove_entry(ettin_manager *manager, void *nodes, uint32_t item) {
    uint32_t *places = nodes;
    const uint32_t place = places[item];
    if (place) places[ettin_bucket_remove(&((keeper *)manager)->bucket, place - 1)] = place;
}

static void walk(const ettin_manager *manager, ettin_search *search) {
    ettin_search_take(search, &((const keeper *)manager)->bucket, ETTIN_ALL_TESTS);
}

static void find_visible(const ettin_manager *manager, void *camera, ettin_search *search) {
    const keeper *self = (const keeper *)manager;
    void **memory = camera;
    if (!*memory) {
        *memory = ettin_allocate(self->root, 1, 100);
        notes.cameras_held++;
    }
    if (notes.steer)
        notes.steer(self, search);
    else
        walk(manager, search);
}

static void release_camera(const ettin_manager *manager, void *camera) {
    ettin_free(((const keeper *)manager)->root, *(void **)camera);
    notes.cameras_held--;
}

static ettin_status attach(ettin_manager *manager, ettin_scene *scene, const char *const *texts) {
    ((keeper *)manager)->scene = scene;
    snprintf(notes.text, sizeof notes.text, "%s|%s", texts[0], texts[2]);
    return strcmp(texts[0], "bad") ? ETTIN_OK : ETTIN_INVALID;
}

static ettin_status place_marker(ettin_manager *manager, const ettin_placed_marker *marker) {
    (void)manager;
    notes.marker = *marker;
    notes.placed++;
    return ETTIN_OK;
}

static void remove_marker(ettin_manager *manager, uint32_t item) {
    (void)manager;
    assert_int_equal(item, notes.marker.object.index);
    notes.removed++;
}

static ettin_status end_update(ettin_manager *manager, void *nodes) {
    (void)manager, (void)nodes;
    notes.updates_ended++;
    return notes.end_status;
}

static ettin_status prepare_frame(ettin_manager *manager) {
    return notes.prepare((keeper *)manager);
}

static const void *extension(const ettin_manager *manager, const char *id) {
    (void)manager;
    return strcmp(id, "keeper.notes") ? NULL : &notes;
}

static uint32_t levels[8]; // by item

static uint32_t choose_lod(const ettin_manager *manager, const ettin_camera *camera,
                           const ettin_frustum *frustum, uint32_t item) {
    (void)manager;
    assert_true(camera && frustum->plane_mask);
    return levels[item];
}

static const ettin_manager_vtable vtable = {
    .size = sizeof vtable,
    .node_size = sizeof(uint32_t),
    .camera_size = sizeof(void *),
    .update_bounds = update_bounds,
    .remove = remove_entry,
    .walk = walk,
    .find_visible = find_visible,
    .attach = attach,
    .place_marker = place_marker,
    .remove_marker = remove_marker,
    .end_update = end_update,
    .release_camera = release_camera,
    .prepare_frame = prepare_frame,
    .extension = extension,
    .choose_lod = choose_lod,
};

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    (void)name, (void)values;
    keeper *self = ettin_allocate(root, 1, sizeof *self);
    *self = (keeper){.base = {&vtable}, .root = root};
    return &self->base;
}

static void destroy_instance(ettin_manager *manager) {
    keeper *self = (keeper *)manager;
    ettin_bucket_release(self->root, &self->bucket);
    ettin_free(self->root, self);
}

static const ettin_manager_factory factory = {
    .size = sizeof factory,
    .metadata = {.type_name = "keeper", .world_geometry_supported = true},
    .options = (const ettin_option[]){{"title", "", ETTIN_OPTION_TEXT},
                                      {"count", "", ETTIN_OPTION_INTEGER},
                                      {"note", "", ETTIN_OPTION_TEXT}},
    .option_count = 3,
    .create_instance = create_instance,
    .destroy_instance = destroy_instance,
    .marker_types = (const char *const[]){"first", "second", NULL},
};

static int set_up(void **state) {
    fixture_set_up(state);
    const fixture *f = *state;
    assert_ok(ettin_root_add_factory(f->root, &factory));
    memset(&notes, 0, sizeof notes);
    assert_ok(ettin_scene_set_manager(f->scene, "keeper"));
    notes.updates_ended = 0;
    return 0;
}

static void text_options_reach_attach(void **state) {
    const fixture *f = *state;
    assert_string_equal(notes.text, "|");
    assert_ok(ettin_scene_set_manager(f->scene, "keeper note=a=b count=2 title=\"two  words\""));
    assert_string_equal(notes.text, "two  words|a=b");
    notes.text[0] = 0;
    assert_ok(ettin_scene_shift_origin(f->scene, (ettin_vec3){1, 0, 0}));
    assert_string_equal(notes.text, "two  words|a=b");

    assert_int_equal(ettin_scene_set_manager(f->scene, "keeper title=\"open"), ETTIN_INVALID);
    assert_contains(ettin_root_last_error(f->root).message, "quote is not closed");
    assert_int_equal(ettin_scene_set_manager(f->scene, "keeper title=bad"), ETTIN_INVALID);
    assert_contains(ettin_root_last_error(f->root).message, "\"keeper\" could not attach");
}

static void an_update_ends_once_however_many_batches_it_had(void **state) {
    fixture *f = *state;
    ettin_object last = {0};
    for (int i = 0; i < 3 * ETTIN_MAX_CHANGES; i++) last = add_cube(f, (float)i, 0, -5);
    assert_non_null(ettin_camera_cull(f->camera));
    assert_non_null(ettin_camera_cull(f->camera));
    assert_int_equal(notes.updates_ended, 1);
    assert_same_handle(ettin_scene_object_at(f->scene, last.index), last);

    assert_ok(ettin_object_destroy(f->scene, last));
    assert_false(ettin_scene_object_at(f->scene, last.index).generation);
    notes.end_status = ETTIN_IO_ERROR;
    assert_null(ettin_camera_cull(f->camera));
    notes.end_status = ETTIN_OK;
    assert_non_null(ettin_camera_cull(f->camera));
    assert_int_equal(notes.updates_ended, 3);
}

static void assert_placed(const fixture *f, int times, float x) {
    assert_ok(ettin_scene_update(f->scene));
    assert_int_equal(notes.placed, times);
    assert_near(notes.marker.world.rows[0][3], x, 0);
}

static void a_manager_hears_what_becomes_of_the_markers_that_it_lists(void **state) {
    const fixture *f = *state;
    const ettin_node parent = ettin_node_create(f->scene, NULL);
    const ettin_node node = ettin_node_create(f->scene, &(ettin_node_desc){.parent = parent});
    ettin_marker_create(f->scene, node, &(ettin_marker_desc){"unlisted"});
    assert_null(ettin_scene_suited_factory(f->scene));
    const ettin_object marker =
        ettin_marker_create(f->scene, node, &(ettin_marker_desc){"second", "data", 5, &parent, 1});
    assert_placed(f, 1, 0);
    assert_int_equal(notes.marker.type, 1);
    assert_same_handle(notes.marker.desc->links[0], parent);

    assert_ok(ettin_node_set_position(f->scene, parent, (ettin_vec3){3, 0, 0}));
    assert_placed(f, 2, 3);
    assert_ok(ettin_object_set_visible(f->scene, marker, false));
    assert_placed(f, 3, 3);
    assert_false(notes.marker.visible);
    assert_ok(ettin_marker_write(f->scene, marker, 3, "e", 1));
    assert_placed(f, 4, 3);
    assert_string_equal(notes.marker.desc->bytes, "date");
    assert_ok(ettin_scene_shift_origin(f->scene, (ettin_vec3){1, 0, 0}));
    assert_placed(f, 5, 2);

    assert_ok(ettin_scene_set_manager(f->scene, "flat"));
    assert_ptr_equal(ettin_scene_suited_factory(f->scene), &factory);
    assert_ok(ettin_scene_set_manager(f->scene, "keeper"));
    assert_placed(f, 6, 2);
    assert_int_equal(ettin_queue_objects(ettin_camera_cull(f->camera), NULL, 0), 0);
    assert_int_equal(notes.removed, 0);
    assert_ok(ettin_node_destroy(f->scene, parent));
    assert_int_equal(notes.removed, 1);
}

static void what_a_manager_keeps_for_a_camera_is_released(void **state) {
    const fixture *f = *state;
    ettin_camera *other = ettin_camera_create(f->scene, NULL, NULL);
    assert_null(ettin_camera_manager_state(other));
    ettin_camera *const cameras[] = {f->camera, other, ettin_camera_companion(other),
                                     ettin_camera_companion(f->camera)};
    for (int i = 0; i < 8; i++) assert_non_null(ettin_camera_cull(cameras[i % 4]));
    assert_non_null(ettin_camera_manager_state(other));
    assert_int_equal(notes.cameras_held, 4);
    ettin_camera_destroy(other);
    assert_int_equal(notes.cameras_held, 2);
    assert_ok(ettin_scene_set_manager(f->scene, "keeper"));
    assert_int_equal(notes.cameras_held, 0);
}

// What is right of x = 1 or above y = 1, relative to the eye.
static void look_right_and_up(const keeper *self, ettin_search *search) {
    assert_non_null(ettin_search_frustum(search));
    ettin_search_narrow(search, &(ettin_plane){{5, 0, 0}, -5}, 1);
    walk(&self->base, search);
    ettin_search_narrow(search, &(ettin_plane){{0, 1, 0}, -1}, 1);
    walk(&self->base, search);
}

static void a_narrowed_cull_queues_each_object_once_and_explains_the_rest(void **state) {
    fixture *f = *state;
    assert_ok(ettin_camera_look_at(f->camera, (ettin_vec3){100, 0, 0}, (ettin_vec3){100, 0, -1},
                                   (ettin_vec3){0}));
    const ettin_object touching = add_cube(f, 100.5F, 0, -9), neither = add_cube(f, 100, 0, -9);
    add_cube(f, 200, 0, -9); // inside a plane, but out of view
    for (int i = 0; i < 300; i++) add_cube(f, 103, 3, -9 - (float)i);
    notes.steer = look_right_and_up;
    for (int i = 0; i < 2; i++)
        assert_int_equal(ettin_camera_cull(f->camera)->counts.entities, 301);

    ettin_explanation why;
    assert_ok(ettin_camera_explain(f->camera, touching, &why));
    assert_int_equal(why.verdict, ETTIN_QUEUED);
    assert_ok(ettin_camera_explain(f->camera, neither, &why));
    assert_int_equal(why.verdict, ETTIN_DROPPED_BY_MANAGER);
    assert_contains(why.text, "\"keeper\"");
}

static void narrow_too_much(const keeper *self, ettin_search *search) {
    static const ettin_plane planes[ETTIN_MAX_NARROWING_PLANES + 1];
    ettin_search_narrow(search, planes, ETTIN_MAX_NARROWING_PLANES + 1);
    walk(&self->base, search);
}

static void too_many_planes_are_the_managers_fault(void **state) {
    const fixture *f = *state;
    notes.steer = narrow_too_much;
    assert_null(ettin_camera_cull(f->camera));
    assert_int_equal(ettin_root_last_error(f->root).status, ETTIN_PLUGIN_FAULT);
}

static void a_manager_may_choose_levels_of_detail(void **state) {
    fixture *f = *state;
    const ettin_index_list *whole = ettin_mesh_lod(f->cube, 0).submeshes;
    assert_ok(ettin_mesh_set_lods(f->cube, (ettin_lod[]){{1e-5F, whole}, {1e-6F, whole}}, 2));
    ettin_object by_level[3];
    for (int i = 1; i <= 3; i++) by_level[i % 3] = add_cube(f, 0, 0, -5);
    for (int i = 0; i < 3; i++)
        levels[by_level[i].index] = (uint32_t[]){ETTIN_LOD_BY_SIZE, 1, 7}[i];
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_int_equal(queue->batch_count, 3);
    for (const ettin_batch *batch = queue->batches; batch < queue->batches + 3; batch++)
        assert_int_equal(batch->items[0], by_level[batch->lod].index);
}

static void an_entity_occludes_at_the_level_that_its_manager_chooses(void **state) {
    fixture *f = *state;
    const ettin_object behind = add_box(f, (ettin_vec3){0, 0, -9}, (ettin_vec3){0.1F, 0.1F, 0.1F});
    ettin_mesh *mesh = ettin_mesh_create_box(f->root, (ettin_box){{-1, -1, -6}, {1, 1, -5}}, NULL);
    assert_ok(ettin_mesh_set_lods(mesh, &(ettin_lod){1e-5F, &(ettin_index_list){0}}, 1));
    const ettin_node node = ettin_node_create(f->scene, &(ettin_node_desc){.mesh = mesh});
    assert_ok(ettin_scene_make_occluders(f->scene, node));
    for (uint32_t level = 0; level < 2; level++) {
        levels[ettin_node_first_object(f->scene, node).index] = level;
        assert_int_equal(camera_keeps(f->camera, behind), level == 1);
    }
}

static ettin_status page_in(keeper *self) {
    ettin_mesh *mesh = ettin_mesh_create_plane(self->root, 1, 1, NULL);
    ettin_node_create(self->scene, &(ettin_node_desc){.position = {0, -1, -5}, .mesh = mesh});
    ettin_mesh_destroy(mesh);

    assert_int_equal(ettin_scene_prepare_frame(self->scene), ETTIN_BUSY);
    assert_int_equal(ettin_scene_set_manager(self->scene, "flat"), ETTIN_BUSY);
    assert_int_equal(ettin_scene_shift_origin(self->scene, (ettin_vec3){1, 0, 0}), ETTIN_BUSY);
    ettin_scene_destroy(self->scene);
    ettin_root_destroy(self->root);
    return ettin_scene_update(self->scene);
}

static void a_manager_may_edit_between_frames_but_not_destroy_itself(void **state) {
    const fixture *f = *state;
    notes.prepare = page_in;
    assert_ok(ettin_scene_prepare_frame(f->scene));
    assert_int_equal(ettin_camera_cull(f->camera)->counts.entities, 1);
    assert_ok(ettin_scene_set_manager(f->scene, "flat"));
    assert_ok(ettin_scene_prepare_frame(f->scene));
    assert_int_equal(ettin_camera_cull(f->camera)->counts.entities, 1);
}

static void extensions_are_found_by_id(void **state) {
    const fixture *f = *state;
    assert_ptr_equal(ettin_scene_extension(f->scene, "keeper.notes"), &notes);
    assert_null(ettin_scene_extension(f->scene, "keeper.other"));
    assert_ptr_equal(((keeper *)ettin_scene_manager(f->scene))->scene, f->scene);
    assert_ok(ettin_scene_set_manager(f->scene, "flat"));
    assert_null(ettin_scene_extension(f->scene, "keeper.notes"));
}

static ettin_status load_one_node(ettin_import *import) {
    ettin_node_create(import->scene, &(ettin_node_desc){.parent = import->top});
    return ETTIN_OK;
}

static void a_world_replaces_the_last_unless_it_fails_to_load(void **state) {
    const fixture *f = *state;
    static const char *const extensions[] = {"world", NULL};
    static const ettin_importer importer = {sizeof importer, "world", extensions, load_one_node};
    const char *path = "world_test.world", *text = "anything";
    assert_ok(ettin_root_add_importer(f->root, &importer));
    assert_ok(ettin_file_write(f->root, path, text, strlen(text)));
    assert_ok(ettin_scene_set_world(f->scene, path));
    const ettin_node first = ettin_scene_world(f->scene);
    assert_int_equal(ettin_scene_set_world(f->scene, "missing.world"), ETTIN_NOT_FOUND);
    assert_true(ettin_node_exists(f->scene, first));
    assert_ok(ettin_scene_set_world(f->scene, path));
    assert_false(ettin_node_exists(f->scene, first));
    assert_int_equal(ettin_scene_count(f->scene).nodes, 2);

    assert_ok(ettin_scene_set_manager(f->scene, "flat"));
    assert_int_equal(ettin_scene_set_world(f->scene, path), ETTIN_UNSUPPORTED);
    assert_ok(ettin_scene_set_world(f->scene, NULL));
    assert_int_equal(ettin_scene_count(f->scene).nodes, 0);
    assert_int_equal(remove(path), 0);
}

static void a_custom_object_with_a_mesh_is_queued_and_hit_as_an_entity_is(void **state) {
    static const ettin_custom_type type = {"thing"};
    fixture *f = *state;
    const ettin_node node = ettin_node_create(f->scene, &(ettin_node_desc){.position = {0, 0, -5}});
    const ettin_box claimed = {{0, 0, 0}, {3, 1, 1}};
    const ettin_object thing = ettin_custom_create(f->scene, node, &type, claimed, NULL);
    ettin_material *glass =
        ettin_material_create(f->root, &(ettin_material_desc){.alpha_mode = ETTIN_ALPHA_BLEND});
    assert_ok(ettin_custom_set_mesh(f->scene, thing, f->cube, glass));
    ettin_material_destroy(glass);
    const ettin_batch *batch = ettin_camera_cull(f->camera)->batches;
    assert_true(batch->kind == ETTIN_KIND_CUSTOM && batch->mesh == f->cube && batch->transparent);

    assert_ok(ettin_node_set_position(f->scene, node, (ettin_vec3){0, 0, -6}));
    ettin_hit hit;
    uint32_t count = 0;
    ettin_ray_query query = {{{2, 0.25F, 0}, {0, 0, -1}}};
    assert_ok(ettin_query_ray(f->scene, &query, &hit, 1, &count));
    assert_int_equal(count, 1);
    query = (ettin_ray_query){{{-0.25F, 0, 0}, {0, 0, -1}}, .triangles = true};
    assert_ok(ettin_query_ray(f->scene, &query, &hit, 1, &count));
    assert_near(hit.distance, 5.5, 1e-5);

    assert_ok(ettin_custom_set_mesh(f->scene, thing, NULL, NULL));
    assert_null(ettin_camera_cull(f->camera)->batches->mesh);
}

#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, fixture_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(text_options_reach_attach),
        WORLD_TEST(an_update_ends_once_however_many_batches_it_had),
        WORLD_TEST(a_manager_hears_what_becomes_of_the_markers_that_it_lists),
        WORLD_TEST(what_a_manager_keeps_for_a_camera_is_released),
        WORLD_TEST(a_narrowed_cull_queues_each_object_once_and_explains_the_rest),
        WORLD_TEST(too_many_planes_are_the_managers_fault),
        WORLD_TEST(a_manager_may_choose_levels_of_detail),
        WORLD_TEST(an_entity_occludes_at_the_level_that_its_manager_chooses),
        WORLD_TEST(a_manager_may_edit_between_frames_but_not_destroy_itself),
        WORLD_TEST(extensions_are_found_by_id),
        WORLD_TEST(a_world_replaces_the_last_unless_it_fails_to_load),
        SCENE_TEST(a_custom_object_with_a_mesh_is_queued_and_hit_as_an_entity_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
