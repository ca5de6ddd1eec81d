// What a program asks of a scene manager that owns a world.
#include "ettin/import.h"
#include "ettin/node.h"
#include "scene/store/markers.h"

ettin_status ettin_scene_set_world(ettin_scene *scene, const char *path) {
    ETTIN_TRY(ettin_check_edit(scene));
    const ettin_manager_metadata *manager = &scene->index.choice.factory->metadata;
    if (path && !manager->world_geometry_supported)
        return ettin_fail(
            scene->root, ETTIN_UNSUPPORTED,
            "%s: scene manager \"%s\" takes no world; change to one that does, or use "
            "ettin_scene_load",
            path, manager->type_name);
    ettin_node top = {0};
    if (path) ETTIN_TRY(ettin_scene_load(scene, path, NULL, &top));
    if (ettin_node_lives(scene, scene->world)) ettin_node_destroy(scene, scene->world);
    scene->world = top;
    return ETTIN_OK;
}

ettin_node ettin_scene_world(const ettin_scene *scene) {
    return scene && ettin_node_lives(scene, scene->world) ? scene->world : (ettin_node){0};
}

static bool lists_any_marker(const ettin_manager_factory *factory, const ettin_scene *scene) {
    for (uint32_t item = 1; factory->marker_types && item < scene->objects.detail_count; item++)
        if (ettin_is_marker(scene, item) && ettin_factory_lists_marker(factory, scene, item, NULL))
            return true;
    return false;
}

const ettin_manager_factory *ettin_scene_suited_factory(const ettin_scene *scene) {
    const ettin_manager_factory *suited = NULL, *factory = NULL;
    for (uint32_t i = 0; scene && (factory = ettin_root_factory_at(scene->root, i)); i++)
        if (lists_any_marker(factory, scene)) suited = factory;
    return suited;
}

ettin_status ettin_scene_prepare_frame(ettin_scene *scene) {
    ETTIN_TRY(ettin_check_edit(scene));
    const ettin_index *index = &scene->index;
    if (!index->vtable.prepare_frame) return ETTIN_OK;
    ETTIN_TRY(ettin_check_manager_idle(scene));
    ETTIN_TRY(ettin_scene_update(scene));

    const unsigned failures = ettin_thread_failure_count();
    scene->manager_is_editing = true;
    const ettin_status status = index->vtable.prepare_frame(index->manager);
    scene->manager_is_editing = false;
    return ettin_index_blame(scene->root, index, failures, status, "prepare the frame");
}

const void *ettin_scene_extension(const ettin_scene *scene, const char *id) {
    if (!scene || !id || !scene->index.vtable.extension) return NULL;
    ettin_callback_enter(scene->root);
    const void *extension = scene->index.vtable.extension(scene->index.manager, id);
    ettin_callback_leave(scene->root);
    return extension;
}

ettin_manager *ettin_scene_manager(ettin_scene *scene) {
    return ettin_scene_update(scene) == ETTIN_OK ? scene->index.manager : NULL;
}

ettin_object ettin_scene_object_at(const ettin_scene *scene, uint32_t item) {
    const bool exists = scene && item < scene->objects.count && scene->objects.records[item].style;
    return ettin_object_handle(scene, exists ? item : 0);
}
