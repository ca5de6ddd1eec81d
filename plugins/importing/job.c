// One load or save: its first failure, its limits, and all that must be released when it ends.
#include "importing/job.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_SIZE = 768, STEPS_PER_REPORT = 256 };
// Indexing a name, or parsing a file again, takes far longer than copying, so a byte counts more.
enum { SLOW_BYTE = 16 };

import_job job_begin(ettin_import *import) {
    return (import_job){.import = import,
                        .root = import->root,
                        .scene = import->scene,
                        .path = import->path,
                        .growth = IMPORT_GROWTH};
}

ettin_status job_end(import_job *job) {
    job_report_omissions(job);
    for (uint32_t i = 0; i < job->meshes.count; i++) ettin_mesh_destroy(job->meshes.items[i]);
    for (uint32_t i = 0; i < job->materials.count; i++)
        ettin_material_destroy(job->materials.items[i]);
    ettin_free(job->root, job->meshes.items);
    ettin_free(job->root, job->materials.items);
    ettin_free(job->root, job->vertex_map);
    table_release(job->root, &job->images);
    pool_release(job, &job->mapped_materials);
    table_release(job->root, &job->files_read);
    table_release(job->root, &job->blended_parts);
    pool_release(job, &job->memory);
    return job->status;
}

bool job_fail(import_job *job, ettin_status status, const char *format, ...) {
    if (!job_ok(job)) return false;
    char cause[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    job->status = ettin_fail(job->root, status, "%s: %s", job->path, cause);
    return false;
}

void job_warn(import_job *job, const char *format, ...) {
    if (!job_ok(job)) return;
    char cause[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    ettin_log(job->root, ETTIN_LOG_WARNING, "%s: %s", job->path, cause);
}

bool job_check(import_job *job, ettin_status status) {
    // What the core calls an invalid argument came from the file.
    if (job_ok(job)) job->status = status == ETTIN_INVALID && job->import ? ETTIN_BAD_FILE : status;
    return job_ok(job);
}

bool job_made(import_job *job, bool made) {
    return job_check(job, made ? ETTIN_OK : ettin_root_last_error(job->root).status);
}

bool job_progress(import_job *job, float from, float to, size_t done, size_t total) {
    if (!job_ok(job) || (total > STEPS_PER_REPORT * 8 && done % STEPS_PER_REPORT))
        return job_ok(job);
    const float share = total ? (float)done / (float)total : 1;
    const float staged = from + (to - from) * share;
    return job_check(job, ettin_import_report(job->import, job->progress_start +
                                                               (1 - job->progress_start) * staged));
}

bool job_spend(import_job *job, uint64_t bytes) {
    const uint64_t limit = job_limit(job);
    job->bytes_spent += bytes;
    if (job->bytes_spent <= limit) return job_ok(job);
    return job_fail(job, ETTIN_TOO_LARGE,
                    "it unfolds into more than %llu MiB, which is the limit for a file of its size",
                    (unsigned long long)limit >> 20);
}

bool job_spend_text(import_job *job, const char *text) {
    return job_ok(job) && job_spend(job, (uint64_t)strlen(text) * SLOW_BYTE);
}

// A submesh keeps only the vertices that its indices use.
bool job_spend_geometry(import_job *job, uint32_t vertices, size_t attributes, uint32_t indices) {
    // A corner is an index, and its share of the parts, occluder and ray tree that a level gets.
    enum { SUBMESH_BYTES = 512, CORNER_BYTES = 32, ATTRIBUTE_BYTES = 16, MOST_ATTRIBUTES = 10 };
    if (attributes > MOST_ATTRIBUTES) attributes = MOST_ATTRIBUTES;
    const uint64_t corners = indices ? indices : vertices;
    const uint64_t kept = corners < vertices ? corners : vertices;
    return job_spend(job,
                     SUBMESH_BYTES + corners * CORNER_BYTES + kept * attributes * ATTRIBUTE_BYTES);
}

bool job_spend_submesh(import_job *job, const ettin_submesh *part, uint32_t morph_count) {
    const size_t attributes = 1U + !!part->normals + !!part->uvs + !!part->colors +
                              !!part->influences + !!part->second_uvs + !!part->tangents +
                              !!part->more_influences;
    for (uint32_t i = 0; part->morphs && i < morph_count; i++) {
        const uint64_t arrays = !!part->morphs[i].positions + !!part->morphs[i].normals;
        const bool drops = part->index_count && part->index_count < part->vertex_count;
        job_spend(job,
                  sizeof(ettin_morph) * 2 + arrays * sizeof(ettin_vec3) *
                                                (drops ? part->index_count : part->vertex_count));
    }
    return job_spend_geometry(job, part->vertex_count, attributes, part->index_count);
}

bool job_spend_instances(import_job *job, uint64_t instances, uint64_t blended_parts) {
    enum { INSTANCE_BYTES = 512, BLENDED_PART_BYTES = 160 };
    return job_spend(job, instances * (INSTANCE_BYTES + blended_parts * BLENDED_PART_BYTES));
}

bool job_check_node_count(import_job *job, uint64_t nodes) {
    if (nodes <= IMPORT_MAX_NODES) return job_ok(job);
    return job_fail(job, ETTIN_TOO_LARGE, "it has more than %u nodes or entities",
                    IMPORT_MAX_NODES);
}

// Makes room first, so that adding cannot fail and leave something without an owner.
static bool make_room(import_job *job, import_pool *pool) {
    return JOB_RESERVE(job, pool->items, pool->capacity, pool->count + 1);
}

static void *hold(import_job *job, import_pool *pool, void *item) {
    if (job_made(job, item)) pool->items[pool->count++] = item;
    return item;
}

void *pool_allocate(import_job *job, import_pool *pool, size_t count, size_t size) {
    return make_room(job, pool) ? hold(job, pool, ettin_allocate(job->root, count, size)) : NULL;
}

void pool_release(import_job *job, import_pool *pool) {
    for (uint32_t i = 0; i < pool->count; i++) ettin_free(job->root, pool->items[i]);
    ettin_free(job->root, pool->items);
    *pool = (import_pool){0};
}

void *job_allocate(import_job *job, size_t count, size_t size) {
    return pool_allocate(job, &job->memory, count, size);
}

char *job_format(import_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = job_allocate(job, size, 1);
    if (!text) return NULL;
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static bool take_file(import_job *job, import_pool *pool, const char *path,
                      const ettin_bytes *bytes) {
    hold(job, pool, bytes->data);
    if (table_find(&job->files_read, path))
        return job_spend(job, (uint64_t)bytes->size * SLOW_BYTE);
    // What an archive unpacks has already unfolded, and must not raise the limit.
    uint64_t stored = bytes->size;
    ettin_file_packed_size(job->root, path, &stored);
    job->bytes_read += stored;
    if (stored < bytes->size) job_spend(job, bytes->size - stored);
    return job_remember(job, &job->files_read, path, NULL);
}

bool job_read(import_job *job, import_pool *pool, const char *path, size_t limit,
              ettin_bytes *bytes) {
    return make_room(job, pool) && job_check(job, ettin_file_read(job->root, path, limit, bytes)) &&
           take_file(job, pool, path, bytes);
}

bool job_read_text(import_job *job, import_pool *pool, const char *path, size_t limit,
                   ettin_bytes *text) {
    return make_room(job, pool) &&
           job_check(job, ettin_file_read_text(job->root, path, limit, text)) &&
           take_file(job, pool, path, text);
}

bool job_remember(import_job *job, import_table *table, const char *key, void *value) {
    const char *copy = job_format(job, "%s", key);
    return copy && job_check(job, table_put(job->root, table, copy, value));
}

ettin_mesh *job_create_mesh(import_job *job, const ettin_mesh_desc *desc) {
    if (!make_room(job, &job->meshes)) return NULL;
    return hold(job, &job->meshes, ettin_mesh_create(job->root, desc));
}

ettin_material *job_create_material(import_job *job, const ettin_material_desc *desc) {
    if (!make_room(job, &job->materials)) return NULL;
    return hold(job, &job->materials, ettin_material_create(job->root, desc));
}
