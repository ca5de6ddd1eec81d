// The ETTIN_SIZED calls of ettin/node.h, which includes this.
#ifndef ETTIN_SIZED_NODE_H
#define ETTIN_SIZED_NODE_H

ETTIN_API ettin_node ettin_node_create_sized(ettin_scene *scene, const ettin_node_desc *desc,
                                             size_t size);

#ifndef ETTIN_BUILDING_CORE
static inline ettin_node ettin_node_create(ettin_scene *scene, const ettin_node_desc *desc) {
    return ettin_node_create_sized(scene, desc, sizeof *desc);
}
#endif

#endif
