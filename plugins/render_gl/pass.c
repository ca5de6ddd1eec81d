// Turns views and materials into OpenGL's state.
#include "pass.h"

#include "meshes.h"
#include "textures.h"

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
    device->gl.DeleteBuffers(4, (const GLuint[]){painter->view_buffer, painter->instance_buffer,
                                                 painter->tint_buffer, painter->vertex_buffer});
    device->gl.DeleteVertexArrays(2,
                                  (const GLuint[]){painter->billboard_array, painter->empty_array});
}

static void set_switch(const GladGLContext *gl, GLenum name, bool on) {
    (on ? gl->Enable : gl->Disable)(name);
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

static gl_features color_features(const ettin_material_desc *material) {
    if (!material->base_color_map) return 0;
    return FEATURE_BASE_COLOR_MAP | (material->screen_mapped ? FEATURE_SCREEN_MAPPED : 0);
}

static gl_features depth_features(const ettin_material_desc *material, gl_features geometry) {
    const gl_features placing = geometry & (FEATURE_BILLBOARD | FEATURE_SKINNED);
    if (material->alpha_mode != ETTIN_ALPHA_MASK) return placing | FEATURE_UNLIT;
    return placing | FEATURE_UNLIT | FEATURE_MASK | (geometry & FEATURE_COLORS) |
           (color_features(material) & FEATURE_BASE_COLOR_MAP);
}

static gl_features choose_features(const gl_pass *pass, const ettin_material_desc *material,
                                   gl_features geometry) {
    if (pass->depth_only) return depth_features(material, geometry);
    gl_features features = pass->features | geometry | color_features(material);
    if (material->alpha_mode == ETTIN_ALPHA_MASK)
        features |= pass->painter->device->samples ? FEATURE_SMOOTH_MASK : FEATURE_MASK;
    else if (material->alpha_mode != ETTIN_ALPHA_OPAQUE)
        features |= FEATURE_TRANSPARENT;

    const gl_features lighting = FEATURE_NORMALS | FEATURE_SUNS | FEATURE_SHADOWS | FEATURE_LAMPS;
    if (material->unlit || geometry & FEATURE_UNLIT) return (features & ~lighting) | FEATURE_UNLIT;
    if (material->emissive_map) features |= FEATURE_EMISSIVE_MAP;
    if (material->metallic_roughness_map) features |= FEATURE_METALLIC_ROUGHNESS_MAP;
    return features;
}

// The target's own alpha always stays 1.
static void set_blending(const GladGLContext *gl, ettin_alpha_mode mode, gl_features features) {
    static const GLenum factors[][2] = {
        [ETTIN_ALPHA_OPAQUE] = {GL_ONE, GL_ZERO},
        [ETTIN_ALPHA_MASK] = {GL_ONE, GL_ZERO},
        [ETTIN_ALPHA_BLEND] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
        [ETTIN_ALPHA_ADD] = {GL_SRC_ALPHA, GL_ONE},
        [ETTIN_ALPHA_MULTIPLY] = {GL_DST_COLOR, GL_ZERO},
    };
    gl->BlendFuncSeparate(factors[mode][0], factors[mode][1], GL_ZERO, GL_ONE);
    set_switch(gl, GL_BLEND, features & (FEATURE_TRANSPARENT | FEATURE_SMOOTH_MASK));
    set_switch(gl, GL_SAMPLE_ALPHA_TO_COVERAGE, features & FEATURE_SMOOTH_MASK);
    gl->DepthMask(!(features & FEATURE_TRANSPARENT));
}

static ettin_status use_program(gl_pass *pass, gl_features features) {
    const gl_device *device = pass->painter->device;
    set_switch(&device->gl, GL_CLIP_DISTANCE0, features & FEATURE_CLIPPED);
    return gl_programs_use(device, &pass->painter->programs, features, &pass->program);
}

static ettin_status use_material(gl_pass *pass, const ettin_material_desc *material) {
    const GladGLContext *gl = &pass->painter->device->gl;
    const gl_features features = pass->program.features;
    gl_cache *cache = &pass->painter->cache;
    if (features & FEATURE_BASE_COLOR_MAP)
        TRY(gl_texture_bind(cache, material->base_color_map, UNIT_BASE_COLOR_MAP));
    if (features & FEATURE_EMISSIVE_MAP)
        TRY(gl_texture_bind(cache, material->emissive_map, UNIT_EMISSIVE_MAP));
    if (features & FEATURE_METALLIC_ROUGHNESS_MAP)
        TRY(gl_texture_bind(cache, material->metallic_roughness_map, UNIT_METALLIC_ROUGHNESS_MAP));

    // Fog hides light that is added, but must not itself be added a second time.
    const float fog_brightness = material->alpha_mode == ETTIN_ALPHA_ADD ? 0 : 1;
    const ettin_color base = material->base_color;
    const ettin_color glow = material->emissive;
    const float values[3][4] = {
        {base.r, base.g, base.b, base.a},
        {glow.r, glow.g, glow.b, material->alpha_cutoff},
        {material->metallic, 1 - material->smoothness, fog_brightness},
    };
    gl->Uniform4fv(pass->program.material, 3, (const float *)values);
    set_blending(gl, material->alpha_mode, features);
    // A wall of one face stops the sun from either side.
    set_switch(gl, GL_CULL_FACE,
               !material->two_sided && !pass->depth_only && !(features & FEATURE_BILLBOARD));
    pass->material = material;
    return ETTIN_OK;
}

ettin_status gl_pass_use(gl_pass *pass, const ettin_material_desc *material, gl_features geometry) {
    const gl_features features = choose_features(pass, material, geometry);
    const bool same_program = pass->program.name && pass->program.features == features;
    const bool same_material = material == pass->material;
    if (same_program && same_material) return ETTIN_OK;
    if (!same_program) TRY(use_program(pass, features));
    return use_material(pass, material);
}

ettin_status gl_pass_draw_sky(gl_pass *pass) {
    const GladGLContext *gl = &pass->painter->device->gl;
    gl_pass_end(pass);
    const gl_features sun = pass->features & FEATURE_SUNS ? FEATURE_ONE_SUN : 0;
    TRY(use_program(pass, FEATURE_SKY | sun | (pass->features & FEATURE_FOG)));
    gl->DepthMask(GL_FALSE);
    gl->BindVertexArray(pass->painter->empty_array);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    return ETTIN_OK;
}
