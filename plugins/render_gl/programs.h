// Shader programs: one for each set of features that is in use, built when first needed.
#ifndef RENDER_GL_PROGRAMS_H
#define RENDER_GL_PROGRAMS_H

#include "device.h"

// Each is a macro in the shaders, without its prefix.
enum {
    FEATURE_SKY = 1 << 0,
    FEATURE_IMMEDIATE = 1 << 1, // vertices in world space, with no instances
    FEATURE_BILLBOARD = 1 << 2,
    FEATURE_SKINNED = 1 << 3,
    FEATURE_NORMALS = 1 << 4,
    FEATURE_COLORS = 1 << 5,
    FEATURE_BASE_COLOR_MAP = 1 << 6,
    FEATURE_SCREEN_MAPPED = 1 << 7,
    FEATURE_EMISSIVE_MAP = 1 << 8,
    FEATURE_METALLIC_ROUGHNESS_MAP = 1 << 9,
    FEATURE_MASK = 1 << 10,
    FEATURE_SMOOTH_MASK = 1 << 11,
    FEATURE_TRANSPARENT = 1 << 12,
    FEATURE_UNLIT = 1 << 13,
    FEATURE_SHADOWS = 1 << 14,
    FEATURE_LAMPS = 1 << 15,
    FEATURE_FOG = 1 << 16,
    FEATURE_CLIPPED = 1 << 17,
    FEATURE_TINTED = 1 << 18,
    FEATURE_ONE_SUN = 1 << 19, // times the macro SUNS
    FEATURE_SUNS = 7 * FEATURE_ONE_SUN,
};

typedef uint32_t gl_features;

typedef struct {
    gl_features features;
    GLuint name;
    GLint material, billboard_axis; // uniforms
} gl_program;

typedef struct {
    gl_program *programs;
    uint32_t count, capacity;
} gl_programs;

// Makes it the current program.
ettin_status gl_programs_use(const gl_device *device, gl_programs *programs, gl_features features,
                             gl_program *program);
void gl_programs_release(const gl_device *device, gl_programs *programs);

#endif
