// Encodes a texture with stb_image_write.
#include "save/saver.h"

#include <stdio.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

static void append(void *file, void *bytes, int size) { buffer_append(file, bytes, (size_t)size); }

static void append_word(byte_buffer *file, uint32_t word) {
    const uint8_t bytes[] = {(uint8_t)(word >> 24), (uint8_t)(word >> 16), (uint8_t)(word >> 8),
                             (uint8_t)word};
    buffer_append(file, bytes, sizeof bytes);
}

// A chunk is the length of its data, its type, the data, and a checksum of those two.
static void append_chunk(byte_buffer *file, const char *type, const void *data, uint32_t size) {
    append_word(file, size);
    const uint32_t start = file->size;
    if (buffer_append_text(file, type) && buffer_append(file, data, size))
        append_word(file, stbiw__crc32((uint8_t *)file->data + start, (int)(file->size - start)));
}

void encode_png(byte_buffer *file, const ettin_texture_desc *texture, asset_name title) {
    enum { END_CHUNK_SIZE = 12 };
    if (!stbi_write_png_to_func(append, file, (int)texture->width, (int)texture->height, 4,
                                texture->pixels, 0))
        job_fail(file->job, ETTIN_OUT_OF_MEMORY, "out of memory for texture \"%s\"", texture->name);
    if (!job_ok(file->job)) return;
    char text[sizeof "Title" + sizeof title];
    const int length = snprintf(text, sizeof text, "Title%c%s", 0, title.text);
    file->size -= END_CHUNK_SIZE;
    append_chunk(file, "tEXt", text, (uint32_t)length);
    append_chunk(file, "IEND", NULL, 0);
}
