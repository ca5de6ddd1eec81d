// Textures in OpenGL: uploaded from their pixels, or drawn into.
#ifndef RENDER_GL_TEXTURES_H
#define RENDER_GL_TEXTURES_H

#include "cache.h"
#include "target.h"

// The metallic-roughness unit reads its pixels as linear, and the others as sRGB.
ettin_status gl_texture_bind(gl_cache *cache, const ettin_texture *texture, gl_unit unit);
// Uploads more of it, for that unit. Some of the budget is left only if that was the last.
ettin_status gl_texture_preload(gl_cache *cache, const ettin_texture *texture, gl_unit unit,
                                size_t *budget);

// For a texture without pixels: where to draw, and then the call that makes that its contents.
ettin_status gl_texture_target(gl_cache *cache, const ettin_texture *texture,
                               const gl_target **target);
void gl_texture_finish(const gl_device *device, const gl_target *target);

#endif
