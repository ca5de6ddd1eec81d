// glTF 2.0.
#include "gltf_files.h"

#include <locale.h>

static void only_the_default_scene_loads_and_its_nodes_share_meshes(void **state) {
    ettin_scene *scene = load_gltf(
        *state, "'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}],'nodes':[{'name':'other'},"
                "{'name':'a','mesh':0,'children':[2],'translation':[1,2,3],'scale':[2,2,2],"
                "'rotation':[0,0.707107,0,0.707107]},{'name':'b','mesh':0,'translation':[1,0,0]}]"
                "," ONE_MESH);
    assert_int_equal(ettin_node_find(scene, "other").generation, 0);
    assert_contains(((sandbox *)*state)->trouble, "all but its default scene");
    assert_same_handle(ettin_node_parent(scene, node_named(scene, "b")), node_named(scene, "a"));
    assert_vec3_near(world_position(scene, "b"), 1, 2, 1, 1e-6);
    assert_ptr_equal(part_on(scene, "a", 0), part_on(scene, "b", 0));
}

static void p8_a_turned_child_of_a_stretched_parent_is_sheared_and_kept(void **state) {
    static const float corners[] = {-1, -1, -1, 1, 1, 1};
    ettin_scene *scene =
        load_with(*state, corners, sizeof corners,
                  "'nodes':[{'translation':[16,0,-10],'scale':[4,1,1],'children':[1]},"
                  "{'name':'box','mesh':0,'rotation':[0,0,0.3826834,0.9238795]}],"
                  "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':1}]}],"
                  "'accessors':[{'bufferView':1,'componentType':5126,'count':2,'type':'VEC3'}]");
    assert_vec3_near(ettin_scene_bounds(scene).min, 10.343F, -1.414F, -11, 1e-3);
    const ettin_camera_desc view = {.lens = {.fov_y = (float)QUARTER_TURN, .aspect = 1}};
    assert_true(camera_keeps(ettin_camera_create(scene, NULL, &view), object_on(scene, "box")));
}

static void a_matrix_is_kept_even_if_it_shears_mirrors_or_flattens(void **state) {
    ettin_scene *scene =
        load_gltf(*state, "'nodes':[{'name':'sheared','matrix':[1,0,0,0,2,1,0,0,0,3,-1,0,4,5,6,1]},"
                          "{'name':'flat','scale':[0,0,0]}]");
    assert_vec3_near(world_point(scene, "sheared", (ettin_vec3){1, 2, 3}), 9, 16, 3, 1e-4);
    assert_vec3_near(world_point(scene, "flat", (ettin_vec3){1, 2, 3}), 0, 0, 0, 0);
}

static void each_mode_becomes_a_list(void **state) {
    static const struct {
        ettin_topology topology;
        const char *indices;
    } lists[] = {{ETTIN_POINTS, "0 1 2 3 "},        {ETTIN_LINES, "0 1 2 3 "},
                 {ETTIN_LINES, "0 1 1 2 2 3 3 0 "}, {ETTIN_LINES, "0 1 1 2 2 3 "},
                 {ETTIN_TRIANGLES, "0 1 2 "},       {ETTIN_TRIANGLES, "0 1 2 1 3 2 "},
                 {ETTIN_TRIANGLES, "1 2 0 2 3 0 "}};
    for (uint32_t mode = 0; mode < COUNT_OF(lists); mode++) {
        char members[256];
        snprintf(members, sizeof members,
                 ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':%u}]}],"
                          "'accessors':[" SQUARE "]",
                 mode);
        const ettin_submesh *part = part_on(load_gltf(*state, members), "a", 0);
        assert_int_equal(part->topology, lists[mode].topology);
        assert_string_equal(list_indices(part).text, lists[mode].indices);
    }
}

