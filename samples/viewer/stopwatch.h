// Wall-clock time in milliseconds.
#ifndef VIEWER_STOPWATCH_H
#define VIEWER_STOPWATCH_H

#include <SDL.h>

static inline double now_ms(void) {
    return (double)SDL_GetPerformanceCounter() * 1000 / (double)SDL_GetPerformanceFrequency();
}

// The time since `*start`, which becomes now.
static inline double lap_ms(double *start) {
    const double before = *start;
    *start = now_ms();
    return *start - before;
}

#endif
