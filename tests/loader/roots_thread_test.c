// Roots on separate threads, with the same plugins, need no lock between them.
#include "support.h"
#include "threading.h"

enum { THREADS = 3, ROUNDS = 5 };

// cmocka's assertions work only on its own thread, so this counts what it sees.
static void use_a_root(uint32_t *seen) {
    ettin_root *root = ettin_root_create(&(ettin_root_desc){.no_plugins_file = true});
    ettin_root_load_plugin(root, "Plugin_QuadtreeSceneManager");
    ettin_scene *scene = ettin_scene_create(root, "quadtree");
    ettin_mesh *mesh = ettin_mesh_create_box(root, (ettin_box){.max = {1, 1, 1}}, NULL);
    ettin_node_create(scene, &(ettin_node_desc){.position = {0, 0, -10}, .mesh = mesh});
    ettin_camera *camera = ettin_camera_create(scene, NULL, &(ettin_camera_desc){0});
    if (ettin_camera_cull(camera) && ettin_root_reload_plugin(root, "quadtree") == ETTIN_OK)
        *seen += ettin_camera_cull(camera)->batch_count;
    ettin_root_destroy(root);
}

static void *use_roots(void *seen) {
    for (int round = 0; round < ROUNDS; round++) use_a_root(seen);
    return NULL;
}

// The fixture's root keeps the first image mapped. ThreadSanitizer cannot see the system loader's
// lock, and would call it a race if one thread unmapped what another had mapped.
static void roots_come_and_go_on_several_threads_at_once(void **state) {
    (void)state;
    uint32_t seen[THREADS] = {0};
    run_on_threads(use_roots, seen, sizeof *seen, THREADS);
    for (int i = 0; i < THREADS; i++) assert_int_equal(seen[i], ROUNDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(roots_come_and_go_on_several_threads_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
