// Rectangles and text over the picture, in pixels from the top left.
#ifndef VIEWER_CANVAS_H
#define VIEWER_CANVAS_H

#include "font.h"

typedef struct {
    float x, y, width, height;
} rectangle;

typedef struct {
    ettin_root *root;
    float width, height;
    float scale, line_height; // of text
    overlay_font font;
    ettin_overlay_vertex *vertices;
    uint32_t count, capacity;
} overlay_canvas;

// Empties it, for a frame of this size.
void canvas_begin(overlay_canvas *canvas, uint32_t width, uint32_t height);
// Draws what has been added, and empties it.
void canvas_flush(overlay_canvas *canvas, ettin_renderer *renderer);
void canvas_release(overlay_canvas *canvas);

void canvas_fill(overlay_canvas *canvas, rectangle area, ettin_color color);
// Draws at once, over what has been added.
void canvas_picture(overlay_canvas *canvas, ettin_renderer *renderer, rectangle area,
                    const ettin_texture *texture);

// One line of UTF-8; and as much of one as fits in `room`.
void canvas_text(overlay_canvas *canvas, float x, float y, ettin_color color, const char *text);
void canvas_text_within(overlay_canvas *canvas, float x, float y, float room, ettin_color color,
                        const char *text);
float canvas_text_width(const overlay_canvas *canvas, const char *text);
// Text on a dark plate.
void canvas_label(overlay_canvas *canvas, float x, float y, ettin_color color, const char *text);
// Labels, wrapped to the canvas so that the last ends at `bottom`. Returns where the first begins.
float canvas_notice(overlay_canvas *canvas, float bottom, ettin_color color, const char *text);

#endif
