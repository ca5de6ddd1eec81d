// Every public call. Each line is true for sound arguments, and false if any one is spoilt.
#include "spoilers.h"

#include <string.h>

static bool has_text(const char *text) { return text && *text; }

static bool floats_are_finite(const void *floats, size_t size) {
    for (size_t i = 0; i < size / sizeof(float); i++)
        if (!isfinite(((const float *)floats)[i])) return false;
    return true;
}

#define IS_FINITE(type, call) floats_are_finite((const type[]){(call)}, sizeof(type))

static bool freed(stage *s, void *block) {
    ettin_free(s->root, block);
    return block;
}

static bool destroyed(ettin_root *root) {
    ettin_root_destroy(root);
    return root;
}

static ettin_root *take_other_root(stage *s) {
    ettin_root *root = s->other.root;
    s->other.root = NULL;
    return root;
}

static ettin_lock *take_lock(stage *s) {
    ettin_lock *lock = NULL;
    assert_ok(ettin_folder_lock(s->other.root, STAGE_FOLDER, &lock));
    return lock;
}

static bool unlocked(ettin_lock *lock) {
    ettin_folder_unlock(lock);
    return lock;
}

static void call_base(cursor *c, stage *s) {
    const ettin_root_desc bare = {.no_plugins_file = true};
    char *array = NULL, **paths = NULL;
    ettin_bytes bytes = {0};
    ettin_lock *lock = NULL;
    ettin_keyed keyed[2] = {0};
    READ(has_text(ettin_version()));
    READ(destroyed(ettin_root_create(&bare)));
    READ(DONE(ettin_root_destroy(OWNER(take_other_root(s)))));
    READ(OK(ettin_root_last_error(ROOT).status));
    READ(DONE(ettin_log(ROOT, ETTIN_LOG_INFO, OWNER("anything"))));
    READ(DONE(ettin_fail(ROOT, ETTIN_OK, OWNER("anything"))));
    READ(freed(s, ettin_allocate(ROOT, OR(ETTIN_OUT_OF_MEMORY, 1, SIZE_MAX / 2 + 2), 2)));
    READ(freed(s, ettin_reallocate(ROOT, NULL, OR(ETTIN_OUT_OF_MEMORY, 1, SIZE_MAX), 1)));
    READ(freed(s, ettin_copy_text(ROOT, NULL)));
    READ(DONE(ettin_free(ROOT, NULL)));
    READ(OK(ettin_grow(ROOT, NEEDED(&array), NEEDED(&(uint32_t){0}), WITHIN(1, UINT32_MAX / 2),
                       1)) &&
         freed(s, array));
    READ(ettin_sort(OWNER(keyed), OWNER(keyed + 1), 1));

    READ(OK(ettin_file_read(ROOT, NEEDED(STAGE_SCENE_FILE), OR(ETTIN_TOO_LARGE, 99, 1),
                            NEEDED(&bytes))) &&
         freed(s, bytes.data));
    READ(OK(ettin_file_read_text(ROOT, NEEDED(STAGE_SCENE_FILE), OR(ETTIN_TOO_LARGE, 99, 1),
                                 NEEDED(&bytes))) &&
         freed(s, bytes.data));
    READ(OK(ettin_file_write(ROOT, NEEDED(STAGE_FOLDER "/written"), NEEDED("x"), 1)));
    READ(OK(ettin_folder_list(ROOT, NEEDED(STAGE_FOLDER), NEEDED("cfg"), NEEDED(&paths))) &&
         freed(s, paths));
    READ(ettin_file_peek(OWNER(ABI_FILE), OWNER(keyed), 1));
    READ(OK(ettin_files_write(
        ROOT, NEEDED((&(ettin_file_contents){NEEDED(STAGE_FOLDER "/written"), NEEDED("x"), 1})),
        1)));
    READ(OK(ettin_file_remove(ROOT, NEEDED(STAGE_FOLDER "/written"))));
    READ(OK(ettin_file_real_path(ROOT, NEEDED(STAGE_FOLDER), NEEDED(&array))) && freed(s, array));
    READ(OK(ettin_folder_lock(ROOT, NEEDED(STAGE_FOLDER), NEEDED(&lock))) && unlocked(lock));
    READ(DONE(ettin_folder_unlock(OWNER(take_lock(s)))));
    READ(OK(ettin_folder_create(ROOT, NEEDED(STAGE_FOLDER))));
    READ(ettin_parse_number(OWNER("1.5"), NULL) == 1.5);
    READ(!strcmp(ettin_format_number(PURE(1.5F)).text, "1.5"));
    READ(!strcmp(ettin_format_precise_number(PURE(1.5F)).text, "1.5"));
}

