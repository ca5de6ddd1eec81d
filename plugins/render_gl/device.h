// What every part of the render system works with: the root, and one context's OpenGL.
//
// Every pass draws upside down, so that row 0 is the top in viewports, textures and pixels read
// back alike, and with depth reversed, so that floats are finest where perspective needs them.
#ifndef RENDER_GL_DEVICE_H
#define RENDER_GL_DEVICE_H

#include <ettin/ettin.h>
#include <glad/gl.h>

typedef struct {
    ettin_root *root;
    GladGLContext gl;
    GLint samples;
    GLint max_side, max_table_texels;
    bool has_legacy_state;       // it is a compatibility context
    GLint host_drawn, host_read; // the framebuffers that were bound as the context was taken
} gl_device;

// In the order of the shaders' attribute locations.
typedef enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_UV,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_JOINTS,
    ATTRIBUTE_WEIGHTS,
    ATTRIBUTE_INSTANCE, // and the next two
    ATTRIBUTE_TINT = ATTRIBUTE_INSTANCE + 3,
    ATTRIBUTE_SECOND_UV,
    ATTRIBUTE_TANGENT,
    ATTRIBUTE_MORE_JOINTS,
    ATTRIBUTE_MORE_WEIGHTS,
} gl_attribute;

// Those before the first are a material's maps, by ettin_map.
typedef enum {
    UNIT_SKY_BOX = ETTIN_MAP_COUNT,
    UNIT_SHADOW_MAP,
    UNIT_JOINTS,
    UNIT_MORPHS,
    UNIT_MORPH_OFFSETS,
    UNIT_LAMPS,
    UNIT_LAMP_GRID,
    UNIT_UPLOAD, // no shader reads it
} gl_unit;

// Returns from the caller if `call` fails.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const ettin_status tried = (call);                                                         \
        if (tried != ETTIN_OK) return tried;                                                       \
    } while (0)

ettin_status gl_device_open(gl_device *device, ettin_root *root, const ettin_renderer_desc *desc);
// Puts the context in the state that passes start from, and back in OpenGL's initial one but
// for the program's framebuffers.
void gl_device_take_context(gl_device *device);
void gl_device_return_context(const gl_device *device);
// Makes pixels pass to and from plain memory, with no gaps. Taking the context does so too.
void gl_device_prepare_transfers(const gl_device *device);
// Drops the errors that the program left. Taking the context does so too.
void gl_device_forget_errors(const gl_device *device);
// Reports what has gone wrong in the driver since.
ettin_status gl_device_check(const gl_device *device);
ettin_status gl_device_check_side(const gl_device *device, uint32_t width, uint32_t height);

void gl_bind_texture(const gl_device *device, gl_unit unit, GLenum kind, GLuint texture);
// Feeds an attribute of the bound vertex array from the bound buffer.
void gl_feed_attribute(const gl_device *device, GLuint attribute, GLint count, GLenum type,
                       size_t stride, size_t offset);

static inline void gl_set_switch(const gl_device *device, GLenum name, bool on) {
    (on ? device->gl.Enable : device->gl.Disable)(name);
}

// OpenGL takes offsets into buffers as pointers.
static inline const void *gl_offset(size_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}

// An array that shaders index, replaced whole for each pass.
typedef struct {
    GLuint buffer, texture;
} gl_table;

// `format` is GL_RGBA32F or GL_R32I.
ettin_status gl_table_fill(const gl_device *device, gl_table *table, gl_unit unit, GLenum format,
                           const void *data, size_t size);
void gl_table_release(const gl_device *device, gl_table *table);

#endif
