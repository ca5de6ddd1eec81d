// A place to draw: antialiased colour and depth, and the texture that they resolve into.
#ifndef RENDER_GL_TARGET_H
#define RENDER_GL_TARGET_H

#include "device.h"

typedef struct {
    GLint width, height;
    GLuint drawn, resolved; // framebuffers
    GLuint color, depth;    // the first's renderbuffers
    GLuint texture;         // the second's
} gl_target;

// Makes it black, and of this size. A zeroed target is empty.
ettin_status gl_target_reset(const gl_device *device, gl_target *target, uint32_t width,
                             uint32_t height);
void gl_target_resolve(const gl_device *device, const gl_target *target);
// Copies what was resolved to the program's framebuffer, if there is one.
void gl_target_present(const gl_device *device, const gl_target *target);
void gl_target_release(const gl_device *device, gl_target *target);

#endif
