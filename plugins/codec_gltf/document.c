// Opens a .gltf or .glb file: its container, its JSON, and whether we can honour what it requires.
#include "gltf.h"

#include "importing/bytes.h"

#include <string.h>

enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };

static const char *const known_extensions[] = {
    "EXT_mesh_gpu_instancing", "EXT_texture_webp",
    "KHR_lights_punctual",     "KHR_materials_emissive_strength",
    "KHR_materials_unlit",     "KHR_materials_pbrSpecularGlossiness",
    "KHR_mesh_quantization",   "KHR_texture_transform",
};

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

typedef struct {
    import_job *job;
    gltf_span text;
    size_t offset, blocks;
} json_feed;

// Feeding the parser by blocks is what lets a long parse report progress and be cancelled.
static size_t feed_parser(void *block, size_t size, void *context) {
    json_feed *feed = context;
    if (!job_progress(feed->job, 0, GLTF_PARSED, feed->blocks++, feed->text.size / size + 2))
        return (size_t)-1;
    if (size > feed->text.size - feed->offset) size = feed->text.size - feed->offset;
    memcpy(block, feed->text.data + feed->offset, size);
    feed->offset += size;
    return size;
}

static bool parse(gltf_file *file, gltf_span text) {
    json_feed feed = {.job = file->job, .text = text};
    if (text.size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0) feed.offset = 3;
    json_error_t error;
    file->json =
        json_load_callback(feed_parser, &feed, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    if (file->json) return job_ok(file->job);
    // jansson gives no reason when it runs out of memory.
    if (!error.text[0]) return job_fail(file->job, ETTIN_OUT_OF_MEMORY, "out of memory");
    return job_refuse(file->job, "line %d is not valid JSON: %s", error.line, error.text);
}

static bool is_known(const char *extension) {
    for (size_t i = 0; i < COUNT_OF(known_extensions); i++)
        if (strcmp(extension, known_extensions[i]) == 0) return true;
    return false;
}

static bool check_requirements(gltf_file *file) {
    const char *version = gltf_text(file, gltf_object(file, file->json, "asset"), "version", NULL);
    if (!version) return job_refuse(file->job, "it is not glTF: it has no asset version");
    if (strncmp(version, "2.", 2) != 0)
        return job_fail(file->job, ETTIN_UNSUPPORTED, "it is glTF %s, not 2.0", version);

    const json_t *required = gltf_array(file, file->json, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (!name) return job_refuse(file->job, "\"extensionsRequired\" must hold names");
        if (!is_known(name))
            return job_fail(file->job, ETTIN_UNSUPPORTED,
                            "it requires the extension %s, which is not supported", name);
    }
    return job_ok(file->job);
}

bool gltf_open(gltf_file *file, gltf_span bytes) {
    const bool binary = bytes.size >= 4 && memcmp(bytes.data, "glTF", 4) == 0;
    if (binary && !split_container(file, &bytes)) return false;
    return gltf_check_text_limits(file, bytes) && parse(file, bytes) && check_requirements(file);
}
