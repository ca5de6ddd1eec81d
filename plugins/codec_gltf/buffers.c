// Buffers, views of them, and the URIs that say where their bytes are.
#include "gltf.h"

#include "importing/bytes.h"
#include "importing/locate.h"

bool gltf_is_data_uri(const char *uri) { return strncmp(uri, "data:", 5) == 0; }

static int base64_digit(char digit) {
    if (digit >= 'A' && digit <= 'Z') return digit - 'A';
    if (digit >= 'a' && digit <= 'z') return digit - 'a' + 26;
    if (digit >= '0' && digit <= '9') return digit - '0' + 52;
    if (digit == '+') return 62;
    return digit == '/' ? 63 : -1;
}

static gltf_span decode_base64(gltf_file *file, const char *text) {
    uint8_t *bytes = job_allocate(file->job, strlen(text) / 4 + 1, 3);
    if (!bytes) return (gltf_span){0};

    size_t size = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (; *text && *text != '='; text++) {
        const int digit = base64_digit(*text);
        if (digit < 0) {
            job_refuse(file->job, "a data URI holds a character that is not base64");
            return (gltf_span){0};
        }
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes[size++] = (uint8_t)(bits >> bit_count);
    }
    return (gltf_span){bytes, size};
}

// A zero follows the bytes.
static gltf_span decode_percents(gltf_file *file, const char *text) {
    uint8_t *bytes = job_allocate(file->job, strlen(text) + 1, 1);
    size_t size = 0;
    while (bytes && *text) {
        const bool escaped = text[0] == '%' && hex_digit(text[1]) >= 0 && hex_digit(text[2]) >= 0;
        bytes[size++] = (uint8_t)(escaped ? hex_digit(text[1]) * 16 + hex_digit(text[2]) : *text);
        text += escaped ? 3 : 1;
    }
    return (gltf_span){bytes, size};
}

const char *gltf_unescape(gltf_file *file, const char *uri) {
    return (const char *)decode_percents(file, uri).data;
}

// RFC 2397: the data is escaped as in any URI, and may be in base64 besides.
gltf_span gltf_decode_data_uri(gltf_file *file, const char *uri) {
    static const char marker[] = ";base64,";
    const char *text = strstr(uri, marker);
    if (text) {
        text += sizeof marker - 1;
        if (strchr(text, '%')) text = gltf_unescape(file, text);
        return text ? decode_base64(file, text) : (gltf_span){0};
    }
    text = strchr(uri, ',');
    if (text) return decode_percents(file, text + 1);
    job_refuse(file->job, "a data URI has no comma before its data");
    return (gltf_span){0};
}

// `files` maps a path to the buffer that has already read it.
static void read_external(gltf_file *file, import_table *files, const char *uri, gltf_span *span) {
    import_job *job = file->job;
    const char *name = gltf_unescape(file, uri);
    const char *path = name ? job_require(job, "buffer", name) : NULL;
    if (!path) return;
    const table_entry *known = table_find(files, path);
    ettin_bytes bytes;
    if (known) {
        *span = *(const gltf_span *)known->value;
    } else if (job_read(job, &job->memory, path, IMPORT_MAX_FILE_BYTES, &bytes)) {
        *span = (gltf_span){(const uint8_t *)bytes.data, bytes.size};
        job_check(job, table_put(job->root, files, path, span));
    }
}

bool gltf_read_buffers(gltf_file *file) {
    import_table files = {0};
    for (uint32_t i = 0; job_ok(file->job) && i < gltf_count(file, "buffers"); i++) {
        const json_t *source = gltf_item(file, "buffers", i);
        const char *uri = gltf_text(file, source, "uri", NULL);
        gltf_span *buffer = &file->buffers[i];
        // A later buffer without a URI belongs to an extension, and nothing that we read uses it.
        if (!uri && i > 0) continue;
        if (gltf_flag(file, gltf_extension(file, source, GLTF_MESHOPT), "fallback")) continue;
        if (!uri)
            *buffer = file->binary_chunk;
        else if (gltf_is_data_uri(uri))
            *buffer = gltf_decode_data_uri(file, uri);
        else
            read_external(file, &files, uri, buffer);
        const uint32_t length = gltf_whole(file, source, "byteLength", 0);
        if (buffer->size < length)
            job_refuse(file->job, "buffers[%u] is cut short: %zu of %u bytes", i, buffer->size,
                       length);
    }
    table_release(file->job->root, &files);
    return job_ok(file->job);
}

static gltf_span find_bytes(gltf_file *file, const json_t *view, uint32_t index) {
    const uint32_t buffer = gltf_whole(file, view, "buffer", GLTF_NONE);
    const uint64_t offset = gltf_whole(file, view, "byteOffset", 0);
    const uint32_t length = gltf_whole(file, view, "byteLength", 0);
    if (!gltf_item(file, "buffers", buffer)) return (gltf_span){0};
    if (file->buffers[buffer].data && offset + length <= file->buffers[buffer].size)
        return (gltf_span){file->buffers[buffer].data + offset, length};
    job_refuse(file->job, "bufferViews[%u] runs past the end of its buffer", index);
    return (gltf_span){0};
}

gltf_span gltf_view(gltf_file *file, uint32_t index) {
    const json_t *view = gltf_item(file, "bufferViews", index);
    const json_t *packed = gltf_extension(file, view, GLTF_MESHOPT);
    if (!packed) return find_bytes(file, view, index);
    gltf_span *decoded = &file->decoded_views[index];
    if (!decoded->data)
        *decoded = gltf_decode_meshopt(file, index, packed, find_bytes(file, packed, index));
    return *decoded;
}
