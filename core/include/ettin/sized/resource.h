// The ETTIN_SIZED calls of ettin/resource.h, which includes this.
#ifndef ETTIN_SIZED_RESOURCE_H
#define ETTIN_SIZED_RESOURCE_H

ETTIN_API ettin_texture *ettin_texture_create_sized(ettin_root *root,
                                                    const ettin_texture_desc *desc, size_t size);
ETTIN_API ettin_texture *ettin_texture_load_sized(ettin_root *root, const char *path,
                                                  const ettin_texture_desc *desc, size_t size);
ETTIN_API ettin_texture *ettin_texture_decode_sized(ettin_root *root, const void *bytes,
                                                    size_t size, const ettin_texture_desc *desc,
                                                    size_t desc_size);
ETTIN_API ettin_material *ettin_material_create_sized(ettin_root *root,
                                                      const ettin_material_desc *desc, size_t size);
ETTIN_API ettin_status ettin_material_edit_sized(ettin_material *material,
                                                 const ettin_material_desc *desc, size_t size);
ETTIN_API ettin_mesh *ettin_mesh_create_sized(ettin_root *root, const ettin_mesh_desc *desc,
                                              size_t size, size_t known);
ETTIN_API ettin_status ettin_mesh_edit_sized(ettin_mesh *mesh, const ettin_mesh_desc *desc,
                                             size_t size, size_t known);
ETTIN_API ettin_status ettin_mesh_set_lods_sized(ettin_mesh *mesh, const ettin_lod *lods,
                                                 uint32_t count, size_t known);

#ifndef ETTIN_BUILDING_CORE
static inline ettin_texture *ettin_texture_create(ettin_root *root,
                                                  const ettin_texture_desc *desc) {
    return ettin_texture_create_sized(root, desc, sizeof *desc);
}

static inline ettin_texture *ettin_texture_load(ettin_root *root, const char *path,
                                                const ettin_texture_desc *desc) {
    return ettin_texture_load_sized(root, path, desc, sizeof *desc);
}

static inline ettin_texture *ettin_texture_decode(ettin_root *root, const void *bytes, size_t size,
                                                  const ettin_texture_desc *desc) {
    return ettin_texture_decode_sized(root, bytes, size, desc, sizeof *desc);
}

static inline ettin_material *ettin_material_create(ettin_root *root,
                                                    const ettin_material_desc *desc) {
    return ettin_material_create_sized(root, desc, sizeof *desc);
}

static inline ettin_status ettin_material_edit(ettin_material *material,
                                               const ettin_material_desc *desc) {
    return ettin_material_edit_sized(material, desc, sizeof *desc);
}

static inline ettin_mesh *ettin_mesh_create(ettin_root *root, const ettin_mesh_desc *desc) {
    return ettin_mesh_create_sized(root, desc, sizeof *desc, ETTIN_KNOWN(ettin_submesh));
}

static inline ettin_status ettin_mesh_edit(ettin_mesh *mesh, const ettin_mesh_desc *desc) {
    return ettin_mesh_edit_sized(mesh, desc, sizeof *desc, ETTIN_KNOWN(ettin_submesh));
}

static inline ettin_status ettin_mesh_set_lods(ettin_mesh *mesh, const ettin_lod *lods,
                                               uint32_t count) {
    return ettin_mesh_set_lods_sized(mesh, lods, count, ETTIN_KNOWN(ettin_lod));
}
#endif

#endif
