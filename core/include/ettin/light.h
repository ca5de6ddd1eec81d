// Lights. They are indexed like any object, so a cull returns only those that can matter.
#ifndef ETTIN_LIGHT_H
#define ETTIN_LIGHT_H

#include "ettin/object.h"

typedef enum { ETTIN_LIGHT_POINT, ETTIN_LIGHT_SPOT, ETTIN_LIGHT_DIRECTIONAL } ettin_light_type;

// As glTF's punctual lights: it sits at its node and shines along the node's -Z. The node's scale
// changes neither its range nor its brightness.
typedef struct {
    ettin_light_type type;
    ettin_color color; // all zero: white
    // A white, matt surface that faces it (one unit away, unless directional) shows this much of
    // its colour; 0: 1.
    float intensity;
    float range;                    // 0: to where it has faded to 1/256
    float inner_angle, outer_angle; // spot: from the axis; an outer angle of 0 is 45 degrees
    bool literal; // a colour, an intensity or a spot's outer angle of zero is meant
    ETTIN_SPARE(27);
} ettin_light_desc;

typedef struct {
    ettin_light_desc desc; // with defaults filled in
    ettin_vec3 position, direction;
    ETTIN_SPARE(32);
} ettin_light_state;

ETTIN_API ettin_object ettin_light_create(ettin_scene *scene, ettin_node node,
                                          const ettin_light_desc *desc);
ETTIN_API ettin_status ettin_light_edit(ettin_scene *scene, ettin_object light,
                                        const ettin_light_desc *desc);
// [shared] In world space.
ETTIN_API ettin_status ettin_light_describe(ettin_scene *scene, ettin_object light,
                                            ettin_light_state *state);

// [shared] Writes up to `capacity` of the visible lights that reach the object's bounds,
// directional ones first and then the nearest to their centre, and returns how many it wrote.
ETTIN_API uint32_t ettin_object_find_lights(ettin_scene *scene, ettin_object object,
                                            ettin_object *lights, uint32_t capacity);

// For lights in physical units. If they would wash out the entities, this gives the environment an
// exposure that suits them. Otherwise it changes nothing.
ETTIN_API ettin_status ettin_scene_fit_exposure(ettin_scene *scene);

#endif