// These have no root to tell. What is not finite spreads, to be refused by whatever is given it.
static void call_maths(cursor *c) {
#define TRANSFORM                                                                                  \
    ((ettin_transform){{{PURE(2), 0, 0, PURE(1)}, {0, PURE(2), 0, 0}, {0, 0, PURE(2), 0}}})
#define DIRECTION XYZ(PURE, 1, 2, 3)
    ettin_transform inverse;
    ettin_pose pose = {0};
    READ(IS_FINITE(ettin_quat, ettin_quat_from_axis_angle(DIRECTION, PURE(1))));
    READ(IS_FINITE(ettin_quat, ettin_quat_look(DIRECTION, XYZ(PURE, 0, 1, 0))));
    READ(IS_FINITE(ettin_quat, ettin_quat_multiply(QUAT(PURE), QUAT(PURE))));
    READ(IS_FINITE(ettin_quat, ettin_quat_normalize(QUAT(PURE))));
    READ(IS_FINITE(ettin_vec3, ettin_quat_rotate(QUAT(PURE), DIRECTION)));
    READ(IS_FINITE(ettin_transform,
                   ettin_transform_compose((ettin_pose){DIRECTION, QUAT(PURE)}, DIRECTION)));
    READ((ettin_transform_decompose((ettin_transform){{{1, 0, 0, PURE(1)}}}, OWNER(&pose), NULL),
          pose.position.x == 1));
    READ(IS_FINITE(ettin_transform, ettin_transform_multiply(TRANSFORM, TRANSFORM)));
    READ(ettin_transform_invert(TRANSFORM, &inverse));
    READ(ettin_transform_is_mirrored((ettin_transform){{{PURE(-1)}, {0, 1}, {0, 0, 1}}}));
    READ(IS_FINITE(ettin_vec3, ettin_transform_point(TRANSFORM, DIRECTION)));
    READ(IS_FINITE(ettin_vec3, ettin_transform_vector((ettin_transform){{{PURE(1)}}}, DIRECTION)));
    READ(IS_FINITE(ettin_box, ettin_transform_box(TRANSFORM, BOX(PURE))));
    READ(ettin_box_empty().min.x > 0);
    READ(ettin_box_infinite().max.x == INFINITY);
    READ(ettin_box_is_empty((ettin_box){{PURE(1)}}));
}

// In doubt, a shape is neither wholly inside nor hidden.
static void call_culling_maths(cursor *c) {
#define LENS (&(ettin_lens){false, PURE(1), 0, PURE(1), {PURE(0), PURE(0)}, PURE(0.1F), PURE(100)})
#define SPHERE ((ettin_sphere){XYZ(PURE, 0, 0, -10), PURE(1)})
#define WALL                                                                                       \
    ((ettin_polygon){OWNER(((ettin_vec3[]){XYZ(PURE, -9, -9, -5), {9, -9, -5}, {0, 9, -5}})), 3})
#define RANGE OR(ETTIN_OK, ETTIN_DEPTH_MINUS_ONE_TO_ONE, 99)
    ettin_frustum view, made;
    ettin_mat4 projection;
    ettin_frustum_from_lens(NULL, NULL, &view);
    ettin_lens_projection(NULL, ETTIN_DEPTH_MINUS_ONE_TO_ONE, &projection);
    READ(ettin_frustum_from_lens(LENS, &(ettin_pose){DIRECTION, QUAT(PURE)}, OWNER(&made)));
    READ(ettin_frustum_from_matrix(OWNER(OR(ETTIN_OK, &projection, &(ettin_mat4){{{NAN}}})), RANGE,
                                   OWNER(&made)));
    READ(ettin_lens_projection(LENS, RANGE, OWNER(&projection)));
    READ(ettin_frustum_test_point(OWNER(&view), XYZ(PURE, 0, 0, -10)) == ETTIN_INSIDE);
    READ(ettin_frustum_test_sphere(OWNER(&view), SPHERE) == ETTIN_INSIDE);
    READ(ettin_frustum_test_box(OWNER(&view), BOX(PURE)) == ETTIN_INSIDE);
    READ(ettin_frustum_test_oriented_box(
             OWNER(&view), (ettin_oriented_box){XYZ(PURE, 0, 0, -10), {XYZ(PURE, 1, 0, 0)}}) ==
         ETTIN_INSIDE);
    READ(ettin_polygon_hides_sphere(WALL, OWNER(&view), SPHERE));
    READ(ettin_polygon_hides_box(WALL, OWNER(&view), BOX(PURE)));
}

static void call_buckets(cursor *c, stage *s) {
    ettin_box box = {{0}, {1, 1, 1}};
    ettin_bucket empty = {0}, one = {&box, &(ettin_tag){7}, 1, 1};
    READ(OK(ettin_bucket_reserve(ROOT, NEEDED(&empty), WITHIN(1, UINT32_MAX / 2))));
    READ(OK(ettin_bucket_add(ROOT, NEEDED(&empty), (ettin_tag){0}, NEEDED(&box))));
    READ(ettin_bucket_remove(OWNER(&one), OR(ETTIN_OK, 0, 1)) == 7);
    READ(ettin_bucket_bounds(OWNER(&one)).max.x == 1);
    READ(DONE(ettin_bucket_release(ROOT, OWNER(&empty))));
    ettin_bucket_release(s->root, &empty);
}

static void call_registry(cursor *c, stage *s) {
#define KNOWN(name) NEEDED(OR(ETTIN_NOT_FOUND, name, "nothing"))
#define PLACE OR(ETTIN_OK, 0, UINT32_MAX)
    static const ettin_plugin plugin = {ETTIN_ABI_MAJOR, ETTIN_ABI_MINOR, sizeof plugin, "new"};
    EDIT(OK(ettin_root_load_plugins_file(ROOT, KNOWN(STAGE_PLUGINS_FILE))));
    EDIT(OK(ettin_root_load_plugin(ROOT, KNOWN("Plugin_OctreeSceneManager"))));
    EDIT(OK(ettin_root_install_plugin(ROOT, NEEDED(&plugin))));
    EDIT(OK(ettin_root_unload_plugin(ROOT, KNOWN("idle"))));
    EDIT(OK(ettin_root_reload_plugin(ROOT, KNOWN("quadtree"))));
    READ(ettin_root_plugin_at(ROOT, PLACE, OWNER(&(ettin_plugin_info){0})));
    EDIT(OK(ettin_root_add_factory(ROOT, NEEDED(&stage_factory))));
    EDIT(OK(ettin_root_remove_factory(ROOT, KNOWN("unused"))));
    READ(ettin_root_factory_at(ROOT, PLACE));
    READ(ettin_root_find_factory(ROOT, KNOWN("flat")));
    READ(has_text(
        ettin_option_describe(OWNER((&(ettin_option){"size", "", ETTIN_OPTION_REAL, PURE(1)})))
            .allowed));
    EDIT(OK(ettin_root_add_importer(ROOT, NEEDED(&stage_importer))));
    READ(ettin_root_importer_at(ROOT, PLACE));
    EDIT(OK(ettin_root_add_image_codec(ROOT, NEEDED(&stage_codec))));
    EDIT(OK(ettin_root_add_archive_format(ROOT, NEEDED(&stage_archive_format))));
    READ(ettin_file_packed_size(ROOT, OWNER(STAGE_SCENE_FILE "/entry"), OWNER(&(uint64_t){0})));
    EDIT(OK(ettin_root_add_mesh_simplifier(ROOT, NEEDED(&stage_simplifier))));
    EDIT(OK(ettin_root_add_render_system(ROOT, NEEDED(&stage_render_system))));
    EDIT(OK(ettin_root_add_resource_folder(ROOT, KNOWN(WORK_FOLDER))));
    EDIT(OK(ettin_root_load_resources_file(ROOT, KNOWN(STAGE_RESOURCES_FILE))));
    READ(ettin_root_resource_folder_at(ROOT, PLACE));
}

