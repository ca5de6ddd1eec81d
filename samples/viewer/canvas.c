// Rectangles and text over the picture, in pixels from the top left.
#include "canvas.h"

#include "colors.h"
#include "vectors.h"

#include <stb_easy_font.h>

enum { MAX_GLYPH_QUADS = 32, GLYPH_HEIGHT = 9 };

void canvas_begin(overlay_canvas *canvas, uint32_t width, uint32_t height) {
    canvas->width = (float)width;
    canvas->height = (float)height;
    canvas->scale = floorf(1 + canvas->height / 1000); // the font is sharp only at whole scales
    canvas->line_height = 14 * canvas->scale;
    canvas->count = 0;
}

ettin_status canvas_flush(overlay_canvas *canvas, ettin_renderer *renderer,
                          const ettin_texture *texture) {
    const uint32_t count = canvas->count;
    canvas->count = 0;
    if (count == 0) return ETTIN_OK;
    return ettin_renderer_draw_overlay(renderer, canvas->vertices, count, texture);
}

void canvas_release(overlay_canvas *canvas) { ettin_free(canvas->root, canvas->vertices); }

void canvas_fill(overlay_canvas *canvas, rectangle area, ettin_color color) {
    static const ettin_vec2 corners[] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    const uint32_t needed = canvas->count + COUNT_OF(corners);
    if (ETTIN_RESERVE(canvas->root, canvas->vertices, canvas->capacity, needed) != ETTIN_OK) return;

    for (uint32_t i = 0; i < COUNT_OF(corners); i++) {
        const ettin_vec2 uv = corners[i];
        const ettin_vec2 position = {area.x + uv.x * area.width, area.y + uv.y * area.height};
        canvas->vertices[canvas->count++] = (ettin_overlay_vertex){position, uv, color};
    }
}

// stb_easy_font reads outside its tables for any other byte.
static void copy_as_ascii(char line[CANVAS_MAX_LINE], const char *text) {
    int count = 0;
    for (; *text && count < CANVAS_MAX_LINE - 1; text++) {
        const unsigned char byte = (unsigned char)*text;
        const bool continues_character = (byte & 0xc0U) == 0x80U;
        if (!continues_character) line[count++] = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
    }
    line[count] = '\0';
}

static float draw_glyph(overlay_canvas *canvas, float x, float y, ettin_color color,
                        char character) {
    char glyph[] = {character, '\0'};
    struct {
        float x, y, z;
        uint8_t color[4];
    } quads[MAX_GLYPH_QUADS][4] = {0};
    const int count = stb_easy_font_print(0, 0, glyph, NULL, quads, sizeof quads);

    const float scale = canvas->scale;
    for (int i = 0; i < count; i++) {
        const float left = quads[i][0].x, top = quads[i][0].y;
        const rectangle stroke = {x + left * scale, y + top * scale, (quads[i][2].x - left) * scale,
                                  (quads[i][2].y - top) * scale};
        canvas_fill(canvas, stroke, color);
    }
    return (float)stb_easy_font_width(glyph) * scale;
}

void canvas_text(overlay_canvas *canvas, float x, float y, ettin_color color, const char *text) {
    char line[CANVAS_MAX_LINE];
    copy_as_ascii(line, text);
    for (const char *character = line; *character; character++)
        x += draw_glyph(canvas, floorf(x), floorf(y), color, *character);
}

float canvas_text_width(const overlay_canvas *canvas, const char *text) {
    char line[CANVAS_MAX_LINE];
    copy_as_ascii(line, text);
    return (float)stb_easy_font_width(line) * canvas->scale;
}

void canvas_label(overlay_canvas *canvas, float x, float y, ettin_color color, const char *text) {
    const float padding = 5 * canvas->scale;
    const rectangle plate = {floorf(x), floorf(y), canvas_text_width(canvas, text) + 2 * padding,
                             (GLYPH_HEIGHT - 1) * canvas->scale + 2 * padding};
    canvas_fill(canvas, plate, rgba(0x10141c, 0.97F));
    canvas_text(canvas, x + padding, y + padding, color, text);
}
