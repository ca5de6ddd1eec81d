// Colours for a file that has none, so that its objects can be told apart.
#include "clay.h"

#include "framing.h"

static bool has_colors(const ettin_scene *scene, ettin_object entity) {
    const ettin_mesh_desc *mesh = ettin_mesh_describe(ettin_entity_mesh(scene, entity));
    for (uint32_t i = 0; i < mesh->submesh_count; i++)
        if (mesh->submeshes[i].material || mesh->submeshes[i].colors) return true;
    return ettin_entity_material(scene, entity) != NULL;
}

ettin_status clay_paint(sample_kit *kit) {
    static const uint32_t colors[] = {0xf3e9d8, 0xe9cba0, 0xdc9c74, 0xf0dcb8, 0xc9d0cc, 0xe6b48c};
    ettin_scene *scene = kit->scene;
    for (ettin_object o = {0}; (o = next_entity(scene, o)).generation;)
        if (has_colors(scene, o)) return ETTIN_OK;

    ettin_material *ground = kit_paint(kit, 0x8f9894, 0), *clays[COUNT_OF(colors)];
    for (uint32_t i = 0; i < COUNT_OF(colors); i++) clays[i] = kit_paint(kit, colors[i], 0);

    const ettin_box whole = ettin_scene_bounds(scene);
    ettin_status status = ETTIN_OK;
    for (ettin_object o = {0}; status == ETTIN_OK && (o = next_entity(scene, o)).generation;) {
        ettin_mesh *mesh = ettin_entity_mesh(scene, o);
        const bool is_ground = framing_is_ground(ettin_object_world_bounds(scene, o), whole);
        ettin_material *clay = clays[ettin_mesh_stamp(mesh).id % COUNT_OF(clays)];
        status = ettin_entity_set_mesh(scene, o, mesh, is_ground ? ground : clay);
    }
    return status;
}
