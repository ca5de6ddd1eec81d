// Occluders: flat shapes that hide what is behind them. They fuse, so what only several hide
// together is culled too, but a slit between two, however narrow, hides nothing.
//
// An occluder moves with its node, and counts for the cameras that would draw an entity with its
// settings: hiding a door's occluder opens the door in the very next cull. Occluders are never
// queued or found by queries.
#ifndef ETTIN_OCCLUDER_H
#define ETTIN_OCCLUDER_H

#include "ettin/cull.h"
#include "ettin/object.h"

// In an outline and its holes together.
#define ETTIN_MAX_OCCLUDER_CORNERS 1024

typedef struct {
    ettin_polygon outline; // in the node's space; flat and convex
    const ettin_polygon *holes;
    uint32_t hole_count;
    bool one_sided; // hides only from the side where its corners run anticlockwise
    ETTIN_SPARE(19);
} ettin_occluder_desc;

ETTIN_API ettin_object ettin_occluder_create(ettin_scene *scene, ettin_node node,
                                             const ettin_occluder_desc *desc);
// A solid box. It hides nothing from an eye inside it.
ETTIN_API ettin_object ettin_occluder_create_box(ettin_scene *scene, ettin_node node,
                                                 ettin_box box);

typedef struct {
    bool is_box;
    ettin_box box;
    ettin_occluder_desc polygon; // valid while the occluder lives
    ETTIN_SPARE(32);
} ettin_occluder_shape;

// [shared] The shape as it was given.
ETTIN_API ettin_status ettin_occluder_describe(const ettin_scene *scene, ettin_object occluder,
                                               ettin_occluder_shape *shape);

// Sets the entities on `top` and below it (zeroed: in the whole scene) to ETTIN_OCCLUDES, but for
// those that never do, and prepares their meshes now rather than in a cull. Each then occludes with
// the opaque triangles that a camera draws of it, whatever edits follow. Skins are passed over.
ETTIN_API ettin_status ettin_scene_make_occluders(ettin_scene *scene, ettin_node top);

// [shared] Lists every face that occludes now, in world space, for debug drawing: triangles and
// quads of a mesh at full detail, and a polygon's outline followed by its holes.
typedef void ettin_polygon_visitor(void *user, ettin_polygon polygon);
ETTIN_API ettin_status ettin_scene_describe_occluders(ettin_scene *scene,
                                                      ettin_polygon_visitor *visit, void *user);

#endif
