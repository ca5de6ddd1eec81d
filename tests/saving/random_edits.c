// A new call that changes a scene or a resource gets a line here, and what it makes one in
// listing.c.
#include "random_edits.h"

static bool is_chosen(editor *e, const char *text) {
    assert_true(e->passed < MOST_EDITS);
    e->records[e->passed].text = text;
    return e->passed++ == e->chosen;
}

// Its argument is true if the call succeeded.
#define EDIT(...)                                                                                  \
    (void)(is_chosen(e, #__VA_ARGS__) && (__VA_ARGS__) && ++e->records[e->chosen].successes)
// For what a save only reports.
#define LOSSY(...) EDIT(e->lossy && (__VA_ARGS__))
#define OK(call) ((call) == ETTIN_OK)
#define MADE(call) ((call).generation)
#define DONE(call) ((call), true)

#define BELOW(limit) random_below(&e->random, limit)
#define FLAG (BELOW(2) == 1)
#define ONE_OF(array) ((array)[BELOW(COUNT_OF(array))])
#define FROM_SHELF(shelf) ((shelf)[BELOW(SHELF_SIZE)])
#define MAYBE(pointer) (FLAG ? (pointer) : NULL)
// Zero and one are often a default, and so are tried often.
#define SIZE(most) (BELOW(3) ? random_between(&e->random, 0, most) : (float)BELOW(2))
#define VEC3 (BELOW(4) ? random_vec3(&e->random, 8) : (ettin_vec3){0})
#define QUAT (BELOW(4) ? random_quat(&e->random) : (ettin_quat){0})
#define POSE ((ettin_pose){VEC3, QUAT})
#define COLOR (BELOW(4) ? (ettin_color){SIZE(2), SIZE(1), SIZE(1), SIZE(1)} : (ettin_color){0})
#define BOX ((ettin_box){{-1, -2, -3}, {SIZE(4), 2, 3}})
#define MASK (FLAG ? UINT32_MAX : BELOW(16))
#define NAME ONE_OF(names)
#define NODE pick_node(e)
#define PARENT (FLAG ? NODE : (ettin_node){0})
#define OBJECT(kinds) pick_object(e, kinds)
#define TEXTURE MAYBE(FROM_SHELF(e->textures))
#define MATERIAL MAYBE(FROM_SHELF(e->materials))
#define MESH FROM_SHELF(e->meshes)

enum {
    SAVED_KINDS =
        ETTIN_KIND_ENTITY | ETTIN_KIND_LIGHT | ETTIN_KIND_BILLBOARD_SET | ETTIN_KIND_OCCLUDER
};

// Few, so that they recur.
static const char *const names[] = {NULL,  "",         "a",          "A",
                                    "a-2", "b <&> 場", "maps/b.png", "/home/b.png"};

// Each `pick` gives every candidate the same chance, in one pass.
static ettin_node pick_node(editor *e) {
    ettin_node picked = {0}, each = {0};
    for (uint32_t count = 0;
         (each = ettin_node_next_below(e->scene, (ettin_node){0}, each)).generation;)
        if (!ettin_node_is_load_top(e->scene, each) && !BELOW(++count)) picked = each;
    return picked.generation ? picked : ettin_node_create(e->scene, NULL);
}

static ettin_object pick_object(editor *e, uint32_t kinds) {
    ettin_object picked = {0}, each = {0};
    for (uint32_t count = 0; (each = ettin_scene_next_object(e->scene, each)).generation;)
        if (ettin_object_kind(e->scene, each) & kinds && !BELOW(++count)) picked = each;
    return picked;
}

#define DEFINE_PICK(kind)                                                                          \
    static ettin_##kind *pick_##kind(editor *e) {                                                  \
        ettin_##kind *picked = NULL, *each = NULL;                                                 \
        for (uint32_t count = 0; (each = ettin_scene_next_##kind(e->scene, each));)                \
            if (!BELOW(++count)) picked = each;                                                    \
        return picked;                                                                             \
    }

DEFINE_PICK(camera)
DEFINE_PICK(animation)
DEFINE_PICK(static_geometry)

#define DEFINE_SHELVE(kind, shelf)                                                                 \
    static bool shelve_##kind(editor *e, ettin_##kind *made) {                                     \
        ettin_##kind **place = &FROM_SHELF(e->shelf);                                              \
        if (!made) return false;                                                                   \
        ettin_##kind##_destroy(*place);                                                            \
        *place = made;                                                                             \
        return true;                                                                               \
    }

DEFINE_SHELVE(texture, textures)
DEFINE_SHELVE(material, materials)
DEFINE_SHELVE(mesh, meshes)

static const float *random_floats(editor *e, float *floats, size_t count) {
    for (size_t i = 0; i < count; i++) floats[i] = SIZE(2);
    return floats;
}

#define ROOM_FOR(size) ((float[(size) / sizeof(float)]){0}), (size) / sizeof(float)
#define SOME(type, count) ((const void *)random_floats(e, ROOM_FOR((count) * sizeof(type))))

static ettin_texture_desc random_texture(editor *e, const uint8_t *pixels) {
    return (ettin_texture_desc){NAME, 1 + BELOW(2), 1 + BELOW(2), pixels, BELOW(3), BELOW(3), FLAG};
}

static ettin_material_desc random_material(editor *e) {
    ettin_material_desc desc = {NAME,    COLOR,
                                SIZE(1), SIZE(1),
                                COLOR,   .alpha_mode = BELOW(5),
                                SIZE(1), FLAG,
                                FLAG,    FLAG,
                                FLAG,    .specular_glossiness = FLAG,
                                COLOR,   FLAG ? SIZE(1) : 0};
    for (ettin_map i = 0; i < ETTIN_MAP_COUNT; i++) {
        ettin_material_set_map(&desc, i, TEXTURE);
        if (FLAG)
            desc.mappings[i] =
                (ettin_mapping){BELOW(3), {{SIZE(2), 0, SIZE(1)}, {SIZE(1), SIZE(2)}}, SIZE(2)};
    }
    return desc;
}

// Its submeshes may be empty, and may have vertices that no index uses.
static bool make_mesh(editor *e, ettin_mesh *to_edit) {
    static const uint32_t indices[] = {4, 2, 0, 0, 2, 5};
    static const ettin_influence influences[6] = {{{0, 1}, {1, 2}}, {{2}, {1}}};
    const ettin_vec3 *positions = SOME(ettin_vec3, 6), *normals = SOME(ettin_vec3, 6);
    const ettin_vec2 *uvs = SOME(ettin_vec2, 6);
    const ettin_color *colors = SOME(ettin_color, 6);
    static const ettin_influence more[6] = {{{1, 2}, {0.25F, 0.125F}}};
    const ettin_tangent *tangents = SOME(ettin_tangent, 6);
    const ettin_morph morphs[] = {{MAYBE(normals), MAYBE(positions)},
                                  {MAYBE(positions), MAYBE(normals)}};
    ettin_submesh parts[3];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const uint32_t count = BELOW(4) ? 6 : 0;
        parts[i] = (ettin_submesh){
            BELOW(3),   count,         BELOW(4) ? count : 0,     positions,      MAYBE(normals),
            MAYBE(uvs), MAYBE(colors), MAYBE(MAYBE(influences)), MAYBE(indices), MATERIAL};
        parts[i].second_uvs = MAYBE(uvs);
        parts[i].tangents = MAYBE(tangents);
        parts[i].more_influences = parts[i].influences ? MAYBE(more) : NULL;
        parts[i].morphs = MAYBE(morphs);
    }
    const ettin_box bounds = FLAG ? BOX : ettin_box_infinite();
    const ettin_mesh_desc desc = {NAME,
                                  parts,
                                  BELOW(4),
                                  MAYBE(&bounds),
                                  BELOW(3),
                                  MAYBE(SOME(float, 2)),
                                  MAYBE(names + BELOW(6))};
    return to_edit ? OK(ettin_mesh_edit(to_edit, &desc))
                   : shelve_mesh(e, ettin_mesh_create(e->root, &desc));
}

static void edit_resources(editor *e) {
    ettin_root *root = e->root;
    const ettin_texture_desc texture = random_texture(e, two_pixel_png + BELOW(2));
    const ettin_texture_desc target = {"mirror", 8, 8};
    const ettin_material_desc material = random_material(e);
    const ettin_lod nothing = {0.5F, (const ettin_index_list[3]){{0}}, FLAG};
    EDIT(shelve_texture(e, ettin_texture_create(root, &texture)));
    EDIT(shelve_texture(e, ettin_texture_create(root, ettin_texture_describe(TEXTURE))));
    EDIT(shelve_texture(e, ettin_texture_load(root, e->image, MAYBE(&texture))));
    EDIT(shelve_texture(e,
                        ettin_texture_decode(root, two_pixel_png, sizeof two_pixel_png, &texture)));
    LOSSY(shelve_texture(e, ettin_texture_create(root, &target)));
    EDIT(shelve_material(e, ettin_material_create(root, &material)));
    EDIT(shelve_material(e, ettin_material_create(root, ettin_material_describe(MATERIAL))));
    EDIT(OK(ettin_material_edit(FROM_SHELF(e->materials), &material)));
    EDIT(make_mesh(e, NULL));
    EDIT(make_mesh(e, MESH));
    EDIT(shelve_mesh(e, ettin_mesh_create(root, ettin_mesh_describe(MESH))));
    EDIT(shelve_mesh(e, ettin_mesh_create_box(root, BOX, MATERIAL)));
    EDIT(shelve_mesh(e, ettin_mesh_create_plane(root, 1, 2, MATERIAL)));
    EDIT(shelve_mesh(e, ettin_mesh_create_sphere(root, 1, 6, MATERIAL)));
    EDIT(shelve_mesh(e, ettin_mesh_create_cylinder(root, 1, SIZE(1), 2, 3, MATERIAL)));
    EDIT(OK(ettin_mesh_set_lods(MESH, &nothing, 1)));
    EDIT(OK(ettin_mesh_generate_lods(MESH, 2)));
}

static void edit_nodes(editor *e) {
    ettin_scene *scene = e->scene;
    EDIT(MADE(ettin_node_create(scene, &(ettin_node_desc){.parent = PARENT})));
    EDIT(MADE(ettin_node_create(scene, &(ettin_node_desc){PARENT, NAME, NULL, VEC3, QUAT, VEC3})));
    EDIT(MADE(ettin_node_create(
        scene, &(ettin_node_desc){PARENT, NAME, .mesh = MESH, .material = MATERIAL})));
    EDIT(FLAG && OK(ettin_node_destroy(scene, NODE)));
    EDIT(OK(ettin_node_set_parent(scene, NODE, PARENT)));
    EDIT(OK(ettin_node_set_pose(scene, NODE, &POSE)));
    EDIT(OK(
        ettin_nodes_set_poses(scene, (ettin_node[]){NODE, NODE}, (ettin_pose[]){POSE, POSE}, 2)));
    EDIT(OK(ettin_node_set_position(scene, NODE, VEC3)));
    EDIT(OK(ettin_node_set_orientation(scene, NODE, QUAT)));
    EDIT(OK(ettin_node_set_scale(scene, NODE, VEC3)));
    EDIT(OK(ettin_node_translate(scene, NODE, VEC3, BELOW(3))));
    EDIT(OK(ettin_node_rotate(scene, NODE, QUAT, BELOW(3))));
    EDIT(OK(ettin_node_look_at(scene, NODE, VEC3, VEC3)));
    EDIT(OK(ettin_node_set_world_pose(scene, NODE, &POSE)));
    EDIT(OK(ettin_node_set_name(scene, NODE, NAME)));
    EDIT(OK(ettin_node_set_property(scene, NODE, NAME, NAME)));
    EDIT(OK(ettin_node_set_precise_position(scene, NODE, (ettin_vec3d){SIZE(9) / 7.0, 0.1})));
    EDIT(OK(ettin_node_set_tint(scene, NODE, COLOR)));
    EDIT(OK(ettin_node_set_visible(scene, NODE, FLAG)));
    EDIT(OK(ettin_node_set_visibility_mask(scene, NODE, MASK)));
    EDIT(OK(ettin_node_set_query_mask(scene, NODE, MASK)));
    LOSSY(OK(ettin_node_set_user_data(scene, NODE, e)));
}

static bool detach(editor *e, ettin_object object) {
    return OK(ettin_object_set_name(e->scene, object, NAME)) &&
           OK(ettin_object_attach(e->scene, object, (ettin_node){0}));
}

static bool name_twin(editor *e, ettin_object object) {
    return ettin_object_node(e->scene, object).generation &&
           OK(ettin_object_set_name(e->scene, object, SAVED_OBJECT_NAME));
}

static void edit_objects(editor *e) {
    static const ettin_custom_type smoke = {.name = "smoke"};
    ettin_scene *scene = e->scene;
    const ettin_object_settings settings = {MASK,
                                            MASK,
                                            SIZE(99),
                                            (uint16_t)BELOW(999),
                                            (uint8_t)BELOW(256),
                                            FLAG,
                                            FLAG,
                                            (ettin_occlusion_role)BELOW(3)};
    EDIT(OK(ettin_object_destroy(scene, OBJECT(UINT32_MAX))));
    EDIT(OK(ettin_object_attach(scene, OBJECT(UINT32_MAX), NODE)));
    LOSSY(detach(e, OBJECT(UINT32_MAX)));
    EDIT(OK(ettin_object_configure(scene, OBJECT(UINT32_MAX), &settings)));
    EDIT(OK(ettin_object_set_visible(scene, OBJECT(UINT32_MAX), FLAG)));
    EDIT(OK(ettin_object_set_name(scene, OBJECT(UINT32_MAX), NAME)));
    EDIT(name_twin(e, OBJECT(SAVED_KINDS)));
    LOSSY(OK(ettin_object_set_user_data(scene, OBJECT(UINT32_MAX), e)));
    EDIT(MADE(ettin_entity_create(scene, NODE, MESH, MATERIAL)));
    EDIT(MADE(ettin_entity_create_skinned(scene, NODE, MESH, MATERIAL,
                                          &(ettin_skin_desc){(ettin_node[]){NODE, NODE, NODE},
                                                             MAYBE(SOME(ettin_transform, 3)),
                                                             1 + BELOW(3)})));
    EDIT(OK(ettin_entity_set_mesh(scene, OBJECT(ETTIN_KIND_ENTITY), MESH, MATERIAL)));
    EDIT(OK(ettin_entity_set_morph_weights(scene, OBJECT(ETTIN_KIND_ENTITY), SOME(float, 2),
                                           BELOW(3))));
    LOSSY(MADE(ettin_custom_create(scene, NODE, &smoke, BOX, NULL)));
    LOSSY(OK(ettin_custom_set_bounds(scene, OBJECT(ETTIN_KIND_CUSTOM), BOX)));
}

static void edit_lights_and_billboards(editor *e) {
    ettin_scene *scene = e->scene;
    const ettin_light_desc light = {BELOW(3), COLOR, SIZE(9), SIZE(9), SIZE(0.5F), SIZE(3)};
    const ettin_billboard two[] = {{VEC3, {SIZE(2), SIZE(2)}, COLOR, SIZE(6)}, {VEC3}};
    EDIT(MADE(ettin_light_create(scene, NODE, &light)));
    EDIT(OK(ettin_light_edit(scene, OBJECT(ETTIN_KIND_LIGHT), &light)));
    EDIT(MADE(ettin_billboard_set_create(
        scene, NODE, &(ettin_billboard_set_desc){MATERIAL, VEC3, two, BELOW(3)})));
    EDIT(OK(ettin_billboard_set_write(scene, OBJECT(ETTIN_KIND_BILLBOARD_SET), BELOW(2), two, 2)));
    EDIT(OK(ettin_billboard_set_truncate(scene, OBJECT(ETTIN_KIND_BILLBOARD_SET), BELOW(3))));
}

static void edit_occluders_and_regions(editor *e) {
    static const ettin_vec3 hole[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const ettin_vec3 outline[] = {{-2, -2, 0}, {5 + SIZE(1), -2, 0}, {-2, 5, 0}};
    const ettin_occluder_desc wall = {{outline, 3}, &(ettin_polygon){hole, 3}, BELOW(2), FLAG};
    ettin_scene *scene = e->scene;
    EDIT(MADE(ettin_occluder_create(scene, NODE, &wall)));
    EDIT(MADE(ettin_occluder_create_box(scene, NODE, BOX)));
    EDIT(OK(ettin_scene_make_occluders(scene, PARENT)));
    LOSSY(ettin_static_geometry_create(scene, 0));
    LOSSY(OK(ettin_static_geometry_add_entity(pick_static_geometry(e), OBJECT(ETTIN_KIND_ENTITY))));
    LOSSY(OK(ettin_static_geometry_add_subtree(pick_static_geometry(e), PARENT)));
    LOSSY(OK(ettin_static_geometry_build(pick_static_geometry(e))));
    LOSSY(DONE(ettin_static_geometry_destroy(pick_static_geometry(e))));
}

static ettin_camera_desc random_camera(editor *e) {
    const ettin_lens lens = {
        FLAG, SIZE(3), SIZE(9), SIZE(2), {SIZE(1), SIZE(1)}, SIZE(1), FLAG ? SIZE(99) : INFINITY};
    return (ettin_camera_desc){lens,
                               PARENT,
                               POSE,
                               {VEC3, SIZE(9)},
                               {VEC3, SIZE(9)},
                               MASK,
                               SIZE(2),
                               SIZE(99),
                               SIZE(1),
                               FLAG,
                               FLAG,
                               FLAG,
                               .lod_by_distance = FLAG};
}

static bool give_matrices(editor *e, ettin_camera *camera) {
    const ettin_depth_range range = BELOW(3);
    ettin_camera_view view;
    return OK(ettin_camera_get_view(pick_camera(e), range, &view)) &&
           OK(ettin_camera_set_matrices(camera, &view.view, &view.projection, range));
}

static void edit_cameras(editor *e) {
    const ettin_camera_desc *desc = (const ettin_camera_desc[]){random_camera(e)};
    EDIT(ettin_camera_create(e->scene, NAME, desc));
    EDIT(ettin_camera_create(e->scene, NAME, NULL));
    EDIT(DONE(ettin_camera_destroy(pick_camera(e))));
    EDIT(ettin_camera_companion(pick_camera(e)));
    EDIT(OK(ettin_camera_edit(pick_camera(e), desc)));
    EDIT(OK(ettin_camera_look_at(pick_camera(e), VEC3, VEC3, VEC3)));
    EDIT(give_matrices(e, pick_camera(e)));
    EDIT(OK(ettin_camera_set_matrices(pick_camera(e), NULL, NULL, 0)));
    EDIT(ettin_camera_cull(pick_camera(e)));
}

static ettin_animation *make_animation(editor *e) {
    const float times[] = {SIZE(1), 1, 1 + SIZE(2)};
    const float *values = SOME(float, 36);
    ettin_track tracks[3];
    for (size_t i = 0; i < COUNT_OF(tracks); i++)
        tracks[i] = (ettin_track){NODE, BELOW(4), BELOW(3), 1 + BELOW(3), times, values, BELOW(2)};
    return ettin_animation_create(e->scene,
                                  &(ettin_animation_desc){NAME, tracks, BELOW(4), SIZE(4)});
}

static void edit_animations(editor *e) {
    const ettin_animation_state state = {BELOW(4), FLAG, SIZE(3), SIZE(2) - 1, SIZE(2), BELOW(3)};
    const float shares[64] = {SIZE(1), SIZE(1), SIZE(1)}; // more than any has tracks
    EDIT(make_animation(e));
    EDIT(OK(ettin_animation_set_state(make_animation(e), &state)));
    EDIT(
        ettin_animation_retarget(e->scene, pick_animation(e), (ettin_node[]){NODE, NODE, NODE}, 3));
    EDIT(DONE(ettin_animation_destroy(pick_animation(e))));
    EDIT(OK(ettin_animation_set_state(pick_animation(e), &state)));
    EDIT(OK(ettin_animation_set_rest(pick_animation(e), 0, SOME(float, 4))));
    EDIT(OK(ettin_animation_mask(pick_animation(e), PARENT, SIZE(1))));
    EDIT(OK(ettin_animation_set_track_weights(pick_animation(e), MAYBE(shares))));
    EDIT(OK(ettin_scene_animate(e->scene, SIZE(1))));
}

static bool spawn_chunks(editor *e) {
    ettin_prefab *prefab = ettin_prefab_load(e->root, e->chunk, NULL);
    bool spawned = true;
    for (int i = 0; i < 2 && spawned; i++)
        spawned = MADE(ettin_prefab_instantiate(e->scene, prefab, NODE));
    ettin_prefab_destroy(prefab);
    return spawned;
}

static bool give_sky_box(editor *e, ettin_environment *environment) {
    const ettin_texture_desc desc = random_texture(e, two_pixel_png);
    ettin_texture *face = ettin_texture_create(e->root, &desc);
    for (int i = 0; i < ETTIN_SKY_FACES; i++) {
        ettin_texture *other = TEXTURE;
        environment->sky_box[i] = other && ettin_texture_describe(other)->pixels ? other : face;
    }
    const bool given = OK(ettin_scene_set_environment(e->scene, environment));
    ettin_texture_destroy(face);
    return given;
}

static void edit_scene(editor *e) {
    static const char *const managers[] = {"flat", "quadtree", "octree"};
    ettin_environment environment = {COLOR,    COLOR,   COLOR,    COLOR,
                                     BELOW(4), COLOR,   SIZE(1),  SIZE(9),
                                     SIZE(99), SIZE(2), BELOW(2), .sky_orientation = QUAT};
    EDIT(OK(ettin_scene_set_environment(e->scene, &environment)));
    EDIT(give_sky_box(e, &environment));
    EDIT(OK(ettin_scene_fit_exposure(e->scene)));
    EDIT(OK(ettin_scene_set_manager(e->scene, ONE_OF(managers))));
    EDIT(OK(ettin_scene_shift_origin(e->scene, VEC3)));
    EDIT(OK(ettin_scene_split_meshes(e->scene, PARENT)));
    EDIT(OK(ettin_scene_update(e->scene)));
    EDIT(spawn_chunks(e));
    EDIT(OK(ettin_scene_load(e->scene, e->chunk, &(ettin_load_desc){PARENT}, NULL)));
}

// The first pass only counts the edits.
void edit_at_random(editor *e) {
    e->chosen = e->edit_count ? BELOW(e->edit_count) : UINT32_MAX;
    e->passed = 0;
    edit_resources(e);
    edit_nodes(e);
    edit_objects(e);
    edit_lights_and_billboards(e);
    edit_occluders_and_regions(e);
    edit_cameras(e);
    edit_animations(e);
    edit_scene(e);
    e->edit_count = e->passed;
}
