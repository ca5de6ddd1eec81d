// What an object occludes with: an occluder with its own model, and an entity with its mesh's.
#ifndef ETTIN_SCENE_STORE_OCCLUDERS_H
#define ETTIN_SCENE_STORE_OCCLUDERS_H

#include "cull/occlusion.h"
#include "scene/store/store.h"

typedef struct {
    ettin_detail detail;
    ettin_occluder_model *model;
    ettin_occluder_shape shape; // its corners follow, in the same block
} ettin_occluder_detail;

// Both are steps of an update. The first is for an occluder, and the second for the entities among
// entries that are being filed in the main index.
ettin_status ettin_file_occluder(ettin_scene *scene, uint32_t item);
ettin_status ettin_file_occluding_entities(ettin_scene *scene, const ettin_tag *tags,
                                           const ettin_box *boxes, uint32_t count);

// Whether any of an entity's submeshes is opaque.
bool ettin_style_has_opaque(const ettin_style_key *key);

// [shared] For an attached object whose style occludes, drawn at this level of detail.
ettin_status ettin_object_occluder(const ettin_scene *scene, uint32_t item, uint32_t level,
                                   ettin_occluder *occluder);

#endif
