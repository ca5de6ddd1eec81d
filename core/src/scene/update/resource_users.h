// How a scene follows edits of the meshes and materials that it uses.
#ifndef ETTIN_SCENE_UPDATE_RESOURCE_USERS_H
#define ETTIN_SCENE_UPDATE_RESOURCE_USERS_H

#include "scene/store/store.h"

// Before the edit: all that following it needs and that can fail.
ettin_status ettin_scene_expect_mesh_edit(ettin_scene *scene, const ettin_mesh *mesh);
// After it. Visits only the mesh's own entities.
void ettin_scene_follow_mesh(ettin_scene *scene, const ettin_mesh *mesh);

#endif
