// An SDL2 window with an OpenGL 3.3 core context.
#ifndef SAMPLES_WINDOW_H
#define SAMPLES_WINDOW_H

#include <SDL.h>
#include <stdbool.h>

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

#endif
