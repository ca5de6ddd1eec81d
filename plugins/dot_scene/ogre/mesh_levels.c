// Reads a .mesh file's levels of detail.
#include "ogre/mesh_draft.h"

#include <ettin/vec3d.h>
#include <math.h>
#include <string.h>

static float bounding_radius(const mesh_draft *draft) {
    ettin_box box = ettin_box_empty();
    for (const draft_part *part = draft->parts; part < draft->parts + draft->part_count; part++)
        for (uint32_t i = 0; i < part->own.vertex_count; i++)
            box = ettin_box_merge(box, (ettin_box){part->own.positions[i], part->own.positions[i]});
    return (float)box_diagonal(box) / 2;
}

// `value` is a distance, a count of pixels, or a share of the view's area.
static float screen_size_at(const char *strategy, float value, float radius) {
    const float diameter = 2 * sqrtf(value / (float)ETTIN_PI);
    if (strstr(strategy, "screen_ratio")) return diameter * sqrtf(USUAL_VIEW_ASPECT);
    if (strstr(strategy, "ixel")) return diameter / USUAL_VIEW_ROWS; // PixelCount or pixel_count
    return radius / (hypotf(value, radius) * USUAL_TAN_HALF_FOV);
}

// From version 1.100, a level is a range of a buffer, which may be an earlier level's.
static ettin_index_list read_range(chunk_reader *file, ettin_index_list *buffer, uint32_t level,
                                   uint32_t stride) {
    const uint32_t count = take_number(file, 4);
    const uint32_t start = take_number(file, 4);
    const uint32_t owner = take_number(file, 4);
    if (owner == UINT32_MAX) {
        const bool wide = take_number(file, 1);
        buffer->count = take_number(file, 4);
        buffer->indices = take_indices(file, buffer->count, wide);
    } else if (owner >= 1 && owner < level) {
        *buffer = *(buffer - (size_t)(level - owner) * stride);
    }
    if ((uint64_t)start + count > buffer->count)
        job_refuse(file->job, "level %u of detail lies outside its buffer", level);
    if (!count || !job_ok(file->job)) return (ettin_index_list){0};
    return (ettin_index_list){buffer->indices + start, count};
}

static ettin_index_list read_old_list(chunk_reader *file) {
    if (!enter(file, CHUNK_GENERATED_LEVEL))
        job_refuse(file->job, "it is cut short, or a level of detail lacks a submesh");
    const uint32_t count = take_number(file, 4);
    return (ettin_index_list){take_indices(file, count, take_number(file, 1)), count};
}

// False if the level is another mesh.
static bool begin_level(mesh_draft *draft, float *value) {
    chunk_reader *file = &draft->file;
    const bool is_old = draft->version < VERSION_1_100;
    bool manual = !is_old && enter(file, CHUNK_MANUAL_LEVEL);
    if (!manual && !enter(file, is_old ? CHUNK_LEVEL : CHUNK_GENERATED_LEVEL))
        job_refuse(file->job, "it is cut short, or a level of detail is missing");
    *value = take_float(file);
    if (draft->version <= VERSION_1_40) *value = sqrtf(*value);
    if (is_old) manual = enter(file, CHUNK_MANUAL_LEVEL);
    if (manual) job_leave_out(file->job, "the level of detail \"%.60s\"", take_line(file));
    return !manual;
}

static bool keep_level(mesh_draft *draft, float size) {
    const uint32_t place = draft->level_count;
    if (place == MOST_LEVELS) {
        job_leave_out(draft->file.job, "the levels of detail past the first %d", ETTIN_MAX_LODS);
        return false;
    }
    const ettin_lod level = draft->saved ? draft->saved->levels[place] : (ettin_lod){size};
    const float finer = place ? draft->levels[place - 1].screen_size : INFINITY;
    const bool in_order = level.screen_size > 0 && level.screen_size < finer;
    if (in_order)
        draft->levels[draft->level_count++] = level;
    else
        job_leave_out(draft->file.job, "a level of detail that is out of order");
    return in_order;
}

void read_levels(mesh_draft *draft) {
    chunk_reader *file = &draft->file;
    const char *strategy = draft->version >= VERSION_1_41 ? take_line(file) : "";
    const uint32_t count = take_number(file, 2), parts = draft->part_count;
    if (draft->version < VERSION_1_100) take(file, 1); // whether they are other meshes
    uint64_t vertices = 0;
    for (uint32_t i = 0; i < parts; i++) vertices += draft->parts[i].own.vertex_count;
    job_spend(file->job, vertices + ((uint64_t)count + 1) * parts * sizeof(ettin_index_list));
    ettin_index_list *buffers =
        pool_allocate(file->job, file->memory, (size_t)count * parts, sizeof *buffers);
    if (!buffers) return;

    const float radius = bounding_radius(draft);
    for (uint32_t level = 1; level < count && job_ok(file->job); level++) {
        float value = 0;
        if (!begin_level(draft, &value)) continue;
        const bool kept = keep_level(draft, screen_size_at(strategy, value, radius));
        for (uint32_t i = 1; i < parts; i++) {
            const ettin_index_list list =
                draft->version < VERSION_1_100
                    ? read_old_list(file)
                    : read_range(file, &buffers[(size_t)level * parts + i], level, parts);
            if (kept) draft->parts[i].levels[draft->level_count - 1] = list;
        }
    }
}
