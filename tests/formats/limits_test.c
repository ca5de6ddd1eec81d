// Files past a stated limit, and small ones that claim or unfold into too much.
#include "ogre_meshes.h"

#include <unistd.h>

#define GLTF "{'asset':{'version':'2.0'},"
#define ZEROS(count) "'accessors':[{'componentType':5126,'type':'VEC3','count':" count "}]"
#define PRIMITIVE "{'attributes':{'POSITION':0}}"

static void expect_too_large(sandbox *box, path_text path, const char *cause) {
    expect_refusal(box, path, ETTIN_TOO_LARGE, cause);
    remove(path.text);
}

static path_text put_hollow(sandbox *box, const char *name, off_t size) {
    const path_text path = put_text(box, name, "");
    assert_int_equal(truncate(path.text, size), 0);
    return path;
}

static void a_file_that_is_too_long_is_refused_unread(void **state) {
    sandbox *box = *state;
    expect_too_large(box, put_hollow(box, "a.gltf", (1 << 30) + 1), "the limit is 1073741824");
    expect_too_large(box, put_hollow(box, "a.scene", (1 << 30) + 1), "the limit is 1073741824");
    expect_too_large(box, put_hollow(box, "a.glb", INT32_MAX), "2146435072");
    expect_too_large(box, put_hollow(box, "a.mesh", INT32_MAX), "2146435072");
    expect_too_large(box, put_hollow(box, "a.obj", INT32_MAX), "2146435072");
}

static void too_many_nodes_are_refused_unparsed(void **state) {
    sandbox *box = *state;
    expect_too_large(box, put_repeated(box, "a.gltf", GLTF "'nodes':[", "0,", 10000000, "0]}"),
                     "more than 10000000 items");
    expect_too_large(box, put_repeated(box, "a.scene", "<scene>", "<node>", 10000001, ""),
                     "more than 10000000 nodes");
}

static void deep_json_and_xml_entities_are_refused(void **state) {
    sandbox *box = *state;
    expect_too_large(box, put_repeated(box, "a.gltf", "", "[", 129, ""), "more than 128 deep");
    expect_refusal(box, put_text(box, "a.scene", "<!DOCTYPE scene [<!ENTITY a 'aa'>]><scene/>"),
                   ETTIN_UNSUPPORTED, "DOCTYPE");
}

static void too_many_folders_or_properties_are_refused(void **state) {
    sandbox *box = *state;
    expect_too_large(box,
                     put_repeated(box, "a.scene", "<scene><resourceLocations>",
                                  "<resourceLocation name='%u'/>", 65,
                                  "</resourceLocations></scene>"),
                     "more than 64 folders");
    expect_too_large(box,
                     put_repeated(box, "a.gltf", GLTF "'nodes':[{'extras':{", "'%u':0,",
                                  ETTIN_MAX_PROPERTIES, "'last':0}}]}"),
                     "properties");
}

static void a_small_gltf_cannot_unfold_without_end(void **state) {
    sandbox *box = *state;
    expect_too_large(box, put_format(box, "count.gltf", GLTF ZEROS("4000000000") "}"), "unfolds");
    expect_too_large(
        box,
        put_format(
            box, "instances.gltf",
            GLTF ZEROS("9000000") ",'nodes':[{'extensions':{"
                                  "'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':0}}}}]}"),
        "unfolds");
    expect_too_large(box,
                     put_repeated(box, "parts.gltf",
                                  GLTF ZEROS("99999") ",'meshes':[{'primitives':[", PRIMITIVE ",",
                                  1000, PRIMITIVE "]}]}"),
                     "unfolds");
}

static void a_long_name_cannot_be_copied_without_end(void **state) {
    static char end[20000] = "{}],'cameras':[{'perspective':{},'name':'";
    char *name = strchr(end, 0);
    memset(name, 'x', 19000);
    memcpy(name + 19000, "'}]}", sizeof "'}]}");
    expect_too_large(*state,
                     put_repeated(*state, "a.gltf", GLTF "'nodes':[", "{'camera':0},", 2000, end),
                     "unfolds");
}

static void small_ogre_files_cannot_unfold_without_end(void **state) {
    sandbox *box = *state;
    const mesh_recipe repeated = {.shared = true, .vertex_count = 30000, .parts = 10000};
    expect_too_large(box, put_mesh(box, "parts.mesh", repeated), "unfolds");

    // A file that is named in many ways earns its allowance only once.
    put_mesh(box, "one.mesh", (mesh_recipe){.vertex_count = 30000});
    expect_too_large(box,
                     put_repeated(box, "a.scene", "<scene><node>",
                                  "<entity meshFile='%u/one.mesh'/>", 1000, "</node></scene>"),
                     "unfolds");
}

// A run-length coded TGA of one grey, with `rows` of its rows.
static void put_flat_image(sandbox *box, const char *name, size_t side, size_t rows) {
    enum { HEADER = 18, RUN = 128 };
    const size_t size = HEADER + side * rows / RUN * 2;
    uint8_t *bytes = test_calloc(size, 1);
    bytes[2] = 11;
    bytes[13] = bytes[15] = (uint8_t)(side >> 8);
    bytes[16] = 8;
    memset(bytes + HEADER, 255, size - HEADER);
    put_bytes(box, name, bytes, size);
    test_free(bytes);
}

// The images are cut short, which decoding them would report as a second message.
static void too_many_pixels_are_refused_before_any_is_decoded(void **state) {
    sandbox *box = *state;
    for (char name[] = "1.tga"; name[0] <= '5'; name[0]++) put_flat_image(box, name, 16384, 128);
    expect_too_large(box,
                     put_repeated(box, "a.scene", "<scene><resources>",
                                  "<material><baseColorMap file='%u.tga'/></material>", 5,
                                  "</resources></scene>"),
                     "1342 million pixels");
    put_repeated(box, "a.mtl", "", "newmtl m%u\nmap_Kd %u.tga\n", 5, "");
    expect_too_large(box,
                     put_repeated(box, "a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n",
                                  "usemtl m%u\nf 1 2 3\n", 5, ""),
                     "1342 million pixels");
}

static void a_large_image_of_one_colour_is_kept_as_one_pixel(void **state) {
    sandbox *box = *state;
    put_flat_image(box, "a.tga", 512, 512);
    put_text(box, "a.material", "material m{technique{pass{texture_unit{texture a.tga}}}}");
    ettin_scene *scene = load(box, put_square(box, "a.mesh", "m"));
    const ettin_texture_desc *map =
        ettin_texture_describe(material_on(scene, "a.mesh", 0)->base_color_map);
    assert_true(map->width == 1 && map->height == 1);
    assert_memory_equal(map->pixels, "\xFF\xFF\xFF\xFF", 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(a_file_that_is_too_long_is_refused_unread),
        FORMAT_TEST(too_many_nodes_are_refused_unparsed),
        FORMAT_TEST(deep_json_and_xml_entities_are_refused),
        FORMAT_TEST(too_many_folders_or_properties_are_refused),
        FORMAT_TEST(a_small_gltf_cannot_unfold_without_end),
        FORMAT_TEST(a_long_name_cannot_be_copied_without_end),
        FORMAT_TEST(small_ogre_files_cannot_unfold_without_end),
        FORMAT_TEST(too_many_pixels_are_refused_before_any_is_decoded),
        FORMAT_TEST(a_large_image_of_one_colour_is_kept_as_one_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
