// What a save writes in the assets folder, and what it removes.
#define _XOPEN_SOURCE 700 // NOLINT: the C library's name, for nftw
#include "listing.h"

#include <ftw.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#define ASSETS "level.assets"

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind;
    return place->level ? remove(path) : 0;
}

static int start_empty(void **state) {
    return formats_set_up(state) |
           nftw(((sandbox *)*state)->folder.text, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

#define FOLDER_TEST(test)                                                                          \
    { #test, test, start_empty, sandbox_tear_down, #test }

// Each version has a mesh, a material and a texture of its own.
static ettin_scene *make_version(ettin_root *root, uint8_t version) {
    const uint8_t pixel[] = {version, 0, 0, 255};
    ettin_texture *texture =
        ettin_texture_create(root, &(ettin_texture_desc){"paint", 1, 1, pixel});
    ettin_material *material = ettin_material_create(
        root, &(ettin_material_desc){"wall (old)", .base_color_map = texture});
    ettin_scene *scene = ettin_scene_create(root, "flat");
    ettin_node_create(
        scene,
        &(ettin_node_desc){.name = "wall", .mesh = ettin_mesh_create_plane(root, 1, 1, material)});
    return scene;
}

static void save(sandbox *box, ettin_scene *scene, const char *name) {
    forget_log(box);
    assert_ok(ettin_scene_save(scene, path_of(box, name).text));
    assert_string_equal(box->trouble, "");
}

static void save_version(sandbox *box, uint8_t version) {
    save(box, make_version(box->root, version), "level.scene");
}

static void expect_version(sandbox *box, const char *name, uint8_t version) {
    ettin_scene *scene = load(box, path_of(box, name));
    assert_string_equal(box->trouble, "");
    expect_same_scene(make_version(box->root, version), scene);
}

// Gives the first of them too, by its name in the sandbox.
static uint32_t count_files(sandbox *box, const char *folder, const char *extension,
                            path_text *first) {
    char **paths = NULL;
    assert_ok(ettin_folder_list(box->root, path_of(box, folder).text, extension, &paths));
    uint32_t count = 0;
    while (paths[count]) count++;
    if (first && count)
        snprintf(first->text, sizeof first->text, "%s", paths[0] + strlen(box->folder.text) + 1);
    ettin_free(box->root, paths);
    return count;
}

static uint32_t count_assets(sandbox *box) { return count_files(box, ASSETS, "*", NULL); }

static path_text asset(sandbox *box, const char *extension) {
    path_text name;
    assert_true(count_files(box, ASSETS, extension, &name));
    return name;
}

static void copy_file(sandbox *box, path_text from, const char *to, const char *addition) {
    const ettin_bytes bytes = read_whole(box, from);
    FILE *file = fopen(put_bytes(box, to, bytes.data, bytes.size).text, "a");
    fputs(addition, file);
    fclose(file);
    ettin_free(box->root, bytes.data);
}

static void move_file(sandbox *box, const char *from, const char *to) {
    assert_int_equal(rename(path_of(box, from).text, path_of(box, to).text), 0);
}

static void make_link(sandbox *box, const char *name, const char *target) {
    assert_int_equal(symlink(target, path_of(box, name).text), 0);
}

static struct stat facts_of(sandbox *box, const char *name) {
    struct stat facts;
    assert_int_equal(lstat(path_of(box, name).text, &facts), 0);
    return facts;
}

static const char *const extensions[] = {"mesh", "material", "png"};

static void unchanged_assets_are_not_written_again(void **state) {
    sandbox *box = *state;
    save_version(box, 1);
    // A file that is replaced loses its second name.
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        assert_int_equal(link(path_of(box, asset(box, extensions[i]).text).text,
                              path_of(box, extensions[i]).text),
                         0);
    save_version(box, 1);
    save(box, load(box, path_of(box, "level.scene")), "level.scene");
    assert_int_equal(count_assets(box), 3);
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        assert_int_equal(facts_of(box, asset(box, extensions[i]).text).st_nlink, 2);
}

static void autosaves_leave_only_what_the_last_one_needs(void **state) {
    sandbox *box = *state;
    make_link(box, "latest.scene", "level.scene");
    for (uint8_t version = 0; version < 4; version++) {
        save_version(box, version);
        assert_int_equal(count_assets(box), 3);
        expect_version(box, "level.scene", version);
    }
    save(box, ettin_scene_create(box->root, "flat"), "level.scene");
    assert_int_equal(count_assets(box), 0);
}

static void a_backup_of_any_name_keeps_its_assets(void **state) {
    static const char *const names[] = {
        "level.scene.bak", "level (copy).scene", "level.scene~", "level.old", "monday",
        ".hidden",         "LEVEL.SCENE.1"};
    sandbox *box = *state;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        save_version(box, (uint8_t)i);
        copy_file(box, path_of(box, "level.scene"), names[i], "");
    }
    save_version(box, 99);
    assert_int_equal(count_assets(box), 3 * (COUNT_OF(names) + 1));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        move_file(box, names[i], "level.scene");
        expect_version(box, "level.scene", (uint8_t)i);
        save_version(box, 99);
    }
    assert_int_equal(count_assets(box), 3);
}

static void a_scene_written_by_hand_keeps_what_its_meshes_need(void **state) {
    sandbox *box = *state;
    save_version(box, 1);
    char text[2048], utf16[2 * sizeof text + 2] = "\xFF\xFE";
    const size_t length = (size_t)snprintf(
        text, sizeof text,
        "<scene><resourceLocations><resourceLocation name='" ASSETS "'/></resourceLocations>"
        "<nodes><node name='wall'><entity meshFile='%s'/></node></nodes></scene>",
        asset(box, "mesh").text);
    for (size_t i = 0; i < length; i++) utf16[2 + 2 * i] = text[i];
    put_bytes(box, "mine.xml", utf16, 2 + 2 * length);
    save_version(box, 2);
    move_file(box, "mine.xml", "mine.scene");
    assert_non_null(material_on(load(box, path_of(box, "mine.scene")), "wall", 0)->base_color_map);
    assert_string_equal(box->trouble, "");
}

static void what_the_user_put_there_stays(void **state) {
    sandbox *box = *state;
    save_version(box, 1);
    const path_text mesh = asset(box, "mesh"), png = asset(box, "png");
    path_text renamed;
    snprintf(renamed.text, sizeof renamed.text, ASSETS "/keep%s", strrchr(png.text, '-'));
    copy_file(box, path_of(box, png.text), renamed.text, "");
    move_file(box, mesh.text, "elsewhere.mesh");
    make_link(box, mesh.text, "../elsewhere.mesh");
    const char *const others[] = {ASSETS "/notes.txt", ASSETS "/rock.mesh",
                                  ASSETS "/a-0123456789abcdef.png", ASSETS "/ettin-my-save.tmp",
                                  ASSETS "/inner/a.png"};
    for (size_t i = 0; i < COUNT_OF(others); i++) put_text(box, others[i], "mine");

    save_version(box, 2);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_int_equal(facts_of(box, others[i]).st_size, 4);
    assert_true(S_ISREG(facts_of(box, renamed.text).st_mode));
    assert_true(S_ISLNK(facts_of(box, mesh.text).st_mode));
}

static void an_edited_asset_is_neither_used_nor_replaced_nor_removed(void **state) {
    sandbox *box = *state;
    save_version(box, 1);
    path_text names[COUNT_OF(extensions)];
    off_t sizes[COUNT_OF(extensions)];
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        names[i] = asset(box, extensions[i]);
        copy_file(box, path_of(box, names[i].text), names[i].text, "edit");
        sizes[i] = facts_of(box, names[i].text).st_size;
    }
    for (uint8_t version = 1; version <= 2; version++) {
        save_version(box, version);
        expect_version(box, "level.scene", version);
        assert_int_equal(count_assets(box), 6);
    }
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        assert_int_equal(facts_of(box, names[i].text).st_size, sizes[i]);
}

