// The stages that bring a scene up to date.
#ifndef ETTIN_SCENE_UPDATE_UPDATE_H
#define ETTIN_SCENE_UPDATE_UPDATE_H

#include "scene/update/transform_kernel.h"

// Transforms the nodes that moved and their descendants, and files their leads.
ettin_status ettin_propagate_moves(ettin_scene *scene);
void ettin_updater_destroy(ettin_scene *scene);

// Measures and files the objects that were touched.
ettin_status ettin_file_stale_objects(ettin_scene *scene);

// Hands the main index a block, and widens the scene's `contents` to hold it.
ettin_status ettin_file_changes(ettin_scene *scene, const ettin_change_block *block);

// [shared] ettin_scene_update, and then what only a cull needs: occluders.
ettin_status ettin_scene_prepare_cull(ettin_scene *scene);

// A swap in two steps, so that a reload can move all of its scenes or none. The first builds a
// whole index beside the scene's own; the second cannot fail, and destroys the old one.
ettin_status ettin_scene_build_index(ettin_scene *scene, const ettin_manager_choice *choice,
                                     ettin_index *index);
void ettin_scene_adopt_index(ettin_scene *scene, const ettin_index *index);

#endif
