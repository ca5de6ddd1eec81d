// Saving a scene as DotScene, and reading it back.
#include "ogre_meshes.h"

#include <signal.h>
#include <sys/resource.h>

static ettin_scene *save_and_load(sandbox *box, ettin_scene *scene) {
    const path_text path = path_of(box, "saved & 場景.scene");
    if (ettin_scene_save(scene, path.text) != ETTIN_OK) fail_msg("%s", box->trouble);
    ettin_scene *copy = load(box, path);
    assert_string_equal(box->trouble, "");
    return copy;
}

// Colours pass through sRGB, and rotations are normalised again, so the last digit may differ.
static void expect_floats(const void *a, const void *b, size_t size) {
    assert_int_equal(!a, !b);
    for (size_t i = 0; a && b && i < size / sizeof(float); i++) {
        float first, second;
        memcpy(&first, (const char *)a + i * sizeof first, sizeof first);
        memcpy(&second, (const char *)b + i * sizeof second, sizeof second);
        assert_near(first, second, 1e-6 * (1 + fabsf(second)));
    }
}

#define EXPECT_FLOATS(a, b, member) expect_floats(&(a)->member, &(b)->member, sizeof(a)->member)

static void expect_same_texture(const ettin_texture *first, const ettin_texture *second) {
    assert_int_equal(!first, !second);
    if (!first) return;
    const ettin_texture_desc *a = ettin_texture_describe(first),
                             *b = ettin_texture_describe(second);
    assert_string_equal(a->name, b->name);
    assert_true(a->width == b->width && a->height == b->height && a->nearest == b->nearest);
    assert_true(a->wrap_u == b->wrap_u && a->wrap_v == b->wrap_v);
    assert_memory_equal(a->pixels, b->pixels, (size_t)a->width * a->height * 4);
}

static void expect_same_material(const ettin_material *first, const ettin_material *second) {
    const ettin_material_desc *a = ettin_material_describe(first),
                              *b = ettin_material_describe(second);
    assert_string_equal(a->name, b->name);
    EXPECT_FLOATS(a, b, base_color);
    EXPECT_FLOATS(a, b, emissive);
    assert_true(a->metallic == b->metallic && a->smoothness == b->smoothness);
    assert_true(a->alpha_mode == b->alpha_mode && a->alpha_cutoff == b->alpha_cutoff);
    assert_true(a->two_sided == b->two_sided && a->unlit == b->unlit);
    expect_same_texture(a->base_color_map, b->base_color_map);
    expect_same_texture(a->emissive_map, b->emissive_map);
}

static void expect_same_mesh(const ettin_mesh_desc *first, const ettin_mesh_desc *second) {
    assert_string_equal(first->name, second->name);
    assert_int_equal(first->submesh_count, second->submesh_count);
    for (uint32_t i = 0; i < first->submesh_count; i++) {
        const ettin_submesh *a = &first->submeshes[i], *b = &second->submeshes[i];
        assert_true(a->topology == b->topology && a->vertex_count == b->vertex_count);
        assert_string_equal(list_indices(a).text, list_indices(b).text);
        assert_memory_equal(a->positions, b->positions, a->vertex_count * sizeof *a->positions);
        expect_floats(a->normals, b->normals, a->vertex_count * sizeof *a->normals);
        expect_floats(a->uvs, b->uvs, a->vertex_count * sizeof *a->uvs);
        expect_floats(a->colors, b->colors, a->vertex_count * sizeof *a->colors);
        expect_same_material(a->material, b->material);
    }
}

// One object, or one node, in each of two scenes.
typedef struct {
    ettin_scene *scene;
    ettin_node node;
    ettin_object object;
} side;

