// Editing meshes and materials, which concerns every scene that uses them and its cameras' queues.
#include "resource/mesh.h"
#include "root/load_stack.h"
#include "scene/update/resource_users.h"

typedef struct {
    uint32_t submeshes, levels;
} mesh_extent;

static mesh_extent extent_of(const ettin_mesh *mesh) {
    return (mesh_extent){ettin_mesh_describe(mesh)->submesh_count, ettin_mesh_lod_count(mesh)};
}

static ettin_status begin_mesh_edit(const ettin_mesh *mesh) {
    ETTIN_TRY(ettin_resource_check_edit(mesh));
    for (ettin_scene *scene = NULL;
         (scene = ettin_next_concerned_scene(ettin_mesh_root(mesh), scene));)
        ETTIN_TRY(ettin_scene_expect_mesh_edit(scene, mesh));
    return ETTIN_OK;
}

static void end_mesh_edit(const ettin_mesh *mesh, mesh_extent before) {
    const mesh_extent now = extent_of(mesh);
    const bool shrank = now.submeshes < before.submeshes || now.levels < before.levels;
    for (ettin_scene *scene = NULL;
         (scene = ettin_next_concerned_scene(ettin_mesh_root(mesh), scene));) {
        ettin_scene_follow_mesh(scene, mesh);
        if (shrank) ettin_scene_fit_queues(scene, mesh);
    }
}

static bool keeps_materials(const ettin_mesh_desc *old, const ettin_mesh_desc *fresh) {
    if (fresh->submesh_count < old->submesh_count) return false;
    for (uint32_t i = 0; i < old->submesh_count; i++)
        if (old->submeshes[i].material != fresh->submeshes[i].material) return false;
    return true;
}

ettin_status ettin_mesh_edit(ettin_mesh *mesh, const ettin_mesh_desc *desc) {
    ETTIN_TRY(begin_mesh_edit(mesh));
    ettin_root *root = ettin_mesh_root(mesh);
    ettin_mesh_contents *contents = NULL;
    ETTIN_TRY(ettin_mesh_make_contents(root, desc, &contents));
    if (mesh->contents->parts || !keeps_materials(ettin_mesh_describe(mesh), desc))
        for (ettin_scene *scene = NULL; (scene = ettin_next_concerned_scene(root, scene));)
            ettin_scene_let_queues_hold(scene);

    const mesh_extent before = extent_of(mesh);
    ettin_mesh_contents *old = ettin_mesh_swap_contents(mesh, contents);
    end_mesh_edit(mesh, before);
    ettin_mesh_free_contents(root, old); // last, since a listener may look at the scenes
    return ETTIN_OK;
}

ettin_status ettin_mesh_set_lods(ettin_mesh *mesh, const ettin_lod *lods, uint32_t count) {
    ETTIN_TRY(begin_mesh_edit(mesh));
    const mesh_extent before = extent_of(mesh);
    ETTIN_TRY(ettin_mesh_replace_lods(mesh, lods, count));
    end_mesh_edit(mesh, before);
    return ETTIN_OK;
}

ettin_status ettin_material_edit(ettin_material *material, const ettin_material_desc *desc) {
    ETTIN_TRY(ettin_resource_check_edit(material));
    const uint32_t coverage = ettin_material_coverage(material);
    ETTIN_TRY(ettin_material_replace(material, desc));
    ettin_root *root = ettin_material_root(material);
    if (ettin_material_coverage(material) != coverage && !ettin_is_loading_in_background(root))
        root->coverage_revision++;
    return ETTIN_OK;
}
