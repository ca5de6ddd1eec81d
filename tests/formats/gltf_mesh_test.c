// glTF's morph targets, many joints, and compressed geometry.
#include "gltf_files.h"

static void expect_weights(ettin_scene *scene, const char *node, float first, float second) {
    float weights[2];
    assert_int_equal(ettin_entity_morph_weights(scene, object_on(scene, node), weights, 2), 2);
    assert_near(weights[0], first, 1e-6);
    assert_near(weights[1], second, 1e-6);
}

static void morph_weights_come_from_the_mesh_the_node_or_an_animation(void **state) {
    sandbox *box = *state;
    ettin_scene *scene = load(box, put_seed(box, "gltf/morphed.gltf"));
    assert_string_equal(box->trouble, "");
    const ettin_mesh_desc *mesh =
        ettin_mesh_describe(ettin_entity_mesh(scene, object_on(scene, "a")));
    assert_string_equal(mesh->morph_names[1], "wide");
    assert_vec3_near(mesh->submeshes[0].morphs[0].positions[2], 0, 0, 4, 0);
    expect_weights(scene, "a", 0.5F, 0);
    expect_weights(scene, "b", 0, 0.25F);
    assert_near(ettin_scene_bounds(scene).max.z, 2, 1e-4);

    pose_at(scene, "straight", 1);
    expect_weights(scene, "a", 0.5F, 1.5F);
    pose_at(scene, "curved", 1);
    expect_weights(scene, "b", 1.5F, 1);
}

static void the_eight_heaviest_joints_of_a_vertex_are_kept(void **state) {
#define SET(at)                                                                                    \
    ",{'bufferView':1,'byteOffset':" #at ",'componentType':5121,'count':1,'type':'VEC4'}"
#define WITH_SETS(sets)                                                                            \
    ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'JOINTS_1':2,"     \
             "'WEIGHTS_0':4,'WEIGHTS_1':5" sets "},'mode':0}]}],'accessors':[{'bufferView':0,"     \
             "'componentType':5126,'count':1,'type':'VEC3'}" SET(0) SET(4) SET(8) SET(12) SET(16)  \
                 SET(20) "]"
    static const uint8_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8,  9, 10, 11,
                                      1, 2, 3, 4, 5, 6, 7, 8, 65, 0, 0,  0};
    sandbox *box = *state;
    const ettin_submesh *part =
        part_on(load_with(box, numbers, sizeof numbers, WITH_SETS("")), "a", 0);
    assert_string_equal(box->trouble, "");
    assert_int_equal(part->more_influences[0].joints[3], 0);
    assert_near(part->more_influences[0].weights[3], 1 / 36.0, 1e-6);

    part = part_on(
        load_with(box, numbers, sizeof numbers, WITH_SETS(",'JOINTS_2':3,'WEIGHTS_2':6")), "a", 0);
    assert_contains(box->trouble, "8 heaviest joints");
    assert_int_equal(part->influences[0].joints[0], 8);
    assert_int_equal(part->more_influences[0].joints[3], 1);
    assert_near(part->more_influences[0].weights[3], 0.02, 1e-6);
}

// Two triangles over the square, each vertex coloured by its place.
static void expect_square(const ettin_submesh *part) {
    assert_int_equal(part->index_count, 6);
    assert_int_equal(part->vertex_count, 4);
    float area = 0;
    for (const uint32_t *at = part->indices; at < part->indices + 6; at += 3) {
        const ettin_vec3 a = part->positions[at[0]], b = part->positions[at[1]],
                         c = part->positions[at[2]];
        area += ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
    }
    assert_near(area, 1, 1e-6);
    for (int i = 0; i < 4; i++)
        assert_color_near(part->colors[i], part->positions[i].x, part->positions[i].y, 0.2F, 1);
}

// A seed with one piece of its text replaced.
static path_text put_altered(sandbox *box, const char *seed, const char *from, const char *to) {
    const ettin_bytes text = read_whole(box, put_seed(box, seed));
    const char *at = strstr(text.data, from);
    assert_non_null(at);
    const path_text path = put_format(box, "altered.gltf", "%.*s%s%s", (int)(at - text.data),
                                      text.data, to, at + strlen(from));
    ettin_free(box->root, text.data);
    return path;
}

static void meshopt_views_are_decoded_and_filtered(void **state) {
    static const char seed[] = "gltf/meshopt.gltf";
    sandbox *box = *state;
    ettin_scene *scene = load(box, put_seed(box, seed));
    assert_string_equal(box->trouble, "");
    expect_square(part_on(scene, "a", 0));
    expect_square(part_on(scene, "a", 1));
    assert_vec3_near(part_on(scene, "a", 0)->normals[0], 0, 0, 1, 1e-6);

    expect_refusal(box, put_altered(box, seed, "EXPONENTIAL", "QUATERNION"), ETTIN_BAD_FILE,
                   "do not agree");
    expect_refusal(box, put_altered(box, seed, "\"INDICES", "'TRIANGLES"), ETTIN_BAD_FILE,
                   "is damaged");
    expect_refusal(box, put_altered(box, seed, "\"count\":4,\"mode\"", "'count':400000000,'mode'"),
                   ETTIN_TOO_LARGE, "unfolds");
}

static void draco_meshes_are_decoded_whatever_their_accessors_count(void **state) {
    static const char seed[] = "gltf/draco.gltf";
    if (!HAS_DRACO) skip();
    sandbox *box = *state;
    ettin_scene *scene = load(box, put_seed(box, seed));
    assert_string_equal(box->trouble, "");
    expect_square(part_on(scene, "a", 0));
    expect_square(part_on(scene, "a", 1));
    expect_square(part_on(load(box, put_altered(box, seed, "\"count\":4", "'count':3")), "a", 0));

    expect_refusal(box, put_altered(box, seed, "DRACO", "DRAKO"), ETTIN_BAD_FILE, "is damaged");
    expect_refusal(box, put_altered(box, seed, "\"COLOR_0\":1}}", "'COLOR_0':7}}"), ETTIN_BAD_FILE,
                   "is damaged");
}

static void a_draco_mesh_that_claims_gigabytes_is_refused(void **state) {
    // An Edgebreaker header with 2^27 each of vertices, triangles and symbols.
    static const char claim[] =
        "DRACO\2\2\1\1\0\0\0\x80\x80\x80\x40\x80\x80\x80\x40\0\x80\x80\x80\x40";
    if (!HAS_DRACO) skip();
    sandbox *box = *state;
    const path_text path = put_gltf_with(
        box, claim, sizeof claim,
        ONE_NODE "'meshes':[" STRIP_WITH(
            ",'extensions':{'KHR_draco_mesh_compression':"
            "{'bufferView':1,'attributes':{'POSITION':0}}}") "],'accessors':[{'componentType':5126,"
                                                             "'count':4,'type':'VEC3'}]");
    expect_refusal(box, path, ETTIN_TOO_LARGE, "needs more memory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(morph_weights_come_from_the_mesh_the_node_or_an_animation),
        FORMAT_TEST(the_eight_heaviest_joints_of_a_vertex_are_kept),
        FORMAT_TEST(meshopt_views_are_decoded_and_filtered),
        FORMAT_TEST(draco_meshes_are_decoded_whatever_their_accessors_count),
        FORMAT_TEST(a_draco_mesh_that_claims_gigabytes_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