static void expect_same_contents(side a, side b) {
    ettin_light_state lights[2];
    switch (ettin_object_kind(a.scene, a.object)) {
    case ETTIN_KIND_ENTITY:
        expect_same_mesh(ettin_mesh_describe(ettin_entity_mesh(a.scene, a.object)),
                         ettin_mesh_describe(ettin_entity_mesh(b.scene, b.object)));
        expect_same_material(ettin_entity_material(a.scene, a.object),
                             ettin_entity_material(b.scene, b.object));
        break;
    case ETTIN_KIND_LIGHT:
        assert_ok(ettin_light_describe(a.scene, a.object, &lights[0]));
        assert_ok(ettin_light_describe(b.scene, b.object, &lights[1]));
        assert_int_equal(lights[0].desc.type, lights[1].desc.type);
        expect_floats(&lights[0].desc.color, &lights[1].desc.color,
                      sizeof(ettin_light_state) - offsetof(ettin_light_state, desc.color));
        break;
    default:
        break;
    }
}

static void expect_same_object(side a, side b) {
    assert_int_equal(ettin_object_kind(a.scene, a.object), ettin_object_kind(b.scene, b.object));
    assert_string_equal(ettin_object_name(a.scene, a.object), ettin_object_name(b.scene, b.object));
    const ettin_object_settings first = ettin_object_configuration(a.scene, a.object);
    const ettin_object_settings second = ettin_object_configuration(b.scene, b.object);
    assert_memory_equal(&first, &second, offsetof(ettin_object_settings, casts_shadows) + 1);
    const ettin_box bounds[] = {ettin_object_world_bounds(a.scene, a.object),
                                ettin_object_world_bounds(b.scene, b.object)};
    expect_floats(&bounds[0], &bounds[1], sizeof *bounds);
    expect_same_contents(a, b);
}

static void expect_same_node(side a, side b) {
    assert_string_equal(ettin_node_name(a.scene, a.node), ettin_node_name(b.scene, b.node));
    const ettin_transform worlds[] = {ettin_node_world_transform(a.scene, a.node),
                                      ettin_node_world_transform(b.scene, b.node)};
    expect_floats(&worlds[0], &worlds[1], sizeof *worlds);
    ettin_property property;
    for (uint32_t i = 0; (property = ettin_node_property_at(a.scene, a.node, i)).key; i++)
        assert_string_equal(property.value, ettin_node_property(b.scene, b.node, property.key));

    a.object = ettin_node_first_object(a.scene, a.node);
    b.object = ettin_node_first_object(b.scene, b.node);
    while (a.object.generation || b.object.generation) {
        expect_same_object(a, b);
        a.object = ettin_object_next_on_node(a.scene, a.object);
        b.object = ettin_object_next_on_node(b.scene, b.object);
    }
}

// The copy was loaded, so it has one more node on top.
static void expect_same_nodes(ettin_scene *scene, ettin_scene *copy) {
    const ettin_node origin = {0};
    side a = {scene, origin}, b = {copy, ettin_node_first_child(copy, origin)};
    assert_int_equal(ettin_scene_count(copy).nodes, ettin_scene_count(scene).nodes + 1);
    while ((a.node = ettin_node_next_below(scene, origin, a.node)).generation) {
        b.node = ettin_node_next_below(copy, origin, b.node);
        expect_same_node(a, b);
    }
}

static void expect_same_cameras(ettin_scene *scene, ettin_scene *copy) {
    for (ettin_camera *each = NULL; (each = ettin_scene_next_camera(scene, each));) {
        ettin_camera_view a, b;
        assert_ok(ettin_camera_get_view(each, ETTIN_DEPTH_ZERO_TO_ONE, &a));
        assert_ok(ettin_camera_get_view(ettin_camera_find(copy, ettin_camera_name(each)),
                                        ETTIN_DEPTH_ZERO_TO_ONE, &b));
        EXPECT_FLOATS(&a, &b, view);
        EXPECT_FLOATS(&a, &b, projection);
    }
}

static void expect_same_environment(ettin_environment a, ettin_environment b) {
    expect_floats(&a, &b, offsetof(ettin_environment, fog_mode));
    assert_int_equal(a.fog_mode, b.fog_mode);
    expect_floats(&a.fog_color, &b.fog_color, sizeof a - offsetof(ettin_environment, fog_color));
}

