// The ETTIN_SIZED calls of ettin/world.h, which includes this.
#ifndef ETTIN_SIZED_WORLD_H
#define ETTIN_SIZED_WORLD_H

ETTIN_API ettin_object ettin_marker_create_sized(ettin_scene *scene, ettin_node node,
                                                 const ettin_marker_desc *desc, size_t size);

#ifndef ETTIN_BUILDING_CORE
static inline ettin_object ettin_marker_create(ettin_scene *scene, ettin_node node,
                                               const ettin_marker_desc *desc) {
    return ettin_marker_create_sized(scene, node, desc, sizeof *desc);
}
#endif

#endif
