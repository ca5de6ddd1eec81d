// The checks that every call on a scene begins with.
#include "scene/store/store.h"

ettin_status ettin_check_edit(const ettin_scene *scene) {
    if (!scene) return ETTIN_INVALID;
    if (!ettin_thread_is_in_callback()) return ETTIN_OK;
    return ettin_refuse_in_callback(scene->root, "a scene cannot be edited");
}

ettin_status ettin_check_manager_idle(const ettin_scene *scene) {
    if (!scene->manager_is_editing) return ETTIN_OK;
    return ettin_fail(scene->root, ETTIN_BUSY,
                      "the manager of scene \"%s\" is preparing a frame; wait until that returns",
                      scene->name);
}

static ettin_status refuse_handle(const ettin_scene *scene, const char *what, uint32_t index,
                                  uint32_t generation) {
    if (!generation) return ettin_fail(scene->root, ETTIN_INVALID, "the %s is none (zeroed)", what);
    return ettin_fail(scene->root, ETTIN_STALE,
                      "%s %u has been destroyed, or does not belong to scene \"%s\"", what, index,
                      scene->name);
}

ettin_status ettin_check_node(const ettin_scene *scene, ettin_node node) {
    if (!scene) return ETTIN_INVALID;
    if (ettin_node_lives(scene, node)) return ETTIN_OK;
    return refuse_handle(scene, "node", node.index, node.generation);
}

ettin_status ettin_check_node_or_none(const ettin_scene *scene, ettin_node node) {
    return scene && !node.index && !node.generation ? ETTIN_OK : ettin_check_node(scene, node);
}

static const char *kind_name(uint32_t kinds) {
    static const char *const names[] = {"an entity",   "a light",         "a billboard set",
                                        "an occluder", "a custom object", "a marker"};
    return names[__builtin_ctz(kinds)];
}

ettin_status ettin_check_object(const ettin_scene *scene, ettin_object object, uint32_t kinds) {
    if (!scene) return ETTIN_INVALID;
    if (!ettin_object_lives(scene, object))
        return refuse_handle(scene, "object", object.index, object.generation);
    const ettin_kind kind = ettin_style_of(scene, object.index)->kind;
    if (!kinds || (kinds & kind)) return ETTIN_OK;
    return ettin_fail(scene->root, ETTIN_INVALID, "object %u is %s, not %s", object.index,
                      kind_name(kind), kind_name(kinds));
}

ettin_status ettin_check_node_edit(const ettin_scene *scene, ettin_node node) {
    ETTIN_TRY(ettin_check_edit(scene));
    return ettin_check_node(scene, node);
}

ettin_status ettin_check_object_edit(const ettin_scene *scene, ettin_object object,
                                     uint32_t kinds) {
    ETTIN_TRY(ettin_check_edit(scene));
    return ettin_check_object(scene, object, kinds);
}
