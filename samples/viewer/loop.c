// The run of frames: in a window until a person quits, or a fixed number with no display.
#include "loop.h"

#include "controls.h"
#include "frame.h"
#include "managers.h"
#include "opening.h"
#include "screenshot.h"
#include "stats.h"
#include "stopwatch.h"
#include "watch.h"

enum { WATCH_INTERVAL_MS = 250, LONGEST_STEP_MS = 250 };

static void advance_clock(viewer_state *viewer, double seconds) {
    if (!viewer->switches.paused) viewer->visit.seconds += seconds;
}

static void watch_when_due(viewer_state *viewer, plugin_watch *watch, double *watched_ms) {
    if (now_ms() - *watched_ms < WATCH_INTERVAL_MS) return;
    watch_poll(watch, &viewer->messages);
    *watched_ms = now_ms();
}

static bool run_headless(viewer_state *viewer, plugin_watch *watch) {
    const viewer_options *options = &viewer->options;
    double watched_ms = now_ms();
    for (uint32_t i = 0; i < options->frames; i++) {
        watch_when_due(viewer, watch, &watched_ms);
        if (!frame_run(viewer)) return false;
        advance_clock(viewer, 1.0 / 60);
    }
    const int width = (int)viewer->size.width, height = (int)viewer->size.height;
    if (options->screenshot &&
        save_screenshot(viewer->renderer, options->screenshot, width, height) != ETTIN_OK)
        return false;
    if (options->stats) stats_print(viewer);
    return true;
}

static void follow_window_size(viewer_state *viewer) {
    int width = 0, height = 0;
    SDL_GL_GetDrawableSize(viewer->window.handle, &width, &height);
    if (width > 0 && height > 0) viewer->size = (pixel_size){(uint32_t)width, (uint32_t)height};
}

static bool run_in_window(viewer_state *viewer, plugin_watch *watch) {
    SDL_GL_SetSwapInterval(1);
    double watched_ms = now_ms();
    while (!viewer->quitting) {
        const double start = now_ms();
        follow_window_size(viewer);
        if (!frame_run(viewer)) return false;
        SDL_GL_SwapWindow(viewer->window.handle);
        viewer->times.frame_ms = now_ms() - start;
        managers_record_times(viewer);

        // A stall should not throw the camera across the scene.
        const double seconds = fmin(viewer->times.frame_ms, LONGEST_STEP_MS) / 1000;
        advance_clock(viewer, seconds);
        controls_poll(viewer, (float)seconds);
        if (!opening_poll(viewer)) return false;
        watch_when_due(viewer, watch, &watched_ms);
    }
    return true;
}

bool loop_run(viewer_state *viewer) {
    plugin_watch watch = {0};
    bool succeeded = !viewer->options.watch || watch_begin(&watch, viewer->root);
    if (succeeded)
        succeeded = (viewer->options.headless ? run_headless : run_in_window)(viewer, &watch);
    watch_release(&watch);
    return succeeded;
}
