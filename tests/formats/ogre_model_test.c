// What moves Ogre's meshes: skeletons, poses and their animations; and their levels of detail.
#include "ogre_meshes.h"

#define UNTURNED " f0 f0 f0 f1 "
#define QUARTER_ABOUT_Z " f0 f0 f.70710678 f.70710678 "

// "hand" is listed before "arm", its parent. They rest at (1, 1, 0) and (1, 0, 0).
#define BONES                                                                                      \
    "h8192 i36 'hand h0 f1 f0 f0" UNTURNED "h8192 i36 'arm h1 f1 f0 f0" QUARTER_ABOUT_Z            \
    "[3000 h0 h1 ] "
// The arm rises by 1, and turns a further quarter. Its keys are out of order.
#define WAVE                                                                                       \
    "[4000 'wave f2 [4100 h1 [4110 f2" QUARTER_ABOUT_Z "f0 f0 f1 ] [4110 f0" UNTURNED              \
    "f0 f0 f0 ] ] ] "
#define SKELETON "h4096 '[Serializer_v1.80] [1010 h0 ] "

static path_text put_skinned(sandbox *box, const char *weights, bool big_endian) {
    return put_mesh(box, "a.mesh",
                    (mesh_recipe){.shared = true,
                                  .indices = "012213",
                                  .skeleton = "a.skeleton",
                                  .ending = weights,
                                  .big_endian = big_endian});
}

static ettin_vec3 skinned_corner(ettin_scene *scene, const char *node, uint32_t vertex) {
    ettin_transform joints[16];
    ettin_entity_joint_transforms(scene, object_on(scene, node), joints, COUNT_OF(joints));
    const ettin_submesh *part = part_on(scene, node, 0);
    return ettin_transform_point(joints[part->influences[vertex].joints[0]],
                                 part->positions[vertex]);
}

static void bones_move_their_vertices_by_offsets_from_rest(void **state) {
    sandbox *box = *state;
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        put_chunks(box, "a.skeleton", big_endian, SKELETON BONES WAVE);
        ettin_scene *scene =
            load(box, put_skinned(box, "[7000 i1 h1 f1 ] [7000 i3 h0 f2 ]", big_endian));
        assert_string_equal(box->trouble, "");
        assert_vec3_near(world_position(scene, "hand"), 1, 1, 0, 1e-6);
        assert_vec3_near(skinned_corner(scene, "a.mesh", 3), 1, 1, 0, 1e-6);
        pose_at(scene, "wave", 2);
        assert_vec3_near(skinned_corner(scene, "a.mesh", 1), 1, 0, 1, 1e-6);
        assert_vec3_near(skinned_corner(scene, "a.mesh", 3), 0, 0, 1, 1e-6);
        assert_vec3_near(skinned_corner(scene, "a.mesh", 2), 0, 1, 0, 1e-6); // which has no bone
    }
}

static void each_entity_has_its_own_bones_and_animations(void **state) {
    sandbox *box = *state;
    put_chunks(box, "a.skeleton", false, SKELETON BONES WAVE);
    put_skinned(box, "[7000 i1 h1 f1 ]", false);
    ettin_scene *scene =
        load(box, put_format(box, "a.scene",
                             "<scene><nodes><node name='a'><entity meshFile='a.mesh'/></node>"
                             "<node name='b'><position x='5'/><entity meshFile='a.mesh'/></node>"
                             "</nodes></scene>"));
    ettin_animation *wave = ettin_animation_find_below(scene, node_named(scene, "b"), "wave");
    assert_ok(ettin_animation_set_state(wave, &(ettin_animation_state){true, false, 1, 1, 1}));
    assert_ok(ettin_scene_animate(scene, 0));
    assert_vec3_near(skinned_corner(scene, "a", 1), 1, 0, 0, 1e-6);
    assert_vec3_near(skinned_corner(scene, "b", 1), 6, 0, 0.5, 1e-6);
}