static void every_kind_of_content_reads_back_the_same(void **state) {
    static const char *const seeds[] = {"gltf/animated.gltf",       "gltf/furnished.gltf",
                                        "gltf/textured.glb",        "mesh/packed.mesh",
                                        "mesh/big_endian.mesh",     "dot_scene/ogre.scene",
                                        "dot_scene/ogre_max.scene", "dot_scene/ettin.scene"};
    sandbox *box = *state;
    put_seed(box, "mesh/parts.mesh");
    put_seed(box, "material/inherited.material");
    put_png(box, "other.png");
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        ettin_scene *scene = load(box, put_seed(box, seeds[i]));
        ettin_scene *copy = save_and_load(box, scene);
        expect_same_nodes(scene, copy);
        expect_same_cameras(scene, copy);
        expect_same_environment(ettin_scene_environment(scene), ettin_scene_environment(copy));
        for (ettin_animation *each = NULL; (each = ettin_scene_next_animation(scene, each));) {
            pose_at(scene, ettin_animation_describe(each)->name, 0.375F);
            pose_at(copy, ettin_animation_describe(each)->name, 0.375F);
            expect_same_nodes(scene, copy);
        }
    }
}

static void an_occluder_keeps_its_holes_and_hides_the_same(void **state) {
    static const ettin_vec3 wall[] = {{-5, -5, 0}, {5, -5, 0}, {5, 5, 0}, {-5, 5, 0}};
    static const ettin_vec3 window[] = {{-1, -1, 0}, {0.1F, -1, 0}, {0.1F, 1, 0}, {-1, 1, 0}};
    static const ettin_vec3 crack[] = {{-4, 3, 0}, {-3, 3, 0}, {-4, 4, 0}};
    const ettin_polygon holes[] = {{window, 4}, {crack, 3}};
    sandbox *box = *state;
    ettin_scene *scene = ettin_scene_create(box->root, "quadtree");
    ettin_mesh *ball = ettin_mesh_create_sphere(box->root, 0.5F, 0, NULL);
    ettin_node_create(scene,
                      &(ettin_node_desc){.name = "seen", .position = {0, 0, -20}, .mesh = ball});
    ettin_node_create(scene,
                      &(ettin_node_desc){.name = "hidden", .position = {5, 0, -20}, .mesh = ball});
    ettin_occluder_create(
        scene,
        ettin_node_create(scene, &(ettin_node_desc){.name = "wall", .position = {0, 0, -10}}),
        &(ettin_occluder_desc){{wall, 4}, holes, 2, .one_sided = true});

    ettin_scene *copy = save_and_load(box, scene);
    ettin_occluder_shape shape;
    assert_ok(ettin_occluder_describe(copy, object_on(copy, "wall"), &shape));
    assert_true(shape.polygon.one_sided);
    assert_memory_equal(shape.polygon.outline.corners, wall, sizeof wall);
    assert_int_equal(shape.polygon.hole_count, 2);
    assert_memory_equal(shape.polygon.holes[0].corners, window, sizeof window);
    assert_memory_equal(shape.polygon.holes[1].corners, crack, sizeof crack);

    ettin_camera *camera = ettin_camera_create(copy, NULL, NULL);
    assert_true(camera_keeps(camera, object_on(copy, "seen")));
    assert_false(camera_keeps(camera, object_on(copy, "hidden")));
}

static void give_everything_the_name(sandbox *box, ettin_scene *scene, const char *name) {
    static const ettin_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    ettin_texture *texture = ettin_texture_decode(box->root, two_pixel_png, sizeof two_pixel_png,
                                                  &(ettin_texture_desc){.name = name});
    ettin_material *material = ettin_material_create(
        box->root, &(ettin_material_desc){.name = name, .base_color_map = texture});
    const ettin_submesh part = {.vertex_count = 3, .positions = corners, .material = material};
    ettin_mesh *mesh = ettin_mesh_create(box->root, &(ettin_mesh_desc){name, &part, 1});
    const ettin_node node =
        ettin_node_create(scene, &(ettin_node_desc){.name = name, .mesh = mesh});
    assert_ok(ettin_object_set_name(scene, ettin_node_first_object(scene, node), name));
    assert_ok(ettin_node_set_property(scene, node, name, name));
    assert_non_null(ettin_camera_create(scene, name, NULL));
}

