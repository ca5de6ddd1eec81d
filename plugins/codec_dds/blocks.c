// Direct3D's compressed blocks. Each has two end values, and an index a pixel into steps between.
#include "blocks.h"

#include "importing/bytes.h"

#include <math.h>
#include <stdbool.h>

static uint8_t between(unsigned from, unsigned to, unsigned step, unsigned steps) {
    return (uint8_t)((from * (steps - step) + to * step + steps / 2) / steps);
}

static void expand_565(uint32_t color, uint8_t rgba[4]) {
    rgba[0] = between(0, 255, color >> 11, 31);
    rgba[1] = between(0, 255, color >> 5 & 63, 63);
    rgba[2] = between(0, 255, color & 31, 31);
    rgba[3] = 255;
}

// In BC1, ends in rising order mean one step between them, and an index for clear.
static void decode_colors(const uint8_t *block, bool may_be_clear, uint8_t pixels[16][4]) {
    uint8_t palette[4][4] = {0};
    expand_565(read_little(block, 2), palette[0]);
    expand_565(read_little(block + 2, 2), palette[1]);
    const unsigned steps =
        may_be_clear && read_little(block, 2) <= read_little(block + 2, 2) ? 2 : 3;
    for (unsigned step = 1; step < steps; step++)
        for (int i = 0; i < 4; i++)
            palette[step + 1][i] = between(palette[0][i], palette[1][i], step, steps);
    const uint32_t indices = read_little(block + 4, 4);
    for (int i = 0; i < 16; i++) memcpy(pixels[i], palette[indices >> 2 * i & 3], 4);
}

// Ends in rising order mean fewer steps, and indices for none and for all.
static void decode_channel(const uint8_t *block, int channel, uint8_t pixels[16][4]) {
    uint8_t palette[8] = {block[0], block[1], [7] = 255};
    const unsigned steps = block[0] > block[1] ? 7 : 5;
    for (unsigned step = 1; step < steps; step++)
        palette[step + 1] = between(block[0], block[1], step, steps);
    const uint64_t indices = read_little(block + 2, 3) | (uint64_t)read_little(block + 5, 3) << 24;
    for (int i = 0; i < 16; i++) pixels[i][channel] = palette[indices >> 3 * i & 7];
}

static uint8_t normal_height(const uint8_t pixel[4]) {
    const float x = (float)pixel[0] / 127.5F - 1, y = (float)pixel[1] / 127.5F - 1;
    return (uint8_t)(sqrtf(fmaxf(1 - x * x - y * y, 0)) * 127.5F + 128);
}

void decode_block(block_format format, const uint8_t *block, uint8_t pixels[16][4]) {
    if (format <= BC3) decode_colors(block + block_size(format) - 8, format == BC1, pixels);
    if (format >= BC3) decode_channel(block, format == BC3 ? 3 : 0, pixels);
    if (format == BC5) decode_channel(block + 8, 1, pixels);
    for (int i = 0; i < 16; i++) {
        if (format == BC2) pixels[i][3] = (uint8_t)((block[i / 2] >> i % 2 * 4 & 15) * 17);
        if (format == BC4) pixels[i][1] = pixels[i][2] = pixels[i][0];
        if (format == BC5) pixels[i][2] = normal_height(pixels[i]);
        if (format >= BC4) pixels[i][3] = 255;
    }
}
