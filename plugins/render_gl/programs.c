// Compiles and links the embedded shaders.
#include "programs.h"

#include "view_block.h"

#include <shader_text.h>
#include <stdio.h>

enum { TEXT_SIZE = 800 };

static void write_preamble(const gl_device *device, gl_features features, char *text) {
    static const char *const names[] = {
        "SKY",
        "IMMEDIATE",
        "BILLBOARD",
        "SKINNED",
        "NORMALS",
        "COLORS",
        "BASE_COLOR_MAP",
        "SCREEN_MAPPED",
        "EMISSIVE_MAP",
        "METALLIC_ROUGHNESS_MAP",
        "MASK",
        "SMOOTH_MASK",
        "TRANSPARENT",
        "UNLIT",
        "SHADOWS",
        "LAMPS",
        "FOG",
        "CLIPPED",
        "TINTED",
    };
    _Static_assert(1 << sizeof names / sizeof *names == FEATURE_ONE_SUN, "a name for each feature");
    size_t used = (size_t)snprintf(
        text, TEXT_SIZE,
        "#version 330 core\n#define SUNS %u\n#define MAX_SUNS %d\n#define FAR_DEPTH %d.0\n",
        features / FEATURE_ONE_SUN, MAX_SUNS, device->gl.ARB_clip_control ? 0 : -1);
    for (size_t bit = 0; bit < sizeof names / sizeof *names; bit++)
        if (features >> bit & 1)
            used += (size_t)snprintf(text + used, TEXT_SIZE - used, "#define %s\n", names[bit]);
}

static bool add_shader(const GladGLContext *gl, GLuint program, GLenum stage,
                       const char *const *sources, GLsizei count, char *complaint) {
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, count, sources, NULL);
    gl->CompileShader(shader);
    GLint compiled = 0;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, TEXT_SIZE, NULL, complaint);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled;
}

static bool build(const gl_device *device, GLuint program, gl_features features, char *complaint) {
    const GladGLContext *gl = &device->gl;
    char preamble[TEXT_SIZE];
    write_preamble(device, features, preamble);
    const bool sky = features & FEATURE_SKY;
    const char *const vertex[] = {preamble, view_glsl, sky ? sky_vertex_glsl : surface_vertex_glsl};
    const char *const fragment[] = {preamble, view_glsl, shadow_glsl, lighting_glsl,
                                    sky ? sky_fragment_glsl : surface_fragment_glsl};
    if (!add_shader(gl, program, GL_VERTEX_SHADER, vertex, 3, complaint) ||
        !add_shader(gl, program, GL_FRAGMENT_SHADER, fragment, 5, complaint))
        return false;

    gl->LinkProgram(program);
    GLint linked = 0;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(program, TEXT_SIZE, NULL, complaint);
    return linked;
}

// The view block needs no call: its binding point is 0 from the start.
static void assign_units(const GladGLContext *gl, GLuint program) {
    static const char *const samplers[UNIT_UPLOAD] = {
        [UNIT_BASE_COLOR_MAP] = "base_color_map",
        [UNIT_EMISSIVE_MAP] = "emissive_map",
        [UNIT_METALLIC_ROUGHNESS_MAP] = "metallic_roughness_map",
        [UNIT_SHADOW_MAP] = "shadow_map",
        [UNIT_JOINTS] = "joints",
        [UNIT_LAMPS] = "lamps",
        [UNIT_LAMP_GRID] = "lamp_grid",
    };
    gl->UseProgram(program);
    for (GLint unit = 0; unit < UNIT_UPLOAD; unit++)
        gl->Uniform1i(gl->GetUniformLocation(program, samplers[unit]), unit);
}

static ettin_status add_program(const gl_device *device, gl_programs *programs,
                                gl_features features) {
    const GladGLContext *gl = &device->gl;
    TRY(ETTIN_RESERVE(device->root, programs->programs, programs->capacity, programs->count + 1));
    const GLuint name = gl->CreateProgram();
    char complaint[TEXT_SIZE] = "";
    if (!build(device, name, features, complaint)) {
        gl->DeleteProgram(name);
        return ettin_fail(device->root, ETTIN_UNSUPPORTED, "OpenGL refused a shader: %s",
                          complaint);
    }
    assign_units(gl, name);
    programs->programs[programs->count++] =
        (gl_program){features, name, gl->GetUniformLocation(name, "material"),
                     gl->GetUniformLocation(name, "billboard_axis")};
    return ETTIN_OK;
}

ettin_status gl_programs_use(const gl_device *device, gl_programs *programs, gl_features features,
                             gl_program *program) {
    uint32_t index = 0;
    while (index < programs->count && programs->programs[index].features != features) index++;
    if (index == programs->count) TRY(add_program(device, programs, features));
    *program = programs->programs[index];
    device->gl.UseProgram(program->name);
    return ETTIN_OK;
}

void gl_programs_release(const gl_device *device, gl_programs *programs) {
    for (uint32_t i = 0; i < programs->count; i++)
        device->gl.DeleteProgram(programs->programs[i].name);
    ettin_free(device->root, programs->programs);
}
