// Setting and reading entities' morph weights.
#include "scene/objects/morph.h"

#include "base/finite.h"
#include "ettin/morph.h"
#include "scene/store/morph_weights.h"
#include "scene/store/object_table.h"

static const ettin_mesh_desc *mesh_of(const ettin_scene *scene, uint32_t item) {
    return ettin_mesh_describe(ettin_style_of(scene, item)->mesh);
}

static uint32_t read_weights(const ettin_scene *scene, uint32_t item, float *weights,
                             uint32_t capacity) {
    const ettin_mesh_desc *mesh = mesh_of(scene, item);
    for (uint32_t morph = 0; morph < mesh->morph_count && morph < capacity; morph++)
        weights[morph] = ettin_morph_weight(mesh, ettin_own_weights(scene, item), morph);
    return mesh->morph_count;
}

ettin_status ettin_entity_set_morph_weights(ettin_scene *scene, ettin_object entity,
                                            const float *weights, uint32_t count) {
    ETTIN_TRY(ettin_check_object_edit(scene, entity, ETTIN_KIND_ENTITY));
    if (count > ETTIN_MAX_MORPHS)
        return ettin_fail(scene->root, ETTIN_TOO_LARGE,
                          "an entity cannot take %u morph weights; the limit is %d", count,
                          ETTIN_MAX_MORPHS);
    if (count && (!weights || !ettin_all_finite(weights, count * sizeof *weights)))
        return ettin_fail(scene->root, ETTIN_INVALID, "the morph weights are NULL, or not finite");
    ETTIN_TRY(ettin_store_weights(scene, entity.index, (ettin_morph_weights){weights, count}));
    ettin_object_touch(scene, entity.index);
    return ETTIN_OK;
}

uint32_t ettin_entity_morph_weights(const ettin_scene *scene, ettin_object entity, float *weights,
                                    uint32_t capacity) {
    if (ettin_check_object(scene, entity, ETTIN_KIND_ENTITY) != ETTIN_OK) return 0;
    if (weights || !capacity) return read_weights(scene, entity.index, weights, capacity);
    ettin_fail(scene->root, ETTIN_INVALID, "the array of morph weights is NULL");
    return 0;
}

// From `item` on, among a node's objects, the first entity whose mesh has that target; or 0.
static uint32_t next_with(const ettin_scene *scene, uint32_t item, uint32_t morph) {
    while (item && (ettin_style_of(scene, item)->kind != ETTIN_KIND_ENTITY ||
                    morph >= mesh_of(scene, item)->morph_count))
        item = scene->objects.siblings[item].next;
    return item;
}

float ettin_node_morph_weight(const ettin_scene *scene, uint32_t node, uint32_t morph) {
    const uint32_t item = next_with(scene, scene->nodes.mounts[node].first_object, morph);
    return item ? ettin_morph_weight(mesh_of(scene, item), ettin_own_weights(scene, item), morph)
                : 0;
}

static ettin_status own_every_weight(ettin_scene *scene, uint32_t item) {
    float weights[ETTIN_MAX_MORPHS];
    const uint32_t count = read_weights(scene, item, weights, ETTIN_MAX_MORPHS);
    return ettin_store_weights(scene, item, (ettin_morph_weights){weights, count});
}

ettin_status ettin_node_set_morph_weight(ettin_scene *scene, uint32_t node, uint32_t morph,
                                         float weight) {
    for (uint32_t item = scene->nodes.mounts[node].first_object;
         (item = next_with(scene, item, morph)); item = scene->objects.siblings[item].next) {
        if (morph >= ettin_own_weights(scene, item).count) ETTIN_TRY(own_every_weight(scene, item));
        ((float *)scene->objects.weights.lists[item].values)[morph] = weight;
        ettin_object_touch(scene, item);
    }
    return ETTIN_OK;
}
