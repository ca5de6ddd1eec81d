// Direct3D's compressed blocks of four by four pixels.
#ifndef CODEC_DDS_BLOCKS_H
#define CODEC_DDS_BLOCKS_H

#include <stddef.h>
#include <stdint.h>

typedef enum { NO_BLOCKS, BC1, BC2, BC3, BC4, BC5 } block_format;

static inline size_t block_size(block_format format) {
    return format == BC1 || format == BC4 ? 8 : 16;
}

// To RGBA, row by row. BC4 is grey, and BC5 is a normal whose third component is worked out.
void decode_block(block_format format, const uint8_t *block, uint8_t pixels[16][4]);

#endif
