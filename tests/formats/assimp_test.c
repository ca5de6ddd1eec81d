// OBJ, FBX, COLLADA, PLY and STL: small files of our own, and assimp's test models.
#include "formats.h"

#include <unistd.h>

static path_text test_model(const char *name) {
    path_text path;
    snprintf(path.text, sizeof path.text, MODELS "%s", name);
    if (access(MODELS, R_OK)) skip();
    return path;
}

static void an_obj_keeps_its_objects_apart_with_their_materials(void **state) {
    sandbox *box = *state;
    put_png(box, "maps/old brick.png");
    put_text(
        box, "a.mtl",
        "newmtl brick\r\nmap_Kd maps\\old brick.png \t\r\nnewmtl glass\r\nKd 0 0.5 1\r\nd 0.25");
    ettin_scene *scene = load(box, put_text(box, "a.OBJ",
                                            "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\n"
                                            "vt 0 0.25\no wall\nusemtl brick\nf 1/1 2/1 3/1 4/1\n"
                                            "o fenêtre\nusemtl glass\nf -1 -2 -3\n"));
    assert_string_equal(box->trouble, "");
    assert_int_equal(ettin_scene_count(scene).entities, 2);
    assert_int_equal(part_on(scene, "wall", 0)->index_count, 6);
    assert_near(part_on(scene, "wall", 0)->uvs[0].y, 0.75, 0);
    assert_int_equal(ettin_texture_describe(material_on(scene, "wall", 0)->base_color_map)->width,
                     2);
    assert_color_near(material_on(scene, "fenêtre", 0)->base_color, 0, SRGB_HALF, 1, 0.25);
    assert_int_equal(material_on(scene, "fenêtre", 0)->alpha_mode, ETTIN_ALPHA_BLEND);
}

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n"

static void objects_stay_apart_whose_names_have_spaces_or_come_again(void **state) {
    ettin_scene *scene =
        load(*state, put_text(*state, "a.obj",
                              "o old door \r\n" TRIANGLE "o old wall # north\n" TRIANGLE
                              "o old door\n" TRIANGLE));
    assert_int_equal(ettin_scene_count(scene).entities, 3);
    assert_int_equal(part_on(scene, "old door", 0)->index_count, 3);
    assert_int_equal(part_on(scene, "old wall", 0)->index_count, 3);
}

static void an_obj_and_its_mtl_may_be_indented_continued_or_marked(void **state) {
    sandbox *box = *state;
    put_text(box, "b.mtl", "\xEF\xBB\xBFnewmtl m\r\n  Kd 0 1 0");
    ettin_scene *scene = load(box, put_text(box, "a.obj",
                                            "\xEF\xBB\xBFmtllib b.mtl\r\no a\r\n  v 0 0 0\r\n"
                                            "\tv 1 0 0\r\n v 0 1 0\n usemtl m\n f 1 2\\\r\n 3"));
    assert_string_equal(box->trouble, "");
    assert_int_equal(ettin_scene_count(scene).triangles, 1);
    assert_color_near(material_on(scene, "a", 0)->base_color, 0, 1, 0, 1);
}

static void a_material_library_may_be_utf16_and_named_in_quotes_and_any_case(void **state) {
    static const uint16_t library[] = u"\uFEFFnewmtl é\r\nKd 0 1 0\r\n";
    static const uint16_t model[] = u"\uFEFFmtllib \"OLD B.MTL\"\no a\nusemtl é\n" TRIANGLE;
    sandbox *box = *state;
    put_bytes(box, "old b.mtl", library, sizeof library - sizeof *library);
    ettin_scene *scene = load(box, put_bytes(box, "a.obj", model, sizeof model - sizeof *model));
    assert_string_equal(box->trouble, "");
    assert_color_near(material_on(scene, "a", 0)->base_color, 0, 1, 0, 1);
}

