// The text of the shaders for each set of features, with no call to OpenGL.
#ifndef RENDER_GL_SHADER_SOURCE_H
#define RENDER_GL_SHADER_SOURCE_H

#include <ettin/resource.h>

// Each is a macro in the shaders. The maps come first, in the order of ettin_map.
#define EACH_FEATURE(X)                                                                            \
    X(BASE_COLOR_MAP)                                                                              \
    X(EMISSIVE_MAP)                                                                                \
    X(METALLIC_ROUGHNESS_MAP)                                                                      \
    X(NORMAL_MAP)                                                                                  \
    X(OCCLUSION_MAP)                                                                               \
    X(SPECULAR_MAP)                                                                                \
    X(TRANSMISSION_MAP)                                                                            \
    X(DETAIL_MAP)                                                                                  \
    X(LIGHT_MAP)                                                                                   \
    X(MAPPINGS) /* not all of them have the default one */                                         \
    X(SCREEN_MAPPED)                                                                               \
    X(SPECULAR_GLOSSINESS)                                                                         \
    X(MASK)                                                                                        \
    X(SMOOTH_MASK)                                                                                 \
    X(CUT_MIPMAPS) /* see gl_reading */                                                            \
    X(TRANSPARENT)                                                                                 \
    X(MULTIPLY)                                                                                    \
    X(GLASS)                                                                                       \
    X(BACK_FIRST) /* each instance comes twice: for its back, and for its front */                 \
    X(UNLIT)                                                                                       \
    X(SKY)                                                                                         \
    X(IMMEDIATE) /* vertices in world space, with no instances */                                  \
    X(BILLBOARD)                                                                                   \
    X(SKINNED)                                                                                     \
    X(MORE_JOINTS)                                                                                 \
    X(MORPHED)                                                                                     \
    X(NORMALS)                                                                                     \
    X(TANGENTS)                                                                                    \
    X(COLORS)                                                                                      \
    X(TINTED)                                                                                      \
    X(SHADOWS)                                                                                     \
    X(LAMPS)                                                                                       \
    X(SKY_BOX)                                                                                     \
    X(HARD_TONES)                                                                                  \
    X(FOG)                                                                                         \
    X(CLIPPED)

#define NUMBER_FEATURE(name) FEATURE_BIT_##name,
enum { EACH_FEATURE(NUMBER_FEATURE) FEATURE_COUNT };

typedef uint64_t gl_features;

#define FEATURE(name) ((gl_features)1 << FEATURE_BIT_##name)
#define FEATURE_OF_MAP(map) ((gl_features)1 << (map))
#define EVERY_MAP (FEATURE_OF_MAP(ETTIN_MAP_COUNT) - 1)
// Above the features is the number of suns, which is the macro SUNS.
#define ONE_SUN ((gl_features)1 << FEATURE_COUNT)
#define EVERY_SUN (7 * ONE_SUN)

enum { VERTEX_PARTS = 4, FRAGMENT_PARTS = 6 };

// The parts of both stages point into this, so it must stay where it is.
typedef struct {
    char preamble[1024];
    const char *vertex[VERTEX_PARTS], *fragment[FRAGMENT_PARTS];
} gl_shader_source;

// `far_depth` is that of the far plane in clip space: 0 or -1.
void gl_shader_source_write(gl_shader_source *source, gl_features features, int far_depth);

#endif
