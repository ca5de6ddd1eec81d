// Static geometry: entities that never move, merged by region and material into few draws.
#ifndef ETTIN_STATIC_GEOMETRY_H
#define ETTIN_STATIC_GEOMETRY_H

#include "ettin/object.h"

typedef struct ettin_static_geometry ettin_static_geometry;

// Each cube of `region_size` becomes an entity that is culled on its own; 0 chooses a size.
ETTIN_API ettin_static_geometry *ettin_static_geometry_create(ettin_scene *scene,
                                                              float region_size);
// Destroys the regions, and shows again the entities that they stood for.
ETTIN_API void ettin_static_geometry_destroy(ettin_static_geometry *geometry);

// A transparent, skinned or morphing entity is refused, since merging would change how it looks.
ETTIN_API ettin_status ettin_static_geometry_add_entity(ettin_static_geometry *geometry,
                                                        ettin_object entity);
// Adds the visible entities that it would not refuse, on `top` and below it (zeroed: in the whole
// scene).
ETTIN_API ettin_status ettin_static_geometry_add_subtree(ettin_static_geometry *geometry,
                                                         ettin_node top);

// Merges what was added, as it stands now, and hides those entities; they may then be destroyed.
// Building again replaces the regions, and so drops what has been destroyed.
ETTIN_API ettin_status ettin_static_geometry_build(ettin_static_geometry *geometry);

// [shared] The parent of the regions' nodes; none until it is built, and new with each build.
ETTIN_API ettin_node ettin_static_geometry_node(const ettin_static_geometry *geometry);
// [shared] What its regions add to ettin_scene_count.
ETTIN_API ettin_scene_counts ettin_static_geometry_count(const ettin_static_geometry *geometry);
// [shared] In the order they were made. Start with NULL.
ETTIN_API ettin_static_geometry *
ettin_scene_next_static_geometry(const ettin_scene *scene, const ettin_static_geometry *geometry);

#endif
