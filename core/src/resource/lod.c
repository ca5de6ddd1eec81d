// A mesh's levels of detail.
#include "base/block.h"
#include "ettin/codec.h"
#include "plugin/registry.h"
#include "resource/mesh.h"

#include <math.h>

static const char *level_fault(const ettin_mesh_desc *desc, const ettin_lod *lod,
                               float finer_size) {
    if (!(lod->screen_size > 0 && lod->screen_size < finer_size))
        return "a screen size that is not between zero and that of the level before";
    if (desc->submesh_count && !lod->submeshes) return "no index lists";
    for (uint32_t i = 0; i < desc->submesh_count; i++) {
        const ettin_index_list list = lod->submeshes[i];
        if (list.count && !list.indices) return "an index list that is NULL";
        if (list.count > ETTIN_MAX_MESH_SIZE) return "more indices than ETTIN_MAX_MESH_SIZE";
        const char *fault = ettin_submesh_index_fault(&desc->submeshes[i], list);
        if (fault) return fault;
    }
    return NULL;
}

static ettin_status check_levels(const ettin_mesh *mesh, const ettin_lod *lods, uint32_t count) {
    ettin_root *root = mesh->resource.root;
    const ettin_mesh_desc *desc = &mesh->contents->desc;
    if (count >= ETTIN_MAX_LODS)
        return ettin_fail(root, ETTIN_TOO_LARGE,
                          "mesh \"%s\" cannot take %u levels of detail; the limit is %d",
                          desc->name, count, ETTIN_MAX_LODS - 1);
    if (count && !lods) return ettin_fail(root, ETTIN_INVALID, "the levels of detail are NULL");
    for (uint32_t i = 0; i < count; i++) {
        const char *fault = level_fault(desc, &lods[i], i ? lods[i - 1].screen_size : INFINITY);
        if (fault)
            return ettin_fail(root, ETTIN_INVALID, "level %u of mesh \"%s\" has %s", i + 1,
                              desc->name, fault);
    }
    return ETTIN_OK;
}

static ettin_lod *pack_levels(ettin_block *block, const ettin_lod *from, uint32_t count,
                              uint32_t submesh_count) {
    ettin_lod *lods = ettin_block_take(block, count, sizeof *lods);
    for (uint32_t level = 0; level < count; level++) {
        ettin_index_list *lists = ettin_block_take(block, submesh_count, sizeof *lists);
        if (lods)
            lods[level] = (ettin_lod){from[level].screen_size, lists, from[level].at_nearest_point};
        for (uint32_t i = 0; i < submesh_count; i++) {
            ettin_index_list list = from[level].submeshes[i];
            list.indices = ETTIN_BLOCK_COPY(block, list.indices, list.count);
            if (lists) lists[i] = list;
        }
    }
    return lods;
}

ettin_status ettin_mesh_replace_lods(ettin_mesh *mesh, const ettin_lod *lods, uint32_t count) {
    ETTIN_TRY(check_levels(mesh, lods, count));
    const uint32_t submesh_count = mesh->contents->desc.submesh_count;
    ettin_block block = {0};
    pack_levels(&block, lods, count, submesh_count);
    if (count) ETTIN_TRY(ettin_block_open(mesh->resource.root, &block));
    ettin_lod *packed = pack_levels(&block, lods, count, submesh_count);

    ettin_free(mesh->resource.root, mesh->lods);
    ettin_mesh_forget_occluders(mesh, 1);
    mesh->lods = packed;
    mesh->lod_count = count;
    mesh->resource.revision++;
    return ETTIN_OK;
}

ettin_status ettin_mesh_generate_lods(ettin_mesh *mesh, uint32_t count) {
    ETTIN_TRY(ettin_resource_check_edit(mesh));
    ettin_root *root = mesh->resource.root;
    ettin_registry_lock(root);
    const ettin_mesh_simplifier *simplifier =
        ettin_registry_service_at(root, ETTIN_SERVICE_MESH_SIMPLIFIER, 0);
    if (simplifier) ettin_registry_pin(root, simplifier);
    ettin_registry_unlock(root);
    if (!simplifier)
        return ettin_fail(root, ETTIN_UNSUPPORTED,
                          "no mesh simplifier is loaded; Plugin_MeshOptimizer provides one");
    const ettin_status status =
        simplifier->generate_lods(root, mesh, count < ETTIN_MAX_LODS ? count : ETTIN_MAX_LODS - 1);
    ettin_registry_unpin(root, simplifier);
    return status;
}

uint32_t ettin_mesh_lod_count(const ettin_mesh *mesh) { return mesh ? mesh->lod_count + 1 : 0; }

ettin_lod ettin_mesh_lod(const ettin_mesh *mesh, uint32_t level) {
    if (!mesh) return (ettin_lod){0};
    if (!level) return (ettin_lod){INFINITY, mesh->contents->full_detail};
    if (level <= mesh->lod_count) return mesh->lods[level - 1];
    ettin_fail(mesh->resource.root, ETTIN_INVALID, "mesh \"%s\" has no level of detail %u",
               mesh->contents->desc.name, level);
    return (ettin_lod){0};
}
