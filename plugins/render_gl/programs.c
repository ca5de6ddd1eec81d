// Compiles and links the embedded shaders.
#include "programs.h"

enum { TEXT_SIZE = 800 };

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
    gl_shader_source source;
    gl_shader_source_write(&source, features, gl->ARB_clip_control ? 0 : -1);
    if (!add_shader(gl, program, GL_VERTEX_SHADER, source.vertex, VERTEX_PARTS, complaint) ||
        !add_shader(gl, program, GL_FRAGMENT_SHADER, source.fragment, FRAGMENT_PARTS, complaint))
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
        [ETTIN_MAP_BASE_COLOR] = "base_color_map",
        [ETTIN_MAP_EMISSIVE] = "emissive_map",
        [ETTIN_MAP_METALLIC_ROUGHNESS] = "metallic_roughness_map",
        [ETTIN_MAP_NORMAL] = "normal_map",
        [ETTIN_MAP_OCCLUSION] = "occlusion_map",
        [ETTIN_MAP_SPECULAR] = "specular_map",
        [ETTIN_MAP_TRANSMISSION] = "transmission_map",
        [ETTIN_MAP_DETAIL] = "detail_map",
        [ETTIN_MAP_LIGHT] = "light_map",
        [UNIT_SKY_BOX] = "sky_box",
        [UNIT_SHADOW_MAP] = "shadow_map",
        [UNIT_JOINTS] = "joints",
        [UNIT_MORPHS] = "morphs",
        [UNIT_MORPH_OFFSETS] = "morph_offsets",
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
        (gl_program){features,
                     name,
                     gl->GetUniformLocation(name, "material"),
                     gl->GetUniformLocation(name, "mappings"),
                     gl->GetUniformLocation(name, "billboard_axis"),
                     gl->GetUniformLocation(name, "morph_layout")};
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
