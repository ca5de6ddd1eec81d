// Finds the files that an import names: beside it, in the root's resource folders, and in folders
// that it lists itself.
#ifndef IMPORTING_LOCATE_H
#define IMPORTING_LOCATE_H

#include "importing/job.h"

// `folder` is absolute, or relative to the file.
void job_add_folder(import_job *job, const char *folder);
// The file's path, which lives as long as the job. NULL if it is missing, which is not a failure.
const char *job_locate(import_job *job, const char *name);

// Visits the files with an extension in all of those folders.
typedef void path_visitor(void *context, const char *path);
void job_visit_files(import_job *job, const char *extension, path_visitor *visit, void *context);

#endif
