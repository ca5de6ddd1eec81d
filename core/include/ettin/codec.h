// Services that plugins lend to resources: image codecs and mesh simplifiers.
#ifndef ETTIN_CODEC_H
#define ETTIN_CODEC_H

#include "ettin/resource.h"

typedef struct {
    uint32_t width, height;
    uint8_t *pixels; // RGBA, top row first, from ettin_allocate
    ETTIN_SPARE(32);
} ettin_image;

typedef struct {
    uint32_t size; // sizeof(ettin_image_codec)
    const char *name;
    bool (*recognises)(const void *bytes, size_t size);
    // Gives the width and height alone, from the header. `name` is for messages.
    ettin_status (*measure)(ettin_root *root, const char *name, const void *bytes, size_t size,
                            ettin_image *image);
    // Adds the pixels to the `image` that `measure` gave, which is small enough for a texture.
    ettin_status (*decode)(ettin_root *root, const char *name, const void *bytes, size_t size,
                           ettin_image *image);
} ettin_image_codec;

typedef struct {
    uint32_t size; // sizeof(ettin_mesh_simplifier)
    const char *name;
    // Gives the mesh up to `count` levels, through ettin_mesh_set_lods.
    ettin_status (*generate_lods)(ettin_root *root, ettin_mesh *mesh, uint32_t count);
} ettin_mesh_simplifier;

// The width and height that ettin_texture_decode would give, without the time and memory that
// decoding takes. `name` is for messages, and may be NULL.
ETTIN_API ettin_status ettin_image_measure(ettin_root *root, const char *name, const void *bytes,
                                           size_t size, ettin_image *image);

ETTIN_API ettin_status ettin_root_add_image_codec(ettin_root *root, const ettin_image_codec *codec);
ETTIN_API ettin_status ettin_root_add_mesh_simplifier(ettin_root *root,
                                                      const ettin_mesh_simplifier *simplifier);

#endif
