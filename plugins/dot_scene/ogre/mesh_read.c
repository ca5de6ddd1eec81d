// Reads a binary .mesh file, of version 1.30 to 1.100.
#include "ogre/mesh_draft.h"

#include <string.h>

static draft_part *add_part(mesh_draft *draft) {
    import_job *job = draft->file.job;
    if (!JOB_RESERVE(job, draft->parts, draft->part_capacity, draft->part_count + 1)) return NULL;
    draft->parts[draft->part_count] = (draft_part){0};
    return &draft->parts[draft->part_count++];
}

// The chunks that may follow a submesh's geometry, in any order.
static void read_submesh_ending(mesh_draft *draft, draft_part *part) {
    static const import_primitive primitives[] = {IMPORT_POINTS,         IMPORT_LINES,
                                                  IMPORT_LINE_STRIP,     IMPORT_TRIANGLES,
                                                  IMPORT_TRIANGLE_STRIP, IMPORT_TRIANGLE_FAN};
    chunk_reader *file = &draft->file;
    uint32_t operation = OPERATION_TRIANGLES;
    for (;;) {
        if (enter(file, CHUNK_OPERATION)) {
            operation = take_number(file, 2);
        } else if (enter(file, CHUNK_SUBMESH_BONE)) {
            read_bone_weight(draft, part->shares_vertices ? draft->parts : part);
        } else if (enter(file, CHUNK_TEXTURE_ALIAS)) {
            take_line(file); // Ogre no longer heeds these either
            take_line(file);
        } else {
            break;
        }
    }
    if (operation >= 1 && operation <= COUNT_OF(primitives))
        part->primitive = primitives[operation - 1];
    else
        job_fail(file->job, ETTIN_UNSUPPORTED, "operation type %u is not supported", operation);
}

static void read_submesh(mesh_draft *draft) {
    chunk_reader *file = &draft->file;
    draft_part *part = add_part(draft);
    if (!part) return;
    const char *material = take_line(file);
    part->shares_vertices = take_number(file, 1);
    const uint32_t index_count = take_number(file, 4);
    const uint32_t *indices = take_indices(file, index_count, take_number(file, 1));
    if (!part->shares_vertices && !enter(file, CHUNK_GEOMETRY))
        job_refuse(file->job, "it is cut short, or a submesh has no vertices");
    if (!part->shares_vertices) part->own = read_geometry(draft);
    part->own.indices = indices;
    part->own.index_count = index_count;
    read_submesh_ending(draft, part);
    if (job_ok(file->job)) part->own.material = library_material(draft->library, material);
}

// They serve only Ogre's stencil shadows.
static void skip_edge_lists(chunk_reader *file) {
    enum { TRIANGLE_SIZE = 48, GROUP_HEADER_SIZE = 12, EDGE_SIZE = 25 };
    while (enter(file, CHUNK_EDGE_LIST)) {
        take(file, 2);                      // its level
        if (take_number(file, 1)) continue; // which is another mesh
        take(file, 1);                      // whether it is closed
        const uint64_t triangles = take_number(file, 4);
        take(file, 4 + triangles * TRIANGLE_SIZE);
        while (enter(file, CHUNK_EDGE_GROUP)) {
            take(file, GROUP_HEADER_SIZE);
            take(file, (uint64_t)take_number(file, 4) * EDGE_SIZE);
        }
    }
}