static void call_resources(cursor *c, stage *s) {
#define SIDE BAD(WITHIN(1, ETTIN_MAX_TEXTURE_SIDE), 0)
#define SAMPLING (&(ettin_texture_desc){.wrap_u = ENUM(0), .wrap_v = ENUM(0)})
#define MATERIAL_DESC                                                                              \
    (&(ettin_material_desc){"new", COLOR, FINITE(0), FINITE(0), COLOR, TEXTURE, TEXTURE, TEXTURE,  \
                            ENUM(ETTIN_ALPHA_BLEND), FINITE(0)})
#define INDICES ((uint32_t[]){0, 1, BAD(2, 999)})
#define SUBMESH                                                                                    \
    (&(ettin_submesh){ENUM(ETTIN_TRIANGLES), WITHIN(3, ETTIN_MAX_MESH_SIZE),                       \
                      BAD(WITHIN(3, ETTIN_MAX_MESH_SIZE), 2),                                      \
                      NEEDED(((ettin_vec3[3]){VEC3(1, 1, 1)})), (ettin_vec3[3]){VEC3(0, 1, 0)},    \
                      (ettin_vec2[3]){{FINITE(0), FINITE(0)}}, (ettin_color[3]){COLOR},            \
                      (ettin_influence[3]){{{0}, {SIZE(1)}}}, INDICES, MATERIAL})
#define MESH_DESC NEEDED((&(ettin_mesh_desc){"new", NEEDED(SUBMESH), 1, &BOX(NUMBER)}))
#define SEGMENTS BAD(WITHIN(8, ETTIN_MAX_SEGMENTS), 2)
    EDIT(ettin_texture_create(ROOT, NEEDED((&(ettin_texture_desc){
                                        "new", SIDE, SIDE, (uint8_t[4]){0}, ENUM(0), ENUM(0)}))));
    EDIT(ettin_texture_load(ROOT, KNOWN(STAGE_SCENE_FILE), SAMPLING));
    EDIT(ettin_texture_decode(ROOT, NEEDED("x"), OR(ETTIN_UNSUPPORTED, 1, 0), SAMPLING));
    EDIT(OK(ettin_image_measure(ROOT, "new", NEEDED("x"), OR(ETTIN_UNSUPPORTED, 1, 0),
                                NEEDED(&(ettin_image){0}))));
    READ(DONE(ettin_texture_destroy(OWNER(s->texture))));
    READ(ettin_texture_describe(OWNER(s->texture)));
    READ(ettin_texture_stamp(OWNER(s->texture)).id);

    EDIT(ettin_material_create(ROOT, MATERIAL_DESC));
    EDIT(OK(ettin_material_edit(OWNER(s->material), MATERIAL_DESC)));
    READ(DONE(ettin_material_destroy(OWNER(s->material))));
    READ(ettin_material_describe(OWNER(s->material))->emissive_map);
    READ(ettin_material_stamp(OWNER(s->material)).id);

    EDIT(ettin_mesh_create(ROOT, MESH_DESC));
    EDIT(OK(ettin_mesh_edit(OWNER(s->mesh), MESH_DESC)));
    READ(DONE(ettin_mesh_destroy(OWNER(s->mesh))));
    READ(ettin_mesh_describe(OWNER(s->mesh)));
    READ(ettin_mesh_stamp(OWNER(s->mesh)).id);
    READ(ettin_mesh_triangle_count(OWNER(s->mesh)));
    EDIT(ettin_mesh_create_box(ROOT, BOX(FINITE), MATERIAL));
    EDIT(ettin_mesh_create_plane(ROOT, SIZE(1), SIZE(1), MATERIAL));
    EDIT(ettin_mesh_create_sphere(ROOT, SIZE(1), SEGMENTS, MATERIAL));
    EDIT(ettin_mesh_create_cylinder(ROOT, SIZE(1), SIZE(1), SIZE(1), SEGMENTS, MATERIAL));
    EDIT(OK(ettin_mesh_set_lods(
        OWNER(s->mesh),
        NEEDED(
            (&(ettin_lod){SIZE(0.5F), NEEDED((&(ettin_index_list){NEEDED(INDICES), BAD(3, 2)}))})),
        WITHIN(1, ETTIN_MAX_LODS - 1))));
    EDIT(OK(ettin_mesh_generate_lods(OWNER(s->mesh), 1)));
    READ(ettin_mesh_lod_count(OWNER(s->mesh)));
    READ(ettin_mesh_lod(OWNER(s->mesh), BAD(0, 1)).submeshes);
    EDIT(OK(ettin_root_add_resource_listener(ROOT, NEEDED(stage_hear_freed), s)));
    EDIT(DONE(ettin_root_remove_resource_listener(ROOT, OWNER(stage_hear_freed), NULL)));
}

