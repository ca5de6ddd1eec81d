// Textures as files give them. Each image is decoded once for each way of sampling it.
#ifndef IMPORTING_TEXTURES_H
#define IMPORTING_TEXTURES_H

#include "importing/job.h"

// These return NULL for an image that is missing or cannot be decoded. That is reported once, and
// the job goes on. `desc` gives the sampling, and a name if the file's path is not to be used.
ettin_texture *import_texture_file(import_job *job, const char *name, ettin_texture_desc desc);
// For an image inside the file. `desc.name` must tell it from the others.
ettin_texture *import_texture_bytes(import_job *job, const void *bytes, size_t size,
                                    ettin_texture_desc desc);

#endif
