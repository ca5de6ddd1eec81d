// Keeping a queue safe to draw through edits that come after its cull.
#include "view/resource_holds.h"

#include "resource/resources.h"

void ettin_queue_hold_resources(ettin_queue_store *store) {
    for (; store->held_count < store->queue.batch_count; store->held_count++) {
        ettin_mesh_retain((ettin_mesh *)store->batches[store->held_count].mesh);
        ettin_material_retain((ettin_material *)store->batches[store->held_count].material);
    }
}

void ettin_queue_release_resources(ettin_queue_store *store) {
    store->queue.batch_count = 0;
    while (store->listed_count) ettin_table_remove(&store->by_mesh, store->listed_count--);
    while (store->held_count) {
        const ettin_batch *batch = &store->batches[--store->held_count];
        ettin_mesh_release((ettin_mesh *)batch->mesh);
        ettin_material_release((ettin_material *)batch->material);
    }
}

ettin_status ettin_queue_expect_mesh_edit(ettin_root *root, ettin_queue_store *store) {
    const uint32_t count = store->queue.batch_count;
    return count ? ettin_table_reserve(root, &store->by_mesh, count) : ETTIN_OK;
}

// The first call after a cull lists the batches by mesh, so that many edits take one pass.
void ettin_queue_fit_to_mesh(ettin_queue_store *store, const ettin_mesh *mesh) {
    ettin_table *by_mesh = &store->by_mesh;
    for (; store->listed_count < store->queue.batch_count; store->listed_count++)
        ettin_table_add(by_mesh, (uintptr_t)store->batches[store->listed_count].mesh,
                        store->listed_count + 1);

    const uint32_t submesh_count = ettin_mesh_describe(mesh)->submesh_count;
    const uint8_t coarsest = (uint8_t)(ettin_mesh_lod_count(mesh) - 1);
    for (uint32_t n = ettin_table_first(by_mesh, (uintptr_t)mesh); n;
         n = ettin_table_next(by_mesh, n)) {
        ettin_batch *batch = &store->batches[n - 1];
        if (batch->mesh != mesh) continue;
        if (batch->lod > coarsest) batch->lod = coarsest;
        if (batch->submesh && batch->submesh >= submesh_count) batch->submesh = batch->count = 0;
    }
}
