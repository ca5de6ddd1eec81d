// A scene's environment, which holds the textures of its sky.
#ifndef ETTIN_SCENE_ENVIRONMENT_H
#define ETTIN_SCENE_ENVIRONMENT_H

#include "ettin/scene.h"

// What a new scene has. It holds nothing.
extern const ettin_environment ettin_clear_day;

// Sets one that has been checked already.
void ettin_scene_hold_environment(ettin_scene *scene, const ettin_environment *environment);

#endif
