// Zip archives, as folders.
#include "ogre_meshes.h"

#include <pthread.h>
#include <zip.h>

// Packs the sandbox's files: pairs of a name in the archive and a file, then NULL.
static path_text put_zip(sandbox *box, const char *name, const char *const *pairs) {
    const path_text path = put_text(box, name, "");
    zip_t *zip = zip_open(path.text, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (; *pairs; pairs += 2) {
        zip_source_t *source = zip_source_file(zip, path_of(box, pairs[1]).text, 0, -1);
        assert_true(zip_file_add(zip, pairs[0], source, 0) >= 0);
    }
    assert_int_equal(zip_close(zip), 0);
    return path;
}

#define PUT_ZIP(box, name, ...) put_zip(box, name, (const char *const[]){__VA_ARGS__, NULL})

static void put_parts(sandbox *box, const char *texture) {
    put_square(box, "loose/parts/mesh", "m");
    put_format(box, "loose/parts/script", "material m{technique{pass{texture_unit{texture %s\n}}}}",
               texture);
    put_png(box, "loose/parts/image");
}

static void expect_textured(sandbox *box, const char *file) {
    ettin_scene *scene = load(box, path_of(box, file));
    assert_string_equal(box->trouble, "");
    assert_non_null(material_on(scene, "a.mesh", 0)->base_color_map);
}

static void expect_text(sandbox *box, const char *name, const char *text) {
    const ettin_bytes file = read_whole(box, path_of(box, name));
    assert_string_equal(file.data, text);
    ettin_free(box->root, file.data);
}

static void a_mesh_loads_with_what_is_packed_beside_it(void **state) {
    sandbox *box = *state;
    put_parts(box, "Maps/Brick.PNG");
    PUT_ZIP(box, "a.pk3", "./a.mesh", "loose/parts/mesh", "a.material", "loose/parts/script",
            "maps\\brick.png", "loose/parts/image", "__MACOSX/._a.material", "loose/parts/image");
    expect_textured(box, "a.pk3/a.mesh");
    expect_textured(box, "a.pk3/maps/..//./a.mesh");
    expect_textured(box, "a.pk3/../a.pk3/a.mesh");
    expect_refusal(box, path_of(box, "a.pk3/b.mesh"), ETTIN_NOT_FOUND, "has no such file");

    char **paths = NULL;
    assert_ok(ettin_folder_list(box->root, path_of(box, "a.pk3").text, "*", &paths));
    assert_contains(paths[0], "a.pk3/a.material");
    assert_contains(paths[1], "a.pk3/a.mesh");
    assert_null(paths[2]);
    ettin_free(box->root, paths);
}

static void a_zip_line_adds_the_archive_and_its_folders(void **state) {
    sandbox *box = *state;
    put_parts(box, "brick.png");
    PUT_ZIP(box, "far/packs/a.zip", "a.material", "loose/parts/script", "x/y/brick.png",
            "loose/parts/image");
    const path_text config = put_text(box, "far/resources.cfg", "Zip=packs/a.zip\nZip=packs/a.zip");
    assert_ok(ettin_root_load_resources_file(box->root, config.text));
    assert_contains(ettin_root_resource_folder_at(box->root, 2), "a.zip/x/y");
    assert_null(ettin_root_resource_folder_at(box->root, 3));
    put_square(box, "near/by/a.mesh", "m");
    expect_textured(box, "near/by/a.mesh");
}

static void an_archive_has_the_reach_of_a_folder(void **state) {
    sandbox *box = *state;
    put_png(box, "game/packs/beside.png");
    put_parts(box, "../beside.png");
    PUT_ZIP(box, "game/packs/a.zip", "a.mesh", "loose/parts/mesh", "a.material",
            "loose/parts/script");
    expect_textured(box, "game/packs/a.zip/a.mesh");

    PUT_ZIP(box, "private.zip", "secret.png", "loose/parts/image");
    put_parts(box, "../../../private.zip/secret.png");
    PUT_ZIP(box, "game/packs/a.zip", "a.mesh", "loose/parts/mesh", "a.material",
            "loose/parts/script");
    ettin_scene *scene = load(box, path_of(box, "game/packs/a.zip/a.mesh"));
    assert_null(material_on(scene, "a.mesh", 0)->base_color_map);
    assert_contains(box->trouble, "lies outside the file's own folder");
}

static void an_archive_that_is_replaced_is_read_anew(void **state) {
    sandbox *box = *state;
    for (const char *text = "abc"; *text; text++) {
        put_text(box, "text", text);
        PUT_ZIP(box, "a.zip", "text", "text");
        expect_text(box, "a.zip/text", text);
    }
}

// Replaces a field of the first entry in the archive's directory.
static void patch(sandbox *box, const char *name, size_t offset, uint32_t value) {
    const ettin_bytes file = read_whole(box, path_of(box, "a.zip"));
    size_t at = 0;
    while (memcmp(file.data + at, "PK\1\2", 4) != 0) at++;
    memcpy(file.data + at + offset, &value, sizeof value);
    put_bytes(box, name, file.data, file.size);
    ettin_free(box->root, file.data);
}

static void damage_and_excess_are_named(void **state) {
    enum { CHECKSUM = 16, PACKED_SIZE = 20, SIZE = 24 };
    sandbox *box = *state;
    put_parts(box, "");
    const ettin_bytes whole = read_whole(box, PUT_ZIP(box, "a.zip", "a.mesh", "loose/parts/mesh"));
    const path_text cut = put_bytes(box, "cut.zip", whole.data, whole.size - 30);
    ettin_free(box->root, whole.data);
    expect_refusal(box, path_of(box, "cut.zip/a.mesh"), ETTIN_BAD_FILE, "cut short");
    assert_failure(box, ettin_root_add_resource_folder(box->root, cut.text), ETTIN_BAD_FILE,
                   "cut short");
    patch(box, "sum.zip", CHECKSUM, 1);
    expect_refusal(box, path_of(box, "sum.zip/a.mesh"), ETTIN_BAD_FILE, "CRC");
    patch(box, "overlap.zip", PACKED_SIZE, 100000);
    expect_refusal(box, path_of(box, "overlap.zip/a.mesh"), ETTIN_BAD_FILE, "overlap");
    patch(box, "short.zip", SIZE, 20);
    expect_refusal(box, path_of(box, "short.zip/a.mesh"), ETTIN_BAD_FILE, "size");
    patch(box, "large.zip", SIZE, 2000000);
    expect_refusal(box, path_of(box, "large.zip/a.mesh"), ETTIN_TOO_LARGE, "unpacks to 2000000");
}

static void only_packed_bytes_raise_what_a_file_may_unfold_into(void **state) {
    sandbox *box = *state;
    put_square(box, "a.mesh", NULL);
    put_repeated(box, "a.scene", "<scene><nodes><node>", "<entity meshFile='../a.mesh'/>", 450000,
                 "</node></nodes></scene>");
    PUT_ZIP(box, "a.zip", "a.scene", "a.scene");
    expect_refusal(box, path_of(box, "a.zip/a.scene"), ETTIN_TOO_LARGE, "unfolds");
}

enum { ARCHIVES = 20 };

static void *read_each(void *context) {
    sandbox *box = context;
    for (int i = 0; i < 3 * ARCHIVES; i++) {
        char name[32];
        snprintf(name, sizeof name, "%d.zip/text", i % ARCHIVES);
        expect_text(box, name, "text");
    }
    return NULL;
}

static void threads_share_more_archives_than_stay_open(void **state) {
    sandbox *box = *state;
    put_text(box, "text", "text");
    for (int i = 0; i < ARCHIVES; i++) {
        char name[32];
        snprintf(name, sizeof name, "%d.zip", i);
        PUT_ZIP(box, name, "text", "text");
    }
    sandbox unwatched = {.root = ettin_root_create(NULL), .folder = box->folder};
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, read_each, &unwatched), 0);
    read_each(&unwatched);
    pthread_join(other, NULL);
    assert_ok(ettin_root_unload_plugin(unwatched.root, "Archive_Zip"));
    ettin_root_destroy(unwatched.root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(a_mesh_loads_with_what_is_packed_beside_it),
        FORMAT_TEST(a_zip_line_adds_the_archive_and_its_folders),
        FORMAT_TEST(an_archive_has_the_reach_of_a_folder),
        FORMAT_TEST(an_archive_that_is_replaced_is_read_anew),
        FORMAT_TEST(damage_and_excess_are_named),
        FORMAT_TEST(only_packed_bytes_raise_what_a_file_may_unfold_into),
        FORMAT_TEST(threads_share_more_archives_than_stay_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
