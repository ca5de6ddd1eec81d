// Builds JSON, and gives up where jansson would return a failure.
#include "converter.h"

#include <math.h>
#include <string.h>

void set(json_t *owner, const char *key, json_t *value) {
    need_memory(json_object_set_new_nocheck(owner, key, value) == 0);
}

int add(json_t *owner, const char *array, json_t *value) {
    if (!json_object_get(owner, array)) set(owner, array, json_array());
    json_t *items = json_object_get(owner, array);
    need_memory(json_array_append_new(items, value) == 0);
    return (int)json_array_size(items) - 1;
}

json_t *part(json_t *owner, const char *key) {
    if (!json_object_get(owner, key)) set(owner, key, json_object());
    return json_object_get(owner, key);
}

// What is not UTF-8 is taken for Latin-1.
json_t *text(const char *name) {
    json_t *string = json_string(name);
    if (string) return string;
    uint8_t *wide = allocate(strlen(name) + 1, 2);
    for (uint8_t *end = wide; *name; name++) {
        const uint8_t byte = (uint8_t)*name;
        if (byte >= 0x80) *end++ = 0xC0 | byte >> 6;
        *end++ = byte >= 0x80 ? byte & 0xBF : byte;
    }
    string = json_string((char *)wide);
    free(wide);
    return string;
}

json_t *number(double value) {
    if (!isfinite(value)) GIVE_UP(MARK_BAD_FILE, "it holds a number that is not finite");
    return json_real(value);
}

json_t *numbers(const float *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        need_memory(json_array_append_new(array, number(values[i])) == 0);
    return array;
}
