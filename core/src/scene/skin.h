// What an update needs to know of a skinned entity, beyond its bounds.
#ifndef ETTIN_SCENE_SKIN_H
#define ETTIN_SCENE_SKIN_H

#include "scene/store.h"

// Goes by the first joint that moves any vertex. `own` is the transform of the entity's node.
bool ettin_skin_is_mirrored(const ettin_scene *scene, uint32_t item, const ettin_transform *own);

#endif
