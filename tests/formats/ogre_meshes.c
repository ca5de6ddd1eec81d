// Writes .mesh files for tests.
#include "ogre_meshes.h"

typedef struct {
    mesh_recipe recipe;
    uint8_t bytes[1 << 20];
    uint32_t size;
} mesh_file;

static void put(mesh_file *file, uint32_t value, uint32_t size) {
    assert_true(file->size + size <= sizeof file->bytes);
    for (uint32_t i = 0; i < size; i++)
        file->bytes[file->size++] =
            (uint8_t)(value >> 8 * (file->recipe.big_endian ? size - 1 - i : i));
}

static void put_float(mesh_file *file, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put(file, bits, 4);
}

static void put_line(mesh_file *file, const char *text) {
    for (; text && *text; text++) put(file, (uint8_t)*text, 1);
    put(file, '\n', 1);
}

static uint32_t begin_chunk(mesh_file *file, uint32_t id) {
    put(file, id, 2);
    put(file, 0, 4);
    return file->size - 6;
}

static void end_chunk(mesh_file *file, uint32_t start) {
    const uint32_t end = file->size;
    file->size = start + 2;
    put(file, end - start, 4);
    file->size = end;
}

static void put_words(mesh_file *file, const char *words) {
    uint32_t open[8] = {0}, depth = 0;
    char word[64];
    for (int length = 0; words && sscanf(words, "%63s%n", word, &length) == 1; words += length) {
        const uint32_t number = (uint32_t)strtoul(word + 1, NULL, *word == '[' ? 16 : 10);
        if (*word == '[') open[depth++] = begin_chunk(file, number);
        if (*word == ']' && depth) end_chunk(file, open[--depth]);
        if (*word == '\'') put_line(file, word + 1);
        if (*word == 'f') put_float(file, (float)ettin_parse_number(word + 1, NULL));
        if (strchr("bhi", *word)) put(file, number, *word == 'b' ? 1 : *word == 'h' ? 2 : 4);
    }
}

path_text put_chunks(sandbox *box, const char *name, bool big_endian, const char *words) {
    static mesh_file file;
    file.recipe.big_endian = big_endian;
    file.size = 0;
    put_words(&file, words);
    return put_bytes(box, name, file.bytes, file.size);
}

static void put_declaration(mesh_file *file, const mesh_element *elements, uint32_t count) {
    const uint32_t declaration = begin_chunk(file, 0x5100);
    for (uint32_t source = 0; source < count; source++) {
        const uint32_t chunk = begin_chunk(file, 0x5110);
        put(file, source, 2);
        put(file, elements[source].type, 2);
        put(file, elements[source].semantic, 2);
        put(file, 0, 4); // offset and set
        end_chunk(file, chunk);
    }
    end_chunk(file, declaration);
}

static void put_buffer(mesh_file *file, uint32_t source, const mesh_element *element) {
    const uint32_t buffer = begin_chunk(file, 0x5200);
    put(file, source, 2);
    put(file, element->size * element->count, 2);
    const uint32_t data = begin_chunk(file, 0x5210);
    for (uint32_t vertex = 0; vertex < file->recipe.vertex_count; vertex++) {
        const uint32_t position[4] = {vertex % 2, vertex / 2};
        for (uint32_t i = 0; i < element->count; i++)
            source ? put(file, element->numbers[i], element->size)
                   : put_float(file, (float)position[i]);
    }
    end_chunk(file, data);
    end_chunk(file, buffer);
}

static void put_geometry(mesh_file *file) {
    const mesh_element elements[] = {{.type = 2, .size = 4, .semantic = 1, .count = 3},
                                     file->recipe.extra};
    const uint32_t count = file->recipe.extra.count ? 2 : 1;
    const uint32_t geometry = begin_chunk(file, 0x5000);
    put(file, file->recipe.vertex_count, 4);
    put_declaration(file, elements, count);
    for (uint32_t source = 0; source < count; source++) put_buffer(file, source, &elements[source]);
    end_chunk(file, geometry);
}

static void put_submesh(mesh_file *file) {
    const mesh_recipe *recipe = &file->recipe;
    const char *indices = recipe->indices ? recipe->indices : "";
    const uint32_t submesh = begin_chunk(file, 0x4000);
    put_line(file, recipe->material);
    put(file, recipe->shared, 1);
    put(file, (uint32_t)strlen(indices), 4);
    put(file, recipe->wide_indices, 1);
    for (; *indices; indices++) put(file, (uint32_t)(*indices - '0'), recipe->wide_indices ? 4 : 2);
    if (!recipe->shared) put_geometry(file);
    if (recipe->operation) {
        const uint32_t operation = begin_chunk(file, 0x4010);
        put(file, recipe->operation, 2);
        end_chunk(file, operation);
    }
    end_chunk(file, submesh);
}

static void put_ending(mesh_file *file) {
    static const float box_and_radius[] = {0, 0, 0, 1, 1, 0, 1.5F};
    if (file->recipe.skeleton) {
        const uint32_t skeleton = begin_chunk(file, 0x6000);
        put_line(file, file->recipe.skeleton);
        end_chunk(file, skeleton);
    }
    const uint32_t bounds = begin_chunk(file, 0x9000);
    for (size_t i = 0; i < COUNT_OF(box_and_radius); i++) put_float(file, box_and_radius[i]);
    end_chunk(file, bounds);
    put_words(file, file->recipe.ending);
}

path_text put_mesh(sandbox *box, const char *name, mesh_recipe recipe) {
    static mesh_file file;
    if (!recipe.vertex_count) recipe.vertex_count = 4;
    file.recipe = recipe;
    file.size = 0;
    char version[64];
    snprintf(version, sizeof version, "[MeshSerializer_v%s]",
             recipe.version ? recipe.version : "1.100");
    put(&file, 0x1000, 2);
    put_line(&file, version);

    const uint32_t mesh = begin_chunk(&file, 0x3000);
    put(&file, recipe.skeleton != NULL, 1);
    if (recipe.shared) put_geometry(&file);
    for (uint32_t i = 0; i == 0 || i < recipe.parts; i++) put_submesh(&file);
    put_ending(&file);
    end_chunk(&file, mesh);
    return put_bytes(box, name, file.bytes, file.size);
}

path_text put_square(sandbox *box, const char *name, const char *material) {
    return put_mesh(box, name, (mesh_recipe){.material = material, .indices = "012213"});
}