static void a_sparse_accessor_replaces_some_elements_of_a_view_or_of_zeros(void **state) {
#define SPARSE                                                                                     \
    "'componentType':5126,'count':4,'type':'VEC3','sparse':{'count':1,'values':{'bufferView':1},"  \
    "'indices':{'bufferView':1,'byteOffset':12,'componentType':5125}}"
    static const struct {
        float value[3];
        uint32_t place;
    } change = {{7, 8, 9}, 2};
    const ettin_submesh *part = part_on(
        load_with(*state, &change, sizeof change,
                  ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':0},"
                           "{'attributes':{'POSITION':1},'mode':0}]}],"
                           "'accessors':[{'bufferView':0," SPARSE "},{" SPARSE "}]"),
        "a", 0);
    for (int zeros = 0; zeros < 2; zeros++) {
        assert_vec3_near(part[zeros].positions[2], 7, 8, 9, 0);
        assert_vec3_near(part[zeros].positions[3], !zeros, !zeros, 0, 0);
    }
}

static void interleaved_and_quantised_attributes_are_unpacked(void **state) {
    static const int8_t vertices[] = {1,  2, 3, 0, 0,   -127, 0, 0, -1, 51, 0,  0,
                                      -4, 5, 6, 0, 127, 0,    0, 0, 0,  0,  -1, 0};
    sandbox *box = *state;
    put_bytes(box, "own.bin", vertices, sizeof vertices);
    const path_text path = put_format(
        box, "a.gltf",
        "{'asset':{'version':'2.0'},'extensionsRequired':['KHR_mesh_quantization']," ONE_NODE
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1,'COLOR_0':2},'mode':1}]}],"
        "'accessors':[{%s,'componentType':5120},{%s,'componentType':5120,'byteOffset':4,"
        "'normalized':true},{%s,'componentType':5121,'byteOffset':8,'normalized':true}],"
        "'bufferViews':[{'buffer':0,'byteLength':24,'byteStride':12}],"
        "'buffers':[{'uri':'own.bin','byteLength':24}]}",
        "'bufferView':0,'count':2,'type':'VEC3'", "'bufferView':0,'count':2,'type':'VEC3'",
        "'bufferView':0,'count':2,'type':'VEC3'");
    const ettin_submesh *part = part_on(load(box, path), "a", 0);
    assert_vec3_near(part->positions[1], -4, 5, 6, 0);
    assert_vec3_near(part->normals[0], 0, -1, 0, 0);
    assert_color_near(part->colors[0], 1, 0.2F, 0, 1);
}

static void a_binary_file_loads_and_its_missing_texture_is_named(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = load(box, put_seed(box, "gltf/textured.glb"));
    assert_int_equal(ettin_scene_count(scene).triangles, 4);
    assert_vec3_near(ettin_scene_bounds(scene).max, 2, 2, 0, 1e-5);
    assert_contains(box->trouble, "the texture \"no such.png\" is missing");
}

static void cameras_and_lights_ride_their_nodes(void **state) {
    ettin_scene *scene = load_gltf(
        *state,
        "'nodes':[{'translation':[0,0,5],'camera':0,'extensions':{'KHR_lights_punctual':"
        "{'light':0}}},{'name':'plan','camera':1}],'cameras':[{'name':'eye','type':'perspective',"
        "'perspective':{'yfov':0.5,'znear':2}},{'type':'orthographic','orthographic':{'xmag':6,"
        "'ymag':2,'znear':1,'zfar':9}}],'extensions':{'KHR_lights_punctual':{'lights':[{'name':"
        "'torch','type':'spot','color':[1,0,0],'intensity':6.2831853,'range':8,'spot':{}}]}}");
    ettin_camera *eye = ettin_camera_find(scene, "eye");
    assert_near(ettin_camera_describe(eye).lens.fov_y, 0.5, 0);
    assert_vec3_near(ettin_camera_ray(eye, (ettin_vec2){0.5F, 0.5F}).origin, 0, 0, 3, 1e-5);
    const ettin_lens plan = ettin_camera_describe(ettin_camera_find(scene, "plan")).lens;
    assert_true(plan.orthographic && plan.height == 4 && plan.aspect == 3 && plan.far_clip == 9);

    const ettin_light_state torch = light_named(scene, "torch");
    assert_int_equal(torch.desc.type, ETTIN_LIGHT_SPOT);
    assert_color_near(torch.desc.color, 1, 0, 0, 1);
    assert_near(torch.desc.intensity, 2, 1e-6);
    assert_near(torch.desc.outer_angle, QUARTER_TURN / 2, 1e-6);
    assert_vec3_near(torch.position, 0, 0, 5, 0);
}

