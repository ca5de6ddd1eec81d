// Giving an object a shape that occludes.
#ifndef ETTIN_SCENE_OCCLUDER_H
#define ETTIN_SCENE_OCCLUDER_H

#include "cull/occlusion.h"

// The object occludes with `model`, in its node's space, in place of any shape that it had.
ettin_status ettin_object_occlude(ettin_scene *scene, uint32_t item, ettin_occluder_model *model);
// Tells the set where the object's body is, and which cameras it counts for. NULL is nowhere.
void ettin_object_place_body(ettin_scene *scene, uint32_t item, const ettin_transform *world);

#endif
