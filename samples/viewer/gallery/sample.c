// The list of samples, and the views that they add to the frame.
#include "gallery/sample.h"

#include <cglm/cglm.h>
#include <string.h>

const sample *const gallery[SAMPLE_COUNT] = {
    &city_sample,      &rooms_sample, &occluders_sample, &forest_sample,  &lights_sample,
    &animation_sample, &views_sample, &queries_sample,   &portals_sample, &streaming_sample,
};

ettin_viewport viewport_of(rectangle area, uint32_t width, uint32_t height) {
    const float across = (float)width, down = (float)height;
    const float left = floorf(area.x * across), top = floorf(area.y * down);
    const float right = fmaxf(left + 1, floorf((area.x + area.width) * across));
    const float bottom = fmaxf(top + 1, floorf((area.y + area.height) * down));
    return (ettin_viewport){(int32_t)left, (int32_t)top, (int32_t)(right - left),
                            (int32_t)(bottom - top)};
}

float aspect_of(ettin_viewport viewport) { return (float)viewport.width / (float)viewport.height; }

// In a small picture, captions would cover what they name.
static bool has_room_for_captions(const overlay_canvas *canvas) {
    return canvas->height >= 25 * canvas->line_height;
}

static void draw_border(overlay_canvas *canvas, ettin_viewport viewport, const char *caption) {
    const float x = (float)viewport.x, y = (float)viewport.y, line = canvas->scale;
    const float width = (float)viewport.width, height = (float)viewport.height;
    const rectangle sides[] = {{x - line, y - line, width + 2 * line, 2 * line},
                               {x - line, y + height - line, width + 2 * line, 2 * line},
                               {x - line, y, 2 * line, height},
                               {x + width - line, y, 2 * line, height}};
    for (uint32_t i = 0; i < COUNT_OF(sides); i++) canvas_fill(canvas, sides[i], rgb(0x10141c));
    if (has_room_for_captions(canvas)) canvas_label(canvas, x, y, rgb(0xf2f4f8), caption);
}

void draw_inset(const sample_frame *frame, ettin_camera *camera, rectangle area,
                const char *caption) {
    const ettin_viewport viewport = viewport_of(area, frame->width, frame->height);
    ettin_camera_desc desc = ettin_camera_describe(camera);
    desc.lens.aspect = aspect_of(viewport);
    desc.no_occlusion = frame->no_occlusion;
    ettin_camera_edit(camera, &desc);

    const ettin_render_view view = {.camera = camera,
                                    .queue = ettin_camera_cull(camera),
                                    .viewport = viewport,
                                    .no_shadows = frame->no_shadows,
                                    .shadow_distance = frame->main.shadow_distance};
    ettin_renderer_draw_view(frame->renderer, &view);
    draw_border(frame->canvas, viewport, caption);
}

bool project_point(ettin_camera *camera, ettin_viewport viewport, ettin_vec3 point,
                   ettin_vec2 *pixel) {
    ettin_camera_view view;
    if (ettin_camera_get_view(camera, ETTIN_DEPTH_MINUS_ONE_TO_ONE, &view) != ETTIN_OK ||
        ettin_frustum_test_point(&view.frustum, point) == ETTIN_OUTSIDE)
        return false;

    mat4 matrices[2]; // copies, because cglm needs its own alignment
    memcpy(matrices[0], &view.view, sizeof(mat4));
    memcpy(matrices[1], &view.projection, sizeof(mat4));
    vec4 clip = {point.x, point.y, point.z, 1};
    glm_mat4_mulv(matrices[0], clip, clip);
    glm_mat4_mulv(matrices[1], clip, clip);
    *pixel = (ettin_vec2){(float)viewport.x + (float)viewport.width * (1 + clip[0] / clip[3]) / 2,
                          (float)viewport.y + (float)viewport.height * (1 - clip[1] / clip[3]) / 2};
    return true;
}

void draw_caption(const sample_frame *frame, ettin_vec3 point, const char *text) {
    overlay_canvas *canvas = frame->canvas;
    ettin_vec2 pixel;
    if (!has_room_for_captions(canvas) ||
        !project_point(frame->main.camera, frame->main.viewport, point, &pixel))
        return;
    canvas_label(canvas, pixel.x - canvas_text_width(canvas, text) / 2 - 5 * canvas->scale,
                 pixel.y - canvas->line_height / 2, rgb(0xf2f4f8), text);
}
