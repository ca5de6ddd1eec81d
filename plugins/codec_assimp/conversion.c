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

static void send_file(const conversation *talk) {
    import_job *job = talk->job;
    import_pool pool = {0};
    ettin_bytes file;
    if (job_read(job, &pool, job->path, IMPORT_MAX_FILE_BYTES, &file)) {
        helper_send(&talk->converter, &(file_size){file.size}, sizeof(file_size));
        helper_send(&talk->converter, file.data, file.size);
    }
    pool_release(job, &pool);
}

static void heed_lines(conversation *talk) {
    import_job *job = talk->job;
    byte_buffer *output = talk->output;
    for (char *end = NULL, *line = output->data;
         job_ok(job) && !talk->has_model && (end = memchr(line, '\n', output->size));) {
        *end = '\0';
        if (*line == MARK_LEFT_OUT) job_leave_out(job, "%s", line + 1);
        if (*line == MARK_BAD_FILE) job_refuse(job, "%s", line + 1);
        if (*line == MARK_TOO_LARGE) job_fail(job, ETTIN_TOO_LARGE, "%s", line + 1);
        if (*line == MARK_OPEN) send_file(talk);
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
