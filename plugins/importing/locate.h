// Finds the files that an import names.
#ifndef IMPORTING_LOCATE_H
#define IMPORTING_LOCATE_H

#include "importing/job.h"

// The file's path, which lives as long as the job. NULL if it is missing or out of reach, which is
// reported, though the job goes on. `noun` says what it is: "texture".
const char *job_locate(import_job *job, const char *noun, const char *name, ettin_file_use use);
// The same, but one that is missing is not reported.
const char *job_seek(import_job *job, const char *name, ettin_file_use use);
// The same for data that the job cannot go on without.
const char *job_require(import_job *job, const char *noun, const char *name);

#endif
