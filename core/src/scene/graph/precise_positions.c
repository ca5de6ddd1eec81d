// Setting and getting where nodes are, in double precision.
#include "ettin/origin.h"
#include "scene/store/precise.h"

ettin_status ettin_node_set_precise_position(ettin_scene *scene, ettin_node node,
                                             ettin_vec3d position) {
    ETTIN_TRY(ettin_check_node_edit(scene, node));
    return ettin_set_anchor(scene, node.index, (ettin_anchor){position});
}

ettin_status ettin_node_set_map_position(ettin_scene *scene, ettin_node node,
                                         ettin_vec3d position) {
    ETTIN_TRY(ettin_check_node_edit(scene, node));
    const ettin_anchor in_world = ettin_anchor_subtract(&(ettin_anchor){position}, &scene->origin);
    const uint32_t parent = scene->nodes.mounts[node.index].parent;
    return ettin_set_anchor(scene, node.index, ettin_anchor_into(&scene->nodes, parent, in_world));
}

ettin_vec3d ettin_node_precise_position(const ettin_scene *scene, ettin_node node) {
    if (ettin_check_node(scene, node) != ETTIN_OK) return (ettin_vec3d){0};
    return ettin_anchor_of(&scene->nodes, node.index).high;
}

ettin_vec3d ettin_node_map_position(const ettin_scene *scene, ettin_node node) {
    if (ettin_check_node(scene, node) != ETTIN_OK) return (ettin_vec3d){0};
    const ettin_anchor in_world = ettin_world_anchor(&scene->nodes, node.index);
    return ettin_anchor_add(&scene->origin, &in_world).high;
}
