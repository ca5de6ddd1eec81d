// Each cascade's casters come from a cull of their own, so what the view cannot see still shades
// it.
#include "shadows.h"

#include "queue_pass.h"

#include <float.h>
#include <math.h>

// The filter would blur away the shadow of anything narrower.
static const float least_caster_texels = 2;

static void resize(const gl_device *device, gl_shadows *shadows, uint32_t side, uint32_t count) {
    const GladGLContext *gl = &device->gl;
    if (shadows->side == side && shadows->count >= count) return;
    gl_shadows_release(device, shadows);
    gl->GenTextures(1, &shadows->maps);
    gl_bind_texture(device, UNIT_UPLOAD, GL_TEXTURE_2D_ARRAY, shadows->maps);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, (GLsizei)side, (GLsizei)side,
                   (GLsizei)count, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    static const struct {
        GLenum name;
        GLint value;
    } sampling[] = {
        {GL_TEXTURE_MIN_FILTER, GL_LINEAR},    {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE},
        {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE}, {GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE},
        {GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL},
    };
    for (size_t i = 0; i < sizeof sampling / sizeof *sampling; i++)
        gl->TexParameteri(GL_TEXTURE_2D_ARRAY, sampling[i].name, sampling[i].value);

    gl->GenFramebuffers(1, &shadows->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    gl->DrawBuffer(GL_NONE);
    gl->ReadBuffer(GL_NONE);
    shadows->side = side;
    shadows->count = count;
}

// The companion stands at the view's eye, so that draw distances mean the same to both. It picks
// the same levels of detail too, since a surface would be shaded by any other level of itself.
static const ettin_queue *find_casters(ettin_camera *camera, const ettin_camera_view *seen,
                                       const gl_cascades *fit, const gl_cascade *cascade) {
    const float magnification = fabsf(seen->projection.columns[1][1]) * cascade->lens.height / 2;
    const ettin_camera_desc viewer = ettin_camera_describe(camera);
    const float texel = cascade->width / (float)fit->map_side;
    const ettin_camera_desc desc = {
        .lens = cascade->lens,
        .pose = {seen->frustum.eye, fit->orientation},
        .visibility_mask = viewer.visibility_mask,
        .lod_bias = (viewer.lod_bias > 0 ? viewer.lod_bias : 1) * magnification,
        .draw_distance = viewer.draw_distance,
        .min_screen_size = least_caster_texels * texel / cascade->lens.height,
        .no_occlusion = true,
        .shadow_casters_only = true,
        .lod_by_distance = !seen->frustum.orthographic,
        .literal = viewer.literal,
    };
    ettin_camera *companion = ettin_camera_companion(camera);
    if (!companion || ettin_camera_edit(companion, &desc) != ETTIN_OK) return NULL;
    return ettin_camera_cull(companion);
}

// From the sunlight's space to the map's, where each coordinate runs from 0 to 1.
static gl_vec4 placing_of(const gl_cascade *cascade) {
    const float scale = 1 / cascade->width;
    const ettin_vec3 center = cascade->center;
    return (gl_vec4){{0.5F - center.x * scale, 0.5F - center.y * scale, 0.5F - center.z * scale},
                     scale};
}

static gl_view_block sun_view(const gl_cascades *fit, const gl_view_block *block, gl_vec4 placing) {
    const ettin_vec3 to_sun = fit->axes[2];
    const ettin_vec3 offset = placing.xyz;
    gl_view_block view = {
        .to_clip = {.columns[3] = {2 * offset.x - 1, 2 * offset.y - 1, offset.z, 1}},
        .eye = block->eye,
        .forward = {{-to_sun.x, -to_sun.y, -to_sun.z}},
        .right = {fit->axes[0]},
        .up = {fit->axes[1]},
    };
    for (int column = 0; column < 3; column++)
        for (int row = 0; row < 3; row++)
            view.to_clip.columns[column][row] =
                block->to_sunlight.columns[column][row] * placing.w * (row < 2 ? 2.0F : 1.0F);
    return view;
}

static void describe(const gl_cascades *fit, gl_view_block *block) {
    for (int row = 0; row < 3; row++) {
        block->to_sunlight.columns[0][row] = fit->axes[row].x;
        block->to_sunlight.columns[1][row] = fit->axes[row].y;
        block->to_sunlight.columns[2][row] = fit->axes[row].z;
    }
    const gl_shadow_slices *slices = &fit->slices;
    for (uint32_t i = 0; i < MAX_CASCADES; i++) {
        if (i < slices->count) block->cascades[i] = placing_of(&fit->cascades[i]);
        block->cascade_starts[i][0] = i < slices->count ? slices->depths[i] : FLT_MAX;
    }
    const float *last = &slices->depths[slices->count - 1];
    block->shadow_fade_start = slices->fades ? last[0] / 4 + last[1] * 3 / 4 : FLT_MAX / 2;
    block->shadow_fade_end = slices->fades ? last[1] : FLT_MAX;
    block->shadow_texel = 1 / (float)fit->map_side;
}

static ettin_status draw_maps(const gl_shadows *shadows, gl_painter *painter, ettin_camera *camera,
                              const ettin_camera_view *seen, const gl_cascades *fit,
                              const gl_view_block *block, uint32_t *draws) {
    const GladGLContext *gl = &painter->device->gl;
    for (GLint i = 0; i < (GLint)fit->slices.count; i++) {
        const ettin_queue *casters = find_casters(camera, seen, fit, &fit->cascades[i]);
        if (!casters) return ettin_root_last_error(painter->device->root).status;
        gl->FramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadows->maps, 0, i);
        gl->ClearBufferfv(GL_DEPTH, 0, &(const float){0});

        const gl_view_block view = sun_view(fit, block, block->cascades[i]);
        gl_pass pass = {painter, .depth_only = true};
        TRY(gl_draw_queue(&pass, &view, casters, NULL));
        *draws += pass.draws;
    }
    return ETTIN_OK;
}

ettin_status gl_shadows_draw(gl_shadows *shadows, gl_painter *painter, ettin_camera *camera,
                             const ettin_camera_view *seen, const gl_cascades *fit,
                             gl_view_block *block, uint32_t *draws) {
    const GladGLContext *gl = &painter->device->gl;
    resize(painter->device, shadows, fit->map_side, fit->slices.count);
    describe(fit, block);
    gl->BindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    gl->Viewport(0, 0, (GLsizei)shadows->side, (GLsizei)shadows->side);
    gl->Enable(GL_DEPTH_CLAMP); // a caster nearer to the sun than the map reaches lands on its face
    gl->Enable(GL_POLYGON_OFFSET_FILL);
    gl->PolygonOffset(-1, -2);
    const ettin_status status = draw_maps(shadows, painter, camera, seen, fit, block, draws);
    gl->Disable(GL_POLYGON_OFFSET_FILL);
    gl->Disable(GL_DEPTH_CLAMP);
    gl_bind_texture(painter->device, UNIT_SHADOW_MAP, GL_TEXTURE_2D_ARRAY, shadows->maps);
    return status;
}

void gl_shadows_release(const gl_device *device, gl_shadows *shadows) {
    device->gl.DeleteFramebuffers(1, &shadows->framebuffer);
    device->gl.DeleteTextures(1, &shadows->maps);
    *shadows = (gl_shadows){0};
}
