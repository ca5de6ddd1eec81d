// The ETTIN_SIZED calls of ettin/import.h, which includes this.
#ifndef ETTIN_SIZED_IMPORT_H
#define ETTIN_SIZED_IMPORT_H

ETTIN_API ettin_status ettin_scene_load_sized(ettin_scene *scene, const char *path,
                                              const ettin_load_desc *desc, ettin_node *top,
                                              size_t size);
ETTIN_API ettin_texture *ettin_import_texture_sized(ettin_import *import, const void *bytes,
                                                    size_t size, const ettin_texture_desc *desc,
                                                    bool may_shrink, size_t desc_size);

#ifndef ETTIN_BUILDING_CORE
static inline ettin_status ettin_scene_load(ettin_scene *scene, const char *path,
                                            const ettin_load_desc *desc, ettin_node *top) {
    return ettin_scene_load_sized(scene, path, desc, top, sizeof *desc);
}

static inline ettin_texture *ettin_import_texture(ettin_import *import, const void *bytes,
                                                  size_t size, const ettin_texture_desc *desc,
                                                  bool may_shrink) {
    return ettin_import_texture_sized(import, bytes, size, desc, may_shrink, sizeof *desc);
}
#endif

#endif
