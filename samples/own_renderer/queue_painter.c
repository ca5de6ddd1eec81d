// Draws each batch of the queue with one instanced call.
#include "queue_painter.h"

// An ettin_transform is three rows, which GLSL reads as the columns of a mat3x4.
static const char vertex_shader[] = "#version 330 core\n"
                                    "layout(location = 0) in vec3 position;\n"
                                    "layout(location = 1) in mat3x4 to_world;\n"
                                    "uniform mat4 view, projection;\n"
                                    "out vec3 world;\n"
                                    "void main() {\n"
                                    "    world = vec4(position, 1) * to_world;\n"
                                    "    gl_Position = projection * view * vec4(world, 1);\n"
                                    "}\n";

static const char fragment_shader[] =
    "#version 330 core\n"
    "in vec3 world;\n"
    "uniform vec4 color;\n"
    "layout(location = 0) out vec4 pixel;\n"
    "void main() {\n"
    "    vec3 normal = normalize(cross(dFdx(world), dFdy(world)));\n"
    "    float light = 0.55 + 0.45 * dot(normal, vec3(0.48, 0.8, 0.36));\n"
    "    pixel = vec4(pow(color.rgb * light, vec3(1 / 2.2)), color.a);\n"
    "}\n";

static void add_shader(const queue_painter *painter, GLenum stage, const char *source) {
    const GladGLContext *gl = &painter->gl;
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 1, &source, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(painter->program, shader);
}

static void describe_vertices(queue_painter *painter) {
    const GladGLContext *gl = &painter->gl;
    gl->GenVertexArrays(1, &painter->vertex_array);
    gl->BindVertexArray(painter->vertex_array);
    gl->GenBuffers(1, &painter->indices);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, painter->indices);

    gl->GenBuffers(1, &painter->positions);
    gl->BindBuffer(GL_ARRAY_BUFFER, painter->positions);
    gl->EnableVertexAttribArray(0);
    gl->VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);

    gl->GenBuffers(1, &painter->instances);
    gl->BindBuffer(GL_ARRAY_BUFFER, painter->instances);
    const void *const row_offsets[] = {NULL, (void *)16, (void *)32};
    for (GLuint row = 0; row < 3; row++) {
        gl->EnableVertexAttribArray(1 + row);
        gl->VertexAttribPointer(1 + row, 4, GL_FLOAT, GL_FALSE, sizeof(ettin_transform),
                                row_offsets[row]);
        gl->VertexAttribDivisor(1 + row, 1);
    }
}

bool painter_start(queue_painter *painter, GLADloadfunc find_function) {
    *painter = (queue_painter){0};
    const GladGLContext *gl = &painter->gl;
    if (!gladLoadGLContext(&painter->gl, find_function)) return false;
    painter->program = gl->CreateProgram();
    add_shader(painter, GL_VERTEX_SHADER, vertex_shader);
    add_shader(painter, GL_FRAGMENT_SHADER, fragment_shader);
    gl->LinkProgram(painter->program);
    gl->UseProgram(painter->program);

    describe_vertices(painter);
    gl->Enable(GL_DEPTH_TEST);
    gl->Enable(GL_CULL_FACE);
    gl->BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    gl->ClearColor(0.62F, 0.74F, 0.88F, 1);
    gl->Clear(GL_COLOR_BUFFER_BIT);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    return gl->GetError() == GL_NO_ERROR;
}

void painter_stop(queue_painter *painter, ettin_root *root) {
    ettin_free(root, painter->transforms);
}

static void fill(const GladGLContext *gl, GLuint buffer, const void *data, size_t size) {
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, data, GL_STREAM_DRAW);
}

// A renderer of large meshes would upload each once, and find it again by ettin_mesh_stamp.
static void draw_batch(const queue_painter *painter, const ettin_batch *batch, uint32_t count) {
    const GladGLContext *gl = &painter->gl;
    const ettin_submesh *submesh = &ettin_mesh_describe(batch->mesh)->submeshes[batch->submesh];
    const ettin_index_list level =
        ettin_mesh_lod(batch->mesh, batch->lod).submeshes[batch->submesh];
    fill(gl, painter->positions, submesh->positions, submesh->vertex_count * sizeof(ettin_vec3));
    fill(gl, painter->indices, level.indices, level.count * sizeof(uint32_t));
    fill(gl, painter->instances, painter->transforms, count * sizeof(ettin_transform));

    const ettin_color color = ettin_material_describe(batch->material)->base_color;
    gl->Uniform4f(gl->GetUniformLocation(painter->program, "color"), color.r, color.g, color.b,
                  color.a);
    gl->FrontFace(batch->mirrored ? GL_CW : GL_CCW);
    (batch->transparent ? gl->Enable : gl->Disable)(GL_BLEND);
    gl->DepthMask(!batch->transparent);
    gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)level.count, GL_UNSIGNED_INT, NULL,
                              (GLsizei)count);
}

static void set_matrix(const queue_painter *painter, const char *name, const ettin_mat4 *matrix) {
    const GLint location = painter->gl.GetUniformLocation(painter->program, name);
    painter->gl.UniformMatrix4fv(location, 1, GL_FALSE, (const float *)matrix);
}

bool painter_draw(queue_painter *painter, ettin_camera *camera, int width, int height) {
    const GladGLContext *gl = &painter->gl;
    const ettin_queue *queue = ettin_camera_cull(camera);
    ettin_camera_view view;
    if (!queue || ettin_camera_get_view(camera, ETTIN_DEPTH_MINUS_ONE_TO_ONE, &view) != ETTIN_OK)
        return false;
    set_matrix(painter, "view", &view.view);
    set_matrix(painter, "projection", &view.projection);
    gl->Viewport(0, 0, width, height);
    gl->DepthMask(GL_TRUE);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    // The batches are in drawing order: the opaque ones, then the transparent from back to front.
    ettin_root *root = ettin_scene_root(queue->scene);
    for (uint32_t i = 0; i < queue->batch_count; i++) {
        const ettin_batch *batch = &queue->batches[i];
        if (ETTIN_RESERVE(root, painter->transforms, painter->capacity, batch->count) != ETTIN_OK)
            return false;
        draw_batch(painter, batch, ettin_queue_transforms(queue, batch, painter->transforms));
    }
    return true;
}
