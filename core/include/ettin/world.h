// Worlds: what a scene manager must know of a level or a landscape, kept where it outlives the
// manager.
//
// What a world draws is ordinary entities. The rest, such as zones, a visibility set or heights, is
// markers: objects that are only data. They move with their nodes, are copied and saved with them,
// and mean nothing to a manager that does not list their type. They are never queued or found by
// queries.
#ifndef ETTIN_WORLD_H
#define ETTIN_WORLD_H

#include "ettin/object.h"

#define ETTIN_MAX_MARKER_SIZE 1000000000U
#define ETTIN_MAX_MARKER_LINKS 1000000U

typedef struct {
    const char *type; // as a factory's `marker_types` names it; a new layout takes a new name
    // Saved as they are, so they hold no pointers or handles, and positions in the node's space.
    // They may come from a damaged file. Once described, they are aligned as malloc's are.
    const void *bytes;
    size_t size;
    // The nodes that it speaks of. A copy links to their copies. Any may be none, or be destroyed.
    const ettin_node *links;
    uint32_t link_count;
} ettin_marker_desc;

ETTIN_SIZED ettin_object ettin_marker_create(ettin_scene *scene, ettin_node node,
                                             const ettin_marker_desc *desc);
// Overwrites `size` bytes from `offset`. Copies of the marker keep theirs.
ETTIN_API ettin_status ettin_marker_write(ettin_scene *scene, ettin_object marker, size_t offset,
                                          const void *bytes, size_t size);
// [shared] Valid while the marker lives, and its bytes until it is written to.
ETTIN_API const ettin_marker_desc *ettin_marker_describe(const ettin_scene *scene,
                                                         ettin_object marker);

// A marker as its scene manager is told of it.
struct ettin_placed_marker {
    ettin_object object;
    ettin_node node;
    uint32_t type;                 // an index into the factory's `marker_types`
    const ettin_marker_desc *desc; // it and its bytes last until the manager's `remove_marker`
    ettin_transform world;         // finite
    bool visible;
};

// Ogre's setWorldGeometry: loads a file as ettin_scene_load does, and then destroys the world that
// was set before. A NULL path only destroys that. ETTIN_UNSUPPORTED unless the scene's manager has
// `world_geometry_supported`.
ETTIN_API ettin_status ettin_scene_set_world(ettin_scene *scene, const char *path);
// [shared] The top node of that world, or none.
ETTIN_API ettin_node ettin_scene_world(const ettin_scene *scene);
// [shared] The factory added last that lists the type of one of the scene's markers, or NULL.
ETTIN_API const ettin_manager_factory *ettin_scene_suited_factory(const ettin_scene *scene);

// Call it once a frame, with the cameras aimed and before any is culled. The manager may edit the
// scene then, as for paging, so it needs the whole root. Most managers have nothing to do.
ETTIN_API ettin_status ettin_scene_prepare_frame(ettin_scene *scene);

// [shared] The functions that the scene's manager offers programs under this id, as its own header
// declares them. NULL, which is no failure, if it has none. Ask again after a swap or a reload.
ETTIN_API const void *ettin_scene_extension(const ettin_scene *scene, const char *id);

// For managers and their extensions; all are [shared].

// The scene's manager, brought up to date.
ETTIN_API ettin_manager *ettin_scene_manager(ettin_scene *scene);
// The handle of the object that has this item now, or none.
ETTIN_API ettin_object ettin_scene_object_at(const ettin_scene *scene, uint32_t item);
// The manager's own camera type, or NULL if this manager has not yet culled for the camera.
ETTIN_API void *ettin_camera_manager_state(const ettin_camera *camera);

#include "ettin/sized/world.h"

#endif
