// Turns a file's primitives into a mesh.
#include "importing/mesh_builder.h"

#include <string.h>

// How many indices a list needs for a primitive of `count` corners. Spare corners are dropped.
static size_t list_length(import_primitive primitive, size_t count) {
    switch (primitive) {
    case IMPORT_POINTS:
        return count;
    case IMPORT_LINES:
        return count - count % 2;
    case IMPORT_LINE_LOOP:
        return count < 2 ? 0 : count * 2;
    case IMPORT_LINE_STRIP:
        return count < 2 ? 0 : (count - 1) * 2;
    case IMPORT_TRIANGLES:
        return count - count % 3;
    default:
        return count < 3 ? 0 : (count - 2) * 3;
    }
}

// Which of the primitive's corners stands at a place in the list.
static uint32_t corner_at(import_primitive primitive, uint32_t place, uint32_t count) {
    const uint32_t triangle = place / 3;
    const uint32_t corner = place % 3;
    switch (primitive) {
    case IMPORT_LINE_LOOP:
    case IMPORT_LINE_STRIP:
        return (place + 1) / 2 % count;
    // Every other triangle of a strip is turned over, so that all face one way.
    case IMPORT_TRIANGLE_STRIP:
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    case IMPORT_TRIANGLE_FAN:
        return corner == 2 ? 0 : triangle + corner + 1;
    default:
        return place;
    }
}

static bool write_list(mesh_builder *builder, import_primitive primitive, const ettin_submesh *part,
                       uint32_t *list, uint32_t length) {
    for (uint32_t i = 0; i < length; i++) {
        const uint32_t corner = corner_at(primitive, i, part->index_count);
        list[i] = part->indices ? part->indices[corner] : corner;
        if (list[i] >= part->vertex_count)
            return job_refuse(builder->job, "mesh \"%s\" uses vertex %u, but has only %u",
                              builder->name, list[i], part->vertex_count);
    }
    return true;
}

static void *borrow(mesh_builder *builder, size_t count, size_t size) {
    builder->borrowed += (uint64_t)count * size;
    job_spend(builder->job, (uint64_t)count * size);
    return pool_allocate(builder->job, &builder->memory, count, size);
}

static bool reserve_vertex_map(import_job *job, uint32_t count) {
    const uint32_t had = job->vertex_map_capacity;
    if (!JOB_RESERVE(job, job->vertex_map, job->vertex_map_capacity, count)) return false;
    memset(job->vertex_map + had, 0, (job->vertex_map_capacity - had) * sizeof *job->vertex_map);
    return true;
}

static const void *gather(mesh_builder *builder, const void *values, size_t size,
                          const uint32_t *used, uint32_t count) {
    char *kept = values ? borrow(builder, count, size) : NULL;
    for (uint32_t i = 0; kept && i < count; i++)
        memcpy(kept + i * size, (const char *)values + used[i] * size, size);
    return kept;
}

static void keep_vertices(mesh_builder *builder, ettin_submesh *part, const uint32_t *used,
                          uint32_t count) {
#define GATHER(array) gather(builder, array, sizeof *(array), used, count)
    part->vertex_count = count;
    part->positions = GATHER(part->positions);
    part->normals = GATHER(part->normals);
    part->tangents = GATHER(part->tangents);
    part->uvs = GATHER(part->uvs);
    part->second_uvs = GATHER(part->second_uvs);
    part->colors = GATHER(part->colors);
    part->influences = GATHER(part->influences);
    part->more_influences = GATHER(part->more_influences);
    ettin_morph *morphs =
        part->morphs ? borrow(builder, builder->morph_count, sizeof *morphs) : NULL;
    for (uint32_t i = 0; morphs && i < builder->morph_count; i++)
        morphs[i] =
            (ettin_morph){GATHER(part->morphs[i].positions), GATHER(part->morphs[i].normals)};
    part->morphs = morphs;
#undef GATHER
}

