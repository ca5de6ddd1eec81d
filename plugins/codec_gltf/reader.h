// Reads glTF 2.0, as JSON or in its binary container, into a load that is under way.
#ifndef GLTF_READER_H
#define GLTF_READER_H

#include "importing/job.h"

extern const char gltf_plugin_name[];

void gltf_read(import_job *job, const void *bytes, size_t size);

#endif
