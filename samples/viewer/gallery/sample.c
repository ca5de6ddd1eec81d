// The list of samples, and the views that they add to the frame.
#include "gallery/sample.h"

const sample *const gallery[SAMPLE_COUNT] = {
    &city_sample,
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

static void draw_border(overlay_canvas *canvas, ettin_viewport viewport, const char *caption) {
    const float x = (float)viewport.x, y = (float)viewport.y, line = canvas->scale;
    const float width = (float)viewport.width, height = (float)viewport.height;
    const rectangle sides[] = {{x - line, y - line, width + 2 * line, 2 * line},
                               {x - line, y + height - line, width + 2 * line, 2 * line},
                               {x - line, y, 2 * line, height},
                               {x + width - line, y, 2 * line, height}};
    for (uint32_t i = 0; i < COUNT_OF(sides); i++) canvas_fill(canvas, sides[i], rgb(0x10141c));
    if (canvas_text_width(canvas, caption) < width / 2)
        canvas_label(canvas, x, y, rgb(0xf2f4f8), caption);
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
                                    .shadow_distance = frame->main.shadow_distance};
    ettin_renderer_draw_view(frame->renderer, &view);
    draw_border(frame->canvas, viewport, caption);
}
