// Encodes a texture with stb_image_write.
#include "save/saver.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

static void append(void *file, void *bytes, int size) { buffer_append(file, bytes, (size_t)size); }

void encode_png(byte_buffer *file, const ettin_texture_desc *texture) {
    if (!stbi_write_png_to_func(append, file, (int)texture->width, (int)texture->height, 4,
                                texture->pixels, 0))
        job_fail(file->job, ETTIN_OUT_OF_MEMORY, "out of memory for texture \"%s\"", texture->name);
}
