// Renderers, for the rest of the core.
#ifndef ETTIN_VIEW_RENDERER_H
#define ETTIN_VIEW_RENDERER_H

#include "ettin/render.h"

// As ettin_renderer_preload, for all that a scene's objects use.
ettin_status ettin_renderer_preload_scene(ettin_renderer *renderer, const ettin_scene *scene,
                                          size_t bytes, bool *ready);

#endif
