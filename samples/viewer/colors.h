// Colours written as in CSS, turned into ettin's linear ones.
#ifndef VIEWER_COLORS_H
#define VIEWER_COLORS_H

#include <ettin/math.h>
#include <math.h>

static inline float linear_from_srgb(uint32_t byte) {
    const float value = (float)(byte & 0xffU) / 255;
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static inline ettin_color rgba(uint32_t hex, float alpha) {
    return (ettin_color){linear_from_srgb(hex >> 16), linear_from_srgb(hex >> 8),
                         linear_from_srgb(hex), alpha};
}

static inline ettin_color rgb(uint32_t hex) { return rgba(hex, 1); }

static inline ettin_color mix_colors(ettin_color a, ettin_color b, float share) {
    return (ettin_color){a.r + (b.r - a.r) * share, a.g + (b.g - a.g) * share,
                         a.b + (b.b - a.b) * share, a.a + (b.a - a.a) * share};
}

#endif