static void names_stay_text_whatever_they_hold(void **state) {
    char every_byte[256] = "";
    for (int i = 1; i < 256; i++) every_byte[i - 1] = (char)i;
    const char *const names[] = {every_byte,
                                 "\"/><node name=\"x",
                                 "]]>&amp;&#10;<!--",
                                 " \t\r\n ",
                                 "../../up",
                                 "C:\\CON",
                                 "}\nmaterial x : y {",
                                 "%s%n",
                                 "Žluť 場景 🌍",
                                 "\xF4\x8F\xB8\x81",
                                 "\xEF\xBF\xBE\xED\xA0\x80\xC0",
                                 "BaseWhite"};
    sandbox *box = *state;
    ettin_scene *scene = ettin_scene_create(box->root, "flat");
    for (size_t i = 0; i < COUNT_OF(names); i++) give_everything_the_name(box, scene, names[i]);
    ettin_scene *copy = save_and_load(box, scene);
    expect_same_nodes(scene, copy);
    expect_same_cameras(scene, copy);
}

static void what_the_file_cannot_hold_is_named(void **state) {
    static const ettin_custom_type smoke = {.name = "smoke"};
    sandbox *box = *state;
    ettin_scene *scene = create_lived_in_scene(box);
    ettin_custom_create(scene, node_named(scene, "resident"), &smoke, ettin_box_empty(), NULL);
    assert_ok(ettin_scene_save(scene, path_of(box, "a.scene").text));
    assert_contains(box->trouble, "not saved: the custom object \"smoke\"");
}

// Saves a scene, and returns another that differs in its nodes, mesh and material.
static ettin_scene *save_old_and_load_new(sandbox *box, path_text path) {
    assert_ok(ettin_scene_save(create_lived_in_scene(box), path.text));
    return load(box, put_seed(box, "gltf/textured.glb"));
}

static void expect_old_file(sandbox *box, path_text path) {
    ettin_scene *scene = load(box, path);
    assert_int_equal(part_on(scene, "resident", 0)->index_count, 36);
    ettin_scene_destroy(scene);
}

static void a_save_that_runs_out_of_room_leaves_the_old_file_whole(void **state) {
    sandbox *box = *state;
    const path_text path = path_of(box, "a.scene");
    ettin_scene *scene = save_old_and_load_new(box, path);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    // From too little for any file, to enough for all but the scene's own.
    for (rlim_t room = 0; room <= 800; room += 100) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, usual.rlim_max});
        const ettin_status status = ettin_scene_save(scene, path.text);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_int_equal(status, ETTIN_IO_ERROR);
        expect_old_file(box, path);
    }
}

static void a_save_that_runs_out_of_memory_leaves_the_old_file_whole(void **state) {
    sandbox *box = *state;
    const path_text path = path_of(box, "a.scene");
    ettin_scene *scene = save_old_and_load_new(box, path);
    scarcity *memory = &box->memory;
    memory->f.root = box->root;
    assert_ok(ettin_scene_update(scene));
    for (memory->turn = 0;; memory->turn++) {
        memory->refused = false;
        scarcity_begin(memory);
        if (!scarcity_end(memory, ettin_scene_save(scene, path.text) == ETTIN_OK)) break;
        expect_old_file(box, path);
    }
    expect_same_nodes(scene, load(box, path));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(every_kind_of_content_reads_back_the_same),
        FORMAT_TEST(an_occluder_keeps_its_holes_and_hides_the_same),
        FORMAT_TEST(names_stay_text_whatever_they_hold),
        FORMAT_TEST(what_the_file_cannot_hold_is_named),
        FORMAT_TEST(a_save_that_runs_out_of_room_leaves_the_old_file_whole),
        FORMAT_TEST(a_save_that_runs_out_of_memory_leaves_the_old_file_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
