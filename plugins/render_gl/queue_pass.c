// One instanced draw for each batch of entities, and for each billboard set.
#include "queue_pass.h"

#include "meshes.h"

// OpenGL 3.3 has no base instance, so the attributes move instead.
static void bind_instances(const gl_painter *painter, GLuint vertex_array, uint32_t first) {
    const GladGLContext *gl = &painter->device->gl;
    gl->BindVertexArray(vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, painter->instance_buffer);
    for (GLuint row = 0; row < 3; row++)
        gl_feed_attribute(painter->device, ATTRIBUTE_INSTANCE + row, 4, GL_FLOAT,
                          sizeof(gl_instance), first * sizeof(gl_instance) + row * sizeof(gl_vec4));
}

static void bind_tints(const gl_painter *painter, uint32_t first) {
    painter->device->gl.BindBuffer(GL_ARRAY_BUFFER, painter->tint_buffer);
    gl_feed_attribute(painter->device, ATTRIBUTE_TINT, 4, GL_FLOAT, 0, first * sizeof(ettin_color));
}

static gl_features features_of(const ettin_submesh *submesh, const gl_draw *draw) {
    gl_features features = draw->batch->skinned ? FEATURE_SKINNED : 0;
    if (draw->tinted) features |= FEATURE_TINTED;
    if (submesh->colors) features |= FEATURE_COLORS;
    if (submesh->normals) return features | FEATURE_NORMALS;
    // As in glTF: a line or a point has no face to take a normal from.
    return submesh->topology == ETTIN_TRIANGLES ? features : features | FEATURE_UNLIT;
}

static void stand_in_for_missing_arrays(const gl_pass *pass, const ettin_submesh *submesh) {
    const GladGLContext *gl = &pass->painter->device->gl;
    const gl_features maps =
        FEATURE_BASE_COLOR_MAP | FEATURE_EMISSIVE_MAP | FEATURE_METALLIC_ROUGHNESS_MAP;
    if (pass->program.features & maps && !submesh->uvs) gl->VertexAttrib2f(ATTRIBUTE_UV, 0, 0);
    if (pass->program.features & FEATURE_SKINNED && !submesh->influences) {
        gl->VertexAttrib4f(ATTRIBUTE_JOINTS, 0, 0, 0, 0);
        gl->VertexAttrib4f(ATTRIBUTE_WEIGHTS, 1, 0, 0, 0);
    }
}

static ettin_status draw_entities(gl_pass *pass, const gl_draw *draw) {
    static const GLenum modes[] = {
        [ETTIN_TRIANGLES] = GL_TRIANGLES, [ETTIN_LINES] = GL_LINES, [ETTIN_POINTS] = GL_POINTS};
    const GladGLContext *gl = &pass->painter->device->gl;
    const ettin_batch *batch = draw->batch;
    const ettin_mesh_desc *mesh = ettin_mesh_describe(batch->mesh);
    if (batch->submesh >= mesh->submesh_count) return ETTIN_OK; // the program draws it itself
    const ettin_submesh *source = &mesh->submeshes[batch->submesh];
    if (pass->depth_only && source->topology != ETTIN_TRIANGLES) return ETTIN_OK;

    const gl_submesh *submeshes = gl_submeshes_of(&pass->painter->cache, batch->mesh);
    if (!submeshes) return ETTIN_OUT_OF_MEMORY;
    const gl_submesh *submesh = &submeshes[batch->submesh];
    const uint32_t index_count = submesh->levels[batch->lod].index_count;
    TRY(gl_pass_use(pass, ettin_material_describe(draw->material), features_of(source, draw)));
    stand_in_for_missing_arrays(pass, source);
    bind_instances(pass->painter, submesh->vertex_array, draw->first_instance);
    if (draw->tinted) bind_tints(pass->painter, draw->first_tint);
    gl->FrontFace(batch->mirrored ? GL_CCW : GL_CW); // drawing upside down is one more mirror
    gl->DrawElementsInstancedBaseVertex(modes[source->topology], (GLsizei)index_count,
                                        GL_UNSIGNED_INT,
                                        gl_offset(submesh->levels[batch->lod].offset),
                                        (GLsizei)draw->instance_count, submesh->first_vertex);
    if (draw->tinted) gl->DisableVertexAttribArray(ATTRIBUTE_TINT);
    pass->draws++;
    if (source->topology == ETTIN_TRIANGLES)
        pass->triangles += (uint64_t)(index_count / 3) * draw->instance_count;
    return ETTIN_OK;
}

static ettin_status draw_billboards(gl_pass *pass, const gl_draw *draw) {
    const GladGLContext *gl = &pass->painter->device->gl;
    const ettin_vec3 axis = draw->billboard_axis;
    TRY(gl_pass_use(pass, ettin_material_describe(draw->material),
                    FEATURE_BILLBOARD | FEATURE_COLORS));
    gl->Uniform3f(pass->program.billboard_axis, axis.x, axis.y, axis.z);
    bind_instances(pass->painter, pass->painter->billboard_array, draw->first_instance);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)draw->instance_count);
    pass->draws++;
    pass->triangles += 2 * (uint64_t)draw->instance_count;
    return ETTIN_OK;
}

static ettin_status draw_range(gl_pass *pass, const gl_draw *draws, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        TRY(draws[i].batch->mesh ? draw_entities(pass, &draws[i])
                                 : draw_billboards(pass, &draws[i]));
    return ETTIN_OK;
}

// The sky waits for as long as it can, so that it shades only the pixels that are left.
static ettin_status draw_list(gl_pass *pass, const gl_draw_list *list) {
    uint32_t opaque = 0;
    while (opaque < list->draw_count && !list->draws[opaque].batch->transparent) opaque++;
    TRY(draw_range(pass, list->draws, 0, opaque));
    if (!pass->depth_only) TRY(gl_pass_draw_sky(pass));
    return draw_range(pass, list->draws, opaque, list->draw_count);
}

static ettin_status upload(gl_painter *painter) {
    const GladGLContext *gl = &painter->device->gl;
    const gl_draw_list *list = &painter->list;
    gl->BindBuffer(GL_ARRAY_BUFFER, painter->instance_buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->instance_count * sizeof *list->instances),
                   list->instances, GL_STREAM_DRAW);
    if (list->tint_count) {
        gl->BindBuffer(GL_ARRAY_BUFFER, painter->tint_buffer);
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->tint_count * sizeof *list->tints),
                       list->tints, GL_STREAM_DRAW);
    }
    if (!list->joint_count) return ETTIN_OK;
    return gl_table_fill(painter->device, &painter->joints, UNIT_JOINTS, GL_RGBA32F, list->joints,
                         list->joint_count * sizeof *list->joints);
}

ettin_status gl_draw_queue(gl_pass *pass, const gl_view_block *view, const ettin_queue *queue,
                           const ettin_frustum *viewer) {
    gl_painter *painter = pass->painter;
    TRY(gl_draw_list_build(painter->device->root, &painter->list, queue, viewer));
    TRY(upload(painter));
    gl_pass_begin(pass, view);
    const ettin_status status = draw_list(pass, &painter->list);
    gl_pass_end(pass);
    return status;
}
