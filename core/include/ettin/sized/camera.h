// The ETTIN_SIZED calls of ettin/camera.h, which includes this.
#ifndef ETTIN_SIZED_CAMERA_H
#define ETTIN_SIZED_CAMERA_H

ETTIN_API ettin_camera *ettin_camera_create_sized(ettin_scene *scene, const char *name,
                                                  const ettin_camera_desc *desc, size_t size);
ETTIN_API void ettin_camera_describe_sized(const ettin_camera *camera, ettin_camera_desc *result,
                                           size_t size);
ETTIN_API ettin_status ettin_camera_edit_sized(ettin_camera *camera, const ettin_camera_desc *desc,
                                               size_t size);

#ifndef ETTIN_BUILDING_CORE
static inline ettin_camera *ettin_camera_create(ettin_scene *scene, const char *name,
                                                const ettin_camera_desc *desc) {
    return ettin_camera_create_sized(scene, name, desc, sizeof *desc);
}

static inline ettin_camera_desc ettin_camera_describe(const ettin_camera *camera) {
    ettin_camera_desc result;
    ettin_camera_describe_sized(camera, &result, sizeof result);
    return result;
}

static inline ettin_status ettin_camera_edit(ettin_camera *camera, const ettin_camera_desc *desc) {
    return ettin_camera_edit_sized(camera, desc, sizeof *desc);
}
#endif

#endif
