// Makes the mesh that a draft describes.
#include "ogre/mesh_draft.h"

#include <string.h>

static uint32_t corners_of(import_primitive primitive) {
    return primitive == IMPORT_POINTS ? 1 : primitive == IMPORT_LINES ? 2 : 3;
}

static bool is_list(import_primitive primitive) {
    return primitive == IMPORT_POINTS || primitive == IMPORT_LINES || primitive == IMPORT_TRIANGLES;
}

static void give_morphs(mesh_draft *draft) {
    mesh_builder *builder = &draft->builder;
    import_job *job = builder->job;
    const uint32_t count = draft->saved ? draft->saved->morph_count : draft->pose_count;
    const char **names = count ? pool_allocate(job, &builder->memory, count, sizeof *names) : NULL;
    if (!names) return;
    builder->morph_count = count;
    builder->morph_names = draft->saved ? draft->saved->morph_names : names;
    builder->morph_weights = draft->saved ? draft->saved->morph_weights : NULL;
    for (uint32_t i = 0; i < draft->pose_count; i++) {
        const draft_pose *pose = &draft->poses[i];
        ettin_submesh *part = &draft->parts[pose->part].own;
        if (!part->morphs && job_spend(job, count * sizeof(ettin_morph)))
            part->morphs = pool_allocate(job, &builder->memory, count, sizeof(ettin_morph));
        if (!part->morphs || pose->morph >= count) continue;
        ((ettin_morph *)part->morphs)[pose->morph] = pose->offsets;
        names[pose->morph] = pose->name;
    }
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

// The builder renumbers vertices, so all the levels pass through it as one list, and are then
// parted.
static void add_with_levels(mesh_draft *draft, draft_part *from, ettin_submesh part) {
    mesh_builder *builder = &draft->builder;
    const uint32_t corners = corners_of(from->primitive);
    const uint32_t finest = part.index_count - part.index_count % corners;
    uint64_t total = finest;
    for (uint32_t i = 0; i < draft->level_count; i++)
        total += from->levels[i].count -= from->levels[i].count % corners;
    if (total > ETTIN_MAX_MESH_SIZE)
        job_fail(builder->job, ETTIN_TOO_LARGE, "its levels of detail have too many indices");
    job_spend(builder->job, total * sizeof(uint32_t));
    uint32_t *all = pool_allocate(builder->job, &builder->memory, (size_t)total, sizeof *all);
    if (!all) return;
    memcpy(all, part.indices, finest * sizeof *all);
    part.indices = all;
    part.index_count = finest;
    for (const ettin_index_list *level = from->levels; level < from->levels + MOST_LEVELS;
         level++) {
        if (level->count)
            memcpy(all + part.index_count, level->indices, level->count * sizeof *all);
        part.index_count += level->count;
    }

    ettin_submesh *added = mesh_builder_add(builder, from->primitive, part);
    if (!added) return;
    added->index_count = finest;
    const uint32_t *next = added->indices + finest;
    for (uint32_t i = 0; i < draft->level_count; next += from->levels[i++].count)
        from->levels[i].indices = next;
}

// False if it draws nothing, and so is not in the mesh.
static bool add_submesh(mesh_draft *draft, draft_part *from) {
    mesh_builder *builder = &draft->builder;
    ettin_submesh part = from->shares_vertices ? draft->parts->own : from->own;
    part.indices = from->own.indices;
    part.index_count = from->own.index_count;
    part.material = from->own.material;
    if (!job_spend_submesh(builder->job, &part, builder->morph_count)) return false;

    const uint32_t before = builder->part_count;
    if (draft->saved && is_list(from->primitive) && !from->shares_vertices) {
        add_verbatim(builder, from->primitive, part);
    } else if (draft->level_count && is_list(from->primitive) && part.indices) {
        add_with_levels(draft, from, part);
    } else {
        const ettin_submesh *added = mesh_builder_add(builder, from->primitive, part);
        for (uint32_t i = 0; added && i < draft->level_count; i++)
            from->levels[i] = (ettin_index_list){added->indices, added->index_count};
    }
    return builder->part_count > before;
}

ettin_mesh *build_mesh(mesh_draft *draft) {
    mesh_builder *builder = &draft->builder;
    give_morphs(draft);
    const size_t parts = draft->part_count;
    ettin_index_list *lists =
        pool_allocate(builder->job, &builder->memory, draft->level_count * parts, sizeof *lists);
    for (size_t i = 1; lists && i < parts; i++) {
        if (!add_submesh(draft, &draft->parts[i])) continue;
        for (uint32_t level = 0; level < draft->level_count; level++)
            lists[level * parts + builder->part_count - 1] = draft->parts[i].levels[level];
    }
    for (uint32_t level = 0; lists && level < draft->level_count; level++)
        draft->levels[level].submeshes = lists + level * parts;
    builder->lods = draft->levels;
    builder->lod_count = draft->level_count;
    builder->bounds = draft->saved ? &draft->saved->bounds : NULL;
    return mesh_builder_finish(builder);
}
