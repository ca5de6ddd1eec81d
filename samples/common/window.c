// An SDL2 window with an OpenGL 3.3 core context.
#include "window.h"

#include <stdio.h>
#include <string.h>

static bool give_up(gl_window *window, const char *what, const char *why) {
    (void)fprintf(stderr, "%s: %s\n", what, why);
    window_close(window);
    return false;
}

// With no display SDL quietly picks a driver whose windows nobody can see.
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
}

bool window_open(gl_window *window, const window_desc *desc) {
    *window = (gl_window){0};
    // Never trying a display keeps scripts quiet, and their pictures alike with one or without.
    if (desc->hidden) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    // Otherwise Ctrl+C would be only an event, which a busy program does not see.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return give_up(window, "SDL cannot start", SDL_GetError());
    if (!desc->hidden && !has_display())
        return give_up(window, "there is no display to open a window on",
                       "use --screenshot OUT.png to draw without one");

    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    // Held until the program ends: Mesa, once unloaded, leaves memory that leak checkers report.
    // For the same reason nothing calls SDL_Quit, which would lose SDL's record of the library.
    if (SDL_GL_LoadLibrary(NULL) != 0)
        return give_up(window, "OpenGL is not available", SDL_GetError());
    Uint32 flags =
        desc->hidden ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    window->handle = SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      desc->width, desc->height, SDL_WINDOW_OPENGL | flags);
    if (!window->handle) return give_up(window, "cannot open a window", SDL_GetError());

    window->context = SDL_GL_CreateContext(window->handle);
    if (!window->context) return give_up(window, "OpenGL 3.3 is not available", SDL_GetError());
    return true;
}

void window_close(gl_window *window) {
    if (window->context) SDL_GL_DeleteContext(window->context);
    if (window->handle) SDL_DestroyWindow(window->handle);
    *window = (gl_window){0};
}