static void call_scenes(cursor *c, stage *s) {
#define MANAGER BAD(OR(ETTIN_NOT_FOUND, "quadtree", "nothing"), "quadtree max_depth=nan")
    EDIT(ettin_scene_create(ROOT, MANAGER));
    EDIT(ettin_scene_create_with(
        ROOT, &(ettin_scene_desc){OR(ETTIN_ALREADY_EXISTS, "new", "stage"), MANAGER}));
    EDIT(DONE(ettin_scene_destroy(SCENE)));
    READ(ettin_root_find_scene(ROOT, SOUGHT("stage")));
    READ(ettin_scene_root(SCENE));
    READ(has_text(ettin_scene_name(SCENE)));
    READ(ettin_scene_factory(SCENE));
    EDIT(OK(ettin_scene_set_manager(SCENE, MANAGER)));
    READ(OK(ettin_scene_update(SCENE)));
    EDIT(OK(ettin_scene_shift_origin(SCENE, VEC3(1, 2, 3))));
    EDIT(OK(ettin_scene_set_origin(SCENE, VEC3D)));
    READ(ettin_scene_origin(SCENE).x == 0 && !c->a->spoilt);
    READ(ettin_scene_count(SCENE).nodes);
    READ(ettin_scene_bounds(SCENE).max.x > 0);
    READ(OK(
        ettin_scene_describe_cells(SCENE, NEEDED(BAD(&stage_cell_sink, &(ettin_cell_sink){0})))));
    EDIT(OK(ettin_scene_set_environment(
        SCENE, NEEDED((&(ettin_environment){COLOR, COLOR, COLOR, COLOR, ENUM(ETTIN_FOG_EXP), COLOR,
                                            SIZE(1), FINITE(1), FINITE(2)})))));
    READ(ettin_scene_environment(SCENE).ambient.a > 0);
    EDIT(OK(ettin_scene_load(SCENE, KNOWN(STAGE_SCENE_FILE), &(ettin_load_desc){PARENT(s->node)},
                             NULL)));
    READ(!ettin_node_is_load_top(SCENE, NODE) && !c->a->spoilt);
    EDIT(OK(ettin_scene_save(SCENE, NEEDED(OR(ETTIN_UNSUPPORTED, STAGE_SCENE_FILE, "a.nothing")))));
}

static void call_prefabs(cursor *c, stage *s) {
    EDIT(ettin_prefab_load(ROOT, KNOWN(STAGE_SCENE_FILE), &(ettin_prefab_desc){.level = true}));
    EDIT(ettin_prefab_create(SCENE, PARENT(s->parent)));
    EDIT(DONE(ettin_prefab_destroy(OWNER(s->prefab))));
    EDIT(ettin_prefab_instantiate(SCENE, NEEDED(s->prefab), PARENT(s->node)).generation);
    READ(ettin_prefab_environment(OWNER(s->prefab)).ambient.a > 0);
    READ(ettin_node_find_below(SCENE, PARENT(s->parent), SOUGHT("child")).generation);
    READ(ettin_animation_find_below(SCENE, PARENT(s->parent), SOUGHT("slide")));
    EDIT(OK(ettin_node_save(SCENE, NODE, NEEDED(STAGE_SCENE_FILE))));
}

static void do_nothing(void *context, size_t index) { (void)context, (void)index; }

// The stage's managers own no world, and a search that no camera made cannot be steered.
static void call_worlds(cursor *c, stage *s) {
    ettin_search query = {0};
    EDIT(ettin_marker_create(SCENE, PARENT(s->node),
                             NEEDED((&(ettin_marker_desc){BAD(NEEDED("new"), ""), NEEDED("data"),
                                                          WITHIN(4, ETTIN_MAX_MARKER_SIZE),
                                                          NEEDED((ettin_node[]){PARENT(s->child)}),
                                                          WITHIN(1, ETTIN_MAX_MARKER_LINKS)})))
             .generation);
    EDIT(OK(ettin_marker_write(SCENE, OF_ITS_KIND(s->marker), BAD(BAD(1, 3), SIZE_MAX),
                               NEEDED("at"), BAD(2, SIZE_MAX))));
    READ(ettin_marker_describe(SCENE, OF_ITS_KIND(s->marker)));
    EDIT(OK(ettin_scene_set_world(SCENE, OR(ETTIN_UNSUPPORTED, NULL, STAGE_SCENE_FILE))));
    READ(!ettin_scene_world(SCENE).generation && !c->a->spoilt);
    READ(ettin_scene_suited_factory(SCENE));
    EDIT(OK(ettin_scene_prepare_frame(SCENE)));
    READ(!ettin_scene_extension(SCENE, OWNER("anything")) && !c->a->spoilt);
    READ(ettin_scene_manager(SCENE));
    READ(ettin_scene_object_at(SCENE, OR(ETTIN_OK, s->entity.index, UINT32_MAX)).generation);
    READ(DONE(ettin_camera_manager_state(CAMERA)));
    READ(!ettin_search_frustum(OWNER(&query)) && !c->a->spoilt);
    READ(DONE(ettin_search_narrow(OWNER(&query), NULL, 0)));
    READ(DONE(ettin_root_run_tasks(ROOT, NEEDED(do_nothing), NULL, 2)));
}

