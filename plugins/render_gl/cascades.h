// Where the sun's shadow maps lie.
#ifndef RENDER_GL_CASCADES_H
#define RENDER_GL_CASCADES_H

#include "shadow_slices.h"

#include <ettin/cull.h>

typedef struct {
    ettin_vec3 center; // of the cube that the map covers: from the eye, along the sunlight's axes
    float width;
    ettin_lens lens; // of a camera at the eye that sees all that can shade this slice of the view
} gl_cascade;

typedef struct {
    ettin_vec3 axes[3];     // right, up, and towards the sun
    ettin_quat orientation; // of the cameras
    uint32_t map_side;
    gl_shadow_slices slices;
    gl_cascade cascades[MAX_CASCADES];
} gl_cascades;

// False if there are no slices, or no maps that could cover them.
bool gl_cascades_fit(gl_cascades *fit, const ettin_frustum *view, ettin_vec3 to_sun,
                     const gl_shadow_slices *slices, uint32_t map_side);

#endif
