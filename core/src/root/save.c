// Saving a scene, or a part of one, through an importer.
#include "root/importers.h"
#include "scene/copy.h"
#include "scene/private.h"
#include "scene/store/store.h"

ettin_status ettin_scene_save(ettin_scene *scene, const char *path) {
    ETTIN_TRY(ettin_check_edit(scene));
    if (!path) return ettin_fail(scene->root, ETTIN_INVALID, "the scene file's path is NULL");
    const ettin_importer *importer = ettin_importer_take(scene->root, path, true);
    if (!importer) return ETTIN_UNSUPPORTED;
    ettin_failure_scope scope = {scene->root, path};
    ettin_failure_scope_enter(&scope);
    const ettin_status status = importer->save(scene, path);
    ettin_failure_scope_leave(&scope);
    ettin_registry_unpin(scene->root, importer);
    return status;
}

ettin_status ettin_node_save(ettin_scene *scene, ettin_node top, const char *path) {
    ETTIN_TRY(ettin_check_node_edit(scene, top));
    if (!path) return ettin_fail(scene->root, ETTIN_INVALID, "the scene file's path is NULL");
    const bool is_on_map =
        ettin_node_stands_for_origin(scene, scene->nodes.mounts[top.index].parent);
    ettin_scene *alone = ettin_scene_extract(scene, top, &top);
    // Any other's position is measured from its parent, which the origin has nothing to do with.
    if (alone && !is_on_map) alone->origin = (ettin_anchor){0};
    const ettin_status status = alone ? ettin_scene_save(alone, path) : ETTIN_OUT_OF_MEMORY;
    ettin_private_scene_destroy(alone);
    return status;
}

bool ettin_node_is_load_top(const ettin_scene *scene, ettin_node node) {
    return ettin_check_node(scene, node) == ETTIN_OK &&
           scene->nodes.roles[node.index] & ETTIN_NODE_LOAD_TOP;
}
