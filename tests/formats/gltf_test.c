// glTF 2.0.
#include "formats.h"

// Accessor 0 is a square from (0, 0, 0) to (1, 1, 0), whose corners run left to right and then
// upwards. A test's own numbers are in buffer view 1.
#define SQUARE "{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'}"
#define ONE_NODE "'nodes':[{'name':'a','mesh':0}],"
#define STRIP_WITH(members) "{'primitives':[{'attributes':{'POSITION':0},'mode':5" members "}]}"
#define ONE_MESH "'meshes':[" STRIP_WITH("") "],'accessors':[" SQUARE "]"
#define ONE_MATERIAL ONE_NODE "'meshes':[" STRIP_WITH(",'material':0") "],'accessors':[" SQUARE "],"

static const float square[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};

static path_text put_gltf_with(sandbox *box, const void *bytes, size_t size, const char *members) {
    put_bytes(box, "square.bin", square, sizeof square);
    put_bytes(box, "own.bin", bytes, size);
    return put_format(box, "a.gltf",
                      "{'asset':{'version':'2.0'},'buffers':[{'uri':'square.bin','byteLength':48},"
                      "{'uri':'own.bin','byteLength':%zu}],'bufferViews':[{'buffer':0,"
                      "'byteLength':48},{'buffer':1,'byteLength':%zu}],%s}",
                      size, size, members);
}

static ettin_scene *load_with(sandbox *box, const void *bytes, size_t size, const char *members) {
    return load(box, put_gltf_with(box, bytes, size, members));
}

static ettin_scene *load_gltf(sandbox *box, const char *members) {
    return load_with(box, "", 0, members);
}

static void only_the_default_scene_loads_and_its_nodes_share_meshes(void **state) {
    ettin_scene *scene = load_gltf(
        *state, "'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}],'nodes':[{'name':'other'},"
                "{'name':'a','mesh':0,'children':[2],'translation':[1,2,3],'scale':[2,2,2],"
                "'rotation':[0,0.707107,0,0.707107]},{'name':'b','mesh':0,'translation':[1,0,0]}]"
                "," ONE_MESH);
    assert_int_equal(ettin_node_find(scene, "other").generation, 0);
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

static void a_material_keeps_its_factors(void **state) {
    const ettin_material_desc *material = material_on(
        load_gltf(*state, ONE_MATERIAL
                  "'materials':[{'name':'leaf','alphaMode':'MASK','alphaCutoff':0.25,"
                  "'doubleSided':true,'emissiveFactor':[0,0.5,0],'pbrMetallicRoughness':{"
                  "'baseColorFactor':[0.5,1,0,0.75],'metallicFactor':0.5,'roughnessFactor':0.25},"
                  "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':4}}}]"),
        "a", 0);
    assert_string_equal(material->name, "leaf");
    assert_color_near(material->base_color, 0.5F, 1, 0, 0.75);
    assert_color_near(material->emissive, 0, 2, 0, 1);
    assert_near(material->metallic, 0.5, 0);
    assert_near(material->smoothness, 0.75, 0);
    assert_int_equal(material->alpha_mode, ETTIN_ALPHA_MASK);
    assert_near(material->alpha_cutoff, 0.25, 0);
    assert_true(material->two_sided && !material->unlit);
}

static void textures_come_from_escaped_names_views_and_webp_data(void **state) {
    sandbox *box = *state;
    put_png(box, "maps/Žluť 100%.png");
    const ettin_material_desc *material = material_on(
        load_with(box, two_pixel_png, sizeof two_pixel_png,
                  ONE_MATERIAL
                  "'materials':[{'emissiveTexture':{'index':2},'pbrMetallicRoughness':{"
                  "'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index':1}}}],"
                  "'textures':[{'source':0,'sampler':0},{'source':1},"
                  "{'extensions':{'EXT_texture_webp':{'source':2}}}],"
                  "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728}],"
                  "'images':[{'uri':'maps%2F%C5%BDluť%20100%25.png'},{'bufferView':1},"
                  "{'uri':'data:image/webp;base64,"
                  "UklGRhwAAABXRUJQVlA4TA8AAAAvAQAAAAfQ/4j+ByKi/wEA'}]"),
        "a", 0);
    assert_string_equal(box->trouble, "");
    const ettin_texture_desc *map = ettin_texture_describe(material->base_color_map);
    assert_memory_equal(map->pixels, "\xFF\0\0\xFF\0\0\xFF\xFF", 8);
    assert_true(map->wrap_u == ETTIN_WRAP_CLAMP && map->wrap_v == ETTIN_WRAP_MIRROR &&
                map->nearest);
    assert_memory_equal(ettin_texture_describe(material->metallic_roughness_map)->pixels,
                        map->pixels, 8);
    assert_memory_equal(ettin_texture_describe(material->emissive_map)->pixels, "\0\xFF\0\xFF", 4);
}

static void a_binary_file_loads_and_its_missing_texture_is_named(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = load(box, put_seed(box, "gltf/textured.glb"));
    assert_int_equal(ettin_scene_count(scene).triangles, 4);
    assert_vec3_near(ettin_scene_bounds(scene).max, 2, 2, 0, 1e-5);
    assert_contains(box->trouble, "the texture \"no such.png\" is missing");
}

static void a_texture_transform_moves_the_coordinates_that_it_names(void **state) {
    static const float uvs[] = {0, 0, 1, 0, 0, 1, 1, 1};
    const ettin_submesh *part = part_on(
        load_with(*state, uvs, sizeof uvs,
                  ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_1':1},"
                           "'mode':5,'material':0}]}],'accessors':[" SQUARE ",{'bufferView':1,"
                           "'componentType':5126,'count':4,'type':'VEC2'}],'textures':[{}],"
                           "'materials':[{'emissiveTexture':{'index':0,'texCoord':1,'extensions':{"
                           "'KHR_texture_transform':{'offset':[5,6],'scale':[2,3]}}}}]"),
        "a", 0);
    assert_near(part->uvs[3].x, 7, 0);
    assert_near(part->uvs[3].y, 9, 0);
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
                "{'attributes':{'TRANSLATION':0}}}}]," ONE_MESH);
    assert_int_equal(ettin_scene_count(scene).entities, 4);
    assert_vec3_near(ettin_scene_bounds(scene).max, 20, 20, 0, 1e-4);
}