// False if the next chunk is none of a mesh's.
static bool read_chunk(mesh_draft *draft, const char **skeleton, bool *has_bounds) {
    enum { BOUNDS_SIZE = 28 };
    chunk_reader *file = &draft->file;
    if (!draft->pose_count && !draft->parts->own.vertex_count && enter(file, CHUNK_GEOMETRY)) {
        draft->parts->own = read_geometry(draft);
    } else if (!draft->level_count && enter(file, CHUNK_SUBMESH)) {
        read_submesh(draft);
    } else if (enter(file, CHUNK_SKELETON)) {
        *skeleton = take_line(file);
    } else if (enter(file, CHUNK_MESH_BONE)) {
        read_bone_weight(draft, draft->parts);
    } else if (enter(file, CHUNK_LEVELS)) {
        read_levels(draft);
    } else if (enter(file, CHUNK_BOUNDS)) {
        *has_bounds = take(file, BOUNDS_SIZE);
    } else if (enter(file, CHUNK_NAMES)) {
        while (enter(file, CHUNK_NAME) && take(file, 2)) take_line(file);
    } else if (enter(file, CHUNK_EDGE_LISTS)) {
        if (draft->version == VERSION_1_30) file->at = file->end; // nothing follows them there
        skip_edge_lists(file);
    } else if (enter(file, CHUNK_POSES)) {
        read_poses(draft);
    } else if (enter(file, CHUNK_ANIMATIONS)) {
        read_vertex_animations(draft);
    } else {
        return enter(file, CHUNK_EXTREMES) && take(file, file->length - CHUNK_HEADER_SIZE);
    }
    return true;
}

// Returns the name of its skeleton, or "".
static const char *read_chunks(mesh_draft *draft) {
    chunk_reader *file = &draft->file;
    const size_t available = (size_t)(file->end - file->at);
    if (take_number(file, 2) != CHUNK_MESH) job_refuse(file->job, "it holds no mesh");
    const uint32_t length = take_number(file, 4);
    bool whole = length <= available;
    take(file, 1); // whether it has a skeleton
    const char *skeleton = "";
    if (!add_part(draft)) return skeleton;
    while (read_chunk(draft, &skeleton, &whole)) {
    }
    // Only the latest version's length can be trusted to show that chunks are missing at the end.
    if (length > available && draft->version == VERSION_1_100)
        job_leave_out(file->job, "its last %zu bytes, which are missing", length - available);
    if (whole && file->at == file->end) return skeleton;
    const uint32_t id = take_number(file, 2);
    if (id <= CHUNK_MESH_BONE || id % 0x1000)
        job_refuse(file->job, "chunk 0x%X is out of place", id);
    job_leave_out(file->job, "the unknown chunk 0x%X and all after it", id);
    return skeleton;
}

static mesh_version open_mesh(chunk_reader *file, const char *path) {
    static const char *const versions[] = {"1.30]", "1.40]", "1.41]", "1.8]", "1.100]"};
    const char *version = chunks_open(file, path, "mesh", "[MeshSerializer_v");
    for (mesh_version i = 0; i < COUNT_OF(versions); i++)
        if (strcmp(version, versions[i]) == 0) return i;
    job_fail(file->job, ETTIN_UNSUPPORTED,
             "it is [MeshSerializer_v%.20s; versions 1.30 to 1.100 can be read", version);
    return VERSION_1_100;
}

ogre_model *mesh_read(ogre_library *library, const char *path, const char *name,
                      const saved_mesh *saved) {
    import_job *job = library->job;
    const char *outer_path = job->path;
    job->path = path;
    mesh_draft draft = {.library = library,
                        .saved = saved,
                        .builder = {.job = job, .name = name},
                        .model = job_allocate(job, 1, sizeof(ogre_model))};
    draft.file = (chunk_reader){job, &draft.builder.memory};
    draft.version = open_mesh(&draft.file, path);
    const char *skeleton = job_ok(job) ? read_chunks(&draft) : "";
    if (*skeleton) draft.model->skeleton = library_skeleton(library, skeleton);
    if (job_ok(job)) settle_bones(&draft);
    ettin_mesh *mesh = build_mesh(&draft);
    ettin_free(job->root, draft.parts);
    ettin_free(job->root, draft.poses);
    job->path = outer_path;
    if (!job_ok(job)) return NULL;
    draft.model->mesh = mesh;
    return draft.model;
}
