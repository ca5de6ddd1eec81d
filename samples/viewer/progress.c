// The bar that shows while a file loads, and lets a person cancel.
#include "progress.h"

#include "stopwatch.h"

enum { REDRAW_MS = 100 };

// The rest of the bar stands for making occluders.
static const float reading_share = 0.8F;

progress_bar progress_begin(viewer_state *viewer, const char *path) {
    return (progress_bar){viewer, path, now_ms()};
}

// Leaves other events, such as the next dropped file, for the main loop.
static bool is_cancelled(void) {
    SDL_PumpEvents();
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_KEYDOWN, SDL_KEYDOWN) > 0)
        if (event.key.keysym.sym == SDLK_ESCAPE) return true;
    return SDL_HasEvent(SDL_QUIT);
}

static void draw_bar(viewer_state *viewer, const char *path, float done) {
    if (ettin_renderer_begin_frame(viewer->renderer, viewer->size.width, viewer->size.height) !=
        ETTIN_OK)
        return;

    overlay_canvas *canvas = &viewer->canvas;
    canvas_begin(canvas, viewer->size.width, viewer->size.height);
    const float line = canvas->line_height;
    rectangle bar = {canvas->width / 4, canvas->height / 2, canvas->width / 2, line / 2};
    canvas_fill(canvas, (rectangle){0, 0, canvas->width, canvas->height}, rgb(0x10141c));
    canvas_text(canvas, bar.x, bar.y - 1.5F * line, rgb(0xf2f4f8), path);
    canvas_text(canvas, bar.x, bar.y + 1.5F * line, rgb(0x9aa5b8), "Esc cancels");
    canvas_fill(canvas, bar, rgb(0x2c3444));
    bar.width *= done;
    canvas_fill(canvas, bar, rgb(0xffc857));

    canvas_flush(canvas, viewer->renderer, NULL);
    ettin_renderer_end_frame(viewer->renderer);
    SDL_GL_SwapWindow(viewer->window.handle);
}

bool progress_report(void *user, float done) {
    progress_bar *bar = user;
    if (now_ms() - bar->drawn_ms >= REDRAW_MS) {
        draw_bar(bar->viewer, bar->path, done * reading_share);
        bar->drawn_ms = now_ms();
    }
    return !is_cancelled();
}

bool progress_end(const progress_bar *bar) {
    if (!is_cancelled()) return true;
    ettin_fail(bar->viewer->root, ETTIN_CANCELLED, "%s: loading was cancelled", bar->path);
    return false;
}
