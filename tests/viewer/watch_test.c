// --watch, on a copy of the quadtree plugin.
#include "support.h"
#include "watch.h"

#include <stdio.h>

static const char *const path = "./Plugin_Watched.so";

// In place, as cp does.
static void overwrite(ettin_bytes bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes.data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static void a_changed_plugin_is_reloaded_once_it_has_settled_unless_it_is_bad(void **state) {
    (void)state;
    message_log log = {0};
    ettin_root *root = ettin_root_create(&(ettin_root_desc){
        .no_plugins_file = true, .copy_plugins = true, .logger = messages_logger(&log)});
    ettin_bytes plugin;
    assert_ok(ettin_file_read(root, QUADTREE_PLUGIN, SIZE_MAX / 2, &plugin));
    overwrite(plugin, plugin.size);
    assert_ok(ettin_root_load_plugin(root, path));
    ettin_scene *scene = ettin_scene_create(root, "quadtree");
    const ettin_manager_factory *first = ettin_scene_factory(scene);
    plugin_watch watch;
    assert_true(watch_begin(&watch, root));

    overwrite(plugin, 10);
    for (int i = 0; i < 4; i++) watch_poll(&watch, &log);
    assert_int_equal(log.error_count, 1);
    assert_ptr_equal(ettin_scene_factory(scene), first);
    assert_non_null(ettin_camera_cull(ettin_camera_create(scene, NULL, NULL)));

    overwrite(plugin, plugin.size);
    watch_poll(&watch, &log);
    assert_ptr_equal(ettin_scene_factory(scene), first);
    watch_poll(&watch, &log);
    assert_ptr_not_equal(ettin_scene_factory(scene), first);
    assert_contains(messages_current(&log).text, "Reloaded");

    watch_release(&watch);
    ettin_free(root, plugin.data);
    ettin_root_destroy(root);
    assert_int_equal(remove(path), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_plugin_is_reloaded_once_it_has_settled_unless_it_is_bad),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
