// Meshes that are culled in parts.
#include "content.h"

#include <string.h>

enum { SIDE = 24, VERTICES = SIDE * SIDE, TRIANGLES = 2 * (SIDE - 1) * (SIDE - 1) };

// Rough ground, 40 across. A vertex's first texture coordinate is its number.
typedef struct {
    ettin_vec3 positions[VERTICES];
    ettin_vec2 uvs[VERTICES];
    uint32_t indices[3 * TRIANGLES];
} ground;

static ettin_submesh lay_ground(ground *g, random_source *random, ettin_material *material) {
    uint32_t *index = g->indices;
    for (uint32_t i = 0; i < VERTICES; i++) {
        const uint32_t column = i % SIDE, row = i / SIDE;
        g->positions[i] =
            (ettin_vec3){40.0F * (float)column / (SIDE - 1) - 20, random_between(random, -1, 1),
                         40.0F * (float)row / (SIDE - 1) - 20};
        g->uvs[i] = (ettin_vec2){(float)i, 0};
        if (column == SIDE - 1 || row == SIDE - 1) continue;
        memcpy(index, (uint32_t[]){i, i + SIDE, i + 1, i + SIDE + 1, i + 1, i + SIDE},
               6 * sizeof i);
        index += 6;
    }
    return (ettin_submesh){.vertex_count = VERTICES,
                           .index_count = 3 * TRIANGLES,
                           .positions = g->positions,
                           .uvs = g->uvs,
                           .indices = g->indices,
                           .material = material};
}

static ground field;

static ettin_mesh *make_ground(fixture *f, ettin_material *material) {
    const ettin_submesh submesh = lay_ground(&field, &(random_source){1}, material);
    return ettin_mesh_create(f->root,
                             &(ettin_mesh_desc){.submeshes = &submesh, .submesh_count = 1});
}

static ettin_object add_split(fixture *f, ettin_mesh *mesh, ettin_vec3 position) {
    const ettin_node node =
        ettin_node_create(f->scene, &(ettin_node_desc){.position = position, .mesh = mesh});
    assert_ok(ettin_scene_split_meshes(f->scene, node));
    return ettin_node_first_object(f->scene, node);
}

static uint32_t triangles_queued(const ettin_queue *queue) {
    uint32_t count = 0;
    for (const ettin_batch *b = queue->batches; b < queue->batches + queue->batch_count; b++)
        count += b->count * ettin_mesh_lod(b->mesh, b->lod).submeshes[b->submesh].count / 3;
    return count;
}

// Finds each of the batch's triangles in the field by its corners, and counts it.
static void tally(const ettin_batch *batch, uint8_t *times_drawn) {
    const ettin_submesh *part = &ettin_mesh_describe(batch->mesh)->submeshes[batch->submesh];
    const ettin_index_list list = ettin_mesh_lod(batch->mesh, batch->lod).submeshes[batch->submesh];
    for (uint32_t i = 0; i < list.count; i += 3) {
        uint32_t corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            assert_true(list.indices[i + k] < part->vertex_count);
            corners[k] = (uint32_t)part->uvs[list.indices[i + k]].x;
            assert_memory_equal(&part->positions[list.indices[i + k]], &field.positions[corners[k]],
                                sizeof(ettin_vec3));
        }
        const bool is_second = corners[0] > corners[1];
        const uint32_t cell = is_second ? corners[1] - 1 : corners[0];
        const size_t triangle = 2 * (cell - cell / SIDE) + is_second;
        assert_memory_equal(corners, &field.indices[3 * triangle], sizeof corners);
        times_drawn[triangle]++;
    }
}

static void assert_draws_what_is_in_view(fixture *f, const ettin_queue *queue,
                                         ettin_object entity) {
    uint8_t times_drawn[TRIANGLES] = {0};
    const ettin_transform world =
        ettin_node_world_transform(f->scene, ettin_object_node(f->scene, entity));
    for (const ettin_batch *b = queue->batches; b < queue->batches + queue->batch_count; b++)
        for (uint32_t i = 0; i < b->count; i++) {
            if (b->items[i] != entity.index) continue;
            assert_int_equal(b->mirrored, ettin_transform_is_mirrored(world));
            tally(b, times_drawn);
        }
    ettin_camera_view view;
    assert_ok(ettin_camera_get_view(f->camera, ETTIN_DEPTH_ZERO_TO_ONE, &view));
    for (uint32_t i = 0; i < 3 * TRIANGLES; i++) {
        const ettin_vec3 corner = ettin_transform_point(world, field.positions[field.indices[i]]);
        assert_in_range(times_drawn[i / 3],
                        ettin_frustum_test_point(&view.frustum, corner) == ETTIN_INSIDE, 1);
    }
}

