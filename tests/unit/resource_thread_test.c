// Scenes on different threads, which share resources and give up their last holds at once.
#include "content.h"

#include <pthread.h>

enum { THREADS = 3, MESHES = 400 };

static void count_freed(void *user, uint64_t id) {
    (void)id;
    ++*(int *)user;
}

static void *empty_scene(void *scene) {
    for (int i = 0; i < MESHES; i++) {
        const ettin_node node = ettin_node_first_child(scene, (ettin_node){0});
        if (ettin_node_destroy(scene, node) != ETTIN_OK) return NULL;
    }
    return scene;
}

static void each_resource_is_freed_once_whichever_thread_is_last(void **state) {
    fixture *f = *state;
    ettin_scene *scenes[THREADS];
    for (int i = 0; i < THREADS; i++) scenes[i] = ettin_scene_create(f->root, f->manager);
    ettin_material *shared = ettin_material_create(f->root, NULL);
    for (int i = 0; i < MESHES; i++) {
        ettin_mesh *mesh = ettin_mesh_create_box(f->root, unit_box, shared);
        for (int k = 0; k < THREADS; k++)
            ettin_node_create(scenes[k], &(ettin_node_desc){.mesh = mesh});
        ettin_mesh_destroy(mesh);
    }
    ettin_material_destroy(shared);

    int freed = 0;
    assert_ok(ettin_root_add_resource_listener(f->root, count_freed, &freed));
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, empty_scene, scenes[i]), 0);
    for (int i = 0; i < THREADS; i++) {
        void *emptied = NULL;
        assert_int_equal(pthread_join(threads[i], &emptied), 0);
        assert_non_null(emptied);
    }
    ettin_root_remove_resource_listener(f->root, count_freed, &freed);
    assert_int_equal(freed, MESHES + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(each_resource_is_freed_once_whichever_thread_is_last)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
