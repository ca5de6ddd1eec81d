// Shader programs: one for each set of features that is in use, built when first needed.
#ifndef RENDER_GL_PROGRAMS_H
#define RENDER_GL_PROGRAMS_H

#include "device.h"
#include "shader_source.h"

typedef struct {
    gl_features features;
    GLuint name;
    GLint material, mappings, billboard_axis, morph_layout; // uniforms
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
