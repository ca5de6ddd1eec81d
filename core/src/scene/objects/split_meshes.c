// Having a scene's large meshes culled in parts.
#include "resource/split.h"
#include "scene/store/node_table.h"

ettin_status ettin_scene_split_meshes(ettin_scene *scene, ettin_node top) {
    ETTIN_TRY(ettin_check_edit(scene));
    ETTIN_TRY(ettin_check_node_or_none(scene, top));
    uint32_t node = top.index;
    do
        for (uint32_t item = scene->nodes.mounts[node].first_object; item;
             item = scene->objects.siblings[item].next) {
            const ettin_style_key *key = ettin_style_of(scene, item);
            if (!ettin_style_can_be_split(key)) continue;
            ETTIN_TRY(ettin_mesh_split(key->mesh));
            if (ettin_mesh_split_of(key->mesh))
                ettin_scene_let_queues_forget(scene, scene->objects.records[item].style);
        }
    while ((node = ettin_nodes_next_below(&scene->nodes, top.index, node)));
    return ETTIN_OK;
}