static void extras_become_properties(void **state) {
    ettin_scene *scene =
        load_gltf(*state, "'nodes':[{'name':'a','extras':{'door':'open','floor':2,'lit':[true],"
                          "'id':9007199254740991}}]");
    const ettin_node node = node_named(scene, "a");
    assert_string_equal(ettin_node_property(scene, node, "door"), "open");
    assert_string_equal(ettin_node_property(scene, node, "floor"), "2");
    assert_string_equal(ettin_node_property(scene, node, "lit"), "[true]");
    assert_string_equal(ettin_node_property(scene, node, "id"), "9007199254740991");
}

static void what_cannot_be_honoured_is_refused_by_name(void **state) {
    sandbox *box = *state;
    load_gltf(box, "'extensionsUsed':['KHR_draco_mesh_compression']");
    expect_refusal(box,
                   put_gltf_with(box, "", 0, "'extensionsRequired':['KHR_draco_mesh_compression']"),
                   ETTIN_UNSUPPORTED, "KHR_draco_mesh_compression");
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
        FORMAT_TEST(a_material_keeps_its_factors),
        FORMAT_TEST(textures_come_from_escaped_names_views_and_webp_data),
        FORMAT_TEST(a_binary_file_loads_and_its_missing_texture_is_named),
        FORMAT_TEST(a_texture_transform_moves_the_coordinates_that_it_names),
        FORMAT_TEST(cameras_and_lights_ride_their_nodes),
        FORMAT_TEST(each_interpolation_gives_its_own_curve),
        FORMAT_TEST(a_skin_follows_its_joints_and_not_its_node),
        FORMAT_TEST(each_gpu_instance_is_an_entity),
        FORMAT_TEST(extras_become_properties),
        FORMAT_TEST(what_cannot_be_honoured_is_refused_by_name),
        FORMAT_TEST(damage_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
