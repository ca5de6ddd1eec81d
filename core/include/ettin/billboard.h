// Billboard sets: many quads that turn to each camera, culled as one object and drawn in one call.
#ifndef ETTIN_BILLBOARD_H
#define ETTIN_BILLBOARD_H

#include "ettin/object.h"

typedef struct {
    ettin_vec3 position; // of its centre, in the node's space
    ettin_vec2 size;     // scaled by the longest of the node's world axes
    ettin_color color;   // all zero: white
    float rotation;      // anticlockwise, as the camera sees it
    bool literal;        // a colour of zero is meant
    ETTIN_SPARE(15);
} ettin_billboard;

// In one set.
#define ETTIN_MAX_BILLBOARDS 100000000U

typedef struct {
    ettin_material *material;
    // Zero: face the camera. Otherwise keep this direction of the node's space up, and turn only
    // about it, as a tree does.
    ettin_vec3 axis;
    const ettin_billboard *billboards;
    uint32_t count;
} ettin_billboard_set_desc;

ETTIN_SIZED ettin_object ettin_billboard_set_create(ettin_scene *scene, ettin_node node,
                                                    const ettin_billboard_set_desc *desc);
// Overwrites from `first` on, and lengthens the set if that runs past its end.
ETTIN_SIZED ettin_status ettin_billboard_set_write(ettin_scene *scene, ettin_object set,
                                                   uint32_t first,
                                                   const ettin_billboard *billboards,
                                                   uint32_t count);
// Keeps at most the first `count`.
ETTIN_API ettin_status ettin_billboard_set_truncate(ettin_scene *scene, ettin_object set,
                                                    uint32_t count);
// [shared] With defaults filled in. Valid until the set is edited.
ETTIN_API const ettin_billboard_set_desc *ettin_billboard_set_describe(const ettin_scene *scene,
                                                                       ettin_object set);

#include "ettin/sized/billboard.h"

#endif
