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

static gl_features features_of(const ettin_submesh *submesh, const gl_submesh *uploaded,
                               const gl_draw *draw) {
    gl_features features = draw->batch->skinned ? FEATURE(SKINNED) : 0;
    if (draw->batch->skinned && submesh->more_influences) features |= FEATURE(MORE_JOINTS);
    if (uploaded->morph_offsets) features |= FEATURE(MORPHED);
    if (draw->tinted) features |= FEATURE(TINTED);
    if (submesh->colors) features |= FEATURE(COLORS);
    if (submesh->topology == ETTIN_TRIANGLES) features |= FEATURE(BACK_FIRST);
    if (submesh->normals)
        return features | FEATURE(NORMALS) | (submesh->tangents ? FEATURE(TANGENTS) : 0);
    // As in glTF: a line or a point has no face to take a normal from.
    return submesh->topology == ETTIN_TRIANGLES ? features : features | FEATURE(UNLIT);
}

static void stand_in_for_missing_arrays(const gl_pass *pass, const ettin_submesh *submesh) {
    const GladGLContext *gl = &pass->painter->device->gl;
    if (pass->program.features & EVERY_MAP && !submesh->uvs) {
        gl->VertexAttrib2f(ATTRIBUTE_UV, 0, 0);
        gl->VertexAttrib2f(ATTRIBUTE_SECOND_UV, 0, 0);
    }
    if (pass->program.features & FEATURE(SKINNED) && !submesh->influences) {
        gl->VertexAttrib4f(ATTRIBUTE_JOINTS, 0, 0, 0, 0);
        gl->VertexAttrib4f(ATTRIBUTE_WEIGHTS, 1, 0, 0, 0);
    }
}

static ettin_status bind_morphs(const gl_pass *pass, const gl_submesh *submesh,
                                uint32_t vertex_count, uint32_t first) {
    const gl_device *device = pass->painter->device;
    if (submesh->morph_floats > (size_t)device->max_table_texels)
        return ettin_fail(device->root, ETTIN_TOO_LARGE,
                          "a submesh has more morph offsets than this OpenGL can hold");
    gl_bind_texture(device, UNIT_MORPH_OFFSETS, GL_TEXTURE_BUFFER, submesh->morph_offsets);
    device->gl.Uniform2i(pass->program.morph_layout, (GLint)first, (GLint)vertex_count);
    return ETTIN_OK;
}

// The instances of a transparent batch are in order, so each one's back and front must be drawn
// before the next one's: culling one side of them all, and then the other, would not do.
static void draw_instances(const gl_pass *pass, GLenum mode, const gl_submesh *submesh,
                           const gl_draw *draw) {
    const gl_device *device = pass->painter->device;
    const GLuint times = pass->program.features & FEATURE(BACK_FIRST) ? 2 : 1;
    const uint8_t level = draw->batch->lod;
    if (times > 1) gl_repeat_instances(device, times);
    device->gl.DrawElementsInstancedBaseVertex(
        mode, (GLsizei)submesh->levels[level].index_count, GL_UNSIGNED_INT,
        gl_offset(submesh->levels[level].offset), (GLsizei)(draw->instance_count * times),
        submesh->first_vertex);
    if (times > 1) gl_repeat_instances(device, 1);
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
    TRY(gl_pass_use(pass, ettin_material_describe(draw->material),
                    features_of(source, submesh, draw)));
    if (submesh->morph_offsets)
        TRY(bind_morphs(pass, submesh, source->vertex_count, draw->first_morph));
    stand_in_for_missing_arrays(pass, source);
    bind_instances(pass->painter, submesh->vertex_array, draw->first_instance);
    if (draw->tinted) bind_tints(pass->painter, draw->first_tint);
    gl->FrontFace(batch->mirrored ? GL_CCW : GL_CW); // drawing upside down is one more mirror
    draw_instances(pass, modes[source->topology], submesh, draw);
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
                    FEATURE(BILLBOARD) | FEATURE(COLORS)));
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
    if (list->morphs.count)
        TRY(gl_table_fill(painter->device, &painter->morphs, UNIT_MORPHS, GL_RGBA32F,
                          list->morphs.entries, list->morphs.count * sizeof *list->morphs.entries));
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