static void the_next_save_clears_up_after_one_that_did_not_finish(void **state) {
    sandbox *box = *state;
    save_version(box, 1);
    ettin_scene *next = make_version(box->root, 2);
    assert_ok(ettin_scene_update(next));
    for (long turn = 0;; turn++) {
        box->memory.countdown = turn;
        const ettin_status status = ettin_scene_save(next, path_of(box, "level.scene").text);
        box->memory.countdown = -1;
        if (status == ETTIN_OK) break;
        expect_version(box, "level.scene", 1);
    }
    put_text(box, ASSETS "/ettin-18f3a2b4c5d6e7f8-save.tmp", "cut sho");
    save_version(box, 3);
    assert_int_equal(count_assets(box), 3);
}

static void a_save_through_a_link_goes_beside_the_real_file(void **state) {
    sandbox *box = *state;
    put_text(box, "work/readme", "");
    make_link(box, "work/current.scene", "../level.scene");
    for (uint8_t version = 1; version <= 2; version++) {
        save(box, make_version(box->root, version), "work/current.scene");
        assert_true(S_ISLNK(facts_of(box, "work/current.scene").st_mode));
        assert_int_equal(count_assets(box), 3);
        expect_version(box, "level.scene", version);
        expect_version(box, "work/current.scene", version);
    }
}

static void a_folder_behind_a_link_is_never_swept(void **state) {
    sandbox *box = *state;
    put_text(box, "common/readme", "");
    make_link(box, ASSETS, "common");
    save_version(box, 1);
    save_version(box, 2);
    assert_int_equal(count_assets(box), 1 + 6);
    expect_version(box, "level.scene", 2);
}

typedef struct {
    path_text path;
    uint8_t first;
    int failures;
} rival;

static void *save_over_and_over(void *context) {
    rival *self = context;
    ettin_root *root = ettin_root_create(NULL);
    for (uint8_t i = 0; i < 8; i++)
        self->failures +=
            ettin_scene_save(make_version(root, self->first + i), self->path.text) != ETTIN_OK;
    ettin_root_destroy(root);
    return NULL;
}

