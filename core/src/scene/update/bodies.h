// Giving an object a shape that occludes.
#ifndef ETTIN_SCENE_UPDATE_BODIES_H
#define ETTIN_SCENE_UPDATE_BODIES_H

#include "cull/occlusion.h"

// A new body in the scene's occluder set, for ettin_object_set_body.
ettin_status ettin_scene_add_body(ettin_scene *scene, ettin_occluder_model *model, uint32_t *body);
// Tells the set where the object's body is, and which cameras it counts for. NULL is nowhere.
void ettin_object_place_body(ettin_scene *scene, uint32_t item, const ettin_transform *world);

#endif
