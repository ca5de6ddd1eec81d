// Every call into a scene manager that changes it.
#include "scene/store/index.h"

#include "scene/store/store.h"

#include <string.h>

enum { MAX_OWN_TYPE_SIZE = 1 << 20 };

static ettin_status adopt_vtable(ettin_root *root, ettin_index *index) {
    const ettin_manager_vtable *theirs = index->manager->vtable;
    ettin_manager_vtable *ours = &index->vtable;
    if (theirs) memcpy(ours, theirs, theirs->size < sizeof *ours ? theirs->size : sizeof *ours);

    const char *type = index->choice.factory->metadata.type_name;
    if (!ours->update_bounds || !ours->remove || !ours->walk)
        return ettin_fail(root, ETTIN_PLUGIN_FAULT,
                          "scene manager \"%s\" needs a vtable with its size, update_bounds, "
                          "remove and walk",
                          type);
    if (ours->node_size > MAX_OWN_TYPE_SIZE || ours->camera_size > MAX_OWN_TYPE_SIZE)
        return ettin_fail(root, ETTIN_PLUGIN_FAULT,
                          "scene manager \"%s\" has a node or camera type of over %d bytes", type,
                          MAX_OWN_TYPE_SIZE);
    return ETTIN_OK;
}

ettin_status ettin_index_blame(ettin_root *root, const ettin_index *index, unsigned failures,
                               ettin_status status, const char *what) {
    if (status == ETTIN_OK || failures != ettin_thread_failure_count()) return status;
    return ettin_fail(root, status, "scene manager \"%s\" could not %s",
                      index->choice.factory->metadata.type_name, what);
}

static ettin_status attach(ettin_scene *scene, ettin_index *index) {
    if (!index->vtable.attach) return ETTIN_OK;
    const char *texts[ETTIN_MAX_OPTIONS];
    for (uint32_t i = 0; i < ETTIN_MAX_OPTIONS; i++)
        texts[i] = ettin_choice_text(&index->choice, i);
    const unsigned failures = ettin_index_enter(scene->root);
    const ettin_status status = index->vtable.attach(index->manager, scene, texts);
    return ettin_index_leave(scene->root, index, failures, status, "attach to its scene");
}

ettin_status ettin_index_create(ettin_scene *scene, const ettin_manager_choice *choice,
                                ettin_index *index) {
    ettin_root *root = scene->root;
    *index = (ettin_index){.choice = *choice};
    ETTIN_TRY(ettin_check_manager_idle(scene));
    const unsigned failures = ettin_thread_failure_count();
    ettin_callback_enter(root);
    index->manager = choice->factory->create_instance(root, scene->name, choice->values);
    ettin_callback_leave(root);
    if (!index->manager && failures != ettin_thread_failure_count())
        return ettin_root_last_error(root).status;
    if (!index->manager)
        return ettin_fail(root, ETTIN_PLUGIN_FAULT, "scene manager \"%s\" made no instance",
                          choice->factory->metadata.type_name);

    ettin_status status = adopt_vtable(root, index);
    if (status == ETTIN_OK) status = attach(scene, index);
    if (status != ETTIN_OK) ettin_index_destroy(root, index);
    return status;
}

void ettin_index_destroy(ettin_root *root, ettin_index *index) {
    if (index->manager) {
        ettin_callback_enter(root);
        index->choice.factory->destroy_instance(index->manager);
        ettin_callback_leave(root);
    }
    ettin_free(root, index->nodes);
    *index = (ettin_index){0};
}

ettin_status ettin_index_reserve(ettin_root *root, ettin_index *index, uint32_t count) {
    if (count <= index->node_count) return ETTIN_OK;
    const size_t size = index->vtable.node_size;
    ETTIN_TRY(ettin_grow(root, &index->nodes, &index->node_capacity, count, size));
    memset(index->nodes + index->node_count * size, 0, (count - index->node_count) * size);
    index->node_count = count;
    return ETTIN_OK;
}

ettin_status ettin_index_update(ettin_root *root, ettin_index *index, const ettin_tag *tags,
                                const ettin_box *boxes, uint32_t count) {
    if (!count || index->is_bypassed) return ETTIN_OK;
    const unsigned failures = ettin_index_enter(root);
    const ettin_status status = index->vtable.update_bounds(
        index->manager, &(ettin_changes){index->nodes, tags, boxes, count});
    return ettin_index_leave(root, index, failures, status, "update its bounds");
}

ettin_status ettin_index_end_update(ettin_root *root, ettin_index *index) {
    if (!index->vtable.end_update || index->is_bypassed) return ETTIN_OK;
    const unsigned failures = ettin_index_enter(root);
    const ettin_status status = index->vtable.end_update(index->manager, index->nodes);
    return ettin_index_leave(root, index, failures, status, "end its update");
}

void ettin_index_remove(ettin_root *root, ettin_index *index, uint32_t item) {
    if (item >= index->node_count) return;
    ettin_callback_enter(root);
    index->vtable.remove(index->manager, index->nodes, item);
    ettin_callback_leave(root);
    const size_t size = index->vtable.node_size;
    memset(index->nodes + item * size, 0, size);
}
