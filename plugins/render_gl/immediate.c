// Debug shapes and the overlay, as unlit surfaces with vertex colours.
#include "immediate.h"

// Lifts debug shapes off the surfaces that they outline, by this share of their distance.
static const float debug_lift = 1e-3F;

typedef struct {
    size_t stride, color_offset;
    size_t uv_offset; // 0: none
    GLint position_width;
} vertex_layout;

static const vertex_layout debug_layout = {sizeof(ettin_debug_vertex),
                                           offsetof(ettin_debug_vertex, color), 0, 3};
static const vertex_layout overlay_layout = {sizeof(ettin_overlay_vertex),
                                             offsetof(ettin_overlay_vertex, color),
                                             offsetof(ettin_overlay_vertex, uv), 2};

static const ettin_material_desc solid = {.base_color = {1, 1, 1, 1}, .unlit = true};
static const ettin_material_desc blended = {
    .base_color = {1, 1, 1, 1}, .alpha_mode = ETTIN_ALPHA_BLEND, .two_sided = true, .unlit = true};

static ettin_status draw(gl_pass *pass, const ettin_material_desc *material, GLenum mode,
                         const vertex_layout *layout, const void *vertices, uint32_t count) {
    const gl_device *device = pass->painter->device;
    const GladGLContext *gl = &device->gl;
    if (!count) return ETTIN_OK;
    TRY(gl_pass_use(pass, material, FEATURE(IMMEDIATE) | FEATURE(COLORS)));
    gl->BindVertexArray(pass->painter->empty_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, pass->painter->vertex_buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * layout->stride), vertices, GL_STREAM_DRAW);
    gl_feed_attribute(device, ATTRIBUTE_POSITION, layout->position_width, GL_FLOAT, layout->stride,
                      0);
    gl_feed_attribute(device, ATTRIBUTE_UV, 2, GL_FLOAT, layout->stride, layout->uv_offset);
    gl_feed_attribute(device, ATTRIBUTE_COLOR, 4, GL_FLOAT, layout->stride, layout->color_offset);
    gl->DrawArrays(mode, 0, (GLsizei)count);
    for (GLuint attribute = ATTRIBUTE_POSITION; attribute <= ATTRIBUTE_COLOR; attribute++)
        gl->DisableVertexAttribArray(attribute);
    return ETTIN_OK;
}

ettin_status gl_draw_debug_shapes(gl_painter *painter, const gl_view_block *block,
                                  const ettin_render_view *view) {
    if (!view->line_vertex_count && !view->triangle_vertex_count) return ETTIN_OK;
    gl_view_block lifted = *block;
    // Orthographic depth is linear, and starts from the far plane.
    const float lift = block->is_perspective > 0 ? debug_lift : debug_lift * debug_lift;
    for (int i = 0; i < 4; i++) lifted.to_clip.columns[i][2] *= 1 + lift;

    gl_pass pass = {painter};
    gl_pass_begin(&pass, &lifted);
    ettin_status status =
        draw(&pass, &solid, GL_LINES, &debug_layout, view->lines, view->line_vertex_count);
    if (status == ETTIN_OK)
        status = draw(&pass, &blended, GL_TRIANGLES, &debug_layout, view->triangles,
                      view->triangle_vertex_count);
    gl_pass_end(&pass);
    return status;
}

ettin_status gl_draw_overlay(gl_painter *painter, ettin_vec2 size,
                             const ettin_overlay_vertex *vertices, uint32_t count,
                             const ettin_texture *texture) {
    const gl_view_block pixels = {
        .to_clip = {{{2 / size.x, 0, 0, 0}, {0, 2 / size.y, 0, 0}, {0}, {-1, -1, 0.5F, 1}}}};
    ettin_material_desc material = blended;
    material.mappings[ETTIN_MAP_BASE_COLOR] = *ettin_material_describe(NULL)->mappings;
    material.base_color_map = (ettin_texture *)texture; // only read

    gl_pass pass = {painter};
    gl_pass_begin(&pass, &pixels);
    const ettin_status status =
        draw(&pass, &material, GL_TRIANGLES, &overlay_layout, vertices, count);
    gl_pass_end(&pass);
    return status;
}
