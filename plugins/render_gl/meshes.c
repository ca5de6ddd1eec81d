// Uploads each submesh as one buffer: its morphs' arrays, its vertex arrays, then the indices of
// each level. The parts of a split mesh use ranges of an earlier submesh's vertices, and add only
// their indices to its buffer. An upload can stop at any byte, and go on in a later frame.
#include "meshes.h"

typedef struct {
    gl_copy header;
    uint32_t submesh_count;
    uint32_t next;  // the first submesh that is not yet whole
    size_t written; // of its buffer
    gl_submesh submeshes[];
} mesh_copy;

static void release(const gl_device *device, gl_copy *copy) {
    const mesh_copy *mesh = (const mesh_copy *)copy;
    for (uint32_t i = 0; i < mesh->submesh_count; i++) {
        if (mesh->submeshes[i].borrows) continue;
        device->gl.DeleteVertexArrays(1, &mesh->submeshes[i].vertex_array);
        device->gl.DeleteBuffers(1, &mesh->submeshes[i].buffer);
        device->gl.DeleteTextures(1, &mesh->submeshes[i].morph_offsets);
    }
}

void gl_repeat_instances(const gl_device *device, GLuint times) {
    for (GLuint i = ATTRIBUTE_INSTANCE; i <= ATTRIBUTE_TINT; i++)
        device->gl.VertexAttribDivisor(i, times);
}

GLuint gl_make_instanced_array(const gl_device *device) {
    const GladGLContext *gl = &device->gl;
    GLuint array = 0;
    gl->GenVertexArrays(1, &array);
    gl->BindVertexArray(array);
    gl_repeat_instances(device, 1);
    return array;
}

typedef struct {
    const void *data;
    size_t size, offset;
} section;

enum {
    POSITIONS,
    NORMALS,
    UVS,
    COLORS,
    SECOND_UVS,
    TANGENTS,
    INFLUENCES,
    MORE_INFLUENCES,
    SECTION_COUNT
};

static section section_of(const void *data, uint32_t count, size_t size) {
    return (section){data, data ? count * size : 0, 0};
}

typedef struct {
    size_t start, end;
} byte_range;

static void write_section(const GladGLContext *gl, section part, byte_range range) {
    if (range.start < part.offset) range.start = part.offset;
    if (range.end > part.offset + part.size) range.end = part.offset + part.size;
    if (range.start < range.end)
        gl->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)range.start,
                          (GLsizeiptr)(range.end - range.start),
                          (const char *)part.data + (range.start - part.offset));
}

// Returns where they end.
static size_t write_morphs(const GladGLContext *gl, const ettin_mesh_desc *mesh,
                           const ettin_submesh *submesh, byte_range range) {
    size_t end = 0;
    for (uint32_t i = 0; submesh->morphs && i < 2 * mesh->morph_count; i++) {
        const ettin_morph *morph = &submesh->morphs[i / 2];
        section part = section_of(i % 2 ? morph->normals : morph->positions, submesh->vertex_count,
                                  sizeof(ettin_vec3));
        part.offset = end;
        write_section(gl, part, range);
        end += part.size;
    }
    return end;
}

static void show_as_floats(const gl_device *device, const gl_submesh *submesh) {
    gl_bind_texture(device, UNIT_UPLOAD, GL_TEXTURE_BUFFER, submesh->morph_offsets);
    device->gl.TexBuffer(GL_TEXTURE_BUFFER, GL_R32F, submesh->buffer);
}

static void feed_floats(const gl_device *device, gl_attribute attribute, GLint width,
                        section part) {
    if (part.size) gl_feed_attribute(device, attribute, width, GL_FLOAT, 0, part.offset);
}

// The weights are the attribute after the joints.
static void feed_influences(const gl_device *device, gl_attribute joints, section part) {
    if (!part.size) return;
    gl_feed_attribute(device, joints, 4, GL_UNSIGNED_SHORT, sizeof(ettin_influence),
                      part.offset + offsetof(ettin_influence, joints));
    gl_feed_attribute(device, joints + 1, 4, GL_FLOAT, sizeof(ettin_influence),
                      part.offset + offsetof(ettin_influence, weights));
}

static void feed_attributes(const gl_device *device, const section *sections) {
    feed_floats(device, ATTRIBUTE_POSITION, 3, sections[POSITIONS]);
    feed_floats(device, ATTRIBUTE_NORMAL, 3, sections[NORMALS]);
    feed_floats(device, ATTRIBUTE_UV, 2, sections[UVS]);
    feed_floats(device, ATTRIBUTE_COLOR, 4, sections[COLORS]);
    feed_floats(device, ATTRIBUTE_SECOND_UV, 2,
                sections[sections[SECOND_UVS].size ? SECOND_UVS : UVS]);
    feed_floats(device, ATTRIBUTE_TANGENT, 4, sections[TANGENTS]);
    feed_influences(device, ATTRIBUTE_JOINTS, sections[INFLUENCES]);
    feed_influences(device, ATTRIBUTE_MORE_JOINTS, sections[MORE_INFLUENCES]);
}

static bool borrows_from(const ettin_submesh *submesh, const ettin_submesh *owner) {
    const uintptr_t offset = (uintptr_t)submesh->positions - (uintptr_t)owner->positions;
    return offset < owner->vertex_count * sizeof *owner->positions;
}

