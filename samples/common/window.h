// An SDL2 window with an OpenGL 3.3 core context, and screenshots.
#ifndef SAMPLES_WINDOW_H
#define SAMPLES_WINDOW_H

#include <SDL.h>
#include <ettin/ettin.h>

typedef struct {
    const char *title;
    int width, height;
    bool hidden; // only for drawing into; needs no display
} window_desc;

typedef struct {
    SDL_Window *handle;
    SDL_GLContext context;
} gl_window;

// Makes the new context current; pass SDL_GL_GetProcAddress to ettin_renderer_create. On failure
// it tells standard error why, and leaves nothing to close.
bool window_open(gl_window *window, const window_desc *desc);
void window_close(gl_window *window);

// `pixels` is RGBA, top row first. On failure the old file is whole.
ettin_status save_png(ettin_root *root, const char *path, const uint8_t *pixels, int width,
                      int height);
// Saves the frame that the renderer last ended, which had this size.
ettin_status save_screenshot(ettin_renderer *renderer, const char *path, int width, int height);

#endif
