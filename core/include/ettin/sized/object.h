// The ETTIN_SIZED calls of ettin/object.h, which includes this.
#ifndef ETTIN_SIZED_OBJECT_H
#define ETTIN_SIZED_OBJECT_H

ETTIN_API ettin_status ettin_object_configure_sized(ettin_scene *scene, ettin_object object,
                                                    const ettin_object_settings *settings,
                                                    size_t size);
ETTIN_API void ettin_object_configuration_sized(const ettin_scene *scene, ettin_object object,
                                                ettin_object_settings *result, size_t size);

#ifndef ETTIN_BUILDING_CORE
static inline ettin_status ettin_object_configure(ettin_scene *scene, ettin_object object,
                                                  const ettin_object_settings *settings) {
    return ettin_object_configure_sized(scene, object, settings, sizeof *settings);
}

static inline ettin_object_settings ettin_object_configuration(const ettin_scene *scene,
                                                               ettin_object object) {
    ettin_object_settings result;
    ettin_object_configuration_sized(scene, object, &result, sizeof result);
    return result;
}
#endif

#endif
