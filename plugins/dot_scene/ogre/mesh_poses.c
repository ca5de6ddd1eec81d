// Reads a .mesh file's poses and vertex animations, as morphs and tracks of their weights.
#include "ogre/mesh_draft.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const ettin_submesh *vertices;
    ettin_vec3 *positions, *normals; // offsets; NULL if the pose is not kept
} pose_target;

static ettin_vec3 offset_from(const ettin_vec3 *base, uint32_t vertex, ettin_vec3 value) {
    if (!base) return value;
    return (ettin_vec3){value.x - base[vertex].x, value.y - base[vertex].y,
                        value.z - base[vertex].z};
}

// The part that has the vertices.
static uint32_t take_part(mesh_draft *draft) {
    const uint32_t part = take_number(&draft->file, 2);
    if (part < draft->part_count) return part && draft->parts[part].shares_vertices ? 0 : part;
    job_refuse(draft->file.job, "a pose or a track moves submesh %u, which is missing", part - 1);
    return 0;
}

// ettin saves a morph as one pose for each part that has any, so there the parts count them.
static pose_target add_pose(mesh_draft *draft, const char *name, uint32_t part, bool with_normals) {
    chunk_reader *file = &draft->file;
    pose_target target = {&draft->parts[part].own};
    const uint32_t count = target.vertices->vertex_count;
    const uint32_t morph = draft->saved ? draft->parts[part].pose_count++ : draft->pose_count;
    if (morph >= ETTIN_MAX_MORPHS) {
        job_leave_out(file->job, "the poses past the first %d", ETTIN_MAX_MORPHS);
        return target;
    }
    job_spend(file->job, (uint64_t)count * sizeof(ettin_vec3) * (1 + with_normals));
    target.positions = pool_allocate(file->job, file->memory, count, sizeof(ettin_vec3));
    if (with_normals)
        target.normals = pool_allocate(file->job, file->memory, count, sizeof(ettin_vec3));
    if (JOB_RESERVE(file->job, draft->poses, draft->pose_capacity, draft->pose_count + 1))
        draft->poses[draft->pose_count++] =
            (draft_pose){name, part, morph, {target.positions, target.normals}};
    return target;
}

// A pose's positions are offsets, a morph key's are whole, and the normals of both are whole.
static void read_vertex(chunk_reader *file, const pose_target *target, uint32_t vertex,
                        const ettin_vec3 *base, bool with_normals) {
    const ettin_vec3 position = take_vec3(file);
    const ettin_vec3 normal = with_normals ? take_vec3(file) : (ettin_vec3){0};
    if (vertex >= target->vertices->vertex_count)
        job_refuse(file->job, "a pose moves vertex %u, which is missing", vertex);
    if (!job_ok(file->job)) return;
    if (target->positions) target->positions[vertex] = offset_from(base, vertex, position);
    if (target->normals)
        target->normals[vertex] = offset_from(target->vertices->normals, vertex, normal);
}

static bool take_normals_flag(mesh_draft *draft) {
    return draft->version >= VERSION_1_8 && take_number(&draft->file, 1);
}

void read_poses(mesh_draft *draft) {
    chunk_reader *file = &draft->file;
    while (enter(file, CHUNK_POSE)) {
        const char *name = take_line(file);
        const uint32_t part = take_part(draft);
        const bool with_normals = take_normals_flag(draft);
        const pose_target target = add_pose(draft, name, part, with_normals);
        while (enter(file, CHUNK_POSE_VERTEX))
            read_vertex(file, &target, take_number(file, 4), NULL, with_normals);
    }
}

typedef struct {
    uint32_t morph, key;
    float weight;
} key_weight;

// Each key of Ogre's lists the poses that it uses. A morph key is a pose that it alone uses.
typedef struct {
    float *times;
    uint32_t key_count, key_capacity;
    key_weight *weights;
    uint32_t weight_count, weight_capacity;
} vertex_track;

static void add_weight(mesh_draft *draft, vertex_track *track, uint32_t pose, float weight) {
    if (pose < draft->pose_count && JOB_RESERVE(draft->file.job, track->weights,
                                                track->weight_capacity, track->weight_count + 1))
        track->weights[track->weight_count++] =
            (key_weight){draft->poses[pose].morph, track->key_count - 1, weight};
}

// False at the track's end.
static bool read_key(mesh_draft *draft, vertex_track *track, uint32_t part) {
    chunk_reader *file = &draft->file;
    const bool is_morph = enter(file, CHUNK_MORPH_KEY);
    if ((!is_morph && !enter(file, CHUNK_POSE_KEY)) ||
        !JOB_RESERVE(file->job, track->times, track->key_capacity, track->key_count + 1))
        return false;
    track->times[track->key_count++] = take_float(file);
    while (!is_morph && enter(file, CHUNK_POSE_WEIGHT)) {
        const uint32_t pose = take_number(file, 2);
        add_weight(draft, track, pose, take_float(file));
    }
    if (!is_morph) return true;
    const bool with_normals = take_normals_flag(draft);
    const uint32_t pose = draft->pose_count;
    const pose_target target = add_pose(draft, "", part, with_normals);
    for (uint32_t i = 0; i < target.vertices->vertex_count && job_ok(file->job); i++)
        read_vertex(file, &target, i, target.vertices->positions, with_normals);
    add_weight(draft, track, pose, 1);
    return true;
}

static int compare_morphs(const void *a, const void *b) {
    const key_weight *first = a;
    const key_weight *second = b;
    return (first->morph > second->morph) - (first->morph < second->morph);
}

static void split_by_morph(import_job *job, const vertex_track *track, ogre_clip *clip) {
    const uint32_t count = track->key_count;
    float *times = track->weight_count ? job_allocate(job, count, sizeof *times) : NULL;
    if (!times) return;
    memcpy(times, track->times, count * sizeof *times);
    qsort(track->weights, track->weight_count, sizeof *track->weights, compare_morphs);
    float *values = NULL;
    for (uint32_t i = 0; i < track->weight_count; i++) {
        const key_weight *each = &track->weights[i];
        if (i == 0 || each->morph != each[-1].morph) {
            job_spend(job, (uint64_t)count * 3 * sizeof(float));
            values = job_allocate(job, count, sizeof *values);
            clip_add_track(job, clip, ON_ENTITY,
                           (ettin_track){.target = ETTIN_TRACK_MORPH_WEIGHT,
                                         .morph = each->morph,
                                         .key_count = count,
                                         .times = times,
                                         .values = values});
        }
        if (values) values[each->key] += each->weight;
    }
}

void read_vertex_animations(mesh_draft *draft) {
    chunk_reader *file = &draft->file;
    while (enter(file, CHUNK_ANIMATION)) {
        ogre_clip *clip = clip_begin(file, CHUNK_ANIMATION_BASE, &draft->model->clips);
        while (enter(file, CHUNK_TRACK)) {
            take(file, 2); // its kind, which its keys show too
            const uint32_t part = take_part(draft);
            vertex_track track = {0};
            while (read_key(draft, &track, part)) {
            }
            split_by_morph(file->job, &track, clip);
            ettin_free(file->job->root, track.times);
            ettin_free(file->job->root, track.weights);
        }
    }
}
