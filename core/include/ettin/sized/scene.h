// The ETTIN_SIZED calls of ettin/scene.h, which includes this.
#ifndef ETTIN_SIZED_SCENE_H
#define ETTIN_SIZED_SCENE_H

ETTIN_API ettin_scene *ettin_scene_create_with_sized(ettin_root *root, const ettin_scene_desc *desc,
                                                     size_t size);
ETTIN_API ettin_status ettin_scene_set_environment_sized(ettin_scene *scene,
                                                         const ettin_environment *environment,
                                                         size_t size);
ETTIN_API void ettin_scene_environment_sized(const ettin_scene *scene, ettin_environment *result,
                                             size_t size);

#ifndef ETTIN_BUILDING_CORE
static inline ettin_scene *ettin_scene_create_with(ettin_root *root, const ettin_scene_desc *desc) {
    return ettin_scene_create_with_sized(root, desc, sizeof *desc);
}

static inline ettin_status ettin_scene_set_environment(ettin_scene *scene,
                                                       const ettin_environment *environment) {
    return ettin_scene_set_environment_sized(scene, environment, sizeof *environment);
}

static inline ettin_environment ettin_scene_environment(const ettin_scene *scene) {
    ettin_environment result;
    ettin_scene_environment_sized(scene, &result, sizeof result);
    return result;
}
#endif

#endif
