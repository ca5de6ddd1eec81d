// Prefabs: a file or a subtree that is kept apart from any scene, to be copied into scenes.
//
// Instances share its meshes, materials, textures, keyframes and occluders. Each has its own nodes,
// objects, cameras and animation states.
#ifndef ETTIN_PREFAB_H
#define ETTIN_PREFAB_H

#include "ettin/animation.h"

typedef struct ettin_prefab ettin_prefab;

typedef struct {
    bool level; // split its meshes, and make its occluders and its trees for rays, now
    // Called now and then, on the loading thread, with a share from 0 to 1. Return false to cancel.
    bool (*progress)(void *user, float done);
    void *user;
    // Optional: receives this load's outcome. The root's last error may be another thread's.
    ettin_error *error;
} ettin_prefab_desc;

// On any thread, whatever the root's other threads are doing, short of destroying it. A load that
// fails or is cancelled gives NULL, and leaves nothing behind. `desc` may be NULL.
ETTIN_SIZED ettin_prefab *ettin_prefab_load(ettin_root *root, const char *path,
                                            const ettin_prefab_desc *desc);
// [shared] A copy of `top` and what is below it, as they are now, with the cameras on them and the
// animations that move them. With a zeroed `top`, of the whole scene.
ETTIN_API ettin_prefab *ettin_prefab_create(const ettin_scene *scene, ettin_node top);
// On any thread. Its instances live on. The root destroys the prefabs that are left.
ETTIN_API void ettin_prefab_destroy(ettin_prefab *prefab);

// Returns the instance's top node; destroying that destroys all of the instance. It only reads the
// prefab, so threads may share one. The scene's environment stays as it is.
ETTIN_API ettin_node ettin_prefab_instantiate(ettin_scene *scene, const ettin_prefab *prefab,
                                              ettin_node parent);
// [shared] That of its file, or of the scene that it was made from.
ETTIN_SIZED ettin_environment ettin_prefab_environment(const ettin_prefab *prefab);

// [shared] The first with this name among `top` and its descendants, parents first; or none. With
// a zeroed `top`, these two search the whole scene.
ETTIN_API ettin_node ettin_node_find_below(const ettin_scene *scene, ettin_node top,
                                           const char *name);
// [shared] One with this name that was loaded or instantiated at `top` or below it, or else one
// that moves a node there; or NULL.
ETTIN_API ettin_animation *ettin_animation_find_below(const ettin_scene *scene, ettin_node top,
                                                      const char *name);

#include "ettin/sized/prefab.h"

#endif
