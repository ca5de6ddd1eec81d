// Succeeds if the core finds its bundled plugins, and the quadtree finds a box.
#include <ettin/ettin.h>

int main(void) {
    const ettin_box box = {{-1, -1, -1}, {1, 1, 1}};
    ettin_root *root = ettin_root_create(NULL);
    ettin_scene *scene = ettin_scene_create(root, "quadtree");
    ettin_node_create(scene, &(ettin_node_desc){.mesh = ettin_mesh_create_box(root, box, NULL)});

    uint32_t count = 0;
    ettin_query_box(scene, box, NULL, NULL, 0, &count);
    ettin_root_destroy(root);
    return count != 1;
}
