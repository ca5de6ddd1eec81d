// FBX and COLLADA in small files of our own, and assimp's test models of every format.
#include "formats.h"

#include <signal.h>
#include <unistd.h>

static path_text test_model(const char *name) {
    path_text path;
    snprintf(path.text, sizeof path.text, MODELS "%s", name);
    if (access(MODELS, R_OK)) skip();
    return path;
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

// "arm" is at (0, 5, 0), and turns from 0 to 90 degrees about Z. "hand" is one along its X.
static void expect_swing(sandbox *box, const char *properties, ettin_vec2 from, ettin_vec2 to) {
    ettin_scene *scene = load(
        box,
        put_format(box, "a.fbx",
                   "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
                   "Model: 10, 'Model::arm', 'LimbNode' {\nProperties70: {\n%s"
                   "P: 'Lcl Translation', 'Lcl Translation', '', 'A',0,5,0\n}\n}\n"
                   "Model: 11, 'Model::hand', 'LimbNode' {\nProperties70: {\n"
                   "P: 'Lcl Translation', 'Lcl Translation', '', 'A',1,0,0\n}\n}\n"
                   "AnimationStack: 20, 'AnimStack::take', '' {\n}\n"
                   "AnimationLayer: 21, 'AnimLayer::base', '' {\n}\n"
                   "AnimationCurveNode: 22, 'AnimCurveNode::R', '' {\n}\n"
                   "AnimationCurve: 23, 'AnimCurve::', '' {\nKeyTime: *2 {\na: 0,46186158000\n}\n"
                   "KeyValueFloat: *2 {\na: 0,90\n}\n}\n}\n"
                   "Connections: {\nC: 'OO',10,0\nC: 'OO',11,10\nC: 'OO',21,20\nC: 'OO',22,21\n"
                   "C: 'OP',22,10,'Lcl Rotation'\nC: 'OP',23,22,'d|Z'\n}\n",
                   properties));
    assert_vec3_near(world_position(scene, "hand"), from.x, from.y, 0, 1e-5);
    pose_at(scene, "take", 0);
    assert_vec3_near(world_position(scene, "hand"), from.x, from.y, 0, 1e-5);
    pose_at(scene, "take",
            ettin_animation_describe(ettin_scene_next_animation(scene, NULL))->length);
    assert_vec3_near(world_position(scene, "hand"), to.x, to.y, 0, 1e-5);
}

static void an_fbx_joint_turns_between_its_pre_and_post_rotations(void **state) {
#define VECTOR(name, value) "P: '" name "', 'Vector3D', 'Vector', ''," value "\n"
    expect_swing(*state, VECTOR("PreRotation", "0,0,90"), (ettin_vec2){0, 6}, (ettin_vec2){-1, 5});
    expect_swing(*state, VECTOR("PostRotation", "0,0,90"), (ettin_vec2){0, 4}, (ettin_vec2){1, 5});
    expect_swing(*state, VECTOR("PreRotation", "0,0,90") VECTOR("RotationPivot", "2,0,0"),
                 (ettin_vec2){2, 4}, (ettin_vec2){3, 5});
}

// It has no <scene>, which is optional.
static ettin_scene *load_collada(sandbox *box, const char *libraries, const char *nodes) {
    ettin_scene *scene =
        load(box, put_format(box, "a.dae",
                             "<COLLADA version='1.4.1'>%s<library_visual_scenes><visual_scene "
                             "id='s'>%s</visual_scene></library_visual_scenes></COLLADA>",
                             libraries, nodes));
    assert_string_equal(box->trouble, "");
    return scene;
}

static ettin_lens load_lens(sandbox *box, const char *type, const char *values) {
    char library[512];
    snprintf(library, sizeof library,
             "<library_cameras><camera id='c'><optics><technique_common><%s>%s<znear> 1 </znear>"
             "<zfar>9</zfar></%s></technique_common></optics></camera></library_cameras>",
             type, values, type);
    ettin_scene *scene = load_collada(box, library, "<node><instance_camera url='#c'/></node>");
    return ettin_camera_describe(ettin_scene_next_camera(scene, NULL)).lens;
}

static void a_collada_lens_may_give_any_of_its_measures(void **state) {
    static const char *const right_angles[] = {
        "<yfov>90</yfov>", "<xfov>100</xfov><yfov>90</yfov>",
        "<yfov>90</yfov><aspect_ratio>2</aspect_ratio>",
        "<xfov>126.869898</xfov><aspect_ratio>2</aspect_ratio>"};
    for (size_t i = 0; i < COUNT_OF(right_angles); i++)
        assert_near(load_lens(*state, "perspective", right_angles[i]).fov_y, QUARTER_TURN, 1e-5);
    const ettin_lens plan =
        load_lens(*state, "orthographic", "<xmag>500</xmag><aspect_ratio>2</aspect_ratio>");
    assert_true(plan.orthographic);
    assert_near(plan.height, 500, 1e-3);
}

static void a_collada_spot_ends_at_its_falloff_angle(void **state) {
    ettin_scene *scene = load_collada(
        *state,
        "<library_lights><light id='l'><technique_common><spot><color>\n 1 1 1 </color>"
        "<falloff_angle>90</falloff_angle><falloff_exponent>0.25</falloff_exponent></spot>"
        "</technique_common></light></library_lights>",
        "<node id='a' name='a'><instance_light url='#l'/></node>");
    assert_near(light_named(scene, "a").desc.outer_angle, QUARTER_TURN / 2, 1e-5);
    assert_near(light_named(scene, "a").desc.inner_angle, QUARTER_TURN / 2 * 0.75, 1e-5);
}

#define SOURCE(id, array, count, values, items, stride, params)                                    \
    "<source id='" id "'><" array " id='" id "s' count='" count "'>" values "</" array ">"         \
    "<technique_common><accessor source='#" id "s' count='" items "' stride='" stride "'>" params  \
    "</accessor></technique_common></source>"
#define IDENTITY "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 "

static void corners_that_touch_keep_their_own_bones(void **state) {
    // clang-format off
    ettin_scene *scene = load_collada(*state,
        "<library_geometries><geometry id='g'><mesh>"
        SOURCE("p", "float_array", "18", "0 0 0 1 0 0 1 1 0 0 0 0 1 1 0 0 1 0", "6", "3",
               "<param name='X'/><param name='Y'/><param name='Z'/>")
        "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><triangles count='3'>"
        "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2 3 4 5 2 1 0</p></triangles>"
        "</mesh></geometry></library_geometries>"
        "<library_controllers><controller id='c'><skin source='#g'>"
        SOURCE("j", "Name_array", "2", "A B", "2", "1", "<param name='JOINT' type='name'/>")
        SOURCE("b", "float_array", "32", IDENTITY IDENTITY, "2", "16", "<param type='float4x4'/>")
        SOURCE("w", "float_array", "1", "1", "1", "1", "<param name='WEIGHT'/>")
        "<joints><input semantic='JOINT' source='#j'/>"
        "<input semantic='INV_BIND_MATRIX' source='#b'/></joints><vertex_weights count='6'>"
        "<input semantic='JOINT' source='#j' offset='0'/>"
        "<input semantic='WEIGHT' source='#w' offset='1'/><vcount>1 1 1 1 1 1</vcount>"
        "<v>0 0 0 0 0 0 1 0 1 0 1 0</v></vertex_weights></skin></controller></library_controllers>",
        "<node id='A' sid='A'/><node id='B' sid='B'/>"
        "<node id='body' name='body'><instance_controller url='#c'/></node>");
    // clang-format on
    const ettin_submesh *part = part_on(scene, "body", 0);
    assert_int_equal(part->vertex_count, 6);
    for (size_t i = 0; i < 6; i++) {
        assert_int_equal(part->influences[part->indices[i]].joints[0], 1 + i / 3);
        assert_near(part->influences[part->indices[i]].weights[0], 1, 0);
    }
    assert_vec3_near(ettin_scene_bounds(scene).max, 1, 1, 0, 1e-2);
}

// assimp searches the whole scene for each node that it cannot find, and here that is millions of
// times. Left alone, it would take many minutes.
static void the_limit_on_time_holds_when_signals_are_blocked(void **state) {
    enum { COUNT = 2000 };
    sandbox *box = *state;
    const path_text path = path_of(box, "a.dae");
    FILE *file = fopen(path.text, "w");
    fputs("<COLLADA version='1.4.1'><library_nodes><node id='a'>", file);
    for (int i = 0; i < COUNT; i++) fputs("<instance_node url='#b'/>", file);
    fputs("</node></library_nodes><library_visual_scenes><visual_scene id='s'><node>", file);
    for (int i = 0; i < COUNT; i++) fputs("<node/><node/><instance_node url='#a'/>", file);
    fputs("</node></visual_scene></library_visual_scenes></COLLADA>", file);
    fclose(file);

    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    expect_refusal(box, path, ETTIN_BAD_FILE, "its limit of time");
    sigprocmask(SIG_SETMASK, &before, NULL);
}

static void damage_is_named(void **state) {
    static const char *const cases[][3] = {
        {"a.dae", "<COLLADA><asset>", "assimp cannot read it"},
        {"a.fbx", "Kaydara FBX Binary  ", "assimp cannot read it"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(*state, put_text(*state, cases[i][0], cases[i][1]), ETTIN_BAD_FILE,
                       cases[i][2]);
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
        FORMAT_TEST(collada_with_z_up_is_turned_upright),
        FORMAT_TEST(a_light_that_never_fades_keeps_its_brightness_at_the_origin),
        FORMAT_TEST(fbx_with_z_up_is_turned_upright),
        FORMAT_TEST(an_fbx_joint_turns_between_its_pre_and_post_rotations),
        FORMAT_TEST(a_collada_lens_may_give_any_of_its_measures),
        FORMAT_TEST(a_collada_spot_ends_at_its_falloff_angle),
        FORMAT_TEST(corners_that_touch_keep_their_own_bones),
        FORMAT_TEST(the_limit_on_time_holds_when_signals_are_blocked),
        FORMAT_TEST(damage_is_named),
        FORMAT_TEST(test_models_have_their_objects_and_triangles),
        FORMAT_TEST(test_models_bring_their_lights_cameras_and_skins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
