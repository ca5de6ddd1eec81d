// The exported forms of the calls that take an array of structs with spare room. An array that is
// past its limit is not read here: the call itself refuses it.
#include "ettin/ettin.h"
#include "resource/resources.h"
#include "sized/completing.h"

static ettin_trimmed complete_mesh(ettin_root *root, const ettin_mesh_desc *desc, size_t size,
                                   size_t known, ettin_mesh_desc *whole) {
    *whole = *COMPLETED(ettin_mesh_desc, desc, size);
    const ettin_trimmed submeshes =
        TRIMMED(root, ettin_submesh, whole->submeshes, whole->submesh_count, known);
    whole->submeshes = submeshes.elements;
    return submeshes;
}

ettin_mesh *ettin_mesh_create_sized(ettin_root *root, const ettin_mesh_desc *desc, size_t size,
                                    size_t known) {
    if (!desc) return ettin_mesh_create(root, NULL);
    ettin_mesh_desc whole;
    const ettin_trimmed submeshes = complete_mesh(root, desc, size, known, &whole);
    ettin_mesh *mesh = submeshes.failed ? NULL : ettin_mesh_create(root, &whole);
    ettin_free(root, submeshes.copy);
    return mesh;
}

ettin_status ettin_mesh_edit_sized(ettin_mesh *mesh, const ettin_mesh_desc *desc, size_t size,
                                   size_t known) {
    if (!mesh || !desc) return ettin_mesh_edit(mesh, NULL);
    ettin_root *root = ettin_mesh_root(mesh);
    ettin_mesh_desc whole;
    const ettin_trimmed submeshes = complete_mesh(root, desc, size, known, &whole);
    const ettin_status status =
        submeshes.failed ? ETTIN_OUT_OF_MEMORY : ettin_mesh_edit(mesh, &whole);
    ettin_free(root, submeshes.copy);
    return status;
}

ettin_status ettin_mesh_set_lods_sized(ettin_mesh *mesh, const ettin_lod *lods, uint32_t count,
                                       size_t known) {
    if (!mesh || count >= ETTIN_MAX_LODS) return ettin_mesh_set_lods(mesh, lods, count);
    ettin_root *root = ettin_mesh_root(mesh);
    const ettin_trimmed levels = TRIMMED(root, ettin_lod, lods, count, known);
    const ettin_status status =
        levels.failed ? ETTIN_OUT_OF_MEMORY : ettin_mesh_set_lods(mesh, levels.elements, count);
    ettin_free(root, levels.copy);
    return status;
}

ettin_animation *ettin_animation_create_sized(ettin_scene *scene, const ettin_animation_desc *desc,
                                              size_t size, size_t known) {
    if (!desc) return ettin_animation_create(scene, NULL);
    ettin_root *root = ettin_scene_root(scene);
    ettin_animation_desc whole = *COMPLETED(ettin_animation_desc, desc, size);
    const ettin_trimmed tracks = TRIMMED(root, ettin_track, whole.tracks, whole.track_count, known);
    whole.tracks = tracks.elements;
    ettin_animation *animation = tracks.failed ? NULL : ettin_animation_create(scene, &whole);
    ettin_free(root, tracks.copy);
    return animation;
}

static ettin_trimmed trim_billboards(ettin_root *root, const ettin_billboard *billboards,
                                     uint32_t count, size_t known) {
    if (count > ETTIN_MAX_BILLBOARDS) return (ettin_trimmed){billboards};
    return TRIMMED(root, ettin_billboard, billboards, count, known);
}

ettin_object ettin_billboard_set_create_sized(ettin_scene *scene, ettin_node node,
                                              const ettin_billboard_set_desc *desc, size_t size,
                                              size_t known) {
    if (!desc) return ettin_billboard_set_create(scene, node, NULL);
    ettin_root *root = ettin_scene_root(scene);
    ettin_billboard_set_desc whole = *COMPLETED(ettin_billboard_set_desc, desc, size);
    const ettin_trimmed quads = trim_billboards(root, whole.billboards, whole.count, known);
    whole.billboards = quads.elements;
    const ettin_object set =
        quads.failed ? (ettin_object){0} : ettin_billboard_set_create(scene, node, &whole);
    ettin_free(root, quads.copy);
    return set;
}

ettin_status ettin_billboard_set_write_sized(ettin_scene *scene, ettin_object set, uint32_t first,
                                             const ettin_billboard *billboards, uint32_t count,
                                             size_t known) {
    ettin_root *root = ettin_scene_root(scene);
    const ettin_trimmed quads = trim_billboards(root, billboards, count, known);
    const ettin_status status =
        quads.failed ? ETTIN_OUT_OF_MEMORY
                     : ettin_billboard_set_write(scene, set, first, quads.elements, count);
    ettin_free(root, quads.copy);
    return status;
}
