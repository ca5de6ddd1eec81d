// Files in map coordinates keep their centimetres.
#include "formats.h"

#define GLTF "{'asset':{'version':'2.0'},"
#define PLY_BODY                                                                                   \
    "element vertex 3\nproperty uchar red\nproperty double z\nproperty double y\n"                 \
    "property double x\nelement face 1\nproperty list uchar uchar vertex_indices\nend_header\n"

static const ettin_vec3 near_by = {691600, 520, -5334760};

static ettin_scene *load_and_visit(sandbox *box, path_text path) {
    ettin_scene *scene = load(box, path);
    assert_string_equal(box->trouble, "");
    const ettin_node top = ettin_node_first_child(scene, (ettin_node){0});
    assert_vec3_near(ettin_node_pose(scene, top).position, near_by.x, near_by.y, near_by.z, 10);
    assert_ok(ettin_scene_shift_origin(scene, near_by));
    return scene;
}

static void expect_wall(sandbox *box, path_text path) {
    const ettin_box wall = ettin_scene_bounds(load_and_visit(box, path));
    assert_vec3_near(wall.min, 0.1F, 0, -0.22F, 1e-5);
    assert_vec3_near(wall.max, 5.1F, 3.01F, -0.02F, 1e-5);
}

static void vertices_in_text_keep_them(void **state) {
    sandbox *box = *state;
    expect_wall(
        box, put_format(box, "wall.obj",
                        "v 691600.1 520 -5334760.02 1 0 0\r\n  v\t691605.1 520 -5334760.02 0 1 0\n"
                        "vn 0 1 0\nv 6.916051e5 523.01 -5334760.22 0 0 1\nf 1 2 3"));
    expect_wall(box, put_format(box, "wall.stl",
                                "solid wall\n facet normal 0 1 0\n outer loop\n"
                                "  vertex 691600.1 520 -5334760.02\n"
                                "  vertex 691605.1 520 -5334760.02\n"
                                "  vertex 691605.1 523.01 -5334760.22\n"
                                " endloop\n endfacet\nendsolid wall\n"));
    expect_wall(box, put_format(box, "wall.ply",
                                "ply\nformat ascii 1.0\n" PLY_BODY "9 -5334760.02 520 691600.1\n"
                                "9 -5334760.02 520 691605.1\n9 -5334760.22 523.01 691605.1\n"
                                "3 0 1 2\n"));
}

static void doubles_in_a_binary_ply_keep_them(void **state) {
    static const double vertices[3][3] = {{-5334760.02, 520, 691600.1},
                                          {-5334760.02, 520, 691605.1},
                                          {-5334760.22, 523.01, 691605.1}};
    sandbox *box = *state;
    for (int is_big = 0; is_big < 2; is_big++) {
        const path_text path =
            put_format(box, "wall.ply", "ply\nformat binary_%s_endian 1.0\n" PLY_BODY,
                       is_big ? "big" : "little");
        FILE *file = fopen(path.text, "ab");
        for (int i = 0; i < 9; i++) {
            uint64_t bits = 0;
            memcpy(&bits, &vertices[i / 3][i % 3], sizeof bits);
            if (i % 3 == 0) fputc(9, file);
            for (int byte = 0; byte < 8; byte++)
                fputc((int)(bits >> 8 * (is_big ? 7 - byte : byte) & 255), file);
        }
        fwrite("\3\0\1\2", 1, 4, file);
        assert_int_equal(fclose(file), 0);
        expect_wall(box, path);
    }
}

