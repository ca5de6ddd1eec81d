// A graph of how long the latest frames took.
#include "gallery/frame_graph.h"

#include "colors.h"
#include "stopwatch.h"

#include <stdio.h>

enum { FRAME = 0x7f93b5, STREAMING = 0xff9a2e, ADDED = 0x3fd8a0, SHIFTED = 0xff60a8 };

frame_record *frame_graph_advance(frame_graph *graph) {
    const float ms = (float)lap_ms(&graph->began_ms);
    if (graph->count) graph->frames[(graph->count - 1) % GRAPH_FRAMES].ms = ms;
    frame_record *next = &graph->frames[graph->count++ % GRAPH_FRAMES];
    *next = (frame_record){0};
    return next;
}

static void write_key(overlay_canvas *canvas, float x, float y, frame_record worst) {
    char frames[32], streaming[32];
    snprintf(frames, sizeof frames, "longest %.1f ms", worst.ms);
    snprintf(streaming, sizeof streaming, "streaming %.2f ms", worst.streaming_ms);
    const char *const words[] = {frames, streaming, "new chunk", "origin shift"};
    static const uint32_t colors[] = {FRAME, STREAMING, ADDED, SHIFTED};
    for (int i = 0; i < 4; i++) {
        canvas_text(canvas, x, y, rgb(colors[i]), words[i]);
        x += canvas_text_width(canvas, words[i]) + canvas->line_height;
    }
}

void frame_graph_draw(const frame_graph *graph, overlay_canvas *canvas, const char *caption) {
    const float line = canvas->line_height, step = 2 * canvas->scale, tall = 4 * line;
    const float left = canvas->width - 2 * line - GRAPH_FRAMES * step;
    const float base = canvas->height - 6 * line;
    canvas_fill(canvas,
                (rectangle){left - line, base - tall - 2 * line, GRAPH_FRAMES * step + 2 * line,
                            tall + 4.5F * line},
                rgba(0x10141c, 0.97F));
    canvas_text(canvas, left, base - tall - 1.4F * line, rgb(0xf2f4f8), caption);

    frame_record worst = {0};
    for (int i = 0; i < GRAPH_FRAMES; i++) {
        worst.ms = fmaxf(worst.ms, graph->frames[i].ms);
        worst.streaming_ms = fmaxf(worst.streaming_ms, graph->frames[i].streaming_ms);
    }
    write_key(canvas, left, base + line, worst);
    const float scale = tall / fmaxf(worst.ms, 1000.0F / 30);
    for (uint32_t i = 0; i < GRAPH_FRAMES; i++) {
        const frame_record *frame = &graph->frames[(graph->count + i) % GRAPH_FRAMES];
        const float x = left + (float)i * step;
        const float whole = frame->ms * scale, part = frame->streaming_ms * scale;
        canvas_fill(canvas, (rectangle){x, base - whole, step, whole}, rgb(FRAME));
        canvas_fill(canvas, (rectangle){x, base - part, step, part}, rgb(STREAMING));
        if (frame->added || frame->shifted)
            canvas_fill(canvas, (rectangle){x, base + step, step, 2 * step},
                        rgb(frame->shifted ? SHIFTED : ADDED));
    }
}
