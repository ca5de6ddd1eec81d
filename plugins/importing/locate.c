// Finds the files that an import names.
#include "importing/locate.h"

#include <stdio.h>
#include <string.h>

void job_add_folder(import_job *job, const char *folder) {
    if (job->folder_count == IMPORT_MAX_FOLDERS)
        job_fail(job, ETTIN_TOO_LARGE, "it lists more than %u folders", IMPORT_MAX_FOLDERS);
    char *copy = job_format(job, "%s", folder);
    if (!copy || !*copy) return;
    for (char *slash = copy; (slash = strchr(slash, '\\'));) *slash = '/';
    job->folders[job->folder_count++] = copy;
}

static const char *locate(import_job *job, const char *name) {
    char *found = NULL;
    const ettin_status status =
        job_ok(job) ? ettin_import_locate(job->import, name, &found) : job->status;
    const char *path =
        status != ETTIN_NOT_FOUND && job_check(job, status) ? job_format(job, "%s", found) : NULL;
    ettin_free(job->root, found);
    return path;
}

const char *job_locate(import_job *job, const char *name) {
    for (uint32_t i = 0; i < job->folder_count; i++) {
        char joined[ETTIN_MAX_PATH];
        const int length = snprintf(joined, sizeof joined, "%s/%s", job->folders[i], name);
        const char *path = length < ETTIN_MAX_PATH ? locate(job, joined) : NULL;
        if (path) return path;
    }
    return locate(job, name);
}

// A folder that cannot be listed is reported by the core, and passed over.
static void visit_folder(import_job *job, const char *folder, const char *extension,
                         path_visitor *visit, void *context) {
    char **paths = NULL;
    if (!job_ok(job)) return;
    if (ettin_folder_list(job->root, folder, extension, &paths) == ETTIN_OUT_OF_MEMORY)
        job_check(job, ETTIN_OUT_OF_MEMORY);
    for (size_t i = 0; paths && paths[i] && job_ok(job); i++) visit(context, paths[i]);
    ettin_free(job->root, paths);
}

void job_visit_files(import_job *job, const char *extension, path_visitor *visit, void *context) {
    const char *path = job->import->path;
    const char *beside = job_format(job, "%.*s", (int)(path_file_name(path) - path), path);
    if (!beside) return;
    for (uint32_t i = 0; i < job->folder_count; i++) {
        const char *folder = job->folders[i];
        const bool absolute = folder[0] == '/' || folder[1] == ':';
        visit_folder(job, absolute ? folder : job_format(job, "%s%s", beside, folder), extension,
                     visit, context);
    }
    visit_folder(job, beside, extension, visit, context);
    const char *folder = NULL;
    for (uint32_t i = 0; (folder = ettin_root_resource_folder_at(job->root, i)); i++)
        visit_folder(job, folder, extension, visit, context);
}