static void a_model_with_no_material_has_the_default_one(void **state) {
    ettin_scene *scene =
        load(*state, put_text(*state, "a.obj", "o a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    assert_null(part_on(scene, "a", 0)->material);
}

static void a_missing_material_library_is_named(void **state) {
    sandbox *box = *state;
    ettin_scene *scene =
        load(box, put_text(box, "a.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    assert_int_equal(ettin_scene_count(scene).triangles, 1);
    assert_contains(box->trouble, "\"gone.mtl\" is missing");
}

static void collada_with_z_up_is_turned_upright(void **state) {
    ettin_scene *scene =
        load(*state,
             put_format(*state, "a.dae",
                        "<COLLADA version='1.4.1'><asset><up_axis>Z_UP</up_axis></asset>"
                        "<library_visual_scenes><visual_scene id='s'><node id='a' name='a'>"
                        "<translate>1 2 3</translate></node></visual_scene></library_visual_scenes>"
                        "<scene><instance_visual_scene url='#s'/></scene></COLLADA>"));
    assert_vec3_near(world_position(scene, "a"), 1, 3, -2, 1e-6);
}

static void a_light_that_never_fades_keeps_its_brightness_at_the_origin(void **state) {
    ettin_scene *scene = load(
        *state,
        put_format(
            *state, "a.dae",
            "<COLLADA version='1.4.1'><asset><unit meter='0.01'/></asset><library_lights>"
            "<light id='l'><technique_common><point><color>1 1 1</color></point></technique_common>"
            "</light></library_lights><library_visual_scenes><visual_scene id='s'><node id='a' "
            "name='a'>"
            "<translate>0 500 0</translate><instance_light url='#l'/></node></visual_scene>"
            "</library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>"));
    assert_vec3_near(light_named(scene, "a").position, 0, 5, 0, 1e-5);
    assert_near(light_named(scene, "a").desc.intensity, 25, 1e-3);
}

static void fbx_with_z_up_is_turned_upright(void **state) {
#define AXIS(name, value) "P: '" name "', 'int', 'Integer', '', " value "\n"
    ettin_scene *scene = load(
        *state,
        put_format(
            *state, "a.fbx", "%s",
            "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {\n" AXIS(
                "UpAxis", "2") AXIS("UpAxisSign", "1") AXIS("FrontAxis", "1")
                AXIS("FrontAxisSign", "-1") AXIS("CoordAxis", "0")
                    AXIS("CoordAxisSign",
                         "1") "}\n}\nObjects: {\nModel: 1, 'Model::a', 'Null' {\nProperties70: {\n"
                              "P: 'Lcl Translation', 'Lcl Translation', '', 'A', 1, 2, 3\n}\n}\n}\n"
                              "Connections: {\nC: 'OO', 1, 0\n}\n"));
    assert_vec3_near(world_position(scene, "a"), 1, 3, -2, 1e-6);
}

#define PLY_HEADER(vertices)                                                                       \
    "ply\nformat ascii 1.0\nelement vertex " vertices                                              \
    "\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY_FACE "element face 1\nproperty list uchar int vertex_indices\n"

static void a_ply_with_no_faces_is_a_cloud_of_coloured_points(void **state) {
    ettin_scene *scene = load(
        *state,
        put_text(*state, "a.ply",
                 PLY_HEADER("2") "property uchar red\nproperty uchar green\n"
                                 "property uchar blue\nend_header\n0 0 0 0 0 0\n1 2 3 255 0 0\n"));
    const ettin_object cloud = ettin_scene_next_object(scene, (ettin_object){0});
    const ettin_submesh *part = ettin_mesh_describe(ettin_entity_mesh(scene, cloud))->submeshes;
    assert_int_equal(part->topology, ETTIN_POINTS);
    assert_vec3_near(part->positions[1], 1, 2, 3, 0);
    assert_color_near(part->colors[1], 1, 0, 0, 1);
}

static void damage_is_named(void **state) {
    static const char *const cases[][3] = {
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "out of range"},
        {"a.obj", "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "not finite"},
        {"a.obj", "Dear reader, this is no model.\n", "it holds no model"},
        {"a.ply", PLY_HEADER("2000000000") "end_header\n0 0 0\n", "claims 2000000000 elements"},
        {"a.ply", PLY_HEADER("1") PLY_FACE "end_header\n0 0 0\n3 0 0 7\n", "uses vertex 7"},
        {"a.ply", PLY_HEADER("3") "end_header\n0 0 0\n1 1 1\n", "cut short"},
        {"a.stl",
         "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 "
         "0\nendloop\nendfacet\n",
         "cut short"},
        {"a.stl", "", "assimp cannot read it"},
        {"a.dae", "<COLLADA><asset>", "assimp cannot read it"},
        {"a.fbx", "Kaydara FBX Binary  ", "assimp cannot read it"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(*state, put_text(*state, cases[i][0], cases[i][1]), ETTIN_BAD_FILE,
                       cases[i][2]);
}

static void a_binary_ply_that_is_cut_short_is_refused(void **state) {
    sandbox *box = *state;
    const ettin_bytes whole = read_whole(box, test_model("PLY/cube_binary.ply"));
    for (size_t lost = 1; lost < 250; lost += 31)
        expect_refusal(box, put_bytes(box, "a.ply", whole.data, whole.size - lost), ETTIN_BAD_FILE,
                       "cut short");
    ettin_free(box->root, whole.data);
}

static void test_models_have_their_objects_and_triangles(void **state) {
    static const struct {
        const char *name;
        uint32_t entities, triangles;
    } models[] = {
        {"OBJ/spider.obj", 19, 1368},
        {"FBX/spider.fbx", 19, 1368},
        {"STL/Spider_ascii.stl", 1, 1368},
        {"STL/Spider_binary.stl", 1, 1368},
        {"Collada/duck.dae", 1, 4212},
        {"PLY/cube.ply", 1, 12},
        {"PLY/cube_binary.ply", 1, 12},
        {"glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf", 1, 12},
        {"glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", 1, 12},
    };
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        const ettin_scene_counts counts =
            ettin_scene_count(load(*state, test_model(models[i].name)));
        assert_int_equal(counts.entities, models[i].entities);
        assert_int_equal(counts.triangles, models[i].triangles);
    }
}

static void test_models_bring_their_lights_cameras_and_skins(void **state) {
    assert_int_equal(light_named(load(*state, test_model("Collada/lights.dae")), "Spot").desc.type,
                     ETTIN_LIGHT_SPOT);
    assert_non_null(ettin_camera_find(load(*state, test_model("Collada/cameras.dae")), "Camera"));

    ettin_scene *scene = load(*state, test_model("FBX/huesitos.fbx"));
    const ettin_object body = ettin_scene_next_object(scene, (ettin_object){0});
    assert_true(ettin_entity_skin(scene, body).joint_count > 1);
    const ettin_box rest = ettin_scene_bounds(scene);
    const ettin_animation_desc *take =
        ettin_animation_describe(ettin_scene_next_animation(scene, NULL));
    pose_at(scene, take->name, take->length / 2);
    const ettin_box posed = ettin_scene_bounds(scene);
    assert_memory_not_equal(&rest, &posed, sizeof rest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(an_obj_keeps_its_objects_apart_with_their_materials),
        FORMAT_TEST(objects_stay_apart_whose_names_have_spaces_or_come_again),
        FORMAT_TEST(an_obj_and_its_mtl_may_be_indented_continued_or_marked),
        FORMAT_TEST(a_material_library_may_be_utf16_and_named_in_quotes_and_any_case),
        FORMAT_TEST(a_model_with_no_material_has_the_default_one),
        FORMAT_TEST(a_missing_material_library_is_named),
        FORMAT_TEST(collada_with_z_up_is_turned_upright),
        FORMAT_TEST(a_light_that_never_fades_keeps_its_brightness_at_the_origin),
        FORMAT_TEST(fbx_with_z_up_is_turned_upright),
        FORMAT_TEST(a_ply_with_no_faces_is_a_cloud_of_coloured_points),
        FORMAT_TEST(damage_is_named),
        FORMAT_TEST(a_binary_ply_that_is_cut_short_is_refused),
        FORMAT_TEST(test_models_have_their_objects_and_triangles),
        FORMAT_TEST(test_models_bring_their_lights_cameras_and_skins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
