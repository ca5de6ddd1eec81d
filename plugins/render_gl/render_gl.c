// RenderSystem_GL: the render system's vtable on OpenGL 3.3 core, and the order of a frame.
#include "immediate.h"
#include "lights.h"
#include "materials.h"
#include "meshes.h"
#include "queue_pass.h"
#include "shadows.h"
#include "textures.h"

typedef struct {
    ettin_renderer base;
    gl_device device;
    gl_painter painter;
    gl_lights lights;
    gl_shadows shadows;
    gl_target frame;
} gl_renderer;

static ettin_renderer *create(ettin_root *root, const ettin_renderer_desc *desc) {
    gl_renderer *renderer = ettin_allocate(root, 1, sizeof *renderer);
    if (renderer && gl_device_open(&renderer->device, root, desc) == ETTIN_OK &&
        gl_painter_start(&renderer->painter, &renderer->device) == ETTIN_OK)
        return &renderer->base;
    ettin_free(root, renderer);
    return NULL;
}

static void destroy(ettin_renderer *base) {
    gl_renderer *renderer = (gl_renderer *)base;
    const gl_device *device = &renderer->device;
    if (base->frame == ETTIN_FRAME_BEGUN) gl_device_return_context(device);
    gl_target_release(device, &renderer->frame);
    gl_shadows_release(device, &renderer->shadows);
    gl_lights_release(device, &renderer->lights);
    gl_painter_stop(&renderer->painter);
    ettin_free(base->root, renderer);
}

static ettin_status begin_frame(ettin_renderer *base, uint32_t width, uint32_t height) {
    gl_renderer *renderer = (gl_renderer *)base;
    gl_device_take_context(&renderer->device);
    gl_cache_sweep(&renderer->painter.cache);
    const ettin_status status = gl_target_reset(&renderer->device, &renderer->frame, width, height);
    if (status != ETTIN_OK) gl_device_return_context(&renderer->device);
    return status;
}

// Takes the feature away if this view is to have none.
static ettin_status draw_shadows(gl_renderer *renderer, const ettin_render_view *view,
                                 const ettin_camera_view *camera, gl_view_block *block,
                                 gl_features *features) {
    const uint32_t map_side =
        renderer->frame.width * renderer->frame.height > 800 * 600 ? 2048 : 1024;
    gl_shadow_slices slices = {0};
    gl_cascades fit;
    if (*features & FEATURE(SHADOWS) && !view->no_shadows)
        TRY(gl_shadow_slices_choose(&slices, view, camera));
    if (gl_cascades_fit(&fit, &camera->frustum, block->to_sun[0].xyz, &slices, map_side))
        return gl_shadows_draw(&renderer->shadows, &renderer->painter, view->camera, camera, &fit,
                               block, &renderer->base.counts.shadow_draws);
    *features &= ~FEATURE(SHADOWS);
    return ETTIN_OK;
}

static gl_features view_features(const ettin_environment *around, const ettin_frustum *frustum) {
    gl_features features = around->sky_box[0] ? FEATURE(SKY_BOX) : 0;
    if (around->tone_mapping == ETTIN_TONE_CLIP) features |= FEATURE(HARD_TONES);
    if (around->fog_mode != ETTIN_FOG_NONE) features |= FEATURE(FOG);
    return frustum->plane_mask >> ETTIN_PLANE_CLIP & 1 ? features | FEATURE(CLIPPED) : features;
}

static void open_viewport(const GladGLContext *gl, const gl_target *target, ettin_viewport port) {
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    gl->Viewport(port.x, port.y, port.width, port.height);
    gl->Scissor(port.x, port.y, port.width, port.height);
    gl->Enable(GL_SCISSOR_TEST);
    gl->ClearBufferfv(GL_DEPTH, 0, &(const float){0});
}