static void gltf_nodes_keep_them_below_any_parent(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = load_and_visit(
        box,
        put_format(box, "sensors.gltf",
                   GLTF "'nodes':[{'name':'plain','translation':[691600.1,520,-5334760.22]},"
                        "{'name':'sheared','matrix':[1,0,0,0,0.5,1,0,0,0,0,1,0,"
                        "691600.1,520,-5334760.22,1]},"
                        "{'matrix':[1,0,0,0,0,0,-1,0,0,1,0,0,0,0,0,1],'children':[3]},"
                        "{'name':'upright','translation':[691600.1,5334760.22,520]},"
                        "{'rotation':[0,0.6,0,0.8],'scale':[0.001,0.001,0.001],'children':[5]},"
                        "{'children':[6]},"
                        "{'name':'turned','translation':[5315017839.2,520000,-829796765.6]}]}"));
    const char *const names[] = {"plain", "sheared", "upright", "turned"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_vec3_near(world_position(scene, names[i]), 0.1F, 0, -0.22F, 1e-4);
}

// The floats are the times 0 and 1, and then the points (691600, 520, -5334760), the same 1 further
// along X, and the same 1 further along Y.
#define FAR_FLOATS                                                                                 \
    "'buffers':[{'byteLength':44,'uri':'data:application/octet-stream;base64,"                     \
    "AAAAAAAAgD8A2ShJAAACRNDNosoQ2ShJAAACRNDNosoA2ShJAEACRNDNoso='}],"                             \
    "'bufferViews':[{'buffer':0,'byteLength':44}],"                                                \
    "'accessors':[{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR'},"                \
    "{'bufferView':0,'byteOffset':8,'componentType':5126,'count':3,'type':'VEC3'}],"

static void far_floats_become_near_ones(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = load_and_visit(
        box,
        put_format(box, "floats.gltf",
                   GLTF FAR_FLOATS "'meshes':[{'primitives':[{'attributes':{'POSITION':1}}]}],"
                                   "'nodes':[{'mesh':0},{'name':'drone',"
                                   "'translation':[691600,520,-5334760]}],'animations':[{"
                                   "'name':'fly','samplers':[{'input':0,'output':1}],'channels':"
                                   "[{'sampler':0,'target':{'node':1,'path':'translation'}}]}]}"));
    const ettin_mesh *mesh =
        ettin_entity_mesh(scene, ettin_scene_next_object(scene, (ettin_object){0}));
    assert_vec3_near(ettin_mesh_describe(mesh)->bounds->max, 0, 0, 0, 2);
    assert_vec3_near(ettin_scene_bounds(scene).max, 1, 1, 0, 0);
    pose_at(scene, "fly", 0.01F);
    assert_vec3_near(world_position(scene, "drone"), 0.01F, 0, 0, 1e-6);
}

static void dot_scene_nodes_keys_cameras_and_targets_keep_them(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = load_and_visit(
        box,
        put_format(box, "site.scene",
                   "<scene><nodes><node name='a'><position x='691600.1' y='520' z='-5334760.22'/>"
                   "<lookTarget><position x='691600.15' y='520' z='-5334760.22'/></lookTarget>"
                   "</node><node name='b'><position x='691600.1' y='520' z='-5334760.02'/>"
                   "<animations><animation name='nudge' length='1'><keyframe time='0'>"
                   "<position x='0' y='0' z='0.03'/></keyframe></animation></animations></node>"
                   "</nodes><camera name='eye'><position x='691600' y='521' z='-5334759.9'/>"
                   "</camera></scene>"));
    assert_vec3_near(world_point(scene, "a", (ettin_vec3){0, 0, -1}), 1.1F, 0, -0.22F, 1e-5);
    pose_at(scene, "nudge", 0);
    assert_vec3_near(world_position(scene, "b"), 0.1F, 0, 0.01F, 1e-5);
    ettin_camera_view view;
    assert_ok(ettin_camera_get_view(ettin_camera_find(scene, "eye"), ETTIN_DEPTH_REVERSED, &view));
    assert_vec3_near(view.frustum.eye, 0, 1, 0.1F, 1e-5);
}

static void a_save_keeps_them_and_the_origin(void **state) {
    sandbox *box = *state;
    const path_text path = put_format(box, "saved.scene", "%s", "");
    ettin_scene *scene = ettin_scene_create(box->root, "flat");
    const ettin_vec3d place = {691600.1, 1.0 / 3, -5334760.22};
    ettin_node_create(scene, &(ettin_node_desc){.name = "float", .position = {691600.1F, 0.1F}});
    assert_ok(ettin_node_set_map_position(
        scene, ettin_node_create(scene, &(ettin_node_desc){.name = "double"}), place));
    for (int trip = 0; trip < 3; trip++) {
        assert_ok(ettin_scene_save(scene, path.text));
        scene = load(box, path);
        const ettin_vec3d found = ettin_node_map_position(scene, node_named(scene, "double"));
        assert_near(found.x, place.x, 1e-9);
        assert_near(found.y, place.y, 1e-12);
        assert_near(found.z, place.z, 1e-9);
        assert_near(ettin_node_map_position(scene, node_named(scene, "float")).x, 691600.1F, 1e-9);
        assert_ok(ettin_scene_shift_origin(scene, near_by));
    }
}

static void a_model_that_is_merely_large_stays_as_it_is(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = load(
        box, put_format(box, "site.obj", "v 0 0 0\nv 900000 0 0\nv 900000 0 500000\nf 1 2 3\n"));
    for (ettin_node node = {0};
         (node = ettin_node_next_below(scene, (ettin_node){0}, node)).generation;)
        assert_vec3_near(ettin_node_pose(scene, node).position, 0, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(vertices_in_text_keep_them),
        FORMAT_TEST(doubles_in_a_binary_ply_keep_them),
        FORMAT_TEST(gltf_nodes_keep_them_below_any_parent),
        FORMAT_TEST(far_floats_become_near_ones),
        FORMAT_TEST(dot_scene_nodes_keys_cameras_and_targets_keep_them),
        FORMAT_TEST(a_save_keeps_them_and_the_origin),
        FORMAT_TEST(a_model_that_is_merely_large_stays_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