static void saves_to_one_path_take_turns(void **state) {
    sandbox *box = *state;
    rival rivals[] = {{path_of(box, "level.scene"), 0}, {path_of(box, "level.scene"), 100}};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, save_over_and_over, &rivals[0]), 0);
    save_over_and_over(&rivals[1]);
    pthread_join(thread, NULL);
    assert_int_equal(rivals[0].failures + rivals[1].failures, 0);
    load(box, rivals[0].path);
    assert_string_equal(box->trouble, "");
    assert_int_equal(count_assets(box), 3);
}

static void expect_no_path_in(sandbox *box, const char *folder) {
    char **paths = NULL;
    const size_t length = strlen(box->folder.text);
    assert_ok(ettin_folder_list(box->root, path_of(box, folder).text, "*", &paths));
    for (char **path = paths; *path; path++) {
        ettin_bytes file;
        assert_ok(ettin_file_read(box->root, *path, SIZE_MAX, &file));
        for (size_t at = 0; at + length <= file.size; at++)
            if (!memcmp(file.data + at, box->folder.text, length)) fail_msg("%s has a path", *path);
        ettin_free(box->root, file.data);
    }
    ettin_free(box->root, paths);
}

static void a_save_holds_no_absolute_path(void **state) {
    static const char *const seeds[] = {"gltf/textured.glb", "mesh/parts.mesh",
                                        "dot_scene/ogre.scene"};
    sandbox *box = *state;
    put_seed(box, "material/inherited.material");
    ettin_scene *scene = ettin_scene_create(box->root, "flat");
    const path_text image = put_png(box, "other.png");
    const ettin_material_desc named = {
        image.text, .base_color_map = ettin_texture_load(box->root, image.text, NULL)};
    ettin_node_create(
        scene,
        &(ettin_node_desc){.mesh = ettin_mesh_create(box->root, &(ettin_mesh_desc){image.text}),
                           .material = ettin_material_create(box->root, &named)});
    for (size_t i = 0; i < COUNT_OF(seeds); i++)
        assert_ok(ettin_scene_load(scene, put_seed(box, seeds[i]).text, NULL, NULL));
    put_text(box, "out/readme", "");
    save(box, scene, "out/level.scene");
    expect_no_path_in(box, "out");
    expect_no_path_in(box, "out/" ASSETS);
}

static void copy_released_scene(sandbox *box) {
    char **paths = NULL;
    assert_ok(ettin_folder_list(box->root, RELEASED "hall.assets", "*", &paths));
    for (char **path = paths; *path; path++) {
        path_text from;
        snprintf(from.text, sizeof from.text, "%s", *path);
        copy_file(box, from, *path + strlen(RELEASED), "");
    }
    ettin_free(box->root, paths);
    copy_file(box, (path_text){RELEASED "hall.scene"}, "hall.scene", "");
}

static void a_scene_from_the_first_release_opens_whole(void **state) {
    sandbox *box = *state;
    ettin_scene *hall = load(box, (path_text){RELEASED "hall.scene"});
    assert_string_equal(box->trouble, "");
    const scene_listing listing = list_scene(hall);
    const ettin_bytes expected = read_whole(box, (path_text){RELEASED "hall.txt"});
    put_text(box, "hall.txt", listing.facts);
    expect_same_facts(expected.data, listing.facts);
    ettin_free(box->root, expected.data);
    free_listing(listing);
}

static void saving_over_the_first_release_removes_its_unedited_assets(void **state) {
    static const char leaf[] = "hall.assets/leaf-cba20a7466549baa.material";
    sandbox *box = *state;
    copy_released_scene(box);
    ettin_scene *hall = load(box, path_of(box, "hall.scene"));
    save(box, hall, "hall.scene");
    assert_int_equal(count_files(box, "hall.assets", "*", NULL), 6); // one for vertex colours
    expect_same_scene(hall, load(box, path_of(box, "hall.scene")));

    copy_released_scene(box);
    copy_file(box, path_of(box, leaf), leaf, "// mine\n");
    save(box, ettin_scene_create(box->root, "flat"), "hall.scene");
    assert_int_equal(count_files(box, "hall.assets", "*", NULL),
                     2); // and the texture that it names
    assert_true(S_ISREG(facts_of(box, leaf).st_mode));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(unchanged_assets_are_not_written_again),
        FOLDER_TEST(autosaves_leave_only_what_the_last_one_needs),
        FOLDER_TEST(a_backup_of_any_name_keeps_its_assets),
        FOLDER_TEST(a_scene_written_by_hand_keeps_what_its_meshes_need),
        FOLDER_TEST(what_the_user_put_there_stays),
        FOLDER_TEST(an_edited_asset_is_neither_used_nor_replaced_nor_removed),
        FOLDER_TEST(the_next_save_clears_up_after_one_that_did_not_finish),
        FOLDER_TEST(a_save_through_a_link_goes_beside_the_real_file),
        FOLDER_TEST(a_folder_behind_a_link_is_never_swept),
        FOLDER_TEST(saves_to_one_path_take_turns),
        FOLDER_TEST(a_save_holds_no_absolute_path),
        FOLDER_TEST(a_scene_from_the_first_release_opens_whole),
        FOLDER_TEST(saving_over_the_first_release_removes_its_unedited_assets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
