// The models that a mesh occludes with, one for each level of detail.
#include "cull/occlusion.h"
#include "resource/mesh.h"

// Threads that arrive together each make one, and all use the first to be finished.
ettin_status ettin_mesh_occluder(ettin_mesh *mesh, uint32_t level,
                                 const ettin_occluder_model **model) {
    ettin_root *root = mesh->resource.root;
    ettin_occluder_model *known = atomic_load(&mesh->occluders[level]), *made = NULL;
    if (!known) {
        const ettin_index_list *lists =
            level ? mesh->lods[level - 1].submeshes : mesh->contents->full_detail;
        ETTIN_TRY(ettin_occluder_model_from_mesh(root, &mesh->contents->desc, lists, &made));
        if (!atomic_compare_exchange_strong(&mesh->occluders[level], &known, made))
            ettin_free(root, made);
    }
    *model = known ? known : made;
    return ETTIN_OK;
}

void ettin_mesh_forget_occluders(ettin_mesh *mesh, uint32_t first_level) {
    for (uint32_t level = first_level; level < ETTIN_MAX_LODS; level++)
        ettin_free(mesh->resource.root, atomic_exchange(&mesh->occluders[level], NULL));
}
