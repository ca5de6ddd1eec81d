// Custom objects, for the calls that all objects share.
#ifndef ETTIN_SCENE_OBJECTS_CUSTOM_H
#define ETTIN_SCENE_OBJECTS_CUSTOM_H

#include "ettin/scene.h"

// Call when it is given other user data, which is then its own to release.
void ettin_custom_stop_sharing(ettin_scene *scene, uint32_t item);

#endif
