// Lights, as the layers above see them.
#ifndef ETTIN_SCENE_OBJECTS_LIGHT_H
#define ETTIN_SCENE_OBJECTS_LIGHT_H

#include "ettin/light.h"

// In a settled scene.
ettin_light_state ettin_light_state_of(const ettin_scene *scene, uint32_t item);

#endif
