// A pass: draws from one point of view into the bound framebuffer, and the state they share.
#ifndef RENDER_GL_PASS_H
#define RENDER_GL_PASS_H

#include "cache.h"
#include "draw_list.h"
#include "programs.h"
#include "view_block.h"

// What passes keep from one to the next.
typedef struct {
    const gl_device *device;
    gl_cache cache;
    gl_programs programs;
    gl_draw_list list;
    gl_table joints, morphs;
    GLuint view_buffer, instance_buffer, tint_buffer, vertex_buffer;
    GLuint billboard_array, empty_array;
} gl_painter;

ettin_status gl_painter_start(gl_painter *painter, const gl_device *device);
void gl_painter_stop(gl_painter *painter);

typedef struct {
    gl_painter *painter;
    gl_features features; // of the view: its lights, shadows, sky, fog and clip plane
    bool depth_only;
    uint32_t draws;
    uint64_t triangles;

    // What is set, so that it need not be set again.
    gl_program program;
    const ettin_material_desc *material;
    gl_features geometry;
} gl_pass;

// Start with only the first three fields set. Ending leaves the state that passes start from.
void gl_pass_begin(gl_pass *pass, const gl_view_block *view);
void gl_pass_end(const gl_pass *pass);

// Sets the program and all state for a material. `geometry` is the features of its vertices.
ettin_status gl_pass_use(gl_pass *pass, const ettin_material_desc *material, gl_features geometry);
// Fills all that nothing has yet been drawn over.
ettin_status gl_pass_draw_sky(gl_pass *pass);

#endif
