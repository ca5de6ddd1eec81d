// Edits of meshes and materials, and of who uses them: how scenes follow, and what becomes of a
// queue that was filled before them.
#include "unit/content.h"

static void count_freed(void *user, uint64_t id) {
    (void)id;
    ++*(int *)user;
}

static const ettin_vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};

static ettin_submesh triangle(ettin_material *material) {
    return (ettin_submesh){.vertex_count = 3, .positions = corners, .material = material};
}

static ettin_mesh *make_mesh(fixture *f, const ettin_submesh *submeshes, uint32_t count) {
    return ettin_mesh_create(f->root, &(ettin_mesh_desc){"mesh", submeshes, count});
}

// An entity in view that has the only hold on its mesh, which has the only one on its material.
static ettin_object add_sole_user(fixture *f) {
    ettin_material *material = ettin_material_create(f->root, &(ettin_material_desc){"paint"});
    const ettin_submesh submesh = triangle(material);
    ettin_mesh *mesh = make_mesh(f, &submesh, 1);
    const ettin_object entity = ettin_entity_create(f->scene, add_node(f, 0, 0, -5), mesh, NULL);
    ettin_material_destroy(material);
    ettin_mesh_destroy(mesh);
    return entity;
}

static void destroy_object(fixture *f, ettin_object entity) {
    assert_ok(ettin_object_destroy(f->scene, entity));
}

static void destroy_node(fixture *f, ettin_object entity) {
    assert_ok(ettin_node_destroy(f->scene, ettin_object_node(f->scene, entity)));
}

static void hide_then_destroy(fixture *f, ettin_object entity) {
    assert_ok(ettin_object_set_visible(f->scene, entity, false));
    destroy_object(f, entity);
}

static void replace_mesh(fixture *f, ettin_object entity) {
    assert_ok(ettin_entity_set_mesh(f->scene, entity, f->cube, NULL));
}

static void replace_material(fixture *f, ettin_object entity) {
    const ettin_submesh bare = triangle(NULL);
    assert_ok(
        ettin_mesh_edit(ettin_entity_mesh(f->scene, entity), &(ettin_mesh_desc){"mesh", &bare, 1}));
}

static void a_queue_keeps_its_resources_until_the_last_camera_culls_again(void **state) {
    fixture *f = *state;
    static const struct {
        void (*edit)(fixture *f, ettin_object entity);
        int frees;
    } cases[] = {{destroy_object, 2},
                 {destroy_node, 2},
                 {hide_then_destroy, 2},
                 {replace_mesh, 2},
                 {replace_material, 1}};
    int freed = 0;
    assert_ok(ettin_root_add_resource_listener(f->root, count_freed, &freed));
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        const ettin_object entity = add_sole_user(f);
        ettin_camera *other = ettin_camera_create(f->scene, NULL, NULL);
        const ettin_queue *queue = ettin_camera_cull(ettin_camera_companion(other));
        assert_true(camera_keeps(f->camera, entity));
        freed = 0;
        cases[i].edit(f, entity);
        assert_non_null(ettin_camera_cull(f->camera));
        assert_int_equal(freed, 0);
        assert_string_equal(ettin_mesh_describe(queue->batches[0].mesh)->name, "mesh");
        assert_string_equal(ettin_material_describe(queue->batches[0].material)->name, "paint");

        ettin_camera_destroy(other);
        assert_int_equal(freed, cases[i].frees);
        if (ettin_object_exists(f->scene, entity)) destroy_object(f, entity);
        assert_non_null(ettin_camera_cull(f->camera));
    }
    ettin_root_remove_resource_listener(f->root, count_freed, &freed);
}

static void a_queue_keeps_nothing_that_it_does_not_draw(void **state) {
    fixture *f = *state;
    add_cube(f, 0, 0, -10);
    assert_non_null(ettin_camera_cull(f->camera));
    int freed = 0;
    assert_ok(ettin_root_add_resource_listener(f->root, count_freed, &freed));
    destroy_object(f, add_sole_user(f));
    assert_int_equal(freed, 2);
    ettin_root_remove_resource_listener(f->root, count_freed, &freed);
}

