// The ETTIN_SIZED calls of ettin/animation.h, which includes this.
#ifndef ETTIN_SIZED_ANIMATION_H
#define ETTIN_SIZED_ANIMATION_H

ETTIN_API ettin_animation *ettin_animation_create_sized(ettin_scene *scene,
                                                        const ettin_animation_desc *desc,
                                                        size_t size, size_t known);
ETTIN_API ettin_status ettin_animation_set_state_sized(ettin_animation *animation,
                                                       const ettin_animation_state *state,
                                                       size_t size);
ETTIN_API void ettin_animation_get_state_sized(const ettin_animation *animation,
                                               ettin_animation_state *result, size_t size);
ETTIN_API ettin_object ettin_entity_create_skinned_sized(ettin_scene *scene, ettin_node node,
                                                         ettin_mesh *mesh, ettin_material *material,
                                                         const ettin_skin_desc *skin, size_t size);
ETTIN_API void ettin_entity_skin_sized(const ettin_scene *scene, ettin_object entity,
                                       ettin_skin_desc *result, size_t size);

#ifndef ETTIN_BUILDING_CORE
static inline ettin_animation *ettin_animation_create(ettin_scene *scene,
                                                      const ettin_animation_desc *desc) {
    return ettin_animation_create_sized(scene, desc, sizeof *desc, ETTIN_KNOWN(ettin_track));
}

static inline ettin_status ettin_animation_set_state(ettin_animation *animation,
                                                     const ettin_animation_state *state) {
    return ettin_animation_set_state_sized(animation, state, sizeof *state);
}

static inline ettin_animation_state ettin_animation_get_state(const ettin_animation *animation) {
    ettin_animation_state result;
    ettin_animation_get_state_sized(animation, &result, sizeof result);
    return result;
}

static inline ettin_object ettin_entity_create_skinned(ettin_scene *scene, ettin_node node,
                                                       ettin_mesh *mesh, ettin_material *material,
                                                       const ettin_skin_desc *skin) {
    return ettin_entity_create_skinned_sized(scene, node, mesh, material, skin, sizeof *skin);
}

static inline ettin_skin_desc ettin_entity_skin(const ettin_scene *scene, ettin_object entity) {
    ettin_skin_desc result;
    ettin_entity_skin_sized(scene, entity, &result, sizeof result);
    return result;
}
#endif

#endif
