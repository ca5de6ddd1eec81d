// Reads a binary .skeleton file, of version 1.10 or 1.80.
#include "ogre/library.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHUNK_BLEND_MODE = 0x1010,
    CHUNK_BONE = 0x2000,
    CHUNK_BONE_PARENT = 0x3000,
    CHUNK_BONE_ANIMATION = 0x4000,
    CHUNK_BONE_ANIMATION_BASE = 0x4010,
    CHUNK_BONE_TRACK = 0x4100,
    CHUNK_BONE_KEY = 0x4110,
    CHUNK_LINK = 0x5000,
};

// Only a chunk's length shows whether it ends with a scale. A bone's does not count its name.
enum { UNSCALED_BONE_LENGTH = 36, UNSCALED_KEY_LENGTH = 38 };

typedef struct {
    float time;
    uint32_t order; // in the file
    ettin_pose pose;
    ettin_vec3 scale;
} bone_key;

typedef struct {
    ogre_library *library;
    ogre_skeleton *skeleton;
    chunk_reader file;
    bool is_linked; // it lends its animations to another skeleton, and nothing else
    float reach;    // how much further than its own bones that one's move
    bone_key *keys; // of one track
    uint32_t key_capacity;
} skeleton_reader;

static const ettin_vec3 unit_scale = {1, 1, 1};

static ettin_quat take_quat(chunk_reader *file) {
    const ettin_vec3 axis = take_vec3(file);
    return ettin_quat_normalize((ettin_quat){axis.x, axis.y, axis.z, take_float(file)});
}

static void read_bone(skeleton_reader *reader) {
    chunk_reader *file = &reader->file;
    ogre_skeleton *skeleton = reader->skeleton;
    ogre_bone bone = {job_format(file->job, "%s", take_line(file)), ON_ENTITY};
    const uint32_t number = take_number(file, 2);
    bone.pose.position = take_vec3(file);
    bone.pose.orientation = take_quat(file);
    bone.scale = file->length > UNSCALED_BONE_LENGTH ? take_vec3(file) : unit_scale;
    if (reader->is_linked) return;
    // One joint is kept for the vertices that no bone moves.
    if (number >= ETTIN_MAX_JOINTS - 1)
        job_fail(file->job, ETTIN_TOO_LARGE, "it has more than %d bones", ETTIN_MAX_JOINTS - 1);
    if (!job_ok(file->job)) return;
    while (skeleton->bone_count <= number)
        skeleton->bones[skeleton->bone_count++] =
            (ogre_bone){"", ON_ENTITY, {.orientation.w = 1}, unit_scale};
    skeleton->bones[number] = bone;
}

static void read_parent(skeleton_reader *reader) {
    const uint32_t child = take_number(&reader->file, 2);
    const uint32_t parent = take_number(&reader->file, 2);
    if (reader->is_linked) return;
    if (child < reader->skeleton->bone_count && parent < reader->skeleton->bone_count)
        reader->skeleton->bones[child].parent = parent;
    else
        job_refuse(reader->file.job, "bone %u, or its parent %u, is missing", child, parent);
}

