// Reads a binary .mesh file, of version 1.40 to 1.100.
//
// Like Ogre, it goes by each chunk's id and contents, because old writers got lengths wrong.
#include "ogre/library.h"
#include "ogre/mesh_format.h"

#include <string.h>

typedef struct {
    ogre_library *library;
    mesh_builder builder;
    const uint8_t *at, *end;
    bool big_endian;
    bool verbatim;        // ettin saved it, so there is nothing to tidy
    ettin_submesh shared; // vertices
} mesh_reader;

// NULL if the file is cut short, or the job has failed.
static const uint8_t *take(mesh_reader *reader, uint64_t size) {
    if (size > (uint64_t)(reader->end - reader->at))
        job_refuse(reader->builder.job, "it is cut short");
    if (!job_ok(reader->builder.job)) return NULL;
    reader->at += size;
    return reader->at - size;
}

static uint32_t take_number(mesh_reader *reader, size_t size) {
    const uint8_t *bytes = take(reader, size);
    return bytes ? read_ordered(bytes, size, reader->big_endian) : 0;
}

static const char *take_line(mesh_reader *reader) {
    const uint8_t *end = memchr(reader->at, '\n', (size_t)(reader->end - reader->at));
    const size_t length = (size_t)((end ? end : reader->end) - reader->at);
    const uint8_t *bytes = take(reader, length + 1);
    char *line = pool_allocate(reader->builder.job, &reader->builder.memory, length + 1, 1);
    if (!line) return "";
    return memcpy(line, bytes, length && bytes[length - 1] == '\r' ? length - 1 : length);
}

// Steps into the next chunk if it has this id.
static bool enter(mesh_reader *reader, uint32_t id) {
    return reader->end - reader->at >= 2 && read_ordered(reader->at, 2, reader->big_endian) == id &&
           take(reader, CHUNK_HEADER_SIZE);
}

static void read_element(mesh_reader *reader, vertex_layout *layout) {
    vertex_element element = {.declared = true};
    element.source = take_number(reader, 2);
    element.type = take_number(reader, 2);
    const uint32_t semantic = take_number(reader, 2);
    element.offset = take_number(reader, 2);
    const uint32_t set = take_number(reader, 2);
    if (semantic < SEMANTIC_COUNT && set == 0) layout->elements[semantic] = element;
}

static void read_buffer(mesh_reader *reader, vertex_layout *layout) {
    const uint32_t source = take_number(reader, 2);
    const uint32_t stride = take_number(reader, 2);
    if (!enter(reader, CHUNK_BUFFER_DATA))
        job_refuse(reader->builder.job, "a vertex buffer has no data");
    const uint8_t *data = take(reader, (uint64_t)layout->count * stride);
    for (int i = 0; i < SEMANTIC_COUNT; i++) {
        if (layout->elements[i].source != source) continue;
        layout->elements[i].data = data;
        layout->elements[i].stride = stride;
    }
}

static ettin_submesh read_geometry(mesh_reader *reader) {
    vertex_layout layout = {.count = take_number(reader, 4), .big_endian = reader->big_endian};
    enter(reader, CHUNK_DECLARATION);
    while (enter(reader, CHUNK_ELEMENT)) read_element(reader, &layout);
    while (enter(reader, CHUNK_BUFFER)) read_buffer(reader, &layout);
    return unpack_vertices(&reader->builder, &layout);
}

static const uint32_t *read_indices(mesh_reader *reader, uint32_t count) {
    const size_t size = take_number(reader, 1) ? 4 : 2;
    const uint8_t *bytes = take(reader, (uint64_t)count * size);
    if (!bytes || !count) return NULL;
    uint32_t *indices = pool_allocate(reader->builder.job, &reader->builder.memory, count, 4);
    for (size_t i = 0; indices && i < count; i++)
        indices[i] = read_ordered(bytes + i * size, size, reader->big_endian);
    return indices;
}

enum { BONE_ASSIGNMENT_SIZE = 10 };

// Reads the chunks that may follow a submesh's geometry, in any order.
static import_primitive read_operation(mesh_reader *reader) {
    static const import_primitive primitives[] = {IMPORT_POINTS,         IMPORT_LINES,
                                                  IMPORT_LINE_STRIP,     IMPORT_TRIANGLES,
                                                  IMPORT_TRIANGLE_STRIP, IMPORT_TRIANGLE_FAN};
    uint32_t operation = OPERATION_TRIANGLES;
    for (;;) {
        if (enter(reader, CHUNK_OPERATION)) {
            operation = take_number(reader, 2);
        } else if (enter(reader, CHUNK_SUBMESH_BONE)) {
            take(reader, BONE_ASSIGNMENT_SIZE);
        } else if (enter(reader, CHUNK_TEXTURE_ALIAS)) {
            take_line(reader);
            take_line(reader);
        } else {
            break;
        }
    }
    if (operation >= 1 && operation <= COUNT_OF(primitives)) return primitives[operation - 1];
    job_fail(reader->builder.job, ETTIN_UNSUPPORTED, "operation type %u is not supported",
             operation);
    return IMPORT_TRIANGLES;
}

