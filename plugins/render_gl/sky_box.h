// A sky box's six textures, as one cube map.
#ifndef RENDER_GL_SKY_BOX_H
#define RENDER_GL_SKY_BOX_H

#include "device.h"

// Zeroed, it has no faces yet.
typedef struct {
    GLuint name;
    uint64_t ids[ETTIN_SKY_FACES];
} gl_sky_box;

// Uploads the faces first, unless they are those that it has.
ettin_status gl_sky_box_bind(const gl_device *device, gl_sky_box *box,
                             ettin_texture *const faces[ETTIN_SKY_FACES]);

#endif
