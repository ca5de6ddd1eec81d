// Where the sun's shadow maps lie. That depends on the view alone, never on what is in it.
#ifndef RENDER_GL_CASCADES_H
#define RENDER_GL_CASCADES_H

#include "view_block.h"

#include <ettin/cull.h>

typedef struct {
    float end;         // as a depth in the view
    ettin_vec3 center; // of the cube that the map covers: from the eye, along the sunlight's axes
    float width;
    ettin_lens lens; // of a camera at the eye that sees all that can shade this slice of the view
} gl_cascade;

typedef struct {
    ettin_vec3 axes[3];     // right, up, and towards the sun
    ettin_quat orientation; // of the cameras
    uint32_t map_side;
    gl_cascade cascades[CASCADE_COUNT];
} gl_cascades;

// `distance` may be zero, to choose one. False if nothing in view is near enough for shadows.
bool gl_cascades_fit(gl_cascades *fit, const ettin_frustum *view, ettin_vec3 to_sun, float distance,
                     uint32_t map_side);

#endif