static void call_node_edits(cursor *c, stage *s) {
#define SPACE ENUM(ETTIN_SPACE_WORLD)
    EDIT(ettin_node_create(SCENE, &(ettin_node_desc){PARENT(s->node), "new", s, VEC3(1, 2, 3),
                                                     QUAT(FINITE), VEC3(1, 1, 1),
                                                     BAD(s->mesh, s->other.mesh), MATERIAL})
             .generation);
    EDIT(OK(ettin_node_destroy(SCENE, NODE)));
    EDIT(OK(ettin_node_set_parent(SCENE, NODE, BAD(BAD(PARENT(s->sibling), s->node), s->child))));
    EDIT(OK(ettin_node_set_pose(SCENE, NODE, NEEDED(&POSE))));
    EDIT(OK(ettin_nodes_set_poses(SCENE, NEEDED(((ettin_node[]){s->sibling, NODE})),
                                  NEEDED(((ettin_pose[]){POSE, POSE})), 2)));
    EDIT(OK(ettin_node_set_position(SCENE, NODE, VEC3(1, 2, 3))));
    EDIT(OK(ettin_node_set_precise_position(SCENE, NODE, VEC3D)));
    EDIT(OK(ettin_node_set_map_position(SCENE, NODE, VEC3D)));
    READ(ettin_node_precise_position(SCENE, NODE).x == 1);
    READ(ettin_node_map_position(SCENE, NODE).x == 1);
    EDIT(OK(ettin_node_set_tint(SCENE, NODE, TINT)));
    EDIT(OK(ettin_node_set_orientation(SCENE, NODE, QUAT(FINITE))));
    EDIT(OK(ettin_node_set_scale(SCENE, NODE, VEC3(1, 2, 3))));
    EDIT(OK(ettin_node_translate(SCENE, NODE, VEC3(1, 2, 3), SPACE)));
    EDIT(OK(ettin_node_rotate(SCENE, NODE, QUAT(FINITE), SPACE)));
    EDIT(OK(ettin_node_look_at(SCENE, NODE, VEC3(1, 2, 3), VEC3(0, 1, 0))));
    EDIT(OK(ettin_node_set_world_pose(SCENE, NODE, NEEDED(&POSE))));
    EDIT(OK(ettin_node_set_name(SCENE, NODE, "new")));
    EDIT(OK(ettin_node_set_user_data(SCENE, NODE, NULL)));
    EDIT(OK(ettin_node_set_visible(SCENE, NODE, false)));
    EDIT(OK(ettin_node_set_visibility_mask(SCENE, NODE, 2)));
    EDIT(OK(ettin_node_set_query_mask(SCENE, NODE, 2)));
    EDIT(OK(ettin_node_set_property(SCENE, NODE, NEEDED("new"), "value")));
}

static void call_node_reads(cursor *c, stage *s) {
    READ(ettin_node_exists(SCENE, node_or_none(c, s->node, ETTIN_OK)));
    READ(ettin_node_find(SCENE, SOUGHT("node")).generation);
    READ(has_text(ettin_node_name(SCENE, NODE)));
    READ(ettin_node_user_data(SCENE, NODE));
    READ(ettin_node_parent(SCENE, NODE).generation);
    READ(ettin_node_first_child(SCENE, PARENT(s->node)).generation);
    READ(ettin_node_next_sibling(SCENE, NODE).generation);
    READ(ettin_node_next_below(SCENE, PARENT(s->parent), PARENT(s->node)).generation);
    READ(ettin_node_pose(SCENE, NODE).position.x == 1);
    READ(ettin_node_scale(SCENE, NODE).x == 1);
    READ(ettin_node_world_transform(SCENE, NODE).rows[0][3] == 1);
    READ(ettin_node_world_pose(SCENE, NODE).position.x == 1);
    READ(ettin_node_world_bounds(SCENE, NODE).max.x > 0);
    READ(ettin_node_first_object(SCENE, NODE).generation);
    READ(ettin_node_property(SCENE, NODE, NEEDED(OR(ETTIN_OK, "key", "nothing"))));
    READ(ettin_node_property_at(SCENE, NODE, PLACE).key);
}

static void call_objects(cursor *c, stage *s) {
    EDIT(OK(ettin_object_destroy(SCENE, OBJECT)));
    EDIT(OK(ettin_object_attach(SCENE, OBJECT, PARENT(s->sibling))));
    EDIT(OK(ettin_object_configure(SCENE, OBJECT,
                                   NEEDED((&(ettin_object_settings){.draw_distance = LIMIT(1)})))));
    EDIT(OK(ettin_object_set_visible(SCENE, OBJECT, false)));
    EDIT(OK(ettin_object_set_tint(SCENE, OBJECT, TINT)));
    READ(ettin_object_tint(SCENE, OBJECT).a == 1);
    EDIT(OK(ettin_object_set_name(SCENE, OBJECT, "new")));
    EDIT(OK(ettin_object_set_user_data(SCENE, OBJECT, NULL)));
    READ(ettin_object_exists(SCENE, object_or_none(c, s->entity, ETTIN_OK)));
    READ(ettin_object_find(SCENE, SOUGHT("entity")).generation);
    READ(ettin_object_kind(SCENE, OBJECT));
    READ(ettin_object_node(SCENE, OBJECT).generation);
    READ(ettin_object_configuration(SCENE, OBJECT).visible);
    READ(has_text(ettin_object_name(SCENE, OBJECT)));
    READ(ettin_object_user_data(SCENE, OBJECT));
    READ(ettin_object_world_bounds(SCENE, OBJECT).max.x > 0);
    READ(ettin_object_next_on_node(SCENE, OBJECT).generation);
    READ(ettin_scene_next_object(SCENE, OR(ETTIN_OK, s->entity, (ettin_object){UINT32_MAX}))
             .generation);

    EDIT(ettin_entity_create(SCENE, PARENT(s->node), MESH, MATERIAL).generation);
    EDIT(OK(ettin_entity_set_mesh(SCENE, ENTITY(s->skinned), MESH, MATERIAL)));
    READ(ettin_entity_mesh(SCENE, ENTITY(s->entity)));
    READ(ettin_entity_material(SCENE, ENTITY(s->entity)));
    EDIT(ettin_custom_create(SCENE, PARENT(s->node), NEEDED(&stage_custom_type), BOX(NUMBER), s)
             .generation);
    EDIT(OK(ettin_custom_set_bounds(SCENE, OF_ITS_KIND(s->custom), BOX(NUMBER))));
    EDIT(OK(ettin_custom_set_mesh(SCENE, OF_ITS_KIND(s->custom), BAD(s->mesh, s->other.mesh),
                                  MATERIAL)));
    READ(ettin_custom_type_of(SCENE, OF_ITS_KIND(s->custom)));
}

