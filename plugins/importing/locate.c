// Finds the files that an import names.
#include "importing/locate.h"

static ettin_status locate(import_job *job, const char *name, ettin_file_use use,
                           const char **path) {
    if (!job_ok(job)) return job->status;
    char *found = NULL;
    const ettin_status status = ettin_import_locate_as(job->import, name, use, &found);
    if (found) *path = job_format(job, "%s", found);
    ettin_free(job->root, found);
    return status;
}

const char *job_locate(import_job *job, const char *noun, const char *name, ettin_file_use use) {
    const char *path = NULL;
    const ettin_status status = locate(job, name, use, &path);
    if (status == ETTIN_NOT_FOUND)
        job_warn(job, "the %s \"%s\" is missing", noun, name);
    else if (status != ETTIN_FORBIDDEN)
        job_check(job, status);
    return path;
}

const char *job_seek(import_job *job, const char *name, ettin_file_use use) {
    const char *path = NULL;
    const ettin_status status = locate(job, name, use, &path);
    if (status != ETTIN_NOT_FOUND && status != ETTIN_FORBIDDEN) job_check(job, status);
    return path;
}

const char *job_require(import_job *job, const char *noun, const char *name) {
    const char *path = NULL;
    const ettin_status status = locate(job, name, ETTIN_USE_DATA, &path);
    if (status == ETTIN_NOT_FOUND) job_fail(job, status, "its %s \"%s\" is missing", noun, name);
    job_check(job, status);
    return path;
}