static int compare_keys(const void *a, const void *b) {
    const bone_key *first = a;
    const bone_key *second = b;
    if (first->time != second->time) return first->time < second->time ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

static uint32_t read_keys(skeleton_reader *reader) {
    chunk_reader *file = &reader->file;
    uint32_t count = 0;
    for (; enter(file, CHUNK_BONE_KEY) &&
           JOB_RESERVE(file->job, reader->keys, reader->key_capacity, count + 1);
         count++) {
        bone_key *key = &reader->keys[count];
        *key = (bone_key){take_float(file), count};
        key->pose.orientation = take_quat(file);
        key->pose.position = take_vec3(file);
        key->scale = file->length > UNSCALED_KEY_LENGTH ? take_vec3(file) : unit_scale;
    }
    if (count) qsort(reader->keys, count, sizeof *reader->keys, compare_keys);
    return count;
}

// Ogre's keys are offsets from the bone's resting transform.
static void read_track(skeleton_reader *reader, ogre_clip *clip) {
    import_job *job = reader->file.job;
    const uint32_t number = take_number(&reader->file, 2), count = read_keys(reader);
    if (number >= reader->skeleton->bone_count)
        job_leave_out(job, "the tracks of bones that are missing");
    if (!count || number >= reader->skeleton->bone_count) return;
    float *times = job_allocate(job, count, sizeof *times);
    ettin_vec3 *positions = job_allocate(job, count, sizeof *positions);
    ettin_quat *orientations = job_allocate(job, count, sizeof *orientations);
    ettin_vec3 *scales = job_allocate(job, count, sizeof *scales);
    if (!scales) return;

    const ogre_bone *rest = &reader->skeleton->bones[number];
    bool is_scaled = false;
    for (uint32_t i = 0; i < count; i++) {
        const bone_key *key = &reader->keys[i];
        const ettin_vec3 from = rest->pose.position, step = key->pose.position, by = key->scale;
        times[i] = key->time;
        positions[i] =
            (ettin_vec3){from.x + step.x * reader->reach, from.y + step.y * reader->reach,
                         from.z + step.z * reader->reach};
        orientations[i] = ettin_quat_multiply(rest->pose.orientation, key->pose.orientation);
        scales[i] = (ettin_vec3){rest->scale.x * by.x, rest->scale.y * by.y, rest->scale.z * by.z};
        is_scaled |= by.x != 1 || by.y != 1 || by.z != 1;
    }
    const void *const values[] = {positions, orientations, scales};
    for (ettin_track_target i = 0; i < (is_scaled ? 3U : 2U); i++)
        clip_add_track(
            job, clip, number,
            (ettin_track){.target = i, .key_count = count, .times = times, .values = values[i]});
}

static void read_file(skeleton_reader reader, const char *path);

// NOLINTNEXTLINE(misc-no-recursion): as in Ogre, a linked skeleton's own links are not followed
static void read_link(skeleton_reader *reader) {
    const char *name = take_line(&reader->file);
    const float reach = take_float(&reader->file);
    const char *path = reader->is_linked ? NULL : library_locate(reader->library, "skeleton", name);
    if (path)
        read_file((skeleton_reader){reader->library, reader->skeleton, .is_linked = true, reach},
                  path);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void read_chunks(skeleton_reader *reader) {
    chunk_reader *file = &reader->file;
    while (file->at < file->end && job_ok(file->job)) {
        if (enter(file, CHUNK_BLEND_MODE)) {
            if (take_number(file, 2)) job_leave_out(file->job, "the adding up of animations");
        } else if (enter(file, CHUNK_BONE)) {
            read_bone(reader);
        } else if (enter(file, CHUNK_BONE_PARENT)) {
            read_parent(reader);
        } else if (enter(file, CHUNK_BONE_ANIMATION)) {
            ogre_clip *clip = clip_begin(file, CHUNK_BONE_ANIMATION_BASE, &reader->skeleton->clips);
            while (enter(file, CHUNK_BONE_TRACK)) read_track(reader, clip);
        } else if (enter(file, CHUNK_LINK)) {
            read_link(reader);
        } else {
            job_refuse(file->job, "chunk 0x%X is out of place", take_number(file, 2));
        }
    }
}

// Orders the bones, and finds the transforms that undo their resting ones.
static void bind(import_job *job, import_pool *pool, ogre_skeleton *skeleton) {
    const uint32_t count = skeleton->bone_count;
    bool *is_placed = pool_allocate(job, pool, count, sizeof *is_placed);
    skeleton->parents_first = job_allocate(job, count, sizeof(uint32_t));
    ettin_transform *binds = skeleton->inverse_binds = job_allocate(job, count, sizeof *binds);
    for (uint32_t placed = 0, before = UINT32_MAX; placed < count && job_spend(job, count);) {
        if (placed == before) job_refuse(job, "a bone is its own ancestor");
        before = placed;
        for (uint32_t i = 0; i < count; i++) {
            const ogre_bone *bone = &skeleton->bones[i];
            if (is_placed[i] || (bone->parent != ON_ENTITY && !is_placed[bone->parent])) continue;
            binds[i] = ettin_transform_compose(bone->pose, bone->scale);
            if (bone->parent != ON_ENTITY)
                binds[i] = ettin_transform_multiply(binds[bone->parent], binds[i]);
            is_placed[i] = true;
            skeleton->parents_first[placed++] = i;
        }
    }
    for (uint32_t i = 0; job_ok(job) && i < count; i++)
        if (!ettin_transform_invert(binds[i], &binds[i]))
            binds[i] = ettin_transform_compose((ettin_pose){0}, unit_scale);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void read_file(skeleton_reader reader, const char *path) {
    import_job *job = reader.library->job;
    const char *outer_path = job->path;
    job->path = path;
    import_pool pool = {0};
    reader.file = (chunk_reader){job, &pool};
    const char *version = chunks_open(&reader.file, path, "skeleton", "[Serializer_v");
    if (strcmp(version, "1.10]") != 0 && strcmp(version, "1.80]") != 0)
        job_fail(job, ETTIN_UNSUPPORTED,
                 "it is [Serializer_v%.20s; versions 1.10 and 1.80 can be read", version);
    read_chunks(&reader);
    if (!reader.is_linked) bind(job, &pool, reader.skeleton);
    ettin_free(job->root, reader.keys);
    pool_release(job, &pool);
    job->path = outer_path;
}

ogre_skeleton *skeleton_read(ogre_library *library, const char *path) {
    import_job *job = library->job;
    import_pool pool = {0};
    ogre_skeleton *skeleton = job_allocate(job, 1, sizeof *skeleton);
    ogre_bone *room = pool_allocate(job, &pool, ETTIN_MAX_JOINTS, sizeof *room);
    if (room) {
        skeleton->bones = room;
        read_file((skeleton_reader){library, skeleton, .reach = 1}, path);
        skeleton->bones = job_allocate(job, skeleton->bone_count, sizeof *room);
        if (skeleton->bones) memcpy(skeleton->bones, room, skeleton->bone_count * sizeof *room);
    }
    pool_release(job, &pool);
    return job_ok(job) ? skeleton : NULL;
}