static void a_batch_never_names_a_submesh_or_level_that_its_mesh_has_lost(void **state) {
    fixture *f = *state;
    const ettin_submesh parts[] = {triangle(NULL), triangle(NULL)};
    const ettin_index_list lists[] = {{(uint32_t[]){0, 1, 2}, 3}, {(uint32_t[]){0, 1, 2}, 3}};
    const ettin_lod levels[] = {{0.5F, lists}, {0.25F, lists}};
    ettin_mesh *mesh = make_mesh(f, parts, 2);
    assert_ok(ettin_mesh_set_lods(mesh, levels, 2));
    const ettin_object entity = ettin_entity_create(f->scene, add_node(f, 0, 0, -99), mesh, NULL);
    ettin_entity_create(f->scene, add_node(f, 0, 0, -9), make_mesh(f, parts, 2), NULL);
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_true(queue->batch_count == 4 && queue->batches[1].lod == 2);

    assert_ok(ettin_mesh_set_lods(mesh, levels, 1));
    assert_true(queue->batches[0].lod == 1 && queue->batches[1].lod == 1);
    assert_ok(ettin_mesh_edit(mesh, &(ettin_mesh_desc){"mesh", parts, 1}));
    assert_true(queue->batches[0].lod == 0 && queue->batches[0].count == 1);
    assert_true(queue->batches[1].submesh == 0 && queue->batches[1].count == 0);
    assert_true(queue_holds(queue, entity));
    assert_true(queue->batches[3].submesh == 1 && queue->batches[3].count == 1);
    assert_int_equal(ettin_queue_objects(queue, NULL, 0), 2);
}

static ettin_status resize(ettin_mesh *mesh, float half) {
    const ettin_box bounds = {{-half, -half, -half}, {half, half, half}};
    return ettin_mesh_edit(mesh, &(ettin_mesh_desc){.bounds = &bounds});
}

static void entities_follow_their_meshes_through_random_edits(void **state) {
    fixture *f = *state;
    enum { MESHES = 40, ENTITIES = 300 };
    random_source random = {5};
    ettin_mesh *meshes[MESHES];
    ettin_object entities[ENTITIES] = {0};
    for (int i = 0; i < MESHES; i++) meshes[i] = ettin_mesh_create_box(f->root, unit_box, NULL);
    for (int step = 0; step < 3000; step++) {
        ettin_mesh *mesh = meshes[random_below(&random, MESHES)];
        ettin_object *entity = &entities[random_below(&random, ENTITIES)];
        const uint32_t choice = random_below(&random, 5);
        if (!ettin_object_exists(f->scene, *entity))
            *entity = ettin_entity_create(f->scene, add_node(f, 0, 0, 0), mesh, NULL);
        else if (choice == 0)
            destroy_node(f, *entity);
        else if (choice == 1)
            assert_ok(ettin_entity_set_mesh(f->scene, *entity, mesh, NULL));
        else if (choice == 2)
            assert_ok(ettin_object_set_visible(f->scene, *entity, step % 2));
        else
            assert_ok(resize(mesh, random_between(&random, 1, 9)));
        if (step % 20) continue;

        uint32_t found = 0, expected = 0;
        assert_ok(
            ettin_query_box(f->scene, (ettin_box){{5, 0, 0}, {5, 0, 0}}, NULL, NULL, 0, &found));
        for (int i = 0; i < ENTITIES; i++)
            if (ettin_object_exists(f->scene, entities[i]))
                expected +=
                    ettin_mesh_describe(ettin_entity_mesh(f->scene, entities[i]))->bounds->max.x >=
                    5;
        assert_int_equal(found, expected);
    }
}

static void a_wall_that_turns_to_glass_stops_occluding_whatever_follows_the_edit(void **state) {
    fixture *f = *state;
    ettin_material *material = ettin_material_create(f->root, NULL);
    ettin_mesh *slab =
        ettin_mesh_create_box(f->root, (ettin_box){{-5, -5, -1}, {5, 5, 0}}, material);
    const ettin_object wall = ettin_entity_create(f->scene, add_node(f, 0, 0, -10), slab, NULL);
    assert_ok(ettin_scene_make_occluders(f->scene, (ettin_node){0}));
    const ettin_object behind = add_cube(f, 0, 0, -20);
    assert_ok(ettin_material_edit(material, &(ettin_material_desc){.base_color = {1, 0, 0, 1}}));
    assert_false(camera_keeps(f->camera, behind));

    assert_ok(
        ettin_material_edit(material, &(ettin_material_desc){.alpha_mode = ETTIN_ALPHA_BLEND}));
    ettin_object_settings settings = ettin_object_configuration(f->scene, wall);
    settings.casts_shadows = false;
    assert_ok(ettin_object_configure(f->scene, wall, &settings));
    assert_true(camera_keeps(f->camera, behind));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_queue_keeps_its_resources_until_the_last_camera_culls_again),
        SCENE_TEST(a_queue_keeps_nothing_that_it_does_not_draw),
        SCENE_TEST(a_batch_never_names_a_submesh_or_level_that_its_mesh_has_lost),
        EVERY_MANAGER_TEST(entities_follow_their_meshes_through_random_edits),
        SCENE_TEST(a_wall_that_turns_to_glass_stops_occluding_whatever_follows_the_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