static void call_lights_and_billboards(cursor *c, stage *s) {
#define LIGHT                                                                                      \
    (&(ettin_light_desc){ENUM(ETTIN_LIGHT_SPOT), COLOR, SIZE(1), SIZE(9), SIZE(0), SIZE(1)})
#define BILLBOARDS                                                                                 \
    NEEDED(((ettin_billboard[20]){{VEC3(1, 2, 3), {FINITE(1), FINITE(1)}, COLOR, FINITE(0)}}))
#define BILLBOARD_COUNT WITHIN(20, ETTIN_MAX_BILLBOARDS)
    ettin_object lights[300];
    EDIT(ettin_light_create(SCENE, PARENT(s->node), LIGHT).generation);
    EDIT(OK(ettin_light_edit(SCENE, OF_ITS_KIND(s->light), LIGHT)));
    READ(OK(ettin_light_describe(SCENE, OF_ITS_KIND(s->light), NEEDED(&(ettin_light_state){0}))));
    READ(ettin_object_find_lights(SCENE, OBJECT, NEEDED(lights), OR(ETTIN_OK, 300, 0)));
    EDIT(OK(ettin_scene_fit_exposure(SCENE)));
    EDIT(ettin_billboard_set_create(
             SCENE, PARENT(s->node),
             &(ettin_billboard_set_desc){MATERIAL, VEC3(0, 1, 0), BILLBOARDS, BILLBOARD_COUNT})
             .generation);
    EDIT(OK(ettin_billboard_set_write(SCENE, OF_ITS_KIND(s->billboards), BAD(1, 2), BILLBOARDS,
                                      BILLBOARD_COUNT)));
    EDIT(OK(ettin_billboard_set_truncate(SCENE, OF_ITS_KIND(s->billboards), 0)));
    READ(ettin_billboard_set_describe(SCENE, OF_ITS_KIND(s->billboards)));
}

static void call_occluders(cursor *c, stage *s) {
#define TRIANGLE(size)                                                                             \
    ((ettin_polygon){                                                                              \
        NEEDED(((ettin_vec3[]){VEC3(-(size), -(size), 0), {size, -(size)}, {0, size}})),           \
        BAD(WITHIN(3, ETTIN_MAX_OCCLUDER_CORNERS), 2)})
    EDIT(ettin_occluder_create(
             SCENE, PARENT(s->node),
             NEEDED((&(ettin_occluder_desc){TRIANGLE(9), NEEDED(&TRIANGLE(1)), 1})))
             .generation);
    EDIT(ettin_occluder_create_box(SCENE, PARENT(s->node), BOX(FINITE)).generation);
    READ(OK(ettin_occluder_describe(SCENE, OF_ITS_KIND(s->occluder),
                                    NEEDED(&(ettin_occluder_shape){0}))));
    EDIT(OK(ettin_scene_split_meshes(SCENE, PARENT(s->node))));
    EDIT(OK(ettin_scene_make_occluders(SCENE, PARENT(s->node))));
    READ(OK(ettin_scene_describe_occluders(SCENE, NEEDED(stage_visit_polygon), NULL)));
}

