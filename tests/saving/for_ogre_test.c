// What Ogre's own loader needs of a saved scene, which ettin's does not.
#include "formats/formats.h"
#include "listing.h"

static ettin_bytes save_and_read(sandbox *box, ettin_scene *scene) {
    const path_text path = path_of(box, "a.scene");
    assert_ok(ettin_scene_save(scene, path.text));
    expect_same_scene(scene, load(box, path));
    return read_whole(box, path);
}

// Returns how many of these tags there are.
static uint32_t expect_unique_names(const char *text, const char *tag) {
    uint32_t count = 0;
    for (; (text = strstr(text, tag)); text++, count++) {
        char whole[64];
        const char *end = strchr(text + strlen(tag), '"');
        snprintf(whole, sizeof whole, "%.*s", (int)(end + 1 - text), text);
        assert_null(strstr(end, whole));
    }
    return count;
}

static void no_two_things_of_a_kind_have_one_name(void **state) {
    static const char *const names[] = {"", "", "a", "a", "a#n3", "a#o5", "a#c3", "#c0"};
    sandbox *box = *state;
    ettin_scene *scene = ettin_scene_create(box->root, "quadtree");
    ettin_mesh *mesh = ettin_mesh_create_plane(box->root, 1, 1, NULL);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const ettin_node node = ettin_node_create(scene, &(ettin_node_desc){.name = names[i]});
        ettin_object_set_name(scene, ettin_entity_create(scene, node, mesh, NULL), names[i]);
        ettin_object_set_name(scene, ettin_light_create(scene, node, &(ettin_light_desc){0}),
                              names[i]);
        ettin_camera_create(scene, names[i], &(ettin_camera_desc){.node = node});
    }
    const ettin_bytes file = save_and_read(box, scene);
    assert_int_equal(expect_unique_names(file.data, "<node name=\""), COUNT_OF(names) - 2);
    assert_int_equal(expect_unique_names(file.data, "<entity name=\""), COUNT_OF(names));
    assert_int_equal(expect_unique_names(file.data, "<light name=\""), COUNT_OF(names));
    assert_int_equal(expect_unique_names(file.data, "<camera name=\""), COUNT_OF(names));
    ettin_free(box->root, file.data);
}

static void a_near_plane_is_ahead_of_the_eye(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = ettin_scene_create(box->root, "quadtree");
    const ettin_lens lens = {.orthographic = true, .height = 2, .near_clip = -5, .far_clip = 9};
    ettin_camera_create(scene, "plan", &(ettin_camera_desc){lens});
    const ettin_bytes file = save_and_read(box, scene);
    assert_true(ettin_parse_number(strstr(file.data, " near=") + strlen(" near=\""), NULL) > 0);
    ettin_free(box->root, file.data);
}

// As Ogre would have it: from the mesh and its script, without the scene's own attributes.
static const ettin_material_desc *through_script(sandbox *box, ettin_material_desc material,
                                                 const ettin_color *colors, ettin_bytes *script) {
    static const ettin_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    ettin_scene *scene = ettin_scene_create(box->root, "quadtree");
    const ettin_submesh part = {.vertex_count = 3,
                                .positions = corners,
                                .colors = colors,
                                .material = ettin_material_create(box->root, &material)};
    ettin_mesh *mesh = ettin_mesh_create(box->root, &(ettin_mesh_desc){"m", &part, 1});
    ettin_node_create(scene, &(ettin_node_desc){.mesh = mesh});
    ettin_free(box->root, save_and_read(box, scene).data);

    char **meshes = NULL;
    assert_ok(ettin_folder_list(box->root, path_of(box, "a.assets").text, "mesh", &meshes));
    path_text path;
    snprintf(path.text, sizeof path.text, "%s", meshes[0]);
    ettin_free(box->root, meshes);
    const ettin_material_desc *read = material_on(load(box, path), strrchr(path.text, '/') + 1, 0);
    assert_string_equal(box->trouble, "");
    snprintf(path.text, sizeof path.text, "a.assets/%s.material", read->name);
    *script = read_whole(box, path_of(box, path.text));
    return read;
}

static void a_script_shows_an_unlit_colour_and_vertex_colours(void **state) {
    sandbox *box = *state;
    ettin_bytes script;
    const ettin_material_desc red = {.base_color = {1, 0, 0, 1}, .unlit = true};
    const ettin_material_desc *read = through_script(box, red, NULL, &script);
    assert_color_near(read->base_color, 1, 0, 0, 1);
    assert_true(read->unlit);
    assert_null(strstr(script.data, "lighting off"));
    ettin_free(box->root, script.data);

    through_script(box, (ettin_material_desc){0}, (const ettin_color[3]){{1, 0, 0, 1}}, &script);
    assert_contains(script.data, "diffuse vertexcolour");
    ettin_free(box->root, script.data);
}

static void a_script_has_the_layers_that_ogre_can_draw(void **state) {
    sandbox *box = *state;
    ettin_material_desc layered = {.alpha_mode = ETTIN_ALPHA_MULTIPLY, .emissive = {1, 1, 1, 1}};
    const ettin_map maps[] = {ETTIN_MAP_BASE_COLOR, ETTIN_MAP_DETAIL, ETTIN_MAP_EMISSIVE};
    for (uint32_t i = 0; i < COUNT_OF(maps); i++) {
        const ettin_texture_desc texture = {"t", 1, 1, two_pixel_png + i};
        ettin_material_set_map(&layered, maps[i], ettin_texture_create(box->root, &texture));
        layered.mappings[maps[i]] = (ettin_mapping){i, {{1, 2, 3}, {4, 5, (float)i}}};
    }
    ettin_bytes script;
    const ettin_material_desc *read = through_script(box, layered, NULL, &script);
    ettin_free(box->root, script.data);
    assert_int_equal(read->alpha_mode, ETTIN_ALPHA_MULTIPLY);
    for (uint32_t i = 0; i < COUNT_OF(maps); i++) {
        const ettin_texture *texture = ettin_material_map(read, maps[i]);
        assert_memory_equal(ettin_texture_describe(texture)->pixels, two_pixel_png + i, 4);
        assert_memory_equal(&read->mappings[maps[i]], &layered.mappings[maps[i]],
                            offsetof(ettin_mapping, strength));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(no_two_things_of_a_kind_have_one_name),
        FORMAT_TEST(a_near_plane_is_ahead_of_the_eye),
        FORMAT_TEST(a_script_shows_an_unlit_colour_and_vertex_colours),
        FORMAT_TEST(a_script_has_the_layers_that_ogre_can_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
