// From the colours, highlights and light falloff of older formats to ettin's.
#ifndef IMPORTING_SHADING_H
#define IMPORTING_SHADING_H

#include <ettin/ettin.h>

// Alpha is left as it is.
ettin_color color_from_srgb(ettin_color color);
ettin_color color_to_srgb(ettin_color color);

// Into the range from 0 to 1.
float clamp_share(float value);
// From a Blinn-Phong exponent.
float smoothness_from_shininess(float shininess);

// Brightness is divided by constant + linear * distance + quadratic * distance squared.
typedef struct {
    float constant, linear, quadratic;
} light_falloff;

// ettin's lights fall off with the square of distance, so the two can agree at only one. This is
// the intensity that agrees at the nearest of: where the light has halved, a quarter of its range,
// and the file's origin, which is mostly where the scene is.
float match_falloff(light_falloff falloff, float range, ettin_vec3 position);

#endif
