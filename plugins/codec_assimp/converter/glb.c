// Gathers the binary chunk of the glTF file, and writes the whole of it out.
#include "converter.h"

#include <math.h>
#include <string.h>

int add_view(converter *self, const void *bytes, size_t size) {
    const long offset = ftell(self->binary);
    if ((size_t)offset + size > IMPORT_MAX_FILE_BYTES)
        GIVE_UP(MARK_TOO_LARGE, "it holds more than 2 GiB of geometry");
    need_memory(fwrite(bytes, 1, size, self->binary) == size);
    return add(
        self->gltf, "bufferViews",
        json_pack("{si si si}", "buffer", 0, "byteOffset", (int)offset, "byteLength", (int)size));
}

static json_t *add_accessor(converter *self, const void *values, size_t count, int width,
                            int component_type) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    const int view = add_view(self, values, count * (size_t)width * sizeof(uint32_t));
    return json_integer(add(self->gltf, "accessors",
                            json_pack("{si si si ss}", "bufferView", view, "componentType",
                                      component_type, "count", (int)count, "type", types[width])));
}

json_t *add_floats(converter *self, const void *values, size_t count, int width) {
    enum { FLOAT = 5126 };
    for (size_t i = 0; i < count * (size_t)width; i++)
        if (!isfinite(((const float *)values)[i]))
            GIVE_UP(MARK_BAD_FILE, "it holds a number that is not finite");
    return add_accessor(self, values, count, width, FLOAT);
}

json_t *add_integers(converter *self, const uint32_t *values, size_t count, int width) {
    enum { UNSIGNED_INT = 5125 };
    return add_accessor(self, values, count, width, UNSIGNED_INT);
}

void glb_begin(converter *self, const struct aiScene *scene) {
    *self = (converter){.scene = scene,
                        .gltf = json_pack("{s{ss} s[{}]}", "asset", "version", "2.0", "buffers"),
                        .node_indices = json_object(),
                        .mesh_indices = json_object(),
                        .image_indices = json_object(),
                        .animated_nodes = json_object(),
                        .key_corrections = json_object()};
    self->binary = open_memstream(&self->bytes, &self->size);
    need_memory(self->binary && self->gltf);
}

static void put_size(size_t size) {
    for (int i = 0; i < 4; i++) putchar((int)(size >> i * 8 & 255));
}

static void put_chunk(const char type[4], const void *bytes, size_t size) {
    put_size(size);
    fwrite(type, 1, 4, stdout);
    fwrite(bytes, 1, size, stdout);
}

void glb_finish(converter *self) {
    enum { HEADERS = 28, FLOAT_DIGITS = 9 };
    char *json = json_dumps(self->gltf, JSON_COMPACT | JSON_REAL_PRECISION(FLOAT_DIGITS));
    need_memory(json && fclose(self->binary) == 0);
    printf("%c\nglTF", MARK_MODEL);
    put_size(2);
    put_size(HEADERS + strlen(json) + self->size);
    put_chunk("JSON", json, strlen(json));
    put_chunk("BIN", self->bytes, self->size);
    fflush(stdout);
    free(json);
}
