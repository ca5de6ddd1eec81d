// Bytes that grow at the end.
#include "importing/buffer.h"

#include <string.h>

bool buffer_append(byte_buffer *buffer, const void *bytes, size_t size) {
    if (!JOB_RESERVE(buffer->job, buffer->data, buffer->capacity, buffer->size + size))
        return false;
    if (size) memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += (uint32_t)size;
    return true;
}

bool buffer_append_text(byte_buffer *buffer, const char *text) {
    return buffer_append(buffer, text, strlen(text));
}

void buffer_release(byte_buffer *buffer) {
    ettin_free(buffer->job->root, buffer->data);
    *buffer = (byte_buffer){.job = buffer->job};
}
