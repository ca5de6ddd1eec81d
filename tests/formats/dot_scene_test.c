// .scene files as Ogre, blender2ogre and OgreMax write them.
#include "ogre_meshes.h"

#define OGRE "formatVersion='1.1'"
#define OGRE_MAX "formatVersion='1.0' ogreMaxVersion='2.6.4'"

static path_text put_scene(sandbox *box, const char *writer, const char *contents) {
    put_square(box, "square.mesh", NULL);
    return put_format(box, "a.scene", "<scene %s>\n%s</scene>", writer, contents);
}

static path_text put_nodes(sandbox *box, const char *writer, const char *nodes) {
    char contents[4096];
    snprintf(contents, sizeof contents, "<nodes>%s</nodes>", nodes);
    return put_scene(box, writer, contents);
}

static ettin_scene *load_nodes(sandbox *box, const char *writer, const char *nodes) {
    return load(box, put_nodes(box, writer, nodes));
}

static void every_spelling_of_a_rotation_turns_alike(void **state) {
    static const char *const cases[][2] = {
        {OGRE, "<rotation qw='0.707107' qx='0' qy='0.707107' qz='0'/>"},
        {OGRE, "<rotation w='1' x='0' y='1' z='0'/>"},
        {OGRE, "<quaternion x='0' y='0.707107' z='0' w='0.707107'/>"},
        {OGRE, "<rotation axisX='0' axisY='1' axisZ='0' angle='1.570796'/>"},
        {OGRE, "<rotation angleX='0' angleY='90' angleZ='0'/>"},
        {OGRE, "<rotation><quaternion x='0' y='1' z='0' w='1'/></rotation>"},
        {OGRE, "<rotation><axis x='0' y='1' z='0'/><angle value='1.570796'/></rotation>"},
        {OGRE_MAX, "<rotation angleX='0' angleY='1.570796e+000' angleZ='0'/>"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char node[256];
        snprintf(node, sizeof node, "<node name='a'>%s</node>", cases[i][1]);
        ettin_scene *scene = load_nodes(*state, cases[i][0], node);
        assert_vec3_near(world_point(scene, "a", (ettin_vec3){1, 2, 3}), 3, 2, -1, 1e-5);
    }
}

// Ogre's matrix is Rx Ry Rz, so Z acts first.
static void euler_angles_come_in_ogres_order(void **state) {
    ettin_scene *scene = load_nodes(
        *state, OGRE, "<node name='a'><rotation angleX='90' angleY='0' angleZ='90'/></node>");
    assert_vec3_near(world_point(scene, "a", (ettin_vec3){1, 0, 0}), 0, 0, 1, 1e-6);
}

static void p8_scale_is_inherited_axis_by_axis_as_in_ogre(void **state) {
    ettin_scene *scene =
        load_nodes(*state, OGRE,
                   "<node><position x='16' y='0' z='-10'/><scale x='4' y='1' z='1'/>"
                   " <node name='child'><rotation angleX='0' angleY='0' angleZ='45'/>"
                   "  <node name='grandchild'><position x='1' y='0' z='0'/></node></node>"
                   " <node name='aside'><position x='1' y='1' z='0'/></node></node>");
    assert_vec3_near(world_point(scene, "child", (ettin_vec3){-1, 1, 0}), 12.464F, -2.121F, -10,
                     1e-3);
    assert_vec3_near(world_position(scene, "grandchild"), 18.828F, 2.828F, -10, 1e-3);
    assert_vec3_near(world_position(scene, "aside"), 20, 1, -10, 0);
}

static void the_list_of_nodes_may_have_a_transform(void **state) {
    ettin_scene *scene = load_nodes(*state, OGRE,
                                    "<node name='a'><position x='1' y='0' z='0'/></node>"
                                    "<position x='0' y='5' z='0'/><scale x='2' y='2' z='2'/>");
    assert_vec3_near(world_position(scene, "a"), 2, 5, 0, 0);
}

static void a_node_faces_its_target_even_below_one_that_does(void **state) {
    ettin_scene *scene = load_nodes(
        *state, OGRE,
        "<node name='turret'><lookTarget><position x='9' y='0' z='0'/></lookTarget>"
        " <node name='barrel'><position x='0' y='0' z='-2'/><trackTarget nodeName='prey'/></node>"
        "</node><node name='prey'><position x='2' y='7' z='0'/></node>");
    assert_vec3_near(world_position(scene, "barrel"), 2, 0, 0, 1e-5);
    assert_vec3_near(world_point(scene, "barrel", (ettin_vec3){0, 0, -7}), 2, 7, 0, 1e-5);
}

static void aiming_a_camera_or_light_turns_nothing_else(void **state) {
    ettin_scene *scene = load(
        *state, put_scene(*state, OGRE_MAX,
                          "<camera name='eye'><position x='4' y='3' z='0'/>"
                          " <lookTarget nodeName='prey'/></camera>"
                          "<light name='spot' type='spot'><trackTarget nodeName='prey'/></light>"
                          "<nodes><node name='prey'><position x='4' y='0' z='0'/></node></nodes>"));
    assert_vec3_near(world_position(scene, "prey"), 4, 0, 0, 0);
    assert_vec3_near(light_named(scene, "spot").direction, 1, 0, 0, 1e-6);
    const ettin_ray ray =
        ettin_camera_ray(ettin_camera_find(scene, "eye"), (ettin_vec2){0.5F, 0.5F});
    assert_vec3_near(ray.direction, 0, -1, 0, 1e-5);
}

static void entities_share_a_mesh_and_keep_their_own_settings(void **state) {
    put_text(*state, "a.material", "material red{technique{pass{diffuse 1 0 0}}}");
    ettin_scene *scene =
        load_nodes(*state, OGRE_MAX,
                   "<node name='a'><entity name='first' meshFile='square.mesh' castShadows='false'"
                   " visibilityFlags='0x0C' queryFlags='0' renderQueue='overlay' "
                   "renderingDistance='9'/></node>"
                   "<node name='b' visibility='hidden'><entity meshFile='square.mesh' "
                   "material='red'/></node>");
    const ettin_object first = ettin_object_find(scene, "first");
    const ettin_object_settings settings = ettin_object_configuration(scene, first);
    assert_true(settings.visible && !settings.casts_shadows);
    assert_int_equal(settings.visibility_mask, 12);
    assert_int_equal(settings.query_mask, UINT32_MAX);
    assert_int_equal(settings.queue_group, ETTIN_GROUP_OVERLAY);
    assert_near(settings.draw_distance, 9, 0);

    assert_ptr_equal(part_on(scene, "a", 0), part_on(scene, "b", 0));
    assert_false(ettin_object_configuration(scene, object_on(scene, "b")).visible);
    assert_string_equal(material_on(scene, "a", 0)->name, "");
    assert_string_equal(material_on(scene, "b", 0)->name, "red");
}

static void a_subentity_changes_one_part_of_one_entity(void **state) {
    put_text(*state, "a.material", "material red {}");
    put_mesh(*state, "two.mesh", (mesh_recipe){.parts = 2});
    ettin_scene *scene =
        load_nodes(*state, OGRE_MAX,
                   "<node name='a'><entity meshFile='two.mesh'><subentities>"
                   " <subentity index='1' materialName='red'/></subentities></entity></node>"
                   "<node name='b'><entity meshFile='two.mesh'/></node>");
    assert_string_equal(material_on(scene, "a", 0)->name, "");
    assert_string_equal(material_on(scene, "a", 1)->name, "red");
    assert_string_equal(material_on(scene, "b", 1)->name, "");
}

static void static_geometry_places_each_entity(void **state) {
    ettin_scene *scene =
        load(*state,
             put_scene(
                 *state, OGRE_MAX,
                 "<staticGeometries><staticGeometry castShadows='false'><origin x='9' y='9' z='9'/>"
                 " <entities><entity name='a' meshFile='square.mesh'><position x='5' y='0' z='0'/>"
                 " <scale x='2' y='2' z='2'/></entity></entities></staticGeometry>"
                 "<staticGeometry><entities><entity name='b' meshFile='square.mesh'/></entities>"
                 "</staticGeometry></staticGeometries>"));
    assert_vec3_near(ettin_scene_bounds(scene).max, 7, 2, 0, 1e-5);
    assert_false(ettin_object_configuration(scene, object_on(scene, "a")).casts_shadows);
    assert_true(ettin_object_configuration(scene, object_on(scene, "b")).casts_shadows);
}

static void lights_keep_their_kind_colour_cone_and_aim(void **state) {
    ettin_scene *scene = load_nodes(
        *state, OGRE,
        "<node><position x='0' y='9' z='0'/><rotation angleX='-90' angleY='0' angleZ='0'/>"
        " <light name='spot' type='spot'><colourDiffuse r='1' g='0.5' b='0'/>"
        " <lightRange inner='0.5' outer='1'/><lightAttenuation range='20'/></light></node>"
        "<node><light name='sun' type='directional' powerScale='3'><normal x='1' y='0' z='0'/>"
        "</light></node>");
    const ettin_light_state spot = light_named(scene, "spot");
    assert_int_equal(spot.desc.type, ETTIN_LIGHT_SPOT);
    assert_color_near(spot.desc.color, 1, SRGB_HALF, 0, 1);
    assert_near(spot.desc.inner_angle, 0.25, 0);
    assert_near(spot.desc.outer_angle, 0.5, 0);
    assert_near(spot.desc.range, 20, 0);
    assert_vec3_near(spot.position, 0, 9, 0, 0);
    assert_vec3_near(spot.direction, 0, -1, 0, 1e-6);
    assert_near(light_named(scene, "sun").desc.intensity, 3, 0);
    assert_vec3_near(light_named(scene, "sun").direction, 1, 0, 0, 1e-6);
}

static void older_blender2ogre_lights_keep_their_kind_and_cone(void **state) {
    ettin_scene *scene =
        load_nodes(*state, OGRE,
                   "<node><light name='sun' type='sun'/><light name='spot' type='spot'>"
                   "<spotLightRange inner='0.5' outer='1'/></light></node>");
    assert_int_equal(light_named(scene, "sun").desc.type, ETTIN_LIGHT_DIRECTIONAL);
    assert_near(light_named(scene, "spot").desc.outer_angle, 0.5, 0);
}

static void a_negative_light_or_an_impossible_camera_costs_only_itself(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = load_nodes(
        box, OGRE_MAX,
        "<node name='a'><light name='shade' power='-1'/><camera name='wide' fov='200'/></node>");
    assert_false(ettin_object_configuration(scene, object_on(scene, "a")).visible);
    assert_contains(box->trouble, "light \"shade\" is off");
    assert_contains(box->trouble, "camera \"wide\" is left out");
}

static void a_field_of_view_may_be_in_degrees_or_radians(void **state) {
    ettin_scene *scene = load_nodes(
        *state, OGRE,
        "<node><camera name='a' fov='90'><clipping nearPlaneDist='2' farPlaneDist='50'/></camera>"
        "<camera name='b' fov='1.570796' aspectRatio='2'><clipping near='2' far='50'/></camera>"
        "<camera name='c' projectionType='orthographic' orthoScale='8' aspectRatio='2'/></node>");
    for (int i = 0; i < 2; i++) {
        const ettin_lens lens = ettin_camera_describe(ettin_camera_find(scene, i ? "b" : "a")).lens;
        assert_near(lens.fov_y, QUARTER_TURN, 1e-6);
        assert_near(lens.near_clip, 2, 0);
        assert_near(lens.far_clip, 50, 0);
    }
    const ettin_lens flat = ettin_camera_describe(ettin_camera_find(scene, "c")).lens;
    assert_true(flat.orthographic);
    assert_near(flat.height, 4, 0);
}

static void the_environment_gives_ambient_light_background_and_fog(void **state) {
    sandbox *box = *state;
    const ettin_environment environment = ettin_scene_environment(load(
        box, put_scene(box, OGRE,
                       "<environment><colourAmbient r='0.5' g='0' b='0'/><skyBox material='sky'/>"
                       "<colourBackground r='0' g='0' b='1'/><fog mode='linear' start='5' end='9'>"
                       "<colour r='0' g='1' b='0'/></fog></environment>")));
    assert_color_near(environment.ambient, SRGB_HALF, 0, 0, 1);
    assert_color_near(environment.sky_zenith, 0, 0, 1, 1);
    assert_color_near(environment.fog_color, 0, 1, 0, 1);
    assert_int_equal(environment.fog_mode, ETTIN_FOG_LINEAR);
    assert_near(environment.fog_end, 9, 0);
    assert_contains(box->trouble, "<skyBox> (line 2)");
}

static void ogres_keys_are_offsets_and_ogre_maxs_are_not(void **state) {
    static const char node[] =
        "<node name='a'><position x='10' y='0' z='0'/><animations><animation name='go' length='2'>"
        "<keyframe time='2'><translation x='0' y='4' z='0'/></keyframe><keyframe time='0'/>"
        "</animation></animations></node>";
    for (int max = 0; max < 2; max++) {
        ettin_scene *scene = load_nodes(*state, max ? OGRE_MAX : OGRE, node);
        assert_int_equal(ettin_animation_get_state(ettin_animation_find(scene, "go")).enabled, max);
        pose_at(scene, "go", 0.5F);
        assert_vec3_near(world_position(scene, "a"), max ? 0 : 10, 1, 0, 1e-6);
    }
}

// Halfway along a Hermite span from 0 to 4, with Ogre's tangents of 2 and 0.
static void a_spline_follows_ogres_curve(void **state) {
    ettin_scene *scene =
        load_nodes(*state, OGRE,
                   "<node name='a'><animations><animation name='go' interpolationMode='spline'>"
                   "<keyframe time='0'/><keyframe time='2'><position x='4' y='0' z='0'/></keyframe>"
                   "<keyframe time='3'><position x='0' y='0' "
                   "z='8'/></keyframe></animation></animations></node>");
    pose_at(scene, "go", 1);
    assert_vec3_near(world_position(scene, "a"), 2.25F, 0, -0.5F, 1e-6);
}

static void each_writers_user_data_becomes_properties(void **state) {
    ettin_scene *scene = load_nodes(
        *state, OGRE,
        "<node name='a'><userData><property name='mass' type='float' data='2.5'/></userData>"
        " <user_data name='team' value='blue'/></node>"
        "<node name='b'><entity meshFile='square.mesh'><userData><![CDATA[x < 1]]></userData>"
        "</entity></node>");
    assert_string_equal(ettin_node_property(scene, node_named(scene, "a"), "mass"), "2.5");
    assert_string_equal(ettin_node_property(scene, node_named(scene, "a"), "team"), "blue");
    assert_string_equal(ettin_node_property(scene, node_named(scene, "b"), "userData"), "x < 1");
}

static void a_plane_faces_along_its_normal(void **state) {
    ettin_scene *scene =
        load_nodes(*state, OGRE,
                   "<node name='a'><plane width='4' height='6' distance='1'>"
                   "<normal x='0' y='1' z='0'/><upVector x='0' y='0' z='1'/></plane></node>");
    assert_vec3_near(ettin_scene_bounds(scene).min, -2, 1, -3, 1e-5);
    assert_vec3_near(part_on(scene, "a", 0)->normals[0], 0, 1, 0, 1e-6);
}

static void files_are_found_in_every_kind_of_folder_and_a_missing_one_is_named_once(void **state) {
    sandbox *box = *state;
    put_square(box, "listed/one.mesh", "red");
    put_square(box, "called/two.mesh", NULL);
    put_square(box, "configured/three.mesh", NULL);
    put_text(box, "configured/any.material", "material red {}");
    assert_ok(ettin_root_add_resource_folder(box->root, path_of(box, "called").text));
    assert_ok(ettin_root_load_resources_file(
        box->root, put_text(box, "resources.cfg", "[General]\nFileSystem=configured\n").text));
    ettin_scene *scene = load(
        box,
        put_scene(box, OGRE_MAX,
                  "<resourceLocations><resourceLocation name='.\\listed'/></resourceLocations>"
                  "<nodes><node name='a'><entity meshFile='one.mesh'/>"
                  "<entity meshFile='gone.mesh'/><entity meshFile='gone.mesh'/>"
                  "<entity meshFile='TWO.mesh'/><entity meshFile='three.mesh'/></node></nodes>"));
    assert_int_equal(ettin_scene_count(scene).entities, 3);
    assert_string_equal(material_on(scene, "a", 0)->name, "red");
    assert_contains(box->trouble, "the mesh \"gone.mesh\" is missing");
    assert_int_equal(count_lines(box->trouble), 1);
}

static void a_name_reads_alike_in_each_encoding(void **state) {
    static const char *const files[] = {
        "\xEF\xBB\xBF<scene><nodes><node name='caf\xC3\xA9'/></nodes></scene>",
        "\r\n <?xml version='1.0'?><scene><nodes><node name='caf\xE9'/></nodes></scene>",
        "<!DOCTYPE scene SYSTEM 'a.dtd'><scene><nodes><node name='caf&#233;'/></nodes></scene>",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        node_named(load(*state, put_text(*state, "a.scene", files[i])), "café");
    static const uint_least16_t wide[] =
        u"\uFEFF<scene><nodes><node name='caf\u00E9'/></nodes></scene>";
    node_named(load(*state, put_bytes(*state, "a.scene", wide, sizeof wide - sizeof *wide)),
               "café");
}

static void damage_is_named_with_its_line(void **state) {
    static const char *const cases[][2] = {
        {"<node><position x='1,5' y='0' z='0'/></node>", "line 2: x=\"1,5\" in <position>"},
        {"<node><scale x='nan' y='1' z='1'/></node>", "line 2: x=\"nan\" in <scale>"},
        {"<node>\n<position x='1e39' y='0' z='0'/></node>", "line 3: x=\"1e39\""},
        {"<node><entity meshFile='square.mesh' queryFlags='all'/></node>", "queryFlags=\"all\""},
        {"<node>\n\n</nod>", "line 4 is not valid XML"},
        {"<node><entity meshFile='cut.mesh'/></node>", "cut.mesh: it is cut short"},
    };
    sandbox *box = *state;
    put_bytes(box, "cut.mesh", "\0\x10[MeshSerializer_v1.8]\n", 24);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(box, put_nodes(box, OGRE, cases[i][0]), ETTIN_BAD_FILE, cases[i][1]);
    expect_refusal(box, put_text(box, "a.scene", "<html/>"), ETTIN_BAD_FILE, "not DotScene");
    expect_refusal(box, put_scene(box, "ettinVersion='3'", ""), ETTIN_UNSUPPORTED, "newer ettin");
}

static void what_ogre_takes_for_xml_loads(void **state) {
    static const char *const scenes[] = {
        "<scene><nodes><node name='a & <b>'><position x='1.5'/></node></nodes></scene>",
        "<scene><!---- -- ----><node name='a &amp; &lt;b>'><position x='1.5f'/></node></scene>",
        ("<scene>\1<node id='1'name='a &#38; <b>' name='c'><position "
         "x='1.5'/></node></scene>\x1A<a>"),
    };
    sandbox *box = *state;
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        ettin_scene *scene = load(box, put_format(box, "a.scene", "%s", scenes[i]));
        assert_vec3_near(world_position(scene, "a & <b>"), 1.5, 0, 0, 0);
        assert_string_equal(box->trouble, "");
    }
    expect_refusal(box, put_text(box, "a.scene", "<scene>&<!--\n-->\n<node></scene>"),
                   ETTIN_BAD_FILE, "line 3 is not valid XML");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(what_ogre_takes_for_xml_loads),
        FORMAT_TEST(every_spelling_of_a_rotation_turns_alike),
        FORMAT_TEST(euler_angles_come_in_ogres_order),
        FORMAT_TEST(p8_scale_is_inherited_axis_by_axis_as_in_ogre),
        FORMAT_TEST(the_list_of_nodes_may_have_a_transform),
        FORMAT_TEST(a_node_faces_its_target_even_below_one_that_does),
        FORMAT_TEST(aiming_a_camera_or_light_turns_nothing_else),
        FORMAT_TEST(entities_share_a_mesh_and_keep_their_own_settings),
        FORMAT_TEST(a_subentity_changes_one_part_of_one_entity),
        FORMAT_TEST(static_geometry_places_each_entity),
        FORMAT_TEST(lights_keep_their_kind_colour_cone_and_aim),
        FORMAT_TEST(older_blender2ogre_lights_keep_their_kind_and_cone),
        FORMAT_TEST(a_negative_light_or_an_impossible_camera_costs_only_itself),
        FORMAT_TEST(a_field_of_view_may_be_in_degrees_or_radians),
        FORMAT_TEST(the_environment_gives_ambient_light_background_and_fog),
        FORMAT_TEST(ogres_keys_are_offsets_and_ogre_maxs_are_not),
        FORMAT_TEST(a_spline_follows_ogres_curve),
        FORMAT_TEST(each_writers_user_data_becomes_properties),
        FORMAT_TEST(a_plane_faces_along_its_normal),
        FORMAT_TEST(files_are_found_in_every_kind_of_folder_and_a_missing_one_is_named_once),
        FORMAT_TEST(a_name_reads_alike_in_each_encoding),
        FORMAT_TEST(damage_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
