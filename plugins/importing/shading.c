// From the colours, highlights and light falloff of older formats to ettin's.
#include "importing/shading.h"

#include <math.h>

static float to_linear(double value) {
    return (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}

static float to_srgb(double value) {
    return (float)(value <= 0.04045 / 12.92 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055);
}

ettin_color color_from_srgb(ettin_color color) {
    return (ettin_color){to_linear(color.r), to_linear(color.g), to_linear(color.b), color.a};
}

ettin_color color_to_srgb(ettin_color color) {
    return (ettin_color){to_srgb(color.r), to_srgb(color.g), to_srgb(color.b), color.a};
}

float clamp_share(float value) { return fminf(fmaxf(value, 0), 1); }

// Walter et al., "Microfacet Models for Refraction through Rough Surfaces" (2007), section 5.2,
// with a width that is the square of roughness.
float smoothness_from_shininess(float shininess) {
    return 1 - sqrtf(sqrtf(2 / (fmaxf(shininess, 0) + 2)));
}

float match_falloff(light_falloff falloff, float range, ettin_vec3 position) {
    const float constant = fmaxf(falloff.constant, 0);
    const float linear = fmaxf(falloff.linear, 0);
    const float quadratic = fmaxf(falloff.quadratic, 0);
    if (constant == 0) return linear + quadratic > 0 ? 1 / (linear + quadratic) : 1;

    const float halved =
        2 * constant / (linear + sqrtf(linear * linear + 4 * quadratic * constant));
    float distance = fminf(halved, fmaxf(hypotf(hypotf(position.x, position.y), position.z), 1));
    if (range > 0) distance = fminf(distance, range / 4);
    return distance * distance / (constant + distance * (linear + distance * quadratic));
}
