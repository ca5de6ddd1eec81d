// Writes N.vert and N.frag into the current folder for each pair of the renderer's features, and
// for all of a surface's at once, as the renderer puts them together. .ci/shaders compiles them.
#include "shader_source.h"

#include <stdio.h>

static bool write_stage(int number, const char *stage, const char *const *parts, int count) {
    char name[32];
    snprintf(name, sizeof name, "%d.%s", number, stage);
    FILE *file = fopen(name, "w");
    if (!file) return false;
    bool written = true;
    for (int i = 0; i < count; i++) written &= fputs(parts[i], file) >= 0;
    return fclose(file) == 0 && written;
}

static bool write_program(int number, gl_features features) {
    gl_shader_source source;
    gl_shader_source_write(&source, features + 2 * ONE_SUN, -1);
    return write_stage(number, "vert", source.vertex, VERTEX_PARTS) &&
           write_stage(number, "frag", source.fragment, FRAGMENT_PARTS);
}

int main(void) {
    const gl_features others = FEATURE(SKY) | FEATURE(UNLIT) | FEATURE(BILLBOARD);
    int count = 0;
    bool written = write_program(count++, (ONE_SUN - 1) & ~others);
    for (int i = 0; i < FEATURE_COUNT; i++)
        for (int k = i; k < FEATURE_COUNT; k++)
            written &= write_program(count++, (gl_features)1 << i | (gl_features)1 << k);
    return !written;
}
