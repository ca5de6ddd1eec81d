// Opening a context's OpenGL, and the state that the renderer keeps it in.
#include "device.h"

#include <string.h>

static GLADapiproc find_function(void *user, const char *name) {
    const ettin_renderer_desc *desc = user;
    const void *address = desc->get_proc_address(name);
    GLADapiproc function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

ettin_status gl_device_open(gl_device *device, ettin_root *root, const ettin_renderer_desc *desc) {
    const GladGLContext *gl = &device->gl;
    if (!desc->get_proc_address)
        return ettin_fail(root, ETTIN_INVALID,
                          "RenderSystem_GL needs get_proc_address, such as SDL_GL_GetProcAddress");
    ettin_renderer_desc source = *desc;
    if (gladLoadGLContextUserPtr(&device->gl, find_function, &source) < GLAD_MAKE_VERSION(3, 3))
        return ettin_fail(root, ETTIN_UNSUPPORTED,
                          "RenderSystem_GL needs a current context of OpenGL 3.3 or later");

    device->root = root;
    GLint profile = 0;
    gl->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    device->has_legacy_state = profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &device->max_side);
    gl->GetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &device->max_table_texels);
    gl->GetIntegerv(GL_MAX_SAMPLES, &device->samples);
    if (desc->samples < (uint32_t)device->samples) device->samples = (GLint)desc->samples;
    // To OpenGL, one sample asks for the least multisampling and zero asks for none.
    if (device->samples == 1) device->samples = 0;
    return ETTIN_OK;
}

// A core context refuses these names.
static void reset_legacy_state(const GladGLContext *gl) {
    enum { LINE_STIPPLE = 0x0B24, POLYGON_STIPPLE = 0x0B42, ALPHA_TEST = 0x0BC0 };
    gl->Disable(LINE_STIPPLE);
    gl->Disable(POLYGON_STIPPLE);
    gl->Disable(ALPHA_TEST);
}

static void reset_state(const GladGLContext *gl) {
    enum { CLIP_DISTANCES = 8 };
    static const GLenum switches[] = {
        GL_BLEND,
        GL_COLOR_LOGIC_OP,
        GL_CULL_FACE,
        GL_DEPTH_CLAMP,
        GL_DEPTH_TEST,
        GL_FRAMEBUFFER_SRGB,
        GL_PRIMITIVE_RESTART,
        GL_PROGRAM_POINT_SIZE,
        GL_RASTERIZER_DISCARD,
        GL_SCISSOR_TEST,
        GL_STENCIL_TEST,
        GL_POLYGON_OFFSET_FILL,
        GL_POLYGON_SMOOTH,
        GL_LINE_SMOOTH,
        GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_SAMPLE_ALPHA_TO_ONE,
        GL_SAMPLE_COVERAGE,
        GL_SAMPLE_MASK,
        GL_TEXTURE_CUBE_MAP_SEAMLESS,
    };
    for (size_t i = 0; i < sizeof switches / sizeof *switches; i++) gl->Disable(switches[i]);
    for (GLenum i = 0; i < CLIP_DISTANCES; i++) gl->Disable(GL_CLIP_DISTANCE0 + i);
    gl->BindVertexArray(0);
    gl->BindBuffer(GL_ARRAY_BUFFER, 0);
    gl->UseProgram(0);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->DepthMask(GL_TRUE);
    gl->DepthRange(0, 1);
    gl->LineWidth(1);
    gl->CullFace(GL_BACK);
    gl->FrontFace(GL_CCW);
    gl->BlendEquation(GL_FUNC_ADD);
    gl->BlendFunc(GL_ONE, GL_ZERO);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    gl->Enable(GL_MULTISAMPLE);
    for (GLuint unit = 0; unit < UNIT_UPLOAD; unit++) gl->BindSampler(unit, 0);
}

void gl_device_prepare_transfers(const gl_device *device) {
    static const GLenum paddings[] = {
        GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_ROWS,   GL_PACK_SKIP_PIXELS,
        GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
    };
    const GladGLContext *gl = &device->gl;
    for (size_t i = 0; i < sizeof paddings / sizeof *paddings; i++) gl->PixelStorei(paddings[i], 0);
    gl->PixelStorei(GL_PACK_ALIGNMENT, 4);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 4);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

