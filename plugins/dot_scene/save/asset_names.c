// Making and reading the names of assets.
#include "save/asset_names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum { LONGEST_PLAIN_STEM = 32 };

const char *const asset_extensions[] = {[ASSET_MESH] = ".mesh",
                                        [ASSET_MATERIAL] = ".material",
                                        [ASSET_TEXTURE] = ".png",
                                        [ASSET_MARKER] = ".marker"};

hash_text spell_hash(uint64_t hash) {
    hash_text digits;
    snprintf(digits.text, sizeof digits.text, "%016llx", (unsigned long long)hash);
    return digits;
}

static asset_name start_of(const char *text, size_t length) {
    asset_name name = {""};
    memcpy(name.text, text, length);
    return name;
}

asset_name plain_stem(const char *resource) {
    resource = path_file_name(resource);
    const size_t length = strspn(resource, PLAIN);
    return start_of(resource, length < LONGEST_PLAIN_STEM ? length : LONGEST_PLAIN_STEM);
}

asset_name extend_name(asset_name name, const char *part) {
    const size_t length = strlen(name.text);
    snprintf(name.text + length, sizeof name.text - length, "-%s", part);
    return name;
}

static uint64_t seal_of(const char *stem, uint64_t body_hash) {
    return body_hash ^ hash_bytes(stem, strlen(stem));
}

asset_name seal_name(asset_name stem, const void *body, size_t size) {
    const hash_text seal = spell_hash(seal_of(stem.text, hash_bytes(body, size)));
    return *stem.text ? extend_name(stem, seal.text) : start_of(seal.text, SEAL_DIGITS);
}

typedef struct {
    char text[sizeof "material \n" + sizeof(asset_name)];
} heading;

static heading heading_of(asset_kind kind, const char *name) {
    heading line = {""};
    if (kind == ASSET_MATERIAL) snprintf(line.text, sizeof line.text, "material %s\n", name);
    return line;
}

void append_heading(byte_buffer *file, asset_kind kind, const char *name) {
    buffer_append_text(file, heading_of(kind, name).text);
}

asset_label read_label(const char *file_name) {
    asset_label label = {0};
    const char *dot = strrchr(file_name, '.');
    while (label.kind < ASSET_KINDS && !(dot && same_word(dot, asset_extensions[label.kind])))
        label.kind++;
    const size_t length = strspn(file_name, PLAIN "-");
    if (label.kind == ASSET_KINDS ||
        strcmp(file_name + length, asset_extensions[label.kind]) != 0 || length < SEAL_DIGITS ||
        length >= sizeof(asset_name))
        return label;

    const size_t seal = length - SEAL_DIGITS;
    label.has_seal = strspn(file_name + seal, SEAL_ALPHABET) == SEAL_DIGITS &&
                     (!seal || (seal > 1 && file_name[seal - 1] == '-'));
    label.name = start_of(file_name, length);
    label.stem = start_of(file_name, seal ? seal - 1 : 0);
    label.seal = strtoull(file_name + seal, NULL, 16);
    return label;
}

bool hash_body(const asset_label *label, ettin_bytes file, uint64_t *hash) {
    const heading line = heading_of(label->kind, label->name.text);
    const size_t length = strlen(line.text);
    if (file.size < length || memcmp(file.data, line.text, length) != 0) return false;
    *hash = hash_bytes(file.data + length, file.size - length);
    return true;
}

bool is_seal_whole(const asset_label *label, uint64_t body_hash) {
    return label->seal == seal_of(label->stem.text, body_hash);
}
