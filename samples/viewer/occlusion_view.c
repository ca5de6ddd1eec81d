// A picture of the culling camera's occlusion buffer, in the corner of the frame.
#include "occlusion_view.h"

enum { PIXEL_COUNT = ETTIN_OCCLUSION_WIDTH * ETTIN_OCCLUSION_HEIGHT };

typedef struct {
    float depths[PIXEL_COUNT];
    uint8_t pixels[PIXEL_COUNT][4];
} buffer_picture;

// On a log scale, which suits a room and a city alike.
static void shade(buffer_picture *picture) {
    float nearest = INFINITY, farthest = 0;
    for (int i = 0; i < PIXEL_COUNT; i++) {
        const float depth = picture->depths[i];
        if (depth > 0) nearest = fminf(nearest, depth);
        if (isfinite(depth)) farthest = fmaxf(farthest, depth);
    }
    for (int i = 0; i < PIXEL_COUNT; i++) {
        const float depth = picture->depths[i];
        const float far = clamp(logf(depth / nearest) / logf(2 * farthest / nearest), 0, 1);
        const float covered = isfinite(depth) ? 1 : 0;
        uint8_t *pixel = picture->pixels[i];
        pixel[0] = (uint8_t)(covered * (255 - 215 * far));
        pixel[1] = (uint8_t)(covered * (225 - 175 * far));
        pixel[2] = (uint8_t)(covered * (150 - 30 * far));
        pixel[3] = 255;
    }
}

static ettin_texture *create_texture(const viewer_state *viewer) {
    buffer_picture *picture = ettin_allocate(viewer->root, 1, sizeof *picture);
    ettin_texture *texture = NULL;
    if (picture && ettin_camera_read_occlusion(viewer->stage.camera, picture->depths) == ETTIN_OK) {
        shade(picture);
        const ettin_texture_desc desc = {.width = ETTIN_OCCLUSION_WIDTH,
                                         .height = ETTIN_OCCLUSION_HEIGHT,
                                         .pixels = picture->pixels[0],
                                         .nearest = true};
        texture = ettin_texture_create(viewer->root, &desc);
    }
    ettin_free(viewer->root, picture);
    return texture;
}

void occlusion_view_draw(viewer_state *viewer) {
    ettin_texture *texture = create_texture(viewer);
    if (!texture) return;

    overlay_canvas *canvas = &viewer->canvas;
    const float zoom = fmaxf(1, roundf(canvas->width / 3 / ETTIN_OCCLUSION_WIDTH));
    const float width = zoom * ETTIN_OCCLUSION_WIDTH,
                height = roundf(width * canvas->height / canvas->width);
    const float margin = canvas->line_height;
    const rectangle area = {canvas->width - width - margin, canvas->height - height - margin, width,
                            height};
    canvas_picture(canvas, viewer->renderer, area, texture);
    canvas_label(canvas, area.x, area.y, rgb(0xf2f4f8), "occlusion buffer");
    ettin_texture_destroy(texture);
}