static void each_interpolation_gives_its_own_curve(void **state) {
    // Two times; two positions; then the same two, each between its tangents.
    static const float keys[] = {0, 2, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0,
                                 0, 0, 4, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0};
    ettin_scene *scene = load_with(
        *state, keys, sizeof keys,
        "'nodes':[{'name':'linear'},{'name':'step'},{'name':'spline'}],'accessors':["
        "{'bufferView':1,'componentType':5126,'count':2,'type':'SCALAR'},"
        "{'bufferView':1,'byteOffset':8,'componentType':5126,'count':2,'type':'VEC3'},"
        "{'bufferView':1,'byteOffset':32,'componentType':5126,'count':6,'type':'VEC3'}],"
        "'animations':[{'name':'go','samplers':[{'input':0,'output':1},{'input':0,'output':1,"
        "'interpolation':'STEP'},{'input':0,'output':2,'interpolation':'CUBICSPLINE'}],'channels':["
        "{'sampler':0,'target':{'node':0,'path':'translation'}},"
        "{'sampler':1,'target':{'node':1,'path':'translation'}},"
        "{'sampler':2,'target':{'node':2,'path':'translation'}},"
        "{'sampler':0,'target':{'node':0,'path':'weights'}}]}]");
    pose_at(scene, "go", 0.5F);
    assert_vec3_near(world_position(scene, "linear"), 2, 0, 0, 1e-6);
    assert_vec3_near(world_position(scene, "step"), 0, 0, 0, 0);
    assert_vec3_near(world_position(scene, "spline"), 1.25F, 1.125F, 0, 1e-6);
}

static void a_skin_follows_its_joints_and_not_its_node(void **state) {
    static const struct {
        uint8_t joints[16], weights[16];
        float inverse_bind[16];
    } skin = {{0},
              {255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255},
              {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1}};
    ettin_scene *scene = load_with(
        *state, &skin, sizeof skin,
        "'nodes':[{'mesh':0,'skin':0,'translation':[50,0,0]},{'translation':[0,9,0]}],"
        "'skins':[{'joints':[1],'inverseBindMatrices':3}],'meshes':[{'primitives':[{'attributes':"
        "{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2},'mode':5}]}],'accessors':[" SQUARE ","
        "{'bufferView':1,'componentType':5121,'count':4,'type':'VEC4'},{'bufferView':1,"
        "'byteOffset':16,'componentType':5121,'normalized':true,'count':4,'type':'VEC4'},"
        "{'bufferView':1,'byteOffset':32,'componentType':5126,'count':1,'type':'MAT4'}]");
    assert_vec3_near(ettin_scene_bounds(scene).min, 0, 7, 0, 1e-3);
    assert_vec3_near(ettin_scene_bounds(scene).max, 1, 8, 0, 1e-3);
}

static void each_gpu_instance_is_an_entity(void **state) {
    ettin_scene *scene = load_gltf(
        *state, "'nodes':[{'mesh':0,'scale':[10,10,10],'extensions':{'EXT_mesh_gpu_instancing':"
                "{'attributes':{'TRANSLATION':0,'_ID':0}}}}]," ONE_MESH);
    assert_int_equal(ettin_scene_count(scene).entities, 4);
    assert_contains(((sandbox *)*state)->trouble, "the instance attribute _ID");
    assert_vec3_near(ettin_scene_bounds(scene).max, 20, 20, 0, 1e-4);
}

