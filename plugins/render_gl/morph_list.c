// Lists only the targets that have a weight, since a face has many and uses few.
#include "morph_list.h"

// Floats count exactly up to this.
enum { MOST_ENTRIES = 1 << 24 };

static void add_terms(gl_morph_list *list, const ettin_morph *morphs, const float *weights,
                      uint32_t count) {
    float arrays = 0;
    for (uint32_t i = 0; i < count; i++) {
        gl_morph_entry entry = {.term = {weights[i], -1, -1}};
        if (morphs[i].positions) entry.term.positions = arrays++;
        if (morphs[i].normals) entry.term.normals = arrays++;
        if (weights[i] != 0) list->entries[list->count++] = entry;
    }
}

ettin_status gl_morph_list_add(ettin_root *root, gl_morph_list *list, const ettin_queue *queue,
                               const ettin_batch *batch) {
    const ettin_mesh_desc *mesh = ettin_mesh_describe(batch->mesh);
    const bool has_own_weights = batch->kind == ETTIN_KIND_ENTITY;
    float own[ETTIN_MAX_MORPHS];
    uint32_t range = list->count;
    TRY(ETTIN_RESERVE(root, list->entries, list->capacity, (size_t)range + batch->count));
    list->count += batch->count;
    for (uint32_t i = 0; i < batch->count; i++) {
        const ettin_object object = ettin_queue_object(queue, batch->items[i]);
        if (!object.generation || !ettin_object_node(queue->scene, object).generation) continue;
        const uint32_t start = list->count;
        if (start > MOST_ENTRIES - ETTIN_MAX_MORPHS)
            return ettin_fail(root, ETTIN_TOO_LARGE, "the view has too many morph weights");
        TRY(ETTIN_RESERVE(root, list->entries, list->capacity, start + mesh->morph_count));
        // It may have been given another mesh since the cull.
        const uint32_t count = has_own_weights ? ettin_entity_morph_weights(queue->scene, object,
                                                                            own, mesh->morph_count)
                                               : mesh->morph_count;
        add_terms(list, mesh->submeshes[batch->submesh].morphs,
                  has_own_weights ? own : mesh->morph_weights,
                  count < mesh->morph_count ? count : mesh->morph_count);
        list->entries[range++] = (gl_morph_entry){.range = {(float)start, (float)list->count}};
    }
    return ETTIN_OK;
}