static void call_animations(cursor *c, stage *s) {
#define TRACK                                                                                      \
    (&(ettin_track){NODE, ENUM(ETTIN_TRACK_SCALE), ENUM(ETTIN_STEP),                               \
                    BAD(WITHIN(2, ETTIN_MAX_KEYS), 0), NEEDED(((float[]){FINITE(0), SIZE(1)})),    \
                    NEEDED(((float[6]){FINITE(1), [5] = FINITE(1)}))})
#define SKIN                                                                                       \
    (&(ettin_skin_desc){NEEDED(((ettin_node[]){THE_NODE(s->child)})),                              \
                        &(ettin_transform){{{FINITE(1)}}}, BAD(WITHIN(1, ETTIN_MAX_JOINTS), 0)})
#define GEOMETRY OWNER(s->geometry)
    ettin_transform joint;
    EDIT(ettin_animation_create(
        SCENE, NEEDED((&(ettin_animation_desc){"new", NEEDED(TRACK), 1, SIZE(1)}))));
    EDIT(ettin_animation_retarget(SCENE, NEEDED(s->animation), NEEDED((ettin_node[]){NODE}),
                                  BAD(1, 2)));
    EDIT(DONE(ettin_animation_destroy(OWNER(s->animation))));
    EDIT(OK(ettin_animation_set_state(
        OWNER(s->animation), NEEDED((&(ettin_animation_state){true, true, FINITE(0.5F), FINITE(1),
                                                              SIZE(1), ENUM(1)})))));
    EDIT(OK(ettin_animation_mask(OWNER(s->animation), PARENT(s->node), BAD(SIZE(0.5F), 2))));
    EDIT(OK(ettin_animation_set_track_weights(OWNER(s->animation), &(float){BAD(SIZE(0.5F), 2)})));
    EDIT(OK(ettin_animation_set_rest(OWNER(s->animation), BAD(0, 1),
                                     NEEDED(((float[]){FINITE(1), 2, FINITE(3)})))));
    READ(OK(ettin_animation_get_rest(OWNER(s->animation), BAD(0, 1), NEEDED(((float[3]){0})))));
    READ(ettin_animation_track_weights(OWNER(s->animation)));
    EDIT(OK(ettin_scene_animate(SCENE, FINITE(0.5F))));
    READ(ettin_animation_get_state(OWNER(s->animation)).enabled);
    READ(ettin_animation_describe(OWNER(s->animation)));
    READ(ettin_animation_find(SCENE, SOUGHT("slide")));
    READ(ettin_scene_next_animation(SCENE, OR(ETTIN_STALE, NULL, s->other.animation)));
    EDIT(ettin_entity_create_skinned(SCENE, PARENT(s->node), MESH, MATERIAL, NEEDED(SKIN))
             .generation);
    READ(ettin_entity_skin(SCENE, ENTITY(s->skinned)).joints);
    READ(ettin_entity_joint_transforms(SCENE, ENTITY(s->skinned), NEEDED(&joint), 1));
    EDIT(OK(ettin_entity_set_morph_weights(SCENE, ENTITY(s->entity), NEEDED(&(float){FINITE(1)}),
                                           WITHIN(1, ETTIN_MAX_MORPHS))));
    READ(ettin_entity_morph_weights(SCENE, ENTITY(s->morphing), NEEDED(&(float){0}), 1));

    EDIT(ettin_static_geometry_create(SCENE, SIZE(1)));
    EDIT(DONE(ettin_static_geometry_destroy(GEOMETRY)));
    EDIT(OK(ettin_static_geometry_add_entity(GEOMETRY, BAD(ENTITY(s->entity), s->skinned))));
    EDIT(OK(ettin_static_geometry_add_subtree(GEOMETRY, PARENT(s->node))));
    EDIT(OK(ettin_static_geometry_build(GEOMETRY)));
    READ(ettin_static_geometry_node(GEOMETRY).generation);
    READ(ettin_static_geometry_count(GEOMETRY).entities);
    READ(ettin_scene_next_static_geometry(SCENE, OR(ETTIN_STALE, NULL, s->other.geometry)));
}

static void call_cameras(cursor *c, stage *s) {
#define PLANE ((ettin_plane){VEC3(0, 1, 0), FINITE(99)})
#define CAMERA_DESC                                                                                \
    (&(ettin_camera_desc){                                                                         \
        {false, SIZE(1), 0, FINITE(1), {FINITE(0), FINITE(0)}, SIZE(1), LIMIT(99)},                \
        PARENT(s->node),                                                                           \
        POSE,                                                                                      \
        PLANE,                                                                                     \
        PLANE,                                                                                     \
        0,                                                                                         \
        LIMIT(1),                                                                                  \
        LIMIT(9),                                                                                  \
        LIMIT(0)})
#define MATRIX NEEDED((&(ettin_mat4){{{FINITE(1)}, {0, 1}, {0, 0, BAD(-1, 0)}, {0, 0, 0, 1}}}))
    static float depths[ETTIN_OCCLUSION_WIDTH * ETTIN_OCCLUSION_HEIGHT];
    static ettin_transform transforms[1000];
    static ettin_color tints[1000];
    EDIT(ettin_camera_create(SCENE, "new", CAMERA_DESC));
    EDIT(DONE(ettin_camera_destroy(CAMERA)));
    READ(ettin_camera_companion(CAMERA));
    READ(ettin_camera_find(SCENE, SOUGHT("camera")));
    READ(ettin_scene_next_camera(SCENE, OR(ETTIN_STALE, NULL, s->other.camera)));
    READ(ettin_camera_scene(CAMERA));
    READ(has_text(ettin_camera_name(CAMERA)));
    READ(ettin_camera_describe(CAMERA).lod_bias == 2);
    READ(OK(ettin_camera_edit(CAMERA, NEEDED(CAMERA_DESC))));
    READ(OK(ettin_camera_look_at(CAMERA, VEC3(1, 2, 3), VEC3(0, 0, 0), VEC3(0, 1, 0))));
    READ(OK(ettin_camera_set_matrices(CAMERA, MATRIX, MATRIX, ENUM(ETTIN_DEPTH_ZERO_TO_ONE))));
    READ(!ettin_camera_get_matrices(CAMERA, NULL, NULL, NULL) && !c->a->spoilt);
    READ(OK(ettin_camera_get_view(CAMERA, ENUM(ETTIN_DEPTH_REVERSED),
                                  NEEDED(&(ettin_camera_view){0}))));
    READ(ettin_camera_ray(CAMERA, (ettin_vec2){FINITE(0), FINITE(0)}).direction.z < 0);
    READ(ettin_camera_cull(CAMERA));
    READ(OK(ettin_camera_explain(CAMERA, OBJECT, NEEDED(&(ettin_explanation){0}))));
    READ(OK(ettin_camera_read_occlusion(CAMERA, NEEDED(depths))));

    READ(ettin_queue_object(OWNER(s->queue), OR(ETTIN_OK, s->entity.index, UINT32_MAX)).generation);
    READ(ettin_queue_transforms(OWNER(s->queue), NEEDED(s->queue->batches), NEEDED(transforms)));
    READ(DONE(ettin_queue_tints(OWNER(s->queue), NEEDED(s->queue->batches), NEEDED(tints))));
    READ(ettin_queue_objects(OWNER(s->queue), NULL, 1));
}

