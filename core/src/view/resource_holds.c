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
    while (store->held_count) {
        const ettin_batch *batch = &store->batches[--store->held_count];
        ettin_mesh_release((ettin_mesh *)batch->mesh);
        ettin_material_release((ettin_material *)batch->material);
    }
}

void ettin_queue_fit_to_mesh(ettin_queue_store *store, const ettin_mesh *mesh) {
    const uint32_t submesh_count = ettin_mesh_describe(mesh)->submesh_count;
    const uint8_t coarsest = (uint8_t)(ettin_mesh_lod_count(mesh) - 1);
    for (uint32_t i = 0; i < store->queue.batch_count; i++) {
        ettin_batch *batch = &store->batches[i];
        if (batch->mesh != mesh) continue;
        if (batch->lod > coarsest) batch->lod = coarsest;
        if (batch->submesh && batch->submesh >= submesh_count) batch->submesh = batch->count = 0;
    }
}
