// Runs the converter on the job's file, and gathers what it writes.
#include "conversion.h"

#include "importing/helper.h"
#include "protocol.h"

#include <string.h>

enum { POLLS_TO_HALFWAY = 20, READ_SIZE = 1 << 16 };

typedef struct {
    import_job *job;
    import_helper converter;
    byte_buffer *output; // what has been read, less the lines that have been heeded
    bool has_model;
} conversation;

static void send_file(const conversation *talk, const char *name) {
    import_job *job = talk->job;
    char *path = NULL;
    const ettin_status status =
        *name ? ettin_import_locate_as(job->import, name, ETTIN_USE_DATA, &path) : ETTIN_OK;
    file_size size = status == ETTIN_FORBIDDEN ? FILE_FORBIDDEN : FILE_MISSING;
    import_pool pool = {0};
    ettin_bytes file = {0};
    if (status != ETTIN_NOT_FOUND && status != ETTIN_FORBIDDEN && job_check(job, status) &&
        (is_obj(job->path) ? job_read_text : job_read)(job, &pool, path ? path : job->path,
                                                       IMPORT_MAX_FILE_BYTES, &file))
        size = (file_size)file.size;
    if (job_ok(job)) {
        helper_send(&talk->converter, &size, sizeof size);
        helper_send(&talk->converter, file.data, file.size);
    }
    pool_release(job, &pool);
    ettin_free(job->root, path);
}

static void heed_lines(conversation *talk) {
    import_job *job = talk->job;
    byte_buffer *output = talk->output;
    for (char *end = NULL, *line = output->data;
         job_ok(job) && !talk->has_model && (end = memchr(line, '\n', output->size));) {
        *end = '\0';
        if (*line == MARK_WARNING) job_warn(job, "%s", line + 1);
        if (*line == MARK_BAD_FILE) job_refuse(job, "%s", line + 1);
        if (*line == MARK_TOO_LARGE) job_fail(job, ETTIN_TOO_LARGE, "%s", line + 1);
        if (*line == MARK_OPEN) send_file(talk, line + 1);
        talk->has_model = *line == MARK_MODEL;
        output->size -= (uint32_t)(end + 1 - line);
        memmove(line, end + 1, output->size);
    }
}

// assimp's C interface tells nothing of its progress, so the bar creeps on with time.
static void converse(conversation *talk) {
    import_job *job = talk->job;
    byte_buffer *output = talk->output;
    for (size_t polls = 0;
         job_ok(job) &&
         job_check(job, ettin_import_report(job->import, CONVERTED * (float)polls /
                                                             (float)(polls + POLLS_TO_HALFWAY)));) {
        if (!JOB_RESERVE(job, output->data, output->capacity, (size_t)output->size + READ_SIZE))
            return;
        size_t count = 0;
        if (!helper_read(&talk->converter, output->data + output->size,
                         output->capacity - output->size, &count))
            break;
        polls += !count;
        output->size += (uint32_t)count;
        if (job_spend(job, count)) heed_lines(talk);
    }
    if (!talk->has_model)
        job_refuse(job, "assimp crashed on it, or passed its limit of time or memory");
}

bool run_converter(import_job *job, const char *plugin, byte_buffer *model) {
    conversation talk = {.job = job, .output = model};
    if (helper_start(&talk.converter, job, plugin, "ettin-assimp", path_file_name(job->path)))
        converse(&talk);
    helper_stop(&talk.converter);
    return job_ok(job);
}
