// Giving an object a shape that occludes.
#ifndef ETTIN_SCENE_OCCLUDER_H
#define ETTIN_SCENE_OCCLUDER_H

#include "cull/occlusion.h"

// The object occludes with `model`, in its node's space, in place of any shape that it had.
ettin_status ettin_object_occlude(ettin_scene *scene, uint32_t item, ettin_occluder_model *model);

#endif
