// Entities: instances of meshes.
#include "scene/store/object_table.h"

static ettin_status set_resources(ettin_scene *scene, ettin_style_key *key, ettin_mesh *mesh,
                                  ettin_material *material) {
    if (!scene) return ETTIN_INVALID;
    if (!mesh) return ettin_fail(scene->root, ETTIN_INVALID, "an entity needs a mesh");
    key->mesh = mesh;
    key->material = material;
    return ETTIN_OK;
}

ettin_object ettin_entity_create(ettin_scene *scene, ettin_node node, ettin_mesh *mesh,
                                 ettin_material *material) {
    ettin_style_key key = ettin_style_key_default(ETTIN_KIND_ENTITY);
    ettin_object entity = {0};
    if (set_resources(scene, &key, mesh, material) == ETTIN_OK)
        ettin_object_make(scene, node, &key, NULL, &entity);
    return entity;
}

ettin_status ettin_entity_set_mesh(ettin_scene *scene, ettin_object entity, ettin_mesh *mesh,
                                   ettin_material *material) {
    ETTIN_TRY(ettin_check_object_edit(scene, entity, ETTIN_KIND_ENTITY));
    ettin_style_key key = *ettin_style_of(scene, entity.index);
    ETTIN_TRY(set_resources(scene, &key, mesh, material));
    return ettin_object_restyle(scene, entity.index, &key);
}

ettin_mesh *ettin_entity_mesh(const ettin_scene *scene, ettin_object entity) {
    if (ettin_check_object(scene, entity, ETTIN_KIND_ENTITY) != ETTIN_OK) return NULL;
    return ettin_style_of(scene, entity.index)->mesh;
}

ettin_material *ettin_entity_material(const ettin_scene *scene, ettin_object entity) {
    if (ettin_check_object(scene, entity, ETTIN_KIND_ENTITY) != ETTIN_OK) return NULL;
    return ettin_style_of(scene, entity.index)->material;
}
