// Framebuffers for the frame and for textures that are drawn into.
#include "target.h"

static GLuint attach(const gl_device *device, const gl_target *target, GLenum attachment,
                     GLenum format) {
    const GladGLContext *gl = &device->gl;
    GLuint buffer = 0;
    gl->GenRenderbuffers(1, &buffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, buffer);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, device->samples, format, target->width,
                                       target->height);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static bool build(const gl_device *device, gl_target *target) {
    const GladGLContext *gl = &device->gl;
    gl->GenTextures(1, &target->texture);
    gl_bind_texture(device, UNIT_UPLOAD, GL_TEXTURE_2D, target->texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, target->width, target->height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, NULL);
    gl->GenFramebuffers(1, &target->resolved);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->resolved);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture,
                             0);
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) return false;

    gl->GenFramebuffers(1, &target->drawn);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    target->color = attach(device, target, GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8);
    target->depth = attach(device, target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static ettin_status resize(const gl_device *device, gl_target *target, uint32_t width,
                           uint32_t height) {
    TRY(gl_device_check_side(device, width, height));
    gl_target_release(device, target);
    *target = (gl_target){.width = (GLint)width, .height = (GLint)height};
    if (build(device, target)) return ETTIN_OK;

    gl_target_release(device, target);
    return ettin_fail(device->root, ETTIN_OUT_OF_MEMORY,
                      "OpenGL cannot make a framebuffer of %u by %u pixels", width, height);
}

ettin_status gl_target_reset(const gl_device *device, gl_target *target, uint32_t width,
                             uint32_t height) {
    if (target->width != (GLint)width || target->height != (GLint)height)
        TRY(resize(device, target, width, height));
    device->gl.BindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    device->gl.ClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 1});
    return ETTIN_OK;
}

void gl_target_resolve(const gl_device *device, const gl_target *target) {
    const GladGLContext *gl = &device->gl;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, target->drawn);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->resolved);
    gl->BlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void gl_target_present(const gl_device *device, const gl_target *target) {
    const GladGLContext *gl = &device->gl;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, target->resolved);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)device->host_drawn);
    if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) return;

    gl->Disable(GL_FRAMEBUFFER_SRGB); // the bytes are encoded already
    gl->BlitFramebuffer(0, 0, target->width, target->height, 0, target->height, target->width, 0,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl->Enable(GL_FRAMEBUFFER_SRGB);
}

void gl_target_release(const gl_device *device, gl_target *target) {
    const GladGLContext *gl = &device->gl;
    gl->DeleteFramebuffers(2, (const GLuint[]){target->drawn, target->resolved});
    gl->DeleteRenderbuffers(2, (const GLuint[]){target->color, target->depth});
    gl->DeleteTextures(1, &target->texture);
    *target = (gl_target){0};
}