// Keeps an empty submesh, and vertices that no index uses, since programs count on their places.
static void add_verbatim(mesh_builder *builder, import_primitive primitive, ettin_submesh part) {
    static const uint32_t no_indices[1];
    if (!part.indices) part.indices = no_indices;
    part.topology = primitive == IMPORT_POINTS  ? ETTIN_POINTS
                    : primitive == IMPORT_LINES ? ETTIN_LINES
                                                : ETTIN_TRIANGLES;
    if (JOB_RESERVE(builder->job, builder->parts, builder->part_capacity, builder->part_count + 1))
        builder->parts[builder->part_count++] = part;
}

static void read_submesh(mesh_reader *reader) {
    import_job *job = reader->builder.job;
    const char *material = take_line(reader);
    const bool shares_vertices = take_number(reader, 1);
    const uint32_t index_count = take_number(reader, 4);
    const uint32_t *indices = read_indices(reader, index_count);
    if (!shares_vertices && !enter(reader, CHUNK_GEOMETRY))
        job_refuse(job, "it is cut short, or a submesh has no vertices");

    ettin_submesh part = shares_vertices ? reader->shared : read_geometry(reader);
    part.indices = indices;
    part.index_count = index_count;
    const import_primitive primitive = read_operation(reader);
    if (!job_spend_submesh(job, &part)) return;
    part.material = library_material(reader->library, material);
    const bool is_list =
        primitive == IMPORT_POINTS || primitive == IMPORT_LINES || primitive == IMPORT_TRIANGLES;
    if (reader->verbatim && is_list && !shares_vertices)
        add_verbatim(&reader->builder, primitive, part);
    else
        mesh_builder_add(&reader->builder, primitive, part);
}

static void read_header(mesh_reader *reader) {
    static const char *const versions[] = {"1.40]", "1.41]", "1.8]", "1.100]"};
    static const char prefix[] = "[MeshSerializer_v";
    import_job *job = reader->builder.job;
    reader->big_endian = *reader->at == CHUNK_FILE >> 8;
    if (reader->end - reader->at < 2 || take_number(reader, 2) != CHUNK_FILE)
        job_refuse(job, "it is not an Ogre mesh");
    const char *version = take_line(reader);
    if (strncmp(version, prefix, strlen(prefix)) != 0) {
        job_refuse(job, "it is not an Ogre mesh");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(versions); i++)
        if (strcmp(version + strlen(prefix), versions[i]) == 0) return;
    job_fail(job, ETTIN_UNSUPPORTED, "it is %.40s; versions 1.40 to 1.100 can be read", version);
}

// Levels of detail, edge lists, poses and the like follow all the geometry, and end the reading.
static void read_chunks(mesh_reader *reader) {
    enum { BOUNDS_SIZE = 28 };
    import_job *job = reader->builder.job;
    const size_t available = (size_t)(reader->end - reader->at);
    if (take_number(reader, 2) != CHUNK_MESH) job_refuse(job, "it holds no mesh");
    bool whole = take_number(reader, 4) <= available;
    take(reader, 1); // whether it has a skeleton
    for (;;) {
        if (enter(reader, CHUNK_GEOMETRY))
            reader->shared = read_geometry(reader);
        else if (enter(reader, CHUNK_SUBMESH))
            read_submesh(reader);
        else if (enter(reader, CHUNK_SKELETON))
            job_warn(job, "the skeleton \"%s\" is left out", take_line(reader));
        else if (enter(reader, CHUNK_MESH_BONE))
            take(reader, BONE_ASSIGNMENT_SIZE);
        else if (enter(reader, CHUNK_BOUNDS))
            whole = take(reader, BOUNDS_SIZE);
        else
            break;
    }
    if (whole && reader->at == reader->end) return;
    const uint32_t id = take_number(reader, 2);
    if (id <= CHUNK_MESH_BONE || id % 0x1000) job_refuse(job, "chunk 0x%X is out of place", id);
}

ettin_mesh *mesh_read(ogre_library *library, const char *path, const char *name,
                      const ettin_box *bounds) {
    import_job *job = library->job;
    const char *outer_path = job->path;
    job->path = path;
    mesh_reader reader = {.library = library,
                          .verbatim = bounds != NULL,
                          .builder = {.job = job, .name = name, .bounds = bounds}};
    ettin_bytes file;
    if (job_read(job, &reader.builder.memory, path, IMPORT_MAX_FILE_BYTES, &file)) {
        reader.at = (const uint8_t *)file.data;
        reader.end = reader.at + file.size;
        read_header(&reader);
        read_chunks(&reader);
    }
    ettin_mesh *mesh = mesh_builder_finish(&reader.builder);
    job->path = outer_path;
    return mesh;
}
