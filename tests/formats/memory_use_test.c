// What small files take, through their load and first cull, and what loads share.
#include "ogre_meshes.h"

#include <malloc.h>

enum { MIB = 1 << 20 };

static size_t held, most_held;

static void *weigh(void *user, void *block, size_t size) {
    (void)user;
    held -= malloc_usable_size(block);
    if (!size) {
        free(block);
        return NULL;
    }
    block = realloc(block, size);
    held += malloc_usable_size(block);
    if (held > most_held) most_held = held;
    return block;
}

// An image is the text "BLOT", its side, and anything. Only its first pixel is not black.
static int decodings;

static bool recognises(const void *bytes, size_t size) {
    return size > 4 && memcmp(bytes, "BLOT", 4) == 0;
}

static ettin_status measure(ettin_root *root, const char *name, const void *bytes, size_t size,
                            ettin_image *image) {
    (void)root, (void)name, (void)size;
    image->width = image->height = (uint32_t)strtoul((const char *)bytes + 4, NULL, 10);
    return ETTIN_OK;
}

static ettin_status decode(ettin_root *root, const char *name, const void *bytes, size_t size,
                           ettin_image *image) {
    (void)name;
    decodings++;
    image->pixels = ettin_reallocate(root, NULL, (size_t)image->width * image->height, 4);
    memcpy(image->pixels, (uint8_t[8]){((const uint8_t *)bytes)[size - 1]}, 8);
    return ETTIN_OK;
}

static ettin_root *create_weighed_root(void) {
    static const ettin_image_codec codec = {sizeof codec, "blot", recognises, measure, decode};
    ettin_root *root = ettin_root_create(
        &(ettin_root_desc){.allocator = {weigh}, .logger = {scarcity_ignore_log}});
    assert_ok(ettin_root_add_image_codec(root, &codec));
    most_held = held;
    decodings = 0;
    return root;
}

// False if it is refused as too large.
static bool loads_within(path_text path, size_t most) {
    ettin_root *root = create_weighed_root();
    ettin_scene *scene = ettin_scene_create(root, "quadtree");
    const ettin_status status = ettin_scene_load(scene, path.text, NULL, NULL);
    if (status != ETTIN_OK) assert_int_equal(status, ETTIN_TOO_LARGE);
    const ettin_camera_desc facing = {.pose = {{0, 0, 10}}};
    assert_non_null(ettin_camera_cull(ettin_camera_create(scene, NULL, &facing)));
    assert_in_range(most_held, 0, most);
    ettin_root_destroy(root);
    return status == ETTIN_OK;
}

#define GLTF "{'asset':{'version':'2.0'},'materials':[{'alphaMode':'BLEND'}],"
// Three zeros, and then as many as the file can get away with.
#define ACCESSORS                                                                                  \
    "'accessors':[{'componentType':5126,'type':'VEC3','count':3},"                                 \
    "{'componentType':5126,'type':'VEC3','count':%u}],"
#define INSTANCES                                                                                  \
    "'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':1}}}" \
    "}]"
#define BLENDED "{'attributes':{'POSITION':0},'material':0}"
#define PARTS(parts) ",'meshes':[{'primitives':[" parts "]}]"
#define ONE_NODE "'nodes':[{'mesh':0}]"
#define FOUR(part) part "," part "," part "," part

static void the_most_that_a_small_gltf_may_ask_for_fits_in_256_mib(void **state) {
    static const char *const files[] = {
        INSTANCES PARTS("{'attributes':{'POSITION':0}}"),
        INSTANCES PARTS(FOUR(FOUR(FOUR(BLENDED)))),
        ONE_NODE PARTS(FOUR("{'mode':5,'attributes':{'POSITION':1,'NORMAL':1,'COLOR_0':1}}")),
        ONE_NODE PARTS("{'mode':6,'attributes':{'POSITION':1}}"),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        uint32_t count = 100000000;
        while (!loads_within(put_format(*state, "a.gltf", GLTF ACCESSORS "%s}", count, files[i]),
                             (size_t)256 * MIB))
            count -= count / 8;
        assert_in_range(count, 10000, 10000000);
    }
}

static void entities_times_parts_count_in_a_scene_file_too(void **state) {
    sandbox *box = *state;
    put_mesh(box, "a.mesh", (mesh_recipe){.shared = true, .vertex_count = 4, .parts = 5000});
    assert_false(loads_within(put_repeated(box, "a.scene", "<scene><node>",
                                           "<entity meshFile='a.mesh' queryFlags='%u'/>", 5000,
                                           "</node></scene>"),
                              (size_t)256 * MIB));
}