static void each_triangle_in_view_is_drawn_once(void **state) {
    fixture *f = *state;
    random_source random = {7};
    ettin_mesh *mesh = make_ground(f, NULL);
    ettin_object entities[4];
    for (uint32_t i = 0; i < COUNT_OF(entities); i++)
        entities[i] = ettin_entity_create(
            f->scene, add_random_node(f, &random, (ettin_node){0}, 30), mesh, NULL);
    assert_ok(ettin_scene_split_meshes(f->scene, (ettin_node){0}));

    uint32_t queued = 0, whole = 0;
    for (int round = 0; round < 40; round++) {
        ettin_camera_desc desc = {.lens = {.orthographic = round % 4 == 0, .height = 30}};
        desc.pose.position = random_vec3(&random, 30);
        desc.pose.orientation = random_quat(&random);
        assert_ok(ettin_camera_edit(f->camera, &desc));
        const ettin_queue *queue = ettin_camera_cull(f->camera);
        ettin_object listed[COUNT_OF(entities)];
        const uint32_t count = ettin_queue_objects(queue, listed, COUNT_OF(listed));
        assert_int_equal(count, queue->counts.entities);
        for (uint32_t i = 0; i < COUNT_OF(entities); i++) {
            ettin_explanation why;
            assert_ok(ettin_camera_explain(f->camera, entities[i], &why));
            uint32_t times_listed = 0;
            for (uint32_t k = 0; k < count; k++)
                times_listed += listed[k].index == entities[i].index;
            assert_int_equal(times_listed, why.verdict == ETTIN_QUEUED);
            assert_draws_what_is_in_view(f, queue, entities[i]);
        }
        queued += triangles_queued(queue);
        whole += queue->counts.entities * TRIANGLES;
    }
    assert_true(queued < whole / 2);
}

static void parts_behind_an_occluder_are_left_out(void **state) {
    fixture *f = *state;
    add_split(f, make_ground(f, NULL), (ettin_vec3){0, -3, -45});
    assert_int_equal(triangles_queued(ettin_camera_cull(f->camera)), TRIANGLES);
    assert_int_equal(ettin_camera_cull(f->camera)->batch_count, 1);
    ettin_occluder_create_box(f->scene, add_node(f, 0, 0, 0),
                              (ettin_box){{-50, -50, -36}, {50, 50, -35}});
    assert_in_range(triangles_queued(ettin_camera_cull(f->camera)), TRIANGLES / 4, TRIANGLES / 2);
}

static void instances_share_batches_and_distant_ones_are_whole(void **state) {
    fixture *f = *state;
    ettin_mesh *mesh = make_ground(f, NULL);
    for (int i = 0; i < 6; i++) add_split(f, mesh, (ettin_vec3){0, 0, i < 3 ? -50 : -500});
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_int_equal(queue->batch_count, 2);
    assert_true(queue->batches[0].count == 3 && queue->batches[0].mesh != mesh);
    assert_true(queue->batches[1].count == 3 && queue->batches[1].mesh == mesh);
    assert_int_equal(queue->counts.entities, 6);
}

static void a_transparent_submesh_stays_whole_and_a_level_of_detail_too(void **state) {
    fixture *f = *state;
    ettin_material *material = ettin_material_create(f->root, NULL);
    ettin_mesh *mesh = make_ground(f, material);
    add_split(f, mesh, (ettin_vec3){0, -3, 0});
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_true(triangles_queued(queue) < TRIANGLES);
    assert_ptr_equal(queue->batches[0].material, material);

    assert_ok(
        ettin_material_edit(material, &(ettin_material_desc){.alpha_mode = ETTIN_ALPHA_BLEND}));
    queue = ettin_camera_cull(f->camera);
    assert_true(queue->batch_count == 1 && queue->batches[0].mesh == mesh);
    assert_true(queue->counts.entities == 1 && ettin_queue_objects(queue, NULL, 0) == 1);

    assert_ok(ettin_material_edit(material, &(ettin_material_desc){0}));
    assert_ok(
        ettin_mesh_set_lods(mesh, &(ettin_lod){1000, &(ettin_index_list){field.indices, 3}}, 1));
    assert_int_equal(triangles_queued(ettin_camera_cull(f->camera)), 1);
}

static void the_entity_keeps_its_identity(void **state) {
    fixture *f = *state;
    ettin_mesh *mesh = make_ground(f, NULL);
    const ettin_object entity = add_split(f, mesh, (ettin_vec3){0, -3, 0});
    assert_ptr_equal(ettin_entity_mesh(f->scene, entity), mesh);
    assert_int_equal(ettin_scene_count(f->scene).entities, 1);
    assert_int_equal(ettin_scene_count(f->scene).triangles, TRIANGLES);
    ettin_hit hit;
    uint32_t count = 0;
    assert_ok(ettin_query_ray(
        f->scene, &(ettin_ray_query){.ray.direction.y = -1, .triangles = true}, &hit, 1, &count));
    assert_same_handle(hit.object, entity);

    assert_ok(ettin_object_set_visible(f->scene, entity, false));
    assert_int_equal(ettin_camera_cull(f->camera)->batch_count, 0);
    assert_ok(ettin_object_set_visible(f->scene, entity, true));
    assert_ok(ettin_node_set_position(f->scene, ettin_object_node(f->scene, entity),
                                      (ettin_vec3){30, -3, -20}));
    assert_draws_what_is_in_view(f, ettin_camera_cull(f->camera), entity);
}