static void extras_become_properties_and_keep_their_numbers_as_written(void **state) {
    ettin_scene *scene = load_gltf(
        *state, "'nodes':[{'name':'a','extras':{'door':'open','floor' : 2,'lit':[true],"
                "'id':9007199254740993,'cell':[3,\n 4.50],'huge':1e999,'extras':{'k':'} \\''}},"
                "'translation':[0.5,0,0]},{'name':'b','extras':0.1}]");
    static const char *const expected[][2] = {{"door", "open"},
                                              {"floor", "2"},
                                              {"lit", "[true]"},
                                              {"id", "9007199254740993"},
                                              {"cell", "[3,4.50]"},
                                              {"huge", "1e999"},
                                              {"extras", "{\"k\":\"} \\\"\"}"}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(ettin_node_property(scene, node_named(scene, "a"), expected[i][0]),
                            expected[i][1]);
    assert_string_equal(ettin_node_property(scene, node_named(scene, "b"), "extras"), "0.1");
    assert_vec3_near(world_position(scene, "a"), 0.5F, 0, 0, 0);
}

static void numbers_read_alike_where_the_decimal_separator_is_two_bytes(void **state) {
    assert_non_null(setlocale(LC_NUMERIC, "ps_AF"));
    ettin_scene *scene =
        load_gltf(*state, "'nodes':[{'name':'a','translation':[-0.0625,10.5E+1,2.5e-1]},"
                          "{'name':'b','translation':[0.000,1e2,0.5e-99999999999999999999]}]");
    setlocale(LC_NUMERIC, "C");
    assert_vec3_near(world_position(scene, "a"), -0.0625F, 105, 0.25F, 0);
    assert_vec3_near(world_position(scene, "b"), 0, 100, 0, 0);
}

static void half_a_surrogate_pair_becomes_a_replacement_character(void **state) {
    ettin_scene *scene = load_gltf(
        *state, "'nodes':[{'name':'cut\\ud83d'},{'name':'\\uDE00\\ud83d\\ude00\\\\ud83d'}]");
    node_named(scene, "cut\xEF\xBF\xBD");
    node_named(scene, "\xEF\xBF\xBD\xF0\x9F\x98\x80\\ud83d");
}

static void a_data_uri_need_not_be_in_base64(void **state) {
    sandbox *box = *state;
    const path_text path =
        put_format(box, "a.gltf",
                   "{'asset':{'version':'2.0'},'buffers':[{'uri':'data:,%s','byteLength':3}],"
                   "'bufferViews':[{'buffer':0,'byteLength':3}]," ONE_NODE
                   "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':0}]}],"
                   "'accessors':[{'bufferView':0,'componentType':5121,'count':1,'type':'VEC3'}]}",
                   "%00A%ff");
    assert_vec3_near(part_on(load(box, path), "a", 0)->positions[0], 0, 65, 255, 0);
}

static void a_hidden_node_hides_all_that_is_below_it(void **state) {
    ettin_scene *scene = load_gltf(
        *state, "'extensionsRequired':['KHR_node_visibility'],'nodes':[{'children':[1],"
                "'extensions':{'KHR_node_visibility':{'visible':false}}},{'name':'a','mesh':0,"
                "'extensions':{'KHR_node_visibility':{'visible':true}}},{'name':'b','mesh':0,"
                "'extensions':{'KHR_node_visibility':{}}}]," ONE_MESH);
    assert_false(ettin_object_configuration(scene, object_on(scene, "a")).visible);
    assert_true(ettin_object_configuration(scene, object_on(scene, "b")).visible);
}

static void all_that_is_left_out_is_said_in_one_line(void **state) {
    sandbox *box = *state;
    load_gltf(box, "'extensionsUsed':['ACME_sound','KHR_animation_pointer']," ONE_NODE
                   "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'COLOR_1':0}}]}],"
                   "'accessors':[" SQUARE "],'animations':[{'samplers':[{'output':0}],"
                   "'channels':[{'sampler':0,'target':{'path':'pointer','extensions':"
                   "{'KHR_animation_pointer':{'pointer':'/cameras/0/perspective/yfov'}}}}]}]");
    assert_int_equal(count_lines(box->trouble), 1);
    assert_contains(box->trouble, "ACME_sound");
    assert_contains(box->trouble, "COLOR_1");
    assert_contains(box->trouble, "KHR_animation_pointer");
}

static void what_cannot_be_honoured_is_refused_by_name(void **state) {
    sandbox *box = *state;
    expect_refusal(box, put_gltf_with(box, "", 0, "'extensionsRequired':['ACME_sound']"),
                   ETTIN_UNSUPPORTED, "ACME_sound");
    load(box, put_format(box, "a.gltf", "{'asset':{'version':'2.9','minVersion':'2.0'}}"));
    expect_refusal(box, put_format(box, "a.gltf", "{'asset':{'version':'2.9','minVersion':'2.1'}}"),
                   ETTIN_UNSUPPORTED, "glTF 2.1");
    expect_refusal(box, put_format(box, "a.gltf", "{'asset':{'version':'1.0'}}"), ETTIN_UNSUPPORTED,
                   "glTF 1.0");
    expect_refusal(
        box, put_format(box, "a.gltf", "{'asset':{'version':'2.0'},'buffers':[{'uri':'x.bin'}]}"),
        ETTIN_NOT_FOUND, "\"x.bin\" is missing");
}

static void damage_is_named(void **state) {
#define WITH_ACCESSOR(members)                                                                     \
    ONE_NODE "'meshes':[" STRIP_WITH("") "],'accessors':[{'componentType':5126," members "}]"
    static const char *const cases[][2] = {
        {"'nodes':[{'children':[1]},{'children':[0]}]", "cycle"},
        {"'scenes':[{'nodes':[0]}],'nodes':[{'children':[0]}]", "its own ancestor"},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]", "two parents"},
        {"'nodes':[{'mesh':3}]", "meshes[3] does not exist"},
        {"'nodes':{}", "\"nodes\" must be an array"},
        {"'nodes':[{'scale':[1,1]}]", "\"scale\" must hold 3 numbers"},
        {"'nodes':[{'translation':[1e39,0,0]}]", "not a finite 32-bit number"},
        {"\n'nodes':[{'translation':[NaN,0,0]}]", "line 2 is not valid JSON"},
        {"'extras':[1,\n2],\n'scene':1.", "line 3 is not valid JSON"},
        {WITH_ACCESSOR("'bufferView':0,'count':5,'type':'VEC3'"), "past the end of bufferViews[0]"},
        {WITH_ACCESSOR("'bufferView':0,'count':-1,'type':'VEC3'"), "\"count\" must be a whole"},
        {WITH_ACCESSOR("'bufferView':0,'count':4,'type':'VEC2'"), "must have 3 numbers"},
        {WITH_ACCESSOR("'bufferView':1,'count':1,'type':'VEC3'"), "not finite"},
        {ONE_NODE "'meshes':[" STRIP_WITH(
             ",'indices':1") "],'accessors':[" SQUARE
                             ",{'bufferView':1,'componentType':5121,'count':4,'type':'SCALAR'}]",
         "but has only 4"},
    };
    static const float spoilt[] = {NAN, 0, 0};
    sandbox *box = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(box, put_gltf_with(box, spoilt, sizeof spoilt, cases[i][0]), ETTIN_BAD_FILE,
                       cases[i][1]);
    expect_refusal(box, put_text(box, "a.gltf", "{}"), ETTIN_BAD_FILE, "it is not glTF");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(only_the_default_scene_loads_and_its_nodes_share_meshes),
        FORMAT_TEST(p8_a_turned_child_of_a_stretched_parent_is_sheared_and_kept),
        FORMAT_TEST(a_matrix_is_kept_even_if_it_shears_mirrors_or_flattens),
        FORMAT_TEST(each_mode_becomes_a_list),
        FORMAT_TEST(a_sparse_accessor_replaces_some_elements_of_a_view_or_of_zeros),
        FORMAT_TEST(interleaved_and_quantised_attributes_are_unpacked),
        FORMAT_TEST(a_binary_file_loads_and_its_missing_texture_is_named),
        FORMAT_TEST(cameras_and_lights_ride_their_nodes),
        FORMAT_TEST(each_interpolation_gives_its_own_curve),
        FORMAT_TEST(a_skin_follows_its_joints_and_not_its_node),
        FORMAT_TEST(each_gpu_instance_is_an_entity),
        FORMAT_TEST(extras_become_properties_and_keep_their_numbers_as_written),
        FORMAT_TEST(numbers_read_alike_where_the_decimal_separator_is_two_bytes),
        FORMAT_TEST(half_a_surrogate_pair_becomes_a_replacement_character),
        FORMAT_TEST(a_data_uri_need_not_be_in_base64),
        FORMAT_TEST(a_hidden_node_hides_all_that_is_below_it),
        FORMAT_TEST(all_that_is_left_out_is_said_in_one_line),
        FORMAT_TEST(what_cannot_be_honoured_is_refused_by_name),
        FORMAT_TEST(damage_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
