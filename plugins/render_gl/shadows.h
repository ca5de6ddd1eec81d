// Draws the sun's cascaded shadow maps.
#ifndef RENDER_GL_SHADOWS_H
#define RENDER_GL_SHADOWS_H

#include "cascades.h"
#include "pass.h"

typedef struct {
    GLuint maps, framebuffer;
    uint32_t side, count;
} gl_shadows;

// Culls and draws the casters for `camera`, whose view is `seen`. Fills in the block's shadows, and
// adds to `draws`.
ettin_status gl_shadows_draw(gl_shadows *shadows, gl_painter *painter, ettin_camera *camera,
                             const ettin_camera_view *seen, const gl_cascades *fit,
                             gl_view_block *block, uint32_t *draws);
void gl_shadows_release(const gl_device *device, gl_shadows *shadows);

#endif
