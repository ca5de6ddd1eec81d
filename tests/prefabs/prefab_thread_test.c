// Loading prefabs on some threads while another does all that it can to the same root.
#include "formats/ogre_meshes.h"
#include "threading.h"

#include <stdatomic.h>

enum { LOADERS = 3, ROUNDS = 4 };

static const ettin_node origin;

typedef struct {
    ettin_root *root;
    const path_text *files; // the last is damaged
    size_t file_count;
    atomic_int *running;
    int faults;
} loader;

static void load_file(loader *self, size_t file, bool level) {
    const char *path = self->files[file].text;
    ettin_error error;
    ettin_prefab *prefab =
        ettin_prefab_load(self->root, path, &(ettin_prefab_desc){.level = level, .error = &error});
    if (file + 1 < self->file_count)
        self->faults += !prefab;
    else
        self->faults += prefab || error.status != ETTIN_BAD_FILE || !strstr(error.message, path);
    ettin_prefab_destroy(prefab);
}

static void *load_files(void *user) {
    loader *self = user;
    for (int round = 0; round < ROUNDS; round++)
        for (size_t file = 0; file < self->file_count; file++) load_file(self, file, round % 2);
    --*self->running;
    return NULL;
}

static void ignore_freed(void *user, uint64_t id) { (void)user, (void)id; }

static void change_the_root(sandbox *box, ettin_root *root, int frame) {
    assert_ok(ettin_root_load_plugin(root, "Plugin_OctreeSceneManager"));
    ettin_scene_destroy(ettin_scene_create(root, "octree"));
    assert_ok(ettin_root_unload_plugin(root, "octree"));
    const ettin_status reloaded = ettin_root_reload_plugin(root, "Codec_STBI");
    if (reloaded != ETTIN_OK) assert_int_equal(reloaded, ETTIN_BUSY);
    assert_ok(ettin_root_add_resource_listener(root, ignore_freed, NULL));
    ettin_root_remove_resource_listener(root, ignore_freed, NULL);
    const path_text folder = path_of(box, ettin_format_number((float)(frame % 8)).text);
    assert_ok(ettin_folder_create(root, folder.text));
    assert_ok(ettin_root_add_resource_folder(root, folder.text));
}

static void run_frame(ettin_camera *camera, path_text file) {
    ettin_scene *scene = ettin_camera_scene(camera);
    ettin_root *root = ettin_scene_root(scene);
    ettin_node top;
    assert_ok(ettin_scene_load(scene, file.text, NULL, &top));
    ettin_material *material = ettin_material_create(root, NULL);
    ettin_mesh *mesh = ettin_mesh_create_sphere(root, 1, 4, material);
    ettin_node_create(scene, &(ettin_node_desc){top, .position = {0, 0, -5}, .mesh = mesh});
    assert_ok(
        ettin_material_edit(material, &(ettin_material_desc){.alpha_mode = ETTIN_ALPHA_BLEND}));
    assert_ok(ettin_mesh_set_lods(mesh, NULL, 0));
    ettin_mesh_destroy(mesh);
    ettin_material_destroy(material);
    assert_ok(ettin_scene_animate(scene, 0.1F));
    assert_true(ettin_camera_cull(camera)->batch_count);
    assert_ok(ettin_node_destroy(scene, top));
    assert_int_equal(ettin_node_destroy(scene, top), ETTIN_STALE);
}

// Edits a mesh that its scene already uses, which the scene must follow, and loads another file.
static ettin_status load_ball(ettin_import *import) {
    ettin_mesh *mesh = ettin_mesh_create_sphere(import->root, 1, 0, NULL);
    const ettin_object ball = ettin_entity_create(import->scene, import->top, mesh, NULL);
    ettin_status status = ettin_mesh_generate_lods(mesh, 2);
    const ettin_box wide = {{0, 0, 0}, {9, 9, 9}};
    if (status == ETTIN_OK) status = ettin_mesh_edit(mesh, &(ettin_mesh_desc){.bounds = &wide});
    ettin_mesh_destroy(mesh);
    if (ettin_object_world_bounds(import->scene, ball).max.x < 9) return ETTIN_PLUGIN_FAULT;

    char *path = NULL;
    if (status == ETTIN_OK) status = ettin_import_locate(import, "animated.gltf", &path);
    if (path) status = ettin_scene_load(import->scene, path, NULL, NULL);
    ettin_free(import->root, path);
    return status;
}

