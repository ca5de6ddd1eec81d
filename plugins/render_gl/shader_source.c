// Puts the embedded shaders together, after a preamble of macros.
#include "shader_source.h"

#include "view_block.h"

#include <shader_text.h>
#include <stdio.h>

#define DEFINITION(name) "#define " #name "\n"
#define LIST_DEFINITION(name) DEFINITION(name),

static const char head[] = "#version 330 core\n#define SUNS %d\n#define MAX_SUNS %d\n"
                           "#define MAX_CASCADES %d\n#define MAPS %d\n#define FAR_DEPTH %d.0\n";

_Static_assert((int)FEATURE_BIT_MAPPINGS == (int)ETTIN_MAP_COUNT, "a feature for each map");

void gl_shader_source_write(gl_shader_source *source, gl_features features, int far_depth) {
    static const char *const definitions[] = {EACH_FEATURE(LIST_DEFINITION)};
    char *text = source->preamble, *end = text + sizeof source->preamble;
    _Static_assert(sizeof head + sizeof(EACH_FEATURE(DEFINITION)) <= sizeof source->preamble,
                   "room for every feature at once");
    const bool sky = features & FEATURE(SKY);
    *source = (gl_shader_source){
        .vertex = {text, view_glsl, deform_glsl, sky ? sky_vertex_glsl : surface_vertex_glsl},
        .fragment = {text, view_glsl, shadow_glsl, lighting_glsl, sky ? "" : material_glsl,
                     sky ? sky_fragment_glsl : surface_fragment_glsl},
    };
    text += snprintf(text, (size_t)(end - text), head, (int)(features / ONE_SUN), MAX_SUNS,
                     MAX_CASCADES, ETTIN_MAP_COUNT, far_depth);
    for (int bit = 0; bit < FEATURE_COUNT; bit++)
        if (features >> bit & 1)
            text += snprintf(text, (size_t)(end - text), "%s", definitions[bit]);
}
