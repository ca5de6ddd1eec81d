// Reads Ogre's binary files.
#include "ogre/chunks.h"

#include "importing/bytes.h"

uint32_t read_ordered(const uint8_t *bytes, size_t size, bool big_endian) {
    if (!big_endian) return read_little(bytes, size);
    uint32_t value = 0;
    while (size--) value = value << 8 | *bytes++;
    return value;
}

const uint8_t *take(chunk_reader *reader, uint64_t size) {
    if (size > (uint64_t)(reader->end - reader->at)) job_refuse(reader->job, "it is cut short");
    if (!job_ok(reader->job)) return NULL;
    reader->at += size;
    return reader->at - size;
}

uint32_t take_number(chunk_reader *reader, size_t size) {
    const uint8_t *bytes = take(reader, size);
    return bytes ? read_ordered(bytes, size, reader->big_endian) : 0;
}

float take_float(chunk_reader *reader) { return float_from_bits(take_number(reader, 4)); }

ettin_vec3 take_vec3(chunk_reader *reader) {
    const float x = take_float(reader);
    const float y = take_float(reader);
    return (ettin_vec3){x, y, take_float(reader)};
}

const char *take_line(chunk_reader *reader) {
    if (!job_ok(reader->job)) return "";
    const uint8_t *end = memchr(reader->at, '\n', (size_t)(reader->end - reader->at));
    const size_t length = (size_t)((end ? end : reader->end) - reader->at);
    const uint8_t *bytes = take(reader, length + 1);
    char *line = pool_allocate(reader->job, reader->memory, length + 1, 1);
    if (!line) return "";
    return memcpy(line, bytes, length && bytes[length - 1] == '\r' ? length - 1 : length);
}

uint32_t *take_indices(chunk_reader *reader, uint32_t count, bool wide) {
    const size_t size = wide ? 4 : 2;
    const uint8_t *bytes = take(reader, (uint64_t)count * size);
    if (!bytes || !count) return NULL;
    uint32_t *indices = pool_allocate(reader->job, reader->memory, count, sizeof *indices);
    for (size_t i = 0; indices && i < count; i++)
        indices[i] = read_ordered(bytes + i * size, size, reader->big_endian);
    return indices;
}

bool enter(chunk_reader *reader, uint32_t id) {
    if (reader->end - reader->at < 2 || read_ordered(reader->at, 2, reader->big_endian) != id)
        return false;
    take(reader, 2);
    reader->length = take_number(reader, 4);
    return job_ok(reader->job);
}

const char *chunks_open(chunk_reader *reader, const char *path, const char *noun,
                        const char *prefix) {
    import_job *job = reader->job;
    ettin_bytes file;
    if (!job_read(job, reader->memory, path, IMPORT_MAX_FILE_BYTES, &file)) return "";
    reader->at = (const uint8_t *)file.data;
    reader->end = reader->at + file.size;
    reader->big_endian = *reader->at == CHUNK_FILE >> 8;
    if (file.size >= 2 && take_number(reader, 2) == CHUNK_FILE) {
        const char *version = take_line(reader);
        if (strncmp(version, prefix, strlen(prefix)) == 0) return version + strlen(prefix);
    }
    if (file.data[strspn(file.data, "\xEF\xBB\xBF \t\r\n")] == '<')
        job_refuse(job, "it is XML, not an Ogre %s; OgreXMLConverter makes one from a .%s.xml",
                   noun, noun);
    job_refuse(job, "it is not an Ogre %s", noun);
    return "";
}
