// Draws vertices that the program hands over each frame: debug shapes and the overlay.
#ifndef RENDER_GL_IMMEDIATE_H
#define RENDER_GL_IMMEDIATE_H

#include "pass.h"

ettin_status gl_draw_debug_shapes(gl_painter *painter, const gl_view_block *block,
                                  const ettin_render_view *view);
// `size` is the viewport's, in pixels.
ettin_status gl_draw_overlay(gl_painter *painter, ettin_vec2 size,
                             const ettin_overlay_vertex *vertices, uint32_t count,
                             const ettin_texture *texture);

#endif
