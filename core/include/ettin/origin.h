// Map coordinates: positions in double precision, and an origin that can follow the viewer.
//
// The rest of the API is in floats, measured from the origin. The map's own zero is where the
// origin was when the scene was made.
#ifndef ETTIN_ORIGIN_H
#define ETTIN_ORIGIN_H

#include "ettin/scene.h"

// As ettin_scene_shift_origin, to a point on the map.
ETTIN_API ettin_status ettin_scene_set_origin(ettin_scene *scene, ettin_vec3d origin);

// Relative to the parent, as ettin_node_set_position is. A setter in floats keeps the precision of
// each coordinate that it does not change.
ETTIN_API ettin_status ettin_node_set_precise_position(ettin_scene *scene, ettin_node node,
                                                       ettin_vec3d position);
// Puts the node at this point on the map, wherever its ancestors and the origin are.
ETTIN_API ettin_status ettin_node_set_map_position(ettin_scene *scene, ettin_node node,
                                                   ettin_vec3d position);

// [shared]
ETTIN_API ettin_vec3d ettin_scene_origin(const ettin_scene *scene);
ETTIN_API ettin_vec3d ettin_node_precise_position(const ettin_scene *scene, ettin_node node);
ETTIN_API ettin_vec3d ettin_node_map_position(const ettin_scene *scene, ettin_node node);

#endif
