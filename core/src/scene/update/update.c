// Applies pending edits, once, for whichever reader comes first.
#include "scene/update/update.h"

#include "cull/occlusion.h"
#include "scene/store/object_table.h"

static bool is_settled(const ettin_scene *scene) {
    return !atomic_load_explicit(&scene->unsettled, memory_order_acquire);
}

static ettin_status settle(ettin_scene *scene) {
    if (is_settled(scene)) return ETTIN_OK;
    ETTIN_TRY(ettin_index_reserve(scene->root, &scene->index, scene->objects.count));
    ETTIN_TRY(ettin_propagate_moves(scene));
    ETTIN_TRY(ettin_file_stale_objects(scene));
    ETTIN_TRY(ettin_index_end_update(scene->root, &scene->index));
    atomic_store_explicit(&scene->unprepared, true, memory_order_relaxed);
    atomic_store_explicit(&scene->unsettled, false, memory_order_release);
    return ETTIN_OK;
}

static ettin_status prepare(ettin_scene *scene) {
    if (!atomic_load_explicit(&scene->unprepared, memory_order_relaxed)) return ETTIN_OK;
    if (scene->occluders) ETTIN_TRY(ettin_occluder_set_commit(scene->occluders));
    atomic_fetch_add_explicit(&scene->epoch, 1, memory_order_relaxed);
    atomic_store_explicit(&scene->unprepared, false, memory_order_release);
    return ETTIN_OK;
}

static ettin_status run_once(ettin_scene *scene, ettin_status (*stage)(ettin_scene *)) {
    // The callback may have come from this very update, or from an edit that is half made.
    if (ettin_in_callback(scene->root))
        return ettin_fail(scene->root, ETTIN_BUSY,
                          "scene \"%s\" has edits pending, which cannot be applied from inside a "
                          "callback",
                          scene->name);
    pthread_mutex_lock(&scene->lock);
    const ettin_status status = stage(scene);
    pthread_mutex_unlock(&scene->lock);
    return status;
}

ettin_status ettin_scene_update(ettin_scene *scene) {
    if (!scene) return ETTIN_INVALID;
    return is_settled(scene) ? ETTIN_OK : run_once(scene, settle);
}

ettin_status ettin_scene_prepare_cull(ettin_scene *scene) {
    ETTIN_TRY(ettin_scene_update(scene));
    return atomic_load_explicit(&scene->unprepared, memory_order_acquire) ? run_once(scene, prepare)
                                                                          : ETTIN_OK;
}
