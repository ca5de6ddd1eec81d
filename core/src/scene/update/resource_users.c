// How a scene follows edits of the meshes and materials that it uses.
#include "scene/update/resource_users.h"

#include "scene/store/object_table.h"

ettin_status ettin_scene_expect_mesh_edit(ettin_scene *scene, const ettin_mesh *mesh) {
    ETTIN_TRY(ettin_scene_prepare_queues(scene));
    return ettin_styles_next_with(&scene->styles, mesh, 0) ? ettin_objects_link_peers(scene)
                                                           : ETTIN_OK;
}

static void remeasure_members(ettin_scene *scene, uint32_t style) {
    for (uint32_t item = scene->styles.styles[style].first_member; item;
         item = scene->objects.peers[item].next) {
        ettin_object_demote(scene, item);
        ettin_object_touch(scene, item);
    }
}

void ettin_scene_follow_mesh(ettin_scene *scene, const ettin_mesh *mesh) {
    for (uint32_t style = 0; (style = ettin_styles_next_with(&scene->styles, mesh, style));) {
        ettin_styles_follow_mesh(&scene->styles, style);
        ettin_scene_let_queues_forget(scene, style);
        ettin_scene_unsettle(scene);
        remeasure_members(scene, style);
    }
}
