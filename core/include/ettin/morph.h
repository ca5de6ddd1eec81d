// Morph targets: other shapes of a mesh, which each entity blends by its own weights.
//
// Each target's offsets are multiplied by its weight and added to the vertices, before any skin
// moves them. Bounds always contain the result, and rays hit it. A submesh that has morphs never
// occludes, and its mesh is neither split nor taken by static geometry.
#ifndef ETTIN_MORPH_H
#define ETTIN_MORPH_H

#include "ettin/object.h"

// Any finite weights, for the first `count` targets of this mesh and of any that it has later. The
// rest have the mesh's own.
ETTIN_API ettin_status ettin_entity_set_morph_weights(ettin_scene *scene, ettin_object entity,
                                                      const float *weights, uint32_t count);

// [shared] Writes up to `capacity` weights, and returns the number of its mesh's targets.
ETTIN_API uint32_t ettin_entity_morph_weights(const ettin_scene *scene, ettin_object entity,
                                              float *weights, uint32_t capacity);

#endif