static ettin_status draw_scene(gl_renderer *renderer, const ettin_render_view *view,
                               const gl_target *target) {
    ettin_camera_view camera;
    TRY(ettin_camera_get_view(view->camera, ETTIN_DEPTH_REVERSED, &camera));
    const ettin_environment environment = ettin_scene_environment(view->queue->scene);
    gl_view_block block = {0};
    gl_view_block_set_camera(&block, &camera, view->viewport);
    gl_view_block_set_environment(&block, &environment);

    gl_pass pass = {&renderer->painter, view_features(&environment, &camera.frustum)};
    if (environment.sky_box[0])
        TRY(gl_texture_bind_sky_box(&renderer->painter.cache, environment.sky_box));
    TRY(gl_lights_prepare(&renderer->device, &renderer->lights, view->queue, &block,
                          &pass.features));
    TRY(draw_shadows(renderer, view, &camera, &block, &pass.features));

    open_viewport(&renderer->device.gl, target, view->viewport);
    TRY(gl_draw_queue(&pass, &block, view->queue, &camera.frustum));
    renderer->base.counts.draws += pass.draws;
    renderer->base.counts.triangles += pass.triangles;
    return gl_draw_debug_shapes(&renderer->painter, &block, view);
}

static ettin_status draw_view(ettin_renderer *base, const ettin_render_view *view) {
    gl_renderer *renderer = (gl_renderer *)base;
    const GladGLContext *gl = &renderer->device.gl;
    const gl_target *target = &renderer->frame;
    if (view->target) TRY(gl_texture_target(&renderer->painter.cache, view->target, &target));

    gl->Enable(GL_DEPTH_TEST);
    const ettin_status status = draw_scene(renderer, view, target);
    gl->Disable(GL_DEPTH_TEST);
    gl->Disable(GL_SCISSOR_TEST);
    if (view->target) gl_texture_finish(&renderer->device, target);
    return status;
}

static ettin_status draw_overlay(ettin_renderer *base, const ettin_overlay_vertex *vertices,
                                 uint32_t count, const ettin_texture *texture) {
    gl_renderer *renderer = (gl_renderer *)base;
    const gl_target *frame = &renderer->frame;
    renderer->device.gl.BindFramebuffer(GL_FRAMEBUFFER, frame->drawn);
    renderer->device.gl.Viewport(0, 0, frame->width, frame->height);
    return gl_draw_overlay(&renderer->painter,
                           (ettin_vec2){(float)frame->width, (float)frame->height}, vertices, count,
                           texture);
}

static ettin_status end_frame(ettin_renderer *base) {
    const gl_renderer *renderer = (gl_renderer *)base;
    const gl_target *frame = &renderer->frame;
    gl_target_resolve(&renderer->device, frame);
    gl_target_present(&renderer->device, frame);
    renderer->device.gl.Viewport(0, 0, frame->width, frame->height);
    gl_device_return_context(&renderer->device);
    return gl_device_check(&renderer->device);
}

static ettin_status read_pixels(ettin_renderer *base, uint8_t *pixels) {
    const gl_renderer *renderer = (gl_renderer *)base;
    const GladGLContext *gl = &renderer->device.gl;
    gl_device_forget_errors(&renderer->device);
    gl_device_prepare_transfers(&renderer->device);
    GLint bound = 0;
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &bound);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, renderer->frame.resolved);
    gl->ReadPixels(0, 0, renderer->frame.width, renderer->frame.height, GL_RGBA, GL_UNSIGNED_BYTE,
                   pixels);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)bound);
    return gl_device_check(&renderer->device);
}

static ettin_status preload(ettin_renderer *base, const ettin_mesh *mesh,
                            const ettin_material *material, size_t *budget) {
    gl_cache *cache = &((gl_renderer *)base)->painter.cache;
    if (mesh) TRY(gl_mesh_preload(cache, mesh, budget));
    return gl_material_preload(cache, ettin_material_describe(material), budget);
}

static ettin_status install(ettin_root *root, void **state) {
    static const ettin_render_system system = {
        .size = sizeof system,
        .name = "OpenGL",
        .create = create,
        .destroy = destroy,
        .begin_frame = begin_frame,
        .draw_view = draw_view,
        .draw_overlay = draw_overlay,
        .end_frame = end_frame,
        .read_pixels = read_pixels,
        .preload = preload,
    };
    (void)state;
    return ettin_root_add_render_system(root, &system);
}

ETTIN_PLUGIN(render_gl, .name = "RenderSystem_GL", .install = install);
