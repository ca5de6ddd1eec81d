// How a scene follows edits of the meshes and materials that it uses.
#include "scene/update/resource_users.h"

#include "scene/store/object_table.h"

ettin_status ettin_scene_expect_mesh_edit(ettin_scene *scene, const ettin_mesh *mesh) {
    ETTIN_TRY(ettin_scene_prepare_queues(scene));
    return ettin_styles_next_with(&scene->styles, mesh, 0) ? ettin_objects_link_peers(scene)
                                                           : ETTIN_OK;
}

// What an entity occludes with was worked out from its old surfaces.
static void remeasure_members(ettin_scene *scene, uint32_t style) {
    for (uint32_t item = scene->styles.styles[style].first_member; item;
         item = scene->objects.peers[item].next) {
        if (scene->objects.records[item].body) ettin_object_set_body(scene, item, 0);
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

ettin_status ettin_scene_follow_materials(ettin_scene *scene) {
    ettin_styles *table = &scene->styles;
    if (scene->body_count) ETTIN_TRY(ettin_objects_link_peers(scene));
    for (uint32_t style = 1; style < table->count; style++)
        if ((table->styles[style].material_bits & scene->edited_materials) &&
            ettin_styles_refresh(table, style) && scene->body_count)
            remeasure_members(scene, style);
    scene->edited_materials = 0;
    return ETTIN_OK;
}