// The sandbox's own root counts its memory, which only one thread may do.
static ettin_root *create_root(void) {
    ettin_root *root = ettin_root_create(&(ettin_root_desc){.logger = {scarcity_ignore_log}});
    static const char *const extensions[] = {"ball", NULL};
    static const ettin_importer importer = {sizeof importer, "ball", extensions, load_ball};
    assert_ok(ettin_root_add_importer(root, &importer));
    assert_ok(ettin_root_unload_plugin(root, "octree"));
    return root;
}

static void files_load_whatever_the_roots_other_threads_do(void **state) {
    sandbox *box = *state;
    const path_text files[] = {
        put_level(box),
        put_seed(box, "dot_scene/ogre.scene"),
        put_seed(box, "gltf/textured.glb"),
        put_seed(box, "gltf/animated.gltf"),
        put_seed(box, "gltf/furnished.gltf"),
        put_text(box, "a.ball", ""),
        put_text(box, "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"),
        put_format(box, "damaged.scene",
                   "<scene><node><entity meshFile='parts.mesh'><skin/></entity></node></scene>")};
    ettin_root *root = create_root();
    ettin_camera *camera = ettin_camera_create(ettin_scene_create(root, "quadtree"), NULL, NULL);
    atomic_int running = LOADERS;
    loader loaders[LOADERS];
    pthread_t threads[LOADERS];
    for (int i = 0; i < LOADERS; i++) {
        loaders[i] = (loader){root, files, COUNT_OF(files), .running = &running};
        assert_int_equal(pthread_create(&threads[i], NULL, load_files, &loaders[i]), 0);
    }
    for (int frame = 0; atomic_load(&running); frame++) {
        run_frame(camera, files[0]);
        change_the_root(box, root, frame);
    }
    for (int i = 0; i < LOADERS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(loaders[i].faults, 0);
    }
    ettin_root_destroy(root);
}

typedef struct {
    const ettin_prefab *prefab;
    ettin_camera *camera;
    int faults;
} spawner;

static void *spawn(void *user) {
    spawner *self = user;
    ettin_scene *scene = ettin_camera_scene(self->camera);
    for (int i = 0; i < 50; i++) {
        const ettin_node top = ettin_prefab_instantiate(scene, self->prefab, origin);
        self->faults += ettin_scene_animate(scene, 0.1F) != ETTIN_OK ||
                        !ettin_camera_cull(self->camera) ||
                        ettin_node_destroy(scene, top) != ETTIN_OK;
    }
    return NULL;
}

static void count_release(void *count) { ++*(atomic_int *)count; }

static void threads_fill_their_own_scenes_from_one_prefab(void **state) {
    static const ettin_custom_type type = {"counted", .release = count_release};
    ettin_root *root = create_root();
    ettin_scene *model = ettin_scene_create(root, "flat");
    ettin_node top;
    atomic_int releases = 0;
    assert_ok(ettin_scene_load(model, put_level(*state).text, NULL, &top));
    ettin_custom_create(model, top, &type, ettin_box_empty(), &releases);
    ettin_prefab *prefab = ettin_prefab_create(model, top);
    ettin_scene_destroy(model);

    spawner spawners[LOADERS];
    for (int i = 0; i < LOADERS; i++)
        spawners[i] = (spawner){
            prefab, ettin_camera_create(ettin_scene_create(root, "quadtree"), NULL, NULL)};
    run_on_threads(spawn, spawners, sizeof *spawners, LOADERS);
    for (int i = 0; i < LOADERS; i++) assert_int_equal(spawners[i].faults, 0);
    assert_int_equal(releases, 0);
    ettin_root_destroy(root);
    assert_int_equal(releases, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(files_load_whatever_the_roots_other_threads_do),
        FORMAT_TEST(threads_fill_their_own_scenes_from_one_prefab),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
