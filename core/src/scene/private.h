// Scenes that the root does not list, so that one thread can make and fill one while others work.
#ifndef ETTIN_SCENE_PRIVATE_H
#define ETTIN_SCENE_PRIVATE_H

#include "ettin/scene.h"

// Under the flat manager. `name` is for messages, and need not be unique.
ettin_scene *ettin_private_scene_create(ettin_root *root, const char *name);
// NULL is passed over.
void ettin_private_scene_destroy(ettin_scene *scene);

#endif