static void call_queries(cursor *c, stage *s) {
#define INTO(results) NEEDED(results), 4, NEEDED(&count)
    ettin_object objects[4];
    ettin_hit hits[4];
    ettin_pair pairs[4];
    uint32_t count = 0;
    READ(OK(ettin_query_box(SCENE, BOX(NUMBER), NULL, INTO(objects))) && count);
    READ(OK(ettin_query_sphere(SCENE, (ettin_sphere){VEC3(0, 0, -10), LIMIT(1)}, NULL,
                               INTO(objects))) &&
         count);
    READ(OK(ettin_query_planes(SCENE, NEEDED(&PLANE), WITHIN(1, ETTIN_MAX_QUERY_PLANES), NULL,
                               INTO(objects))) &&
         count);
    READ(OK(ettin_query_ray(SCENE,
                            NEEDED((&(ettin_ray_query){{VEC3(1, 0, 0), VEC3(0, 0, BAD(-1, 0))},
                                                       LIMIT(0),
                                                       ENUM(ETTIN_RAY_SORTED),
                                                       true,
                                                       .radius = SIZE(0.5F)})),
                            INTO(hits))) &&
         count);
    READ(OK(ettin_query_slide(SCENE, NEEDED((&(ettin_sphere){VEC3(1, 0, 0), BAD(SIZE(0.5F), 0)})),
                              VEC3(0, 0, -99), NULL, INTO(hits))) &&
         count);
    READ(OK(ettin_query_nearest(SCENE, VEC3(0, 0, 0), LIMIT(0), NULL, INTO(hits))) && count);
    READ(OK(ettin_query_pairs(SCENE, NULL, INTO(pairs))) && count);
}

static void call_renderers(cursor *c, stage *s) {
#define DEBUG_VERTICES NEEDED((ettin_debug_vertex[3]){0})
    EDIT(ettin_renderer_create(ROOT,
                               &(ettin_renderer_desc){OR(ETTIN_NOT_FOUND, "mock", "nothing")}));
    EDIT(DONE(ettin_renderer_destroy(OWNER(s->drawn))));
    READ(OK(ettin_renderer_begin_frame(OWNER(s->drawn), SIDE, SIDE)));
    READ(OK(ettin_renderer_draw_view(
        OWNER(BAD(s->drawing, s->drawn)),
        NEEDED((&(ettin_render_view){NEEDED(OR(ETTIN_STALE, s->camera, s->other.camera)),
                                     NEEDED(s->queue),
                                     {0, 0, BAD(1, -1), BAD(1, INT32_MAX)},
                                     TEXTURE,
                                     false,
                                     SIZE(0),
                                     DEBUG_VERTICES,
                                     DEBUG_VERTICES,
                                     BAD(2, 1),
                                     BAD(3, 2)})))));
    READ(OK(ettin_renderer_draw_overlay(OWNER(BAD(s->drawing, s->drawn)),
                                        NEEDED((ettin_overlay_vertex[3]){0}), BAD(3, 2), TEXTURE)));
    READ(OK(ettin_renderer_preload(OWNER(BAD(s->drawing, s->drawn)), NEEDED(s->prefab), 0,
                                   NEEDED(&(bool){false}))));
    READ(OK(ettin_renderer_end_frame(OWNER(BAD(s->drawing, s->drawn)))));
    READ(OK(ettin_renderer_read_pixels(OWNER(BAD(s->drawn, s->drawing)), NEEDED((uint8_t[4]){0}))));
}

static ettin_status pass_over(void *user, const char *path) {
    (void)user, (void)path;
    return ETTIN_OK;
}

static void call_while_loading(ettin_import *import, void *user) {
    cursor *c = user;
    char *path = NULL;
    READ(OK(ettin_import_report(OWNER(import), 0.5F)));
    READ(OK(ettin_import_locate(OWNER(import), NEEDED("plugins.cfg"), NEEDED(&path))) &&
         freed(c->s, path));
    READ(OK(ettin_import_locate_as(OWNER(import), NEEDED("plugins.cfg"), ENUM(ETTIN_USE_DATA),
                                   NEEDED(&path))) &&
         freed(c->s, path));
    READ(OK(ettin_import_add_folder(OWNER(import), NEEDED("maps"))));
    READ(OK(ettin_import_visit_files(OWNER(import), NEEDED("cfg"), NEEDED(pass_over), NULL)));
    READ(ettin_import_texture(OWNER(import), NEEDED("x"), OR(ETTIN_UNSUPPORTED, 1, 0), NULL, true));
}

static void call_from_an_importer(cursor *c, stage *s) {
    ettin_node top;
    s->while_loading = call_while_loading;
    s->user = c;
    assert_ok(ettin_scene_load(s->scene, STAGE_SCENE_FILE, NULL, &top));
    assert_ok(ettin_node_destroy(s->scene, top));
    s->while_loading = NULL;
    s->user = NULL;
}

bool make_call(stage *s, attempt *a) {
    static void (*const groups[])(cursor * c, stage * s) = {
        call_base,       call_buckets,    call_registry,
        call_resources,  call_scenes,     call_node_edits,
        call_node_reads, call_objects,    call_lights_and_billboards,
        call_occluders,  call_animations, call_cameras,
        call_queries,    call_renderers,  call_worlds,
        call_prefabs};
    cursor c = {s, a};
    call_maths(&c);
    call_culling_maths(&c);
    for (size_t i = 0; i < sizeof groups / sizeof *groups && !a->text; i++) groups[i](&c, s);
    if (!a->text && !a->is_wanted) call_from_an_importer(&c, s);
    return a->text;
}
