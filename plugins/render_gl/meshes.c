// Uploads each submesh as one buffer: its vertex arrays, then the indices of each level.
#include "meshes.h"

typedef struct {
    gl_copy header;
    uint32_t submesh_count;
    gl_submesh submeshes[];
} mesh_copy;

static void release(const gl_device *device, gl_copy *copy) {
    const mesh_copy *mesh = (const mesh_copy *)copy;
    for (uint32_t i = 0; i < mesh->submesh_count; i++) {
        device->gl.DeleteVertexArrays(1, &mesh->submeshes[i].vertex_array);
        device->gl.DeleteBuffers(1, &mesh->submeshes[i].buffer);
    }
}

GLuint gl_make_instanced_array(const gl_device *device) {
    const GladGLContext *gl = &device->gl;
    GLuint array = 0;
    gl->GenVertexArrays(1, &array);
    gl->BindVertexArray(array);
    for (GLuint row = 0; row < 3; row++) gl->VertexAttribDivisor(ATTRIBUTE_INSTANCE + row, 1);
    return array;
}

typedef struct {
    const void *data;
    size_t size, offset;
} section;

enum { POSITIONS, NORMALS, UVS, COLORS, INFLUENCES, FIRST_LEVEL };

static section section_of(const void *data, uint32_t count, size_t size) {
    return (section){data, data ? count * size : 0, 0};
}

static void fill_buffer(const GladGLContext *gl, section *sections, uint32_t count) {
    size_t size = 0;
    for (uint32_t i = 0; i < count; i++) {
        sections[i].offset = size;
        size += sections[i].size;
    }
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, NULL, GL_STATIC_DRAW);
    for (const section *part = sections; part < sections + count; part++)
        if (part->size)
            gl->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)part->offset, (GLsizeiptr)part->size,
                              part->data);
}

static void feed_attributes(const gl_device *device, const section *sections) {
    static const GLint widths[] = {[POSITIONS] = 3, [NORMALS] = 3, [UVS] = 2, [COLORS] = 4};
    for (GLuint i = POSITIONS; i <= COLORS; i++)
        if (sections[i].size)
            gl_feed_attribute(device, ATTRIBUTE_POSITION + i, widths[i], GL_FLOAT, 0,
                              sections[i].offset);
    if (!sections[INFLUENCES].size) return;

    const size_t start = sections[INFLUENCES].offset;
    gl_feed_attribute(device, ATTRIBUTE_JOINTS, 4, GL_UNSIGNED_SHORT, sizeof(ettin_influence),
                      start + offsetof(ettin_influence, joints));
    gl_feed_attribute(device, ATTRIBUTE_WEIGHTS, 4, GL_FLOAT, sizeof(ettin_influence),
                      start + offsetof(ettin_influence, weights));
}

static gl_submesh upload(const gl_device *device, const ettin_mesh *mesh, uint32_t index) {
    const GladGLContext *gl = &device->gl;
    const ettin_submesh *source = &ettin_mesh_describe(mesh)->submeshes[index];
    const uint32_t count = source->vertex_count;
    section sections[FIRST_LEVEL + ETTIN_MAX_LODS] = {
        [POSITIONS] = section_of(source->positions, count, sizeof *source->positions),
        [NORMALS] = section_of(source->normals, count, sizeof *source->normals),
        [UVS] = section_of(source->uvs, count, sizeof *source->uvs),
        [COLORS] = section_of(source->colors, count, sizeof *source->colors),
        [INFLUENCES] = section_of(source->influences, count, sizeof *source->influences),
    };
    gl_submesh submesh = {.vertex_array = gl_make_instanced_array(device)};
    const uint32_t level_count = ettin_mesh_lod_count(mesh);
    for (uint32_t level = 0; level < level_count; level++) {
        const ettin_index_list list = ettin_mesh_lod(mesh, level).submeshes[index];
        sections[FIRST_LEVEL + level] = section_of(list.indices, list.count, sizeof *list.indices);
        submesh.levels[level].index_count = list.count;
    }

    gl->GenBuffers(1, &submesh.buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, submesh.buffer);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, submesh.buffer);
    fill_buffer(gl, sections, FIRST_LEVEL + level_count);
    feed_attributes(device, sections);
    for (uint32_t level = 0; level < level_count; level++)
        submesh.levels[level].offset = sections[FIRST_LEVEL + level].offset;
    // A queue filled before the mesh lost its levels may still ask for them.
    for (uint32_t level = level_count; level < ETTIN_MAX_LODS; level++)
        submesh.levels[level] = submesh.levels[level - 1];
    return submesh;
}

const gl_submesh *gl_submeshes_of(gl_cache *cache, const ettin_mesh *mesh) {
    const gl_copy header = {ettin_mesh_stamp(mesh), release};
    mesh_copy *copy = gl_cache_find(cache, header.stamp);
    if (copy) return copy->submeshes;

    const uint32_t count = ettin_mesh_describe(mesh)->submesh_count;
    copy = gl_cache_add(cache, &header, sizeof *copy + count * sizeof *copy->submeshes);
    if (!copy) return NULL;
    copy->submesh_count = count;
    for (uint32_t i = 0; i < count; i++) copy->submeshes[i] = upload(cache->device, mesh, i);
    return copy->submeshes;
}
