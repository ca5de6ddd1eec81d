// Applies pending edits, once, for whichever reader comes first.
#include "scene/update.h"

#include "cull/occlusion.h"
#include "scene/layout.h"
#include "scene/objects.h"

// One pass over the objects serves all the meshes and materials that were edited.
static void follow_resources(ettin_scene *scene) {
    ettin_styles *table = &scene->styles;
    bool any_changed = false;
    for (uint32_t style = 1; style < table->count; style++) {
        table->styles[style].changed =
            table->styles[style].population && ettin_styles_refresh(table, style);
        any_changed |= table->styles[style].changed;
    }
    for (uint32_t item = 1; any_changed && item < scene->objects.count; item++) {
        const ettin_object_record *record = &scene->objects.records[item];
        if (!table->styles[record->style].changed) continue;
        if (record->body) ettin_object_set_body(scene, item, 0);
        ettin_object_demote(scene, item);
        ettin_object_touch(scene, item);
    }
}

static bool resources_are_current(const ettin_scene *scene) {
    return atomic_load_explicit(&scene->resource_revision, memory_order_acquire) ==
           scene->root->resource_revision;
}

static bool is_settled(const ettin_scene *scene) {
    // The revision is read first, because an update stores it while the scene is still unsettled.
    return resources_are_current(scene) &&
           !atomic_load_explicit(&scene->unsettled, memory_order_acquire);
}

static ettin_status settle(ettin_scene *scene) {
    if (is_settled(scene)) return ETTIN_OK;
    ettin_scene_unsettle(scene);
    if (!resources_are_current(scene)) {
        follow_resources(scene);
        atomic_store_explicit(&scene->resource_revision, scene->root->resource_revision,
                              memory_order_release);
    }
    ETTIN_TRY(ettin_index_reserve(scene->root, &scene->index, scene->objects.count));
    ETTIN_TRY(ettin_propagate_moves(scene));
    ETTIN_TRY(ettin_file_stale_objects(scene));
    atomic_store_explicit(&scene->unprepared, true, memory_order_relaxed);
    atomic_store_explicit(&scene->unsettled, false, memory_order_release);
    return ETTIN_OK;
}

static ettin_status prepare(ettin_scene *scene) {
    if (!atomic_load_explicit(&scene->unprepared, memory_order_relaxed)) return ETTIN_OK;
    if (scene->occluders_changed && scene->occluders)
        ETTIN_TRY(ettin_occluder_set_commit(scene->occluders));
    scene->occluders_changed = false;
    if (scene->styles.layout_is_stale) ETTIN_TRY(ettin_layout_refresh(scene));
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
    ettin_callback_enter(scene->root); // once, for all the manager's calls
    const ettin_status status = stage(scene);
    ettin_callback_leave(scene->root);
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
