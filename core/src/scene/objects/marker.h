// Copying markers.
#ifndef ETTIN_SCENE_OBJECTS_MARKER_H
#define ETTIN_SCENE_OBJECTS_MARKER_H

#include "scene/store/markers.h"

// Shares the bytes. `from` may be another scene of the root, and is only read. `copy_of` gives each
// linked node's copy in `scene`, or none.
ettin_status ettin_marker_copy(ettin_scene *scene, ettin_node node, const ettin_scene *from,
                               uint32_t item, ettin_node (*copy_of)(void *context, ettin_node node),
                               void *context, ettin_object *object);

#endif
