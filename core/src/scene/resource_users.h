// How a scene follows edits of the meshes and materials that it uses.
#ifndef ETTIN_SCENE_RESOURCE_USERS_H
#define ETTIN_SCENE_RESOURCE_USERS_H

#include "scene/store.h"

// Before the edit: all that following it needs and that can fail.
ettin_status ettin_scene_expect_mesh_edit(ettin_scene *scene, const ettin_mesh *mesh);
// After it. Visits only the mesh's own entities.
void ettin_scene_follow_mesh(ettin_scene *scene, const ettin_mesh *mesh);

// In an update, once for all the materials that have come to be blended or sided otherwise.
ettin_status ettin_scene_follow_materials(ettin_scene *scene);

// Call before the scene's styles may lose their hold on a mesh or a material.
void ettin_scene_let_queues_hold(ettin_scene *scene);
// Call after a mesh has lost submeshes or levels of detail.
void ettin_scene_fit_queues(ettin_scene *scene, const ettin_mesh *mesh);

#endif