// Each level of this COLLADA file has several of the one below, and the lowest a long name.
static void what_assimp_makes_of_a_file_earns_it_no_room(void **state) {
    enum { LEVELS = 5 };
    char levels[4096];
    sprintf(levels, "<node id='%0900d'/><node id='n0'><instance_node url='#%0900d'/></node>", 0, 0);
    for (int level = 1; level <= LEVELS; level++) {
        sprintf(strchr(levels, 0), "<node id='n%d'>", level);
        for (int i = 0; i < (level < LEVELS ? 8 : 4); i++)
            sprintf(strchr(levels, 0), "<instance_node url='#n%d'/>", level - 1);
        sprintf(strchr(levels, 0), "</node>");
    }
    assert_false(loads_within(
        put_format(*state, "a.dae",
                   "<COLLADA version='1.4.1'><library_nodes>%s</library_nodes>"
                   "<library_visual_scenes><visual_scene id='s'><node><instance_node url='#n%d'/>"
                   "</node></visual_scene></library_visual_scenes>"
                   "<scene><instance_visual_scene url='#s'/></scene></COLLADA>",
                   levels, LEVELS),
        (size_t)256 * MIB));
}

static path_text put_maps(sandbox *box, const char *map, uint32_t count) {
    return put_repeated(box, "a.scene", "<scene><resources>", map, count, "</resources></scene>");
}

static void an_image_is_decoded_once_however_it_is_named_and_sampled(void **state) {
    put_text(*state, "a.blot", "BLOT4096 a");
    assert_true(
        loads_within(put_maps(*state,
                              "<material><baseColorMap file='%u/a.blot' name='%u' wrapU='clamp'/>"
                              "<emissiveMap file='a.blot' nearest='true'/></material>",
                              20),
                     (size_t)70 * MIB));
    assert_int_equal(decodings, 1);
}

static void small_images_of_many_pixels_stop_short_of_512_mib(void **state) {
    sandbox *box = *state;
    for (char name[] = "1.blot"; name[0] <= '9'; name[0]++)
        put_format(box, name, "BLOT4096 %c", name[0]);
    const char *map = "<material><baseColorMap file='%u.blot'/></material>";
    assert_true(loads_within(put_maps(box, map, 4), (size_t)512 * MIB));
    assert_false(loads_within(put_maps(box, map, 9), (size_t)512 * MIB));
    put_text(box, "1.blot", "BLOT16384 a");
    assert_false(loads_within(put_maps(box, map, 1), MIB));
}

static const ettin_texture *load_map(sandbox *box, ettin_scene *scene, const char *mesh,
                                     ettin_node *top) {
    assert_ok(ettin_scene_load(scene, put_square(box, mesh, "m").text, NULL, top));
    return material_on(scene, mesh, 0)->base_color_map;
}

static void files_share_an_image_for_as_long_as_it_is_used_and_unchanged(void **state) {
    sandbox *box = *state;
    ettin_root *root = create_weighed_root();
    ettin_scene *scene = ettin_scene_create(root, "quadtree");
    put_text(box, "a.material", "material m{technique{pass{texture_unit{texture a.blot}}}}");
    const path_text image = put_text(box, "a.blot", "BLOT2 a");
    ettin_node tops[3];
    const ettin_texture *first = load_map(box, scene, "a.mesh", &tops[0]);
    assert_ptr_equal(load_map(box, scene, "b.mesh", &tops[1]), first);
    ettin_texture *own = ettin_texture_load(root, image.text, NULL);
    assert_ptr_equal(ettin_texture_describe(own)->pixels, ettin_texture_describe(first)->pixels);
    assert_int_equal(decodings, 1);

    put_text(box, "a.blot", "BLOT2 b");
    assert_int_equal(ettin_texture_describe(load_map(box, scene, "c.mesh", &tops[2]))->pixels[0],
                     'b');
    for (int i = 0; i < 3; i++) assert_ok(ettin_node_destroy(scene, tops[i]));
    assert_int_equal(ettin_texture_describe(own)->pixels[0], 'a');
    load_map(box, scene, "c.mesh", NULL);
    assert_int_equal(decodings, 3);
    ettin_root_destroy(root);
    assert_int_equal(held, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(the_most_that_a_small_gltf_may_ask_for_fits_in_256_mib),
        FORMAT_TEST(entities_times_parts_count_in_a_scene_file_too),
        FORMAT_TEST(what_assimp_makes_of_a_file_earns_it_no_room),
        FORMAT_TEST(an_image_is_decoded_once_however_it_is_named_and_sampled),
        FORMAT_TEST(small_images_of_many_pixels_stop_short_of_512_mib),
        FORMAT_TEST(files_share_an_image_for_as_long_as_it_is_used_and_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
