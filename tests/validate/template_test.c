// What the conformance suite leaves open, but the template plugin should show its reader.
#include "support.h"

static void the_template_counts_its_cells_anew_in_each_cull(void **state) {
    (void)state;
    ettin_root *root = ettin_root_create(&(ettin_root_desc){.plugins_file = PLUGINS_FILE});
    ettin_scene *scene = ettin_scene_create(root, "grid cell_size=10");
    ettin_mesh *ball = ettin_mesh_create_sphere(root, 1, 0, NULL);
    const ettin_vec3 seen = {0, 0, -5}, walled_off = {0, 0, -55}, overhead = {0, 500, -35};
    ettin_node_create(scene, &(ettin_node_desc){.position = seen, .mesh = ball});
    ettin_node_create(scene, &(ettin_node_desc){.position = walled_off, .mesh = ball});
    ettin_node_create(scene, &(ettin_node_desc){.position = overhead, .mesh = ball});
    const ettin_box wall = {{-9, -9, -21}, {9, 9, -20}};
    ettin_occluder_create_box(scene, ettin_node_create(scene, NULL), wall);

    ettin_camera *camera = ettin_camera_create(scene, NULL, NULL);
    for (int frame = 0; frame < 2; frame++) {
        const ettin_queue *queue = ettin_camera_cull(camera);
        assert_non_null(queue);
        assert_int_equal(queue->counts.cells.visited, 3);
        assert_int_equal(queue->counts.cells.rejected, 1);
        assert_int_equal(queue->counts.cells.hidden, 1);
    }
    ettin_root_destroy(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_template_counts_its_cells_anew_in_each_cull)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
