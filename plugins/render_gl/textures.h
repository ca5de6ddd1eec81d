// Textures in OpenGL: uploaded from their pixels, or drawn into.
#ifndef RENDER_GL_TEXTURES_H
#define RENDER_GL_TEXTURES_H

#include "cache.h"
#include "target.h"

// How pixels are read. From 1 to 255, they are sRGB, and masked at that alpha. Alpha that has been
// averaged says little of how much passes a mask, so such a texture's mipmaps are made from what
// is left after the cut: their alpha is its cover, and their colour is its own, times that cover.
typedef uint16_t gl_reading;
enum { READ_SRGB = 0, READ_LINEAR = 256 };

ettin_status gl_texture_bind(gl_cache *cache, const ettin_texture *texture, gl_reading reading,
                             gl_unit unit);
// Uploads more of it. Some of the budget is left only if that was the last.
ettin_status gl_texture_preload(gl_cache *cache, const ettin_texture *texture, gl_reading reading,
                                size_t *budget);

// Binds six textures as one cube.
ettin_status gl_texture_bind_sky_box(gl_cache *cache, ettin_texture *const faces[ETTIN_SKY_FACES]);

// For a texture without pixels: where to draw, and then the call that makes that its contents.
ettin_status gl_texture_target(gl_cache *cache, const ettin_texture *texture,
                               const gl_target **target);
void gl_texture_finish(const gl_device *device, const gl_target *target);

#endif