static void a_queue_outlasts_an_edit_which_makes_the_mesh_whole_again(void **state) {
    fixture *f = *state;
    ettin_mesh *mesh = make_ground(f, NULL);
    const ettin_object entity = add_split(f, mesh, (ettin_vec3){0, -3, 0});
    const ettin_queue *queue = ettin_camera_cull(f->camera);
    assert_ok(ettin_mesh_edit(mesh, ettin_mesh_describe(f->cube)));
    assert_draws_what_is_in_view(f, queue, entity);

    assert_ok(ettin_node_set_position(f->scene, ettin_object_node(f->scene, entity),
                                      (ettin_vec3){0, 0, -2}));
    queue = ettin_camera_cull(f->camera);
    assert_true(queue->batch_count == 1 && queue->batches[0].mesh == mesh);
}

static void split_and_cull_in_scarcity(scarcity *s) {
    fixture *f = &s->f;
    ettin_node_create(
        f->scene, &(ettin_node_desc){.position.y = -3,
                                     .mesh = make_ground(f, ettin_material_create(f->root, NULL))});
    f->camera = ettin_camera_create(f->scene, NULL, NULL);
    scarcity_begin(s);
    scarcity_end(s, ettin_scene_split_meshes(f->scene, (ettin_node){0}) == ETTIN_OK &&
                        ettin_camera_cull(f->camera));
    assert_draws_what_is_in_view(f, ettin_camera_cull(f->camera),
                                 ettin_scene_next_object(f->scene, (ettin_object){0}));
}

static void a_shortage_of_memory_loses_nothing(void **state) {
    (void)state;
    under_scarcity(split_and_cull_in_scarcity);
}

// Loose triangles, which hide little, in each of many submeshes.
static ettin_mesh *create_litter(ettin_root *root) {
    enum { SUBMESHES = 100, CORNERS = 300 };
    random_source random = {1};
    ettin_vec3 corners[CORNERS];
    ettin_submesh submeshes[SUBMESHES];
    for (int i = 0; i < CORNERS; i++) corners[i] = random_vec3(&random, 1);
    for (int i = 0; i < SUBMESHES; i++)
        submeshes[i] = (ettin_submesh){.vertex_count = CORNERS, .positions = corners};
    return ettin_mesh_create(root, &(ettin_mesh_desc){"litter", submeshes, SUBMESHES});
}

// A file of a few kilobytes can hold such a heap, and a level's entities are split and occlude.
static void a_heap_of_instances_is_culled_in_bounded_memory(void **state) {
    (void)state;
    enum { COUNT = 50000 };
    scarcity memory = {.countdown = -1};
    ettin_root *root = ettin_root_create(
        &(ettin_root_desc){.no_plugins_file = true, .allocator = {scarcity_reallocate, &memory}});
    ettin_scene *scene = ettin_scene_create(root, "flat");
    ettin_camera *camera = ettin_camera_create(scene, NULL, NULL);
    const ettin_node_desc desc = {.position = {0, 0, -4}, .mesh = create_litter(root)};
    for (int i = 0; i < COUNT; i++) ettin_node_create(scene, &desc);

    assert_ok(ettin_scene_split_meshes(scene, (ettin_node){0}));
    memory.bytes_asked = 0;
    assert_int_equal(ettin_queue_objects(ettin_camera_cull(camera), NULL, 0), COUNT);
    assert_true(memory.bytes_asked < 64 << 20);

    // What an array asks for as it doubles comes to four times what it holds, at most.
    assert_ok(ettin_scene_make_occluders(scene, (ettin_node){0}));
    memory.bytes_asked = 0;
    assert_int_equal(ettin_queue_objects(ettin_camera_cull(camera), NULL, 0), COUNT);
    assert_true(memory.bytes_asked < 600 << 20);
    ettin_root_destroy(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERY_MANAGER_TEST(each_triangle_in_view_is_drawn_once),
        SCENE_TEST(parts_behind_an_occluder_are_left_out),
        SCENE_TEST(instances_share_batches_and_distant_ones_are_whole),
        SCENE_TEST(a_transparent_submesh_stays_whole_and_a_level_of_detail_too),
        SCENE_TEST(the_entity_keeps_its_identity),
        SCENE_TEST(a_queue_outlasts_an_edit_which_makes_the_mesh_whole_again),
        cmocka_unit_test(a_heap_of_instances_is_culled_in_bounded_memory),
        cmocka_unit_test(a_shortage_of_memory_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
