// Bytes that grow at the end. Once the job has failed, appending does nothing.
#ifndef IMPORTING_BUFFER_H
#define IMPORTING_BUFFER_H

#include "importing/job.h"

// Start with `job` set.
typedef struct {
    import_job *job;
    char *data;
    uint32_t size, capacity;
} byte_buffer;

bool buffer_append(byte_buffer *buffer, const void *bytes, size_t size);
// Without the closing zero.
bool buffer_append_text(byte_buffer *buffer, const char *text);
void buffer_release(byte_buffer *buffer);

#endif