// Lays the submesh's levels out from `size` on, and returns where they end.
static size_t place_levels(const ettin_mesh *mesh, uint32_t index, gl_submesh *submesh,
                           size_t size) {
    const uint32_t level_count = ettin_mesh_lod_count(mesh);
    for (uint32_t level = 0; level < level_count; level++) {
        submesh->levels[level].offset = size;
        submesh->levels[level].index_count = ettin_mesh_lod(mesh, level).submeshes[index].count;
        size += submesh->levels[level].index_count * sizeof(uint32_t);
    }
    // A queue filled before the mesh lost its levels may still ask for them.
    for (uint32_t level = level_count; level < ETTIN_MAX_LODS; level++)
        submesh->levels[level] = submesh->levels[level - 1];
    return size;
}

static void write_levels(const GladGLContext *gl, const ettin_mesh *mesh, uint32_t index,
                         const gl_submesh *submesh, byte_range range) {
    for (uint32_t level = 0; level < ettin_mesh_lod_count(mesh); level++) {
        const ettin_index_list list = ettin_mesh_lod(mesh, level).submeshes[index];
        write_section(gl,
                      (section){list.indices, list.count * sizeof *list.indices,
                                submesh->levels[level].offset},
                      range);
    }
}

// Uploads more of the next submesh, and of those that borrow from it.
static void upload(const gl_device *device, const ettin_mesh *mesh, mesh_copy *copy,
                   size_t *budget) {
    const GladGLContext *gl = &device->gl;
    const ettin_mesh_desc *desc = ettin_mesh_describe(mesh);
    const uint32_t first = copy->next;
    gl_submesh *submeshes = copy->submeshes;
    const ettin_submesh *source = &desc->submeshes[first];
    const uint32_t count = source->vertex_count;
    section sections[SECTION_COUNT] = {
        [POSITIONS] = section_of(source->positions, count, sizeof *source->positions),
        [NORMALS] = section_of(source->normals, count, sizeof *source->normals),
        [UVS] = section_of(source->uvs, count, sizeof *source->uvs),
        [COLORS] = section_of(source->colors, count, sizeof *source->colors),
        [SECOND_UVS] = section_of(source->second_uvs, count, sizeof *source->second_uvs),
        [TANGENTS] = section_of(source->tangents, count, sizeof *source->tangents),
        [INFLUENCES] = section_of(source->influences, count, sizeof *source->influences),
        [MORE_INFLUENCES] = section_of(source->more_influences, count, sizeof *source->influences),
    };
    const size_t morph_size = write_morphs(gl, desc, source, (byte_range){0});
    size_t size = morph_size;
    for (section *part = sections; part < sections + SECTION_COUNT; size += part++->size)
        part->offset = size;

    gl_submesh owner = submeshes[first];
    if (!copy->written) {
        owner.vertex_array = gl_make_instanced_array(device);
        gl->GenBuffers(1, &owner.buffer);
        if (morph_size) gl->GenTextures(1, &owner.morph_offsets);
        owner.morph_floats = morph_size / sizeof(float);
    }
    uint32_t end = first;
    do {
        submeshes[end] = owner;
        submeshes[end].borrows = end != first;
        if (end != first)
            submeshes[end].first_vertex =
                (GLint)(desc->submeshes[end].positions - source->positions);
        size = place_levels(mesh, end, &submeshes[end], size);
    } while (++end < desc->submesh_count && borrows_from(&desc->submeshes[end], source));

    gl->BindBuffer(GL_ARRAY_BUFFER, owner.buffer);
    if (!copy->written) {
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, owner.buffer);
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, NULL, GL_STATIC_DRAW);
        feed_attributes(device, sections);
        if (morph_size) show_as_floats(device, &owner);
    }
    const bool is_last = size - copy->written <= *budget;
    const byte_range range = {copy->written, is_last ? size : copy->written + *budget};
    write_morphs(gl, desc, source, range);
    for (size_t i = 0; i < SECTION_COUNT; i++) write_section(gl, sections[i], range);
    for (uint32_t i = first; i < end; i++) write_levels(gl, mesh, i, &submeshes[i], range);
    gl_spend(budget, range.end - range.start);
    copy->written = is_last ? 0 : range.end;
    if (is_last) copy->next = end;
}

static const mesh_copy *copy_of(gl_cache *cache, const ettin_mesh *mesh, size_t *budget) {
    const gl_copy header = {ettin_mesh_stamp(mesh), release};
    mesh_copy *copy = gl_cache_find(cache, header.stamp);
    if (!copy) {
        const uint32_t count = ettin_mesh_describe(mesh)->submesh_count;
        copy = gl_cache_add(cache, &header, sizeof *copy + count * sizeof *copy->submeshes);
        if (!copy) return NULL;
        copy->submesh_count = count;
    }
    while (copy->next < copy->submesh_count && *budget) upload(cache->device, mesh, copy, budget);
    return copy;
}

const gl_submesh *gl_submeshes_of(gl_cache *cache, const ettin_mesh *mesh) {
    const mesh_copy *copy = copy_of(cache, mesh, &(size_t){SIZE_MAX});
    return copy ? copy->submeshes : NULL;
}

ettin_status gl_mesh_preload(gl_cache *cache, const ettin_mesh *mesh, size_t *budget) {
    return copy_of(cache, mesh, budget) ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}
