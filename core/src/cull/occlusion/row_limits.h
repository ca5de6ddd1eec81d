// For kernels: from lines on screen to the rows of whole pixels inside them.
#ifndef ETTIN_OCCLUSION_ROW_LIMITS_H
#define ETTIN_OCCLUSION_ROW_LIMITS_H

#include "base/simd.h"
#include "cull/occlusion/buffer.h"

// In pixels: more than all the rounding between a line in doubles and a row in floats.
#define EDGE_MARGIN (1.0F / 512)

// Each of the four lines is a x + b y + c >= 0, with |a| + |b| at most 1.
SIMD_INLINE void limit_rows(float4 a, float4 b, float4 c, ettin_row_limit limits[4]) {
    const float4 zero = {0}, endless = zero + INFINITY;
    const int4 is_top = b < 0;
    c += lesser4(a, zero) + lesser4(b, zero); // a pixel is named by its low corner
    const float4 scale = -1 / choose4(is_top, lesser4(b, zero - 1e-6F), greater4(b, zero + 1e-6F));
    const float4 slope = a * scale, row = c * scale;
    const float4 low = choose4(is_top, -endless, row), high = choose4(is_top, row, endless);

    const float4 pairs[2] = {__builtin_shufflevector(slope, low, 0, 4, 1, 5),
                             __builtin_shufflevector(slope, low, 2, 6, 3, 7)};
    const float4 records[4] = {__builtin_shufflevector(pairs[0], high, 0, 1, 4, 4),
                               __builtin_shufflevector(pairs[0], high, 2, 3, 5, 5),
                               __builtin_shufflevector(pairs[1], high, 0, 1, 6, 6),
                               __builtin_shufflevector(pairs[1], high, 2, 3, 7, 7)};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) memcpy(&limits[i], &records[i], sizeof limits[i]);
}

// For one line of any scale.
static inline ettin_row_limit limit_rows_by(vec3d line) {
    const double scale = 1 / (fabs(line.x) + fabs(line.y) + 1e-9 * fabs(line.z) + 1e-300);
    ettin_row_limit limits[4];
    limit_rows((float4){(float)(line.x * scale)}, (float4){(float)(line.y * scale)},
               (float4){(float)(line.z * scale) - EDGE_MARGIN}, limits);
    return limits[0];
}

#endif
