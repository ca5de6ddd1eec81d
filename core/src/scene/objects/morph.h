// Morph weights, as an animation's tracks see them: they belong to every entity on a node.
#ifndef ETTIN_SCENE_OBJECTS_MORPH_H
#define ETTIN_SCENE_OBJECTS_MORPH_H

#include "scene/store/store.h"

// That of the first entity whose mesh has such a target, or zero.
float ettin_node_morph_weight(const ettin_scene *scene, uint32_t node, uint32_t morph);
// Allocates only for an entity that has no weight of its own for that target yet.
ettin_status ettin_node_set_morph_weight(ettin_scene *scene, uint32_t node, uint32_t morph,
                                         float weight);

#endif
