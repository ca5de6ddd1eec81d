// The ETTIN_SIZED calls of ettin/billboard.h, which includes this.
#ifndef ETTIN_SIZED_BILLBOARD_H
#define ETTIN_SIZED_BILLBOARD_H

ETTIN_API ettin_object ettin_billboard_set_create_sized(ettin_scene *scene, ettin_node node,
                                                        const ettin_billboard_set_desc *desc,
                                                        size_t size, size_t known);
ETTIN_API ettin_status ettin_billboard_set_write_sized(ettin_scene *scene, ettin_object set,
                                                       uint32_t first,
                                                       const ettin_billboard *billboards,
                                                       uint32_t count, size_t known);

#ifndef ETTIN_BUILDING_CORE
static inline ettin_object ettin_billboard_set_create(ettin_scene *scene, ettin_node node,
                                                      const ettin_billboard_set_desc *desc) {
    return ettin_billboard_set_create_sized(scene, node, desc, sizeof *desc,
                                            ETTIN_KNOWN(ettin_billboard));
}

static inline ettin_status ettin_billboard_set_write(ettin_scene *scene, ettin_object set,
                                                     uint32_t first,
                                                     const ettin_billboard *billboards,
                                                     uint32_t count) {
    return ettin_billboard_set_write_sized(scene, set, first, billboards, count,
                                           ETTIN_KNOWN(ettin_billboard));
}
#endif

#endif
