// Rectangles and text over the picture, in pixels from the top left.
#include "canvas.h"

#include "colors.h"
#include "vectors.h"

#include <SDL.h>
#include <string.h>

// In pixels, at a scale of 1.
enum { CAPITAL_HEIGHT = 8, LABEL_PADDING = 5, LABEL_HEIGHT = CAPITAL_HEIGHT + 2 * LABEL_PADDING };

typedef struct {
    uint32_t *characters;
    size_t count;
} text_run;

void canvas_begin(overlay_canvas *canvas, uint32_t width, uint32_t height) {
    canvas->width = (float)width;
    canvas->height = (float)height;
    canvas->scale = floorf(1 + canvas->height / 1000);
    canvas->line_height = 14 * canvas->scale;
    canvas->count = 0;
    font_begin(&canvas->font, (int)canvas->scale);
}

static void draw_with(overlay_canvas *canvas, ettin_renderer *renderer,
                      const ettin_texture *texture) {
    ettin_renderer_draw_overlay(renderer, canvas->vertices, canvas->count, texture);
    canvas->count = 0;
}

void canvas_flush(overlay_canvas *canvas, ettin_renderer *renderer) {
    if (canvas->count > 0) draw_with(canvas, renderer, font_texture(&canvas->font));
}

void canvas_release(overlay_canvas *canvas) {
    font_close(&canvas->font);
    ettin_free(canvas->root, canvas->vertices);
}

static void add_quad(overlay_canvas *canvas, rectangle area, rectangle uvs, ettin_color color) {
    static const ettin_vec2 corners[] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    const uint32_t needed = canvas->count + COUNT_OF(corners);
    if (ETTIN_RESERVE(canvas->root, canvas->vertices, canvas->capacity, needed) != ETTIN_OK) return;

    for (uint32_t i = 0; i < COUNT_OF(corners); i++) {
        const ettin_vec2 at = corners[i];
        canvas->vertices[canvas->count++] =
            (ettin_overlay_vertex){{area.x + at.x * area.width, area.y + at.y * area.height},
                                   {uvs.x + at.x * uvs.width, uvs.y + at.y * uvs.height},
                                   color};
    }
}

void canvas_fill(overlay_canvas *canvas, rectangle area, ettin_color color) {
    add_quad(canvas, area, (rectangle){FONT_WHITE.x, FONT_WHITE.y}, color);
}

void canvas_picture(overlay_canvas *canvas, ettin_renderer *renderer, rectangle area,
                    const ettin_texture *texture) {
    canvas_flush(canvas, renderer);
    add_quad(canvas, area, (rectangle){0, 0, 1, 1}, rgb(0xffffff));
    draw_with(canvas, renderer, texture);
}

// Free its characters with SDL_free.
static text_run decode(const char *text) {
    text_run run = {(void *)SDL_iconv_string("UCS-4LE", "UTF-8", text, strlen(text) + 1)};
    for (; run.characters && run.characters[run.count]; run.count++)
        if (run.characters[run.count] < ' ') run.characters[run.count] = ' ';
    return run;
}

static float run_width(const overlay_canvas *canvas, text_run run) {
    float width = 0;
    for (size_t i = 0; i < run.count; i++) width += font_advance(&canvas->font, run.characters[i]);
    return width;
}

static void write_run(overlay_canvas *canvas, float x, float y, ettin_color color, text_run run) {
    ettin_vec2 pen = {floorf(x), floorf(y) + CAPITAL_HEIGHT * canvas->scale};
    for (size_t i = 0; i < run.count; i++) {
        stbtt_aligned_quad q;
        if (font_place(&canvas->font, run.characters[i], pen, &q))
            add_quad(canvas, (rectangle){q.x0, q.y0, q.x1 - q.x0, q.y1 - q.y0},
                     (rectangle){q.s0, q.t0, q.s1 - q.s0, q.t1 - q.t0}, color);
        pen.x += font_advance(&canvas->font, run.characters[i]);
    }
}

static void label_run(overlay_canvas *canvas, float x, float y, ettin_color color, text_run run) {
    const float padding = LABEL_PADDING * canvas->scale;
    const rectangle plate = {floorf(x), floorf(y), run_width(canvas, run) + 2 * padding,
                             LABEL_HEIGHT * canvas->scale};
    canvas_fill(canvas, plate, rgba(0x10141c, 0.97F));
    write_run(canvas, x + padding, y + padding, color, run);
}

// Takes what fits in `room`: up to a space if there is one, and at least one character.
static text_run take_line(const overlay_canvas *canvas, text_run *rest, float room) {
    size_t count = 0, to_space = 0;
    for (; count < rest->count; count++) {
        room -= font_advance(&canvas->font, rest->characters[count]);
        if (room < 0 && count > 0) break;
        if (rest->characters[count] == ' ') to_space = count + 1;
    }
    const text_run line = {rest->characters, count < rest->count && to_space ? to_space : count};
    *rest = (text_run){rest->characters + line.count, rest->count - line.count};
    return line;
}

void canvas_text(overlay_canvas *canvas, float x, float y, ettin_color color, const char *text) {
    canvas_text_within(canvas, x, y, INFINITY, color, text);
}

void canvas_text_within(overlay_canvas *canvas, float x, float y, float room, ettin_color color,
                        const char *text) {
    text_run run = decode(text);
    while (run.count > 0 && run_width(canvas, run) > room) run.count--;
    write_run(canvas, x, y, color, run);
    SDL_free(run.characters);
}

float canvas_text_width(const overlay_canvas *canvas, const char *text) {
    const text_run run = decode(text);
    const float width = run_width(canvas, run);
    SDL_free(run.characters);
    return width;
}

void canvas_label(overlay_canvas *canvas, float x, float y, ettin_color color, const char *text) {
    const text_run run = decode(text);
    label_run(canvas, x, y, color, run);
    SDL_free(run.characters);
}

float canvas_notice(overlay_canvas *canvas, float bottom, ettin_color color, const char *text) {
    const float room = canvas->width - 3 * canvas->line_height;
    const float pitch = LABEL_HEIGHT * canvas->scale;
    const text_run whole = decode(text);
    float top = bottom;
    for (text_run rest = whole; rest.count > 0; take_line(canvas, &rest, room)) top -= pitch;

    text_run rest = whole;
    for (int row = 0; rest.count > 0; row++)
        label_run(canvas, canvas->line_height, top + (float)row * pitch, color,
                  take_line(canvas, &rest, room));
    SDL_free(whole.characters);
    return top;
}