// Takes time in proportion to the indices, however many vertices there are.
static void drop_unused_vertices(mesh_builder *builder, ettin_submesh *part, uint32_t *list) {
    import_job *job = builder->job;
    const uint32_t most =
        part->index_count < part->vertex_count ? part->index_count : part->vertex_count;
    uint32_t *used = borrow(builder, most, sizeof *used);
    if (!used || !reserve_vertex_map(job, part->vertex_count)) return;

    uint32_t count = 0;
    for (uint32_t i = 0; i < part->index_count; i++) {
        if (job->vertex_map[list[i]]) continue;
        used[count++] = list[i];
        job->vertex_map[list[i]] = count;
    }
    if (count < part->vertex_count) {
        for (uint32_t i = 0; i < part->index_count; i++) list[i] = job->vertex_map[list[i]] - 1;
        keep_vertices(builder, part, used, count);
    }
    for (uint32_t i = 0; i < count; i++) job->vertex_map[used[i]] = 0;
}

ettin_submesh *mesh_builder_add(mesh_builder *builder, import_primitive primitive,
                                ettin_submesh part) {
    import_job *job = builder->job;
    if (!part.indices) part.index_count = part.vertex_count;
    const size_t length = list_length(primitive, part.index_count);
    if (length > UINT32_MAX)
        job_fail(job, ETTIN_TOO_LARGE, "mesh \"%s\" has too many indices", builder->name);
    if (length > part.index_count) job_spend(job, (length - part.index_count) * sizeof(uint32_t));
    uint32_t *list = length ? borrow(builder, length, sizeof *list) : NULL;
    if (!list || !write_list(builder, primitive, &part, list, (uint32_t)length)) return NULL;

    part.topology = primitive == IMPORT_POINTS     ? ETTIN_POINTS
                    : primitive < IMPORT_TRIANGLES ? ETTIN_LINES
                                                   : ETTIN_TRIANGLES;
    part.indices = list;
    part.index_count = (uint32_t)length;
    drop_unused_vertices(builder, &part, list);
    if (!JOB_RESERVE(job, builder->parts, builder->part_capacity, builder->part_count + 1))
        return NULL;
    builder->parts[builder->part_count] = part;
    return &builder->parts[builder->part_count++];
}

static vec3d find_offset(const mesh_builder *builder) {
    enum { SAMPLES = 32 };
    point_spread spread = {0};
    for (uint32_t i = 0; i < builder->part_count; i++) {
        const ettin_submesh *part = &builder->parts[i];
        if (part->influences) return (vec3d){0};
        for (size_t v = 0; v < part->vertex_count; v += part->vertex_count / SAMPLES + 1)
            spread_add(&spread, vec3d_from(part->positions[v]));
    }
    return spread_offset(spread, IMPORT_VERY_FAR);
}

vec3d mesh_builder_recentre(mesh_builder *builder) {
    const vec3d offset = job_ok(builder->job) ? find_offset(builder) : (vec3d){0};
    for (uint32_t i = 0; !vec3d_is_zero(offset) && i < builder->part_count; i++) {
        ettin_submesh *part = &builder->parts[i];
        ettin_vec3 *moved = borrow(builder, part->vertex_count, sizeof *moved);
        for (uint32_t v = 0; moved && v < part->vertex_count; v++)
            moved[v] = vec3d_round(vec3d_sub(vec3d_from(part->positions[v]), offset));
        part->positions = moved;
    }
    return offset;
}

ettin_mesh *mesh_builder_finish(mesh_builder *builder) {
    ettin_mesh *mesh = job_create_mesh(builder->job, &(ettin_mesh_desc){
                                                         .name = builder->name,
                                                         .submeshes = builder->parts,
                                                         .submesh_count = builder->part_count,
                                                         .bounds = builder->bounds,
                                                         .morph_count = builder->morph_count,
                                                         .morph_weights = builder->morph_weights,
                                                         .morph_names = builder->morph_names,
                                                     });
    if (mesh && builder->lod_count)
        job_check(builder->job, ettin_mesh_set_lods(mesh, builder->lods, builder->lod_count));
    ettin_free(builder->job->root, builder->parts);
    pool_release(builder->job, &builder->memory);
    builder->job->bytes_spent -= builder->borrowed;
    return mesh;
}
