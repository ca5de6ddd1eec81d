// Opening a file in the background, and the bar that shows meanwhile.
#include "opening.h"

#include "stopwatch.h"

#include <stdio.h>

enum { LEAST_UPLOAD_MS = 6 };
enum { PATIENCE_MS = 100 }; // a bar for a shorter load would only flash

bool opening_cancel(viewer_state *viewer) {
    file_opening *opening = &viewer->opening;
    const bool was_opening =
        opening->next_path || (opening->load.path && !opening->load.is_cancelled);
    SDL_free(opening->next_path);
    opening->next_path = NULL;
    opening->load.is_cancelled = true;
    return was_opening;
}

void opening_start(viewer_state *viewer, const char *path) {
    opening_cancel(viewer);
    viewer->opening.next_path = SDL_strdup(path);
    viewer->opening.is_first = false;
}

static void draw_bar(overlay_canvas *canvas, const char *path, float done) {
    const float line = canvas->line_height;
    rectangle bar = {canvas->width / 4, canvas->height * 0.75F, canvas->width / 2, line / 2};
    canvas_fill(canvas,
                (rectangle){bar.x - line, bar.y - 2.5F * line, bar.width + 2 * line, 5 * line},
                rgb(0x10141c));
    canvas_text(canvas, bar.x, bar.y - 1.5F * line, rgb(0xf2f4f8), file_name(path));
    canvas_text(canvas, bar.x, bar.y + line, rgb(0x9aa5b8), "Esc cancels");
    canvas_fill(canvas, bar, rgb(0x2c3444));
    bar.width *= done;
    canvas_fill(canvas, bar, rgb(0xffc857));
}

void opening_draw(viewer_state *viewer) {
    background_load *load = &viewer->opening.load;
    if (!load->path || load->is_cancelled) return;
    background_load_upload(load, viewer->renderer,
                           fmax(LEAST_UPLOAD_MS, viewer->times.frame_ms / 4));
    if (now_ms() - viewer->opening.began_ms > PATIENCE_MS)
        draw_bar(&viewer->canvas, load->path, load->done);
}

static bool show(viewer_state *viewer) {
    file_opening *opening = &viewer->opening;
    char title[sizeof viewer->stage.title];
    snprintf(title, sizeof title, "%s", file_name(opening->load.path));
    ettin_prefab *prefab = background_load_finish(&opening->load);
    const bool is_shown = prefab && viewer_show_prefab(viewer, prefab, title, opening->began_ms);
    ettin_prefab_destroy(prefab);
    if (!opening->is_first) return true;
    if (is_shown) viewer_obey_eye_and_target(viewer);
    return is_shown;
}

bool opening_poll(viewer_state *viewer) {
    file_opening *opening = &viewer->opening;
    if (background_load_is_over(&opening->load) && !show(viewer)) return false;
    if (opening->load.path || !opening->next_path) return true;
    opening->began_ms = now_ms();
    const bool is_started = background_load_start(&opening->load, viewer->root, opening->next_path,
                                                  SDL_THREAD_PRIORITY_NORMAL);
    SDL_free(opening->next_path);
    opening->next_path = NULL;
    return is_started || !opening->is_first;
}

void opening_stop(viewer_state *viewer) {
    opening_cancel(viewer);
    background_load_finish(&viewer->opening.load);
}
