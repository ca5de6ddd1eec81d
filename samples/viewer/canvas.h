// Rectangles and text over the picture, in pixels from the top left.
#ifndef VIEWER_CANVAS_H
#define VIEWER_CANVAS_H

#include <ettin/ettin.h>

enum { CANVAS_MAX_LINE = 256 }; // bytes; the rest of a line is left out

typedef struct {
    float x, y, width, height;
} rectangle;

typedef struct {
    ettin_root *root;
    float width, height;
    float scale, line_height; // of text
    ettin_overlay_vertex *vertices;
    uint32_t count, capacity;
} overlay_canvas;

// Empties it, for a frame of this size.
void canvas_begin(overlay_canvas *canvas, uint32_t width, uint32_t height);
// Draws what has been added, and empties it. Each rectangle shows all of `texture`, if given.
ettin_status canvas_flush(overlay_canvas *canvas, ettin_renderer *renderer,
                          const ettin_texture *texture);
void canvas_release(overlay_canvas *canvas);

void canvas_fill(overlay_canvas *canvas, rectangle area, ettin_color color);
// One line. The font has only ASCII; any other character shows as a question mark.
void canvas_text(overlay_canvas *canvas, float x, float y, ettin_color color, const char *text);
float canvas_text_width(const overlay_canvas *canvas, const char *text);
// Text on a dark plate.
void canvas_label(overlay_canvas *canvas, float x, float y, ettin_color color, const char *text);

#endif