static void a_linked_skeleton_lends_its_animations_at_a_scale(void **state) {
    sandbox *box = *state;
    put_chunks(box, "a.skeleton", false, SKELETON BONES "[5000 'b.skeleton f3 ]");
    put_chunks(box, "b.skeleton", false, SKELETON BONES WAVE "[5000 'a.skeleton f1 ]");
    ettin_scene *scene = load(box, put_skinned(box, "", false));
    pose_at(scene, "wave", 2);
    assert_vec3_near(world_position(scene, "arm"), 1, 0, 3, 1e-6);
}

static void a_vertex_keeps_eight_bones(void **state) {
    sandbox *box = *state;
    put_chunks(box, "a.skeleton", false, SKELETON "h8192 i36 'last h9 f0 f0 f0" UNTURNED);
    char weights[256] = "";
    for (int bone = 0; bone < 9; bone++)
        sprintf(strchr(weights, '\0'), "[7000 i0 h%d f%d ] ", bone, bone ? 2 : 1);
    const ettin_submesh *part = part_on(load(box, put_skinned(box, weights, false)), "a.mesh", 0);
    assert_int_equal(part->influences[0].joints[0], 8);
    assert_near(part->more_influences[0].weights[3], 0.125, 1e-6);
    assert_contains(box->trouble, "a.mesh: left out: the bones of a vertex past its 8 heaviest");
}

static void a_damaged_skeleton_is_named(void **state) {
    static const char *const cases[][2] = {
        {SKELETON BONES "[3000 h1 h0 ]", "a bone is its own ancestor"},
        {SKELETON BONES "[3000 h1 h7 ]", "its parent 7, is missing"},
        {SKELETON "h8192 i36 'arm h0 f1", "cut short"},
        {"'<skeleton/>", "OgreXMLConverter"},
    };
    sandbox *box = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put_chunks(box, "a.skeleton", false, cases[i][0]);
        ettin_scene *scene = create_lived_in_scene(box);
        assert_failure(box, ettin_scene_load(scene, put_skinned(box, "", false).text, NULL, NULL),
                       ETTIN_BAD_FILE, cases[i][1]);
        assert_contains(ettin_root_last_error(box->root).message, "a.skeleton");
        expect_untouched(scene);
    }
}

static void an_unconverted_mesh_is_told_how_to_become_one(void **state) {
    sandbox *box = *state;
    expect_refusal(box, put_text(box, "a.mesh.xml", "<mesh/>"), ETTIN_BAD_FILE, "OgreXMLConverter");
    load(box, put_format(box, "a.scene", "<scene><entity meshFile='a.mesh'/></scene>"));
    assert_contains(box->trouble, "OgreXMLConverter makes it from \"a.mesh.xml\"");
}

static void expect_weights(ettin_scene *scene, float first, float second) {
    float weights[2];
    assert_int_equal(ettin_entity_morph_weights(scene, object_on(scene, "a.mesh"), weights, 2), 2);
    assert_near(weights[0], first, 1e-6);
    assert_near(weights[1], second, 1e-6);
}

static void poses_are_morphs_that_animations_weigh(void **state) {
    sandbox *box = *state;
    const mesh_recipe recipe = {
        .shared = true,
        .indices = "321",
        .extra = {2, 4, 4, 3, {0, 0, 0x3F800000}}, // normals along Z
        .ending = "[B000 [B100 h0 b0 b0 i0 i1 [B110 i0 i0 i0 i0 ] ] ] "
                  "[C000 [C100 'smile h0 b1 [C111 i3 f0 f0 f2 f1 f0 f0 ] ] [C100 'frown h0 b0 ] ] "
                  "[D000 [D100 'talk f4 [D110 h2 h0 [D112 f0 [D113 h1 f1 ] ] "
                  "[D112 f4 [D113 h0 f.5 ] ] ] ] ]"};
    ettin_scene *scene = load(box, put_mesh(box, "a.mesh", recipe));
    assert_string_equal(box->trouble, "");
    const ettin_mesh *mesh = ettin_entity_mesh(scene, object_on(scene, "a.mesh"));
    assert_string_equal(ettin_mesh_describe(mesh)->morph_names[1], "frown");
    const ettin_submesh *part = part_on(scene, "a.mesh", 0);
    assert_vec3_near(part->morphs[0].positions[part->indices[0]], 0, 0, 2, 0);
    assert_vec3_near(part->morphs[0].normals[part->indices[0]], 1, 0, -1, 0);
    pose_at(scene, "talk", 1);
    expect_weights(scene, 0.125F, 0.75F);
}

