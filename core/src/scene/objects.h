// What the files that define kinds of object build on. Handles have been checked already.
#ifndef ETTIN_SCENE_OBJECTS_H
#define ETTIN_SCENE_OBJECTS_H

#include "scene/store.h"

// Checks the node and the key's resources. `detail` may be NULL; on success the object owns it.
ettin_status ettin_object_make(ettin_scene *scene, ettin_node node, const ettin_style_key *key,
                               ettin_detail *detail, ettin_object *object);
void ettin_object_unmake(ettin_scene *scene, uint32_t item);
ettin_status ettin_object_restyle(ettin_scene *scene, uint32_t item, const ettin_style_key *key);

// Has it measured again in the next update.
void ettin_object_touch(ettin_scene *scene, uint32_t item);
// Touches it whenever `node` moves, for as long as both live.
ettin_status ettin_object_watch(ettin_scene *scene, uint32_t item, uint32_t node);

// Gives it a body of scene->occluders, or 0, in place of the one it has. From then on the scene
// places that body, and removes it with the object or when an entity's surfaces change.
void ettin_object_set_body(ettin_scene *scene, uint32_t item, uint32_t body);

// In a settled scene: exactly the box that the index holds, or an empty one.
ettin_box ettin_object_measure(const ettin_scene *scene, uint32_t item);

#endif