// A driver may hold one error of each kind, and gives them up one at a time.
void gl_device_forget_errors(const gl_device *device) {
    enum { ERROR_KINDS = 8 };
    for (int i = 0; i < ERROR_KINDS; i++)
        if (device->gl.GetError() == GL_NO_ERROR) return;
}

void gl_device_take_context(gl_device *device) {
    const GladGLContext *gl = &device->gl;
    gl_device_forget_errors(device);
    gl_device_prepare_transfers(device);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &device->host_drawn);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &device->host_read);
    reset_state(gl);
    if (device->has_legacy_state) reset_legacy_state(gl);
    gl->Enable(GL_FRAMEBUFFER_SRGB);
    gl->Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    gl->DepthFunc(GL_GEQUAL);
    gl->PointSize(2);
    if (gl->ARB_clip_control) gl->ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
}

void gl_device_return_context(const gl_device *device) {
    const GladGLContext *gl = &device->gl;
    reset_state(gl);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)device->host_drawn);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)device->host_read);
    gl->DepthFunc(GL_LESS);
    gl->PointSize(1);
    if (gl->ARB_clip_control) gl->ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
}

ettin_status gl_device_check(const gl_device *device) {
    const GLenum error = device->gl.GetError();
    if (error == GL_NO_ERROR) return ETTIN_OK;
    if (error == GL_OUT_OF_MEMORY)
        return ettin_fail(device->root, ETTIN_OUT_OF_MEMORY, "OpenGL is out of memory");
    return ettin_fail(device->root, ETTIN_PLUGIN_FAULT, "OpenGL reported error 0x%04X", error);
}

ettin_status gl_device_check_side(const gl_device *device, uint32_t width, uint32_t height) {
    if (width <= (uint32_t)device->max_side && height <= (uint32_t)device->max_side)
        return ETTIN_OK;
    return ettin_fail(device->root, ETTIN_TOO_LARGE,
                      "%u by %u pixels is past this OpenGL's limit of %d a side", width, height,
                      device->max_side);
}

void gl_bind_texture(const gl_device *device, gl_unit unit, GLenum kind, GLuint texture) {
    device->gl.ActiveTexture(GL_TEXTURE0 + unit);
    device->gl.BindTexture(kind, texture);
}

void gl_feed_attribute(const gl_device *device, GLuint attribute, GLint count, GLenum type,
                       size_t stride, size_t offset) {
    device->gl.EnableVertexAttribArray(attribute);
    device->gl.VertexAttribPointer(attribute, count, type, GL_FALSE, (GLsizei)stride,
                                   gl_offset(offset));
}

ettin_status gl_table_fill(const gl_device *device, gl_table *table, gl_unit unit, GLenum format,
                           const void *data, size_t size) {
    const GladGLContext *gl = &device->gl;
    const size_t texels = size / (format == GL_RGBA32F ? 4 * sizeof(float) : sizeof(int32_t));
    if (texels > (size_t)device->max_table_texels)
        return ettin_fail(device->root, ETTIN_TOO_LARGE,
                          "the view has more %s than this OpenGL can hold",
                          unit == UNIT_JOINTS   ? "joints"
                          : unit == UNIT_MORPHS ? "morph weights"
                                                : "lights");
    if (!table->buffer) {
        gl->GenBuffers(1, &table->buffer);
        gl->GenTextures(1, &table->texture);
    }
    gl->BindBuffer(GL_TEXTURE_BUFFER, table->buffer);
    gl->BufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)size, data, GL_STREAM_DRAW);
    gl_bind_texture(device, unit, GL_TEXTURE_BUFFER, table->texture);
    gl->TexBuffer(GL_TEXTURE_BUFFER, format, table->buffer);
    return ETTIN_OK;
}

void gl_table_release(const gl_device *device, gl_table *table) {
    device->gl.DeleteTextures(1, &table->texture);
    device->gl.DeleteBuffers(1, &table->buffer);
}