static void each_key_of_a_morph_animation_is_a_morph(void **state) {
    const mesh_recipe recipe = {.version = "1.40",
                                .vertex_count = 2,
                                .operation = 2,
                                .ending = "[D000 [D100 'grow f1 [D110 h1 h1 "
                                          "[D111 f0 f0 f0 f0 f1 f0 f0 ] "
                                          "[D111 f1 f0 f0 f0 f4 f0 f0 ] ] ] ]"};
    ettin_scene *scene = load(*state, put_mesh(*state, "a.mesh", recipe));
    assert_vec3_near(part_on(scene, "a.mesh", 0)->morphs[1].positions[1], 3, 0, 0, 0);
    pose_at(scene, "grow", 0.25F);
    expect_weights(scene, 0.75F, 0.25F);
}

static void a_mesh_that_ends_between_its_last_chunks_says_so(void **state) {
    sandbox *box = *state;
    const ettin_bytes file =
        read_whole(box, put_mesh(box, "a.mesh", (mesh_recipe){.ending = "[C000 ]"}));
    load(box, put_bytes(box, "a.mesh", file.data, file.size - 6));
    ettin_free(box->root, file.data);
    assert_contains(box->trouble, "its last 6 bytes, which are missing");
}

// Each gives one level, of vertices 5, 4 and 3, at a distance of 10 or its like.
static void levels_of_detail_read_alike_in_each_version(void **state) {
    static const char *const cases[][2] = {
        {"1.30", "[8000 h2 b0 [8100 f100 [8120 i3 b0 h5 h4 h3 ] ] ]"},
        {"1.8", "[8000 'Distance h2 b0 [8100 f10 [8120 i3 b1 i5 i4 i3 ] ] ]"},
        {"1.100", "[8000 'distance_sphere h3 [8110 f5 'other.mesh ] "
                  "[8120 f10 i3 i1 i4294967295 b0 i4 h0 h5 h4 h3 ] ]"},
        {"1.100", "[8000 'pixel_count h2 [8120 f65921 i3 i0 i4294967295 b0 i3 h5 h4 h3 ] ]"},
    };
    sandbox *box = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const mesh_recipe recipe = {cases[i][0], .shared = true, .vertex_count = 6,
                                    .indices = "234435", .ending = cases[i][1]};
        ettin_scene *scene = load(box, put_mesh(box, "a.mesh", recipe));
        const ettin_mesh *mesh = ettin_entity_mesh(scene, object_on(scene, "a.mesh"));
        assert_int_equal(ettin_mesh_lod_count(mesh), 2);
        assert_int_equal(ettin_mesh_triangle_count(mesh), 2);
        const ettin_lod level = ettin_mesh_lod(mesh, 1);
        assert_near(level.screen_size, 0.26825, 1e-4);
        assert_int_equal(level.submeshes->count, 3);
        assert_vec3_near(part_on(scene, "a.mesh", 0)->positions[level.submeshes->indices[0]], 1, 2,
                         0, 0);
        assert_int_equal(!!strstr(box->trouble, "the level of detail \"other.mesh\""), i == 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(bones_move_their_vertices_by_offsets_from_rest),
        FORMAT_TEST(each_entity_has_its_own_bones_and_animations),
        FORMAT_TEST(a_linked_skeleton_lends_its_animations_at_a_scale),
        FORMAT_TEST(a_vertex_keeps_eight_bones),
        FORMAT_TEST(a_damaged_skeleton_is_named),
        FORMAT_TEST(an_unconverted_mesh_is_told_how_to_become_one),
        FORMAT_TEST(poses_are_morphs_that_animations_weigh),
        FORMAT_TEST(each_key_of_a_morph_animation_is_a_morph),
        FORMAT_TEST(a_mesh_that_ends_between_its_last_chunks_says_so),
        FORMAT_TEST(levels_of_detail_read_alike_in_each_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
