// Typed members of glTF's JSON objects.
#include "gltf.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static json_t *member(gltf_file *file, const json_t *owner, const char *key, json_type type,
                      const char *expected) {
    json_t *value = json_object_get(owner, key);
    if (!value || json_typeof(value) == type) return value;
    job_refuse(file->job, "\"%s\" must be %s", key, expected);
    return NULL;
}

json_t *gltf_object(gltf_file *file, const json_t *owner, const char *key) {
    return member(file, owner, key, JSON_OBJECT, "an object");
}

json_t *gltf_array(gltf_file *file, const json_t *owner, const char *key) {
    return member(file, owner, key, JSON_ARRAY, "an array");
}

json_t *gltf_extension(gltf_file *file, const json_t *owner, const char *name) {
    return gltf_object(file, gltf_object(file, owner, "extensions"), name);
}

const char *gltf_text(gltf_file *file, const json_t *owner, const char *key, const char *fallback) {
    const json_t *value = member(file, owner, key, JSON_STRING, "text");
    return value ? json_string_value(value) : fallback;
}

bool gltf_flag(gltf_file *file, const json_t *owner, const char *key) {
    return !json_is_false(json_object_get(owner, key)) &&
           member(file, owner, key, JSON_TRUE, "true or false");
}

uint32_t gltf_to_index(gltf_file *file, const json_t *value, const char *key) {
    const double number = json_is_number(value) ? json_number_value(value) : -1;
    if (number >= 0 && number < GLTF_NONE && number == floor(number)) return (uint32_t)number;
    job_refuse(file->job, "\"%s\" must be a whole number from 0 to %u", key, GLTF_NONE - 1);
    return GLTF_NONE;
}

uint32_t gltf_whole(gltf_file *file, const json_t *owner, const char *key, uint32_t fallback) {
    const json_t *value = json_object_get(owner, key);
    const uint32_t whole = value ? gltf_to_index(file, value, key) : GLTF_NONE;
    return whole == GLTF_NONE ? fallback : whole;
}

uint32_t gltf_numbered(gltf_file *file, const json_t *owner, const char *kind, uint32_t number) {
    char key[sizeof "TEXCOORD_4294967295"];
    snprintf(key, sizeof key, "%s_%u", kind, number);
    return gltf_whole(file, owner, key, GLTF_NONE);
}

float gltf_to_float(gltf_file *file, const json_t *value, const char *key) {
    if (json_is_number(value) && fabs(json_number_value(value)) <= FLT_MAX)
        return (float)json_number_value(value);
    job_refuse(file->job, "\"%s\" holds something that is not a finite 32-bit number", key);
    return 0;
}

float gltf_number(gltf_file *file, const json_t *owner, const char *key, float fallback) {
    const json_t *value = json_object_get(owner, key);
    return value ? gltf_to_float(file, value, key) : fallback;
}

bool gltf_numbers(gltf_file *file, const json_t *owner, const char *key, void *numbers,
                  size_t size) {
    const json_t *array = gltf_array(file, owner, key);
    const size_t count = size / sizeof(float);
    if (!array) return false;
    if (json_array_size(array) != count)
        return job_refuse(file->job, "\"%s\" must hold %zu numbers", key, count);
    for (size_t i = 0; i < count; i++) {
        const float number = gltf_to_float(file, json_array_get(array, i), key);
        memcpy((char *)numbers + i * sizeof number, &number, sizeof number);
    }
    return true;
}

uint32_t gltf_choice(gltf_file *file, const json_t *owner, const char *key,
                     const char *const *choices, uint32_t fallback) {
    const char *text = gltf_text(file, owner, key, NULL);
    if (!text) return fallback;
    for (uint32_t i = 0; choices[i]; i++)
        if (strcmp(text, choices[i]) == 0) return i;
    job_refuse(file->job, "\"%s\" cannot be \"%s\"", key, text);
    return fallback;
}

json_t *gltf_item_of(gltf_file *file, const json_t *owner, const char *array, uint32_t index) {
    json_t *item = json_array_get(gltf_array(file, owner, array), index);
    if (json_is_object(item)) return item;
    if (index == GLTF_NONE) job_refuse(file->job, "a reference to one of the %s is absent", array);
    job_refuse(file->job, "%s[%u] %s", array, index, item ? "is not an object" : "does not exist");
    return NULL;
}

json_t *gltf_item(gltf_file *file, const char *array, uint32_t index) {
    return gltf_item_of(file, file->json, array, index);
}

size_t gltf_count(gltf_file *file, const char *array) {
    return json_array_size(gltf_array(file, file->json, array));
}
