// Turns views and the draws in them into OpenGL's state.
#include "pass.h"

#include "materials.h"
#include "meshes.h"

ettin_status gl_painter_start(gl_painter *painter, const gl_device *device) {
    const GladGLContext *gl = &device->gl;
    TRY(gl_cache_start(&painter->cache, device));
    painter->device = device;
    gl->GenBuffers(1, &painter->view_buffer);
    gl->GenBuffers(1, &painter->instance_buffer);
    gl->GenBuffers(1, &painter->tint_buffer);
    gl->GenBuffers(1, &painter->vertex_buffer);
    gl->GenVertexArrays(1, &painter->empty_array);
    painter->billboard_array = gl_make_instanced_array(device);
    gl->BindVertexArray(0);
    return ETTIN_OK;
}

void gl_painter_stop(gl_painter *painter) {
    const gl_device *device = painter->device;
    gl_cache_stop(&painter->cache);
    gl_programs_release(device, &painter->programs);
    gl_draw_list_release(device->root, &painter->list);
    gl_table_release(device, &painter->joints);
    gl_table_release(device, &painter->morphs);
    device->gl.DeleteBuffers(4, (const GLuint[]){painter->view_buffer, painter->instance_buffer,
                                                 painter->tint_buffer, painter->vertex_buffer});
    device->gl.DeleteVertexArrays(2,
                                  (const GLuint[]){painter->billboard_array, painter->empty_array});
}

void gl_pass_begin(gl_pass *pass, const gl_view_block *view) {
    const GladGLContext *gl = &pass->painter->device->gl;
    gl_view_block block = *view;
    // Without the extension, clip space runs from -1, and depth is only as fine as 24 bits.
    for (int i = 0; i < 4 && !gl->ARB_clip_control; i++)
        block.to_clip.columns[i][2] = 2 * block.to_clip.columns[i][2] - block.to_clip.columns[i][3];
    gl->BindBuffer(GL_UNIFORM_BUFFER, pass->painter->view_buffer);
    gl->BufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
    // Last, because in OpenGL 3.3 this binds only as much of the buffer as there is at the time.
    gl->BindBufferBase(GL_UNIFORM_BUFFER, 0, pass->painter->view_buffer);
}

void gl_pass_end(const gl_pass *pass) {
    const GladGLContext *gl = &pass->painter->device->gl;
    gl->Disable(GL_BLEND);
    gl->Disable(GL_CULL_FACE);
    gl->Disable(GL_CLIP_DISTANCE0);
    gl->Disable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    gl->DepthMask(GL_TRUE);
}

static ettin_status use_program(gl_pass *pass, gl_features features) {
    const gl_device *device = pass->painter->device;
    gl_set_switch(device, GL_CLIP_DISTANCE0, features & FEATURE(CLIPPED));
    return gl_programs_use(device, &pass->painter->programs, features, &pass->program);
}

ettin_status gl_pass_use(gl_pass *pass, const ettin_material_desc *material, gl_features geometry) {
    if (material == pass->material && geometry == pass->geometry) return ETTIN_OK;
    const gl_device *device = pass->painter->device;
    const gl_features features =
        pass->depth_only ? gl_material_depth_features(material, geometry)
                         : gl_material_features(device, material, pass->features | geometry);
    if (!pass->program.name || pass->program.features != features) TRY(use_program(pass, features));
    TRY(gl_material_use(&pass->painter->cache, &pass->program, material));
    // A wall of one face stops the sun from either side.
    gl_set_switch(device, GL_CULL_FACE,
                  !material->two_sided && !pass->depth_only && !(features & FEATURE(BILLBOARD)));
    pass->material = material;
    pass->geometry = geometry;
    return ETTIN_OK;
}

ettin_status gl_pass_draw_sky(gl_pass *pass) {
    const GladGLContext *gl = &pass->painter->device->gl;
    gl_pass_end(pass);
    pass->material = NULL;
    const gl_features sun = pass->features & EVERY_SUN ? ONE_SUN : 0;
    const gl_features shared = pass->features & (FEATURE(FOG) | FEATURE(SKY_BOX));
    TRY(use_program(pass, FEATURE(SKY) | sun | shared));
    gl->DepthMask(GL_FALSE);
    gl->BindVertexArray(pass->painter->empty_array);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    return ETTIN_OK;
}
