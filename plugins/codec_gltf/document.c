// Opens a .gltf or .glb file: its container, its JSON, and whether we can honour what it requires.
#include "gltf.h"

#include "importing/bytes.h"

#include <string.h>

enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };

// Replaces the whole file with its JSON chunk.
static bool split_container(gltf_file *file, gltf_span *span) {
    const gltf_span whole = *span;
    if (whole.size < GLB_HEADER) return job_refuse(file->job, "it is cut short in its header");
    const uint32_t version = read_little(whole.data + 4, 4);
    const size_t length = read_little(whole.data + 8, 4);
    if (version != 2)
        return job_fail(file->job, ETTIN_UNSUPPORTED, "it is binary glTF %u, not 2", version);
    if (length > whole.size)
        return job_refuse(file->job, "it is cut short: %zu of %zu bytes", whole.size, length);

    *span = (gltf_span){0};
    for (size_t at = GLB_HEADER; at + CHUNK_HEADER <= length;) {
        const gltf_span chunk = {whole.data + at + CHUNK_HEADER, read_little(whole.data + at, 4)};
        if (chunk.size > length - at - CHUNK_HEADER)
            return job_refuse(file->job, "a chunk runs past the end of the file");
        if (!span->data && memcmp(whole.data + at + 4, "JSON", 4) == 0) *span = chunk;
        if (!file->binary_chunk.data && memcmp(whole.data + at + 4, "BIN", 4) == 0)
            file->binary_chunk = chunk;
        at += CHUNK_HEADER + chunk.size;
    }
    // Some writers pad with zeros, where the specification asks for spaces.
    while (span->size && !span->data[span->size - 1]) span->size--;
    return span->data || job_refuse(file->job, "it has no JSON chunk");
}

static bool parse(gltf_file *file, gltf_span text) {
    if (text.size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0)
        text = (gltf_span){text.data + 3, text.size - 3};
    json_error_t error;
    file->json = gltf_parse(file, text, &error);
    if (file->json) return job_ok(file->job);
    return job_refuse(file->job, "line %d is not valid JSON: %s", error.line, error.text);
}

static bool check_version(gltf_file *file) {
    const json_t *asset = gltf_object(file, file->json, "asset");
    const char *version = gltf_text(file, asset, "version", NULL);
    if (!version) return job_refuse(file->job, "it is not glTF: it has no asset version");
    if (strncmp(version, "2.", 2) != 0)
        return job_fail(file->job, ETTIN_UNSUPPORTED, "it is glTF %s, not 2.0", version);
    const char *least = gltf_text(file, asset, "minVersion", "2.0");
    if (ettin_parse_number(least, NULL) > 2)
        return job_fail(file->job, ETTIN_UNSUPPORTED, "it needs a reader of glTF %s, not 2.0",
                        least);
    return job_ok(file->job);
}

bool gltf_open(gltf_file *file, gltf_span bytes) {
    const bool binary = bytes.size >= 4 && memcmp(bytes.data, "glTF", 4) == 0;
    if (binary && !split_container(file, &bytes)) return false;
    return gltf_check_text_limits(file, bytes) && parse(file, bytes) && check_version(file) &&
           gltf_check_extensions(file);
}
