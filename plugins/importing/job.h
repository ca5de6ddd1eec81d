// One load or save: its first failure, its limits, and all that must be released when it ends.
//
// Failure is sticky. Only the first is reported, and calls that return `bool` say whether the job
// is still sound, so a reader may take several steps and check once.
#ifndef IMPORTING_JOB_H
#define IMPORTING_JOB_H

#include "importing/table.h"
#include "importing/text.h"

#define IMPORT_MAX_FILE_BYTES ((size_t)2047 << 20)
#define IMPORT_MAX_TEXT_BYTES ((size_t)1 << 30)
#define IMPORT_MAX_NODES 10000000U
// A small file can name the same data over and over. Through its load and first cull it may take
// this many bytes, and this many more for each byte read. What is counted is an estimate that errs
// on the high side.
#define IMPORT_FREE_BYTES ((uint64_t)192 << 20)
#define IMPORT_GROWTH 128U

#define IMPORT_DEGREE (ETTIN_PI / 180)
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Pointers that are released together. Zero is empty.
typedef struct {
    void **items;
    uint32_t count, capacity;
} import_pool;

typedef struct {
    ettin_import *import; // NULL while saving
    ettin_root *root;
    ettin_scene *scene;
    const char *path; // of the file that messages are about
    ettin_status status;
    uint64_t bytes_read, bytes_spent;
    uint32_t growth; // IMPORT_GROWTH, or more for a format that is compressed
    import_table files_read;
    import_table omissions, omissions_by_file; // omissions.c's
    float progress_start; // the share that was done before the stages now being reported
    import_pool memory, meshes, materials;
    import_table images; // these five are textures.c's
    import_pool mapped_materials;
    uint64_t image_pixels, image_bytes;
    bool keeps_flat_images;
    bool has_far_nodes;
    import_table blended_parts; // placement.c's: how many each kind of entity has
    uint32_t *vertex_map;       // the mesh builder's; all zero between its calls
    uint32_t vertex_map_capacity;
} import_job;

import_job job_begin(ettin_import *import);
// Releases all that the job holds, and returns its status.
ettin_status job_end(import_job *job);

static inline bool job_ok(const import_job *job) { return job->status == ETTIN_OK; }

// These name the file. `job_fail` returns false.
bool job_fail(import_job *job, ettin_status status, const char *format, ...) ETTIN_PRINTF(3, 4);
void job_warn(import_job *job, const char *format, ...) ETTIN_PRINTF(2, 3);
#define job_refuse(job, ...) job_fail(job, ETTIN_BAD_FILE, __VA_ARGS__)

// Notes something that the file has and the scene will not: "its manual levels of detail". When the
// job ends, one warning for each file lists them, without repeats. `line` may be 0.
void job_leave_out_of(import_job *job, const char *path, uint32_t line, const char *format, ...)
    ETTIN_PRINTF(4, 5);
#define job_leave_out(job, ...) job_leave_out_of(job, (job)->path, 0, __VA_ARGS__)
void job_report_omissions(import_job *job); // job_end's

// Take on the outcome of a call to the core, which has already reported any failure.
bool job_check(import_job *job, ettin_status status);
bool job_made(import_job *job, bool made);
#define JOB_RESERVE(job, array, capacity, needed)                                                  \
    (job_ok(job) && job_check(job, ETTIN_RESERVE((job)->root, array, capacity, needed)))

// Reports that `done` of `total` steps are behind, in the stage that spans `from` to `to`.
bool job_progress(import_job *job, float from, float to, size_t done, size_t total);
static inline uint64_t job_limit(const import_job *job) {
    return IMPORT_FREE_BYTES + job->bytes_read * job->growth;
}
// These count what the file unfolds into against the limit above.
bool job_spend(import_job *job, uint64_t bytes);
bool job_spend_text(import_job *job, const char *text);
bool job_spend_geometry(import_job *job, uint32_t vertices, size_t attributes, uint32_t indices);
bool job_spend_submesh(import_job *job, const ettin_submesh *part, uint32_t morph_count);
// Each part of each instance may be in view at once, and a blended one is sorted on its own.
bool job_spend_instances(import_job *job, uint64_t instances, uint64_t blended_parts);
bool job_check_node_count(import_job *job, uint64_t nodes);

// Zeroed memory that lives as long as the pool, or the job. NULL once the job has failed.
void *pool_allocate(import_job *job, import_pool *pool, size_t count, size_t size);
void pool_release(import_job *job, import_pool *pool);
void *job_allocate(import_job *job, size_t count, size_t size);
char *job_format(import_job *job, const char *format, ...) ETTIN_PRINTF(2, 3);
// The file's bytes live as long as the pool.
bool job_read(import_job *job, import_pool *pool, const char *path, size_t limit,
              ettin_bytes *bytes);
bool job_read_text(import_job *job, import_pool *pool, const char *path, size_t limit,
                   ettin_bytes *text);
// Stores `value` under a copy of `key`.
bool job_remember(import_job *job, import_table *table, const char *key, void *value);

// The job holds what these make until it ends. NULL once it has failed.
ettin_mesh *job_create_mesh(import_job *job, const ettin_mesh_desc *desc);
ettin_material *job_create_material(import_job *job, const ettin_material_desc *desc);

#endif
