// Typed attributes.
#include "xml/values.h"

#include "importing/shading.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_spaces(const char *text) { return text + strspn(text, " "); }

bool xml_refuse_value(import_job *job, const xml_element *element, const char *key,
                      const char *expected) {
    return job_refuse(job, "line %u: %s=\"%.40s\" in <%s> is not %s", element->line, key,
                      xml_attribute(element, key, ""), element->name, expected);
}

double xml_precise_number(import_job *job, const xml_element *element, const char *key,
                          double fallback) {
    const char *text = xml_attribute(element, key, "");
    if (!*text) return fallback;
    const char *end = NULL;
    const double number = ettin_parse_number(text, &end);
    if (end != text && (*end == 'f' || *end == 'F')) end++; // as C++ has it
    if (end != text && !*skip_spaces(end) && isfinite((float)number)) return number;
    xml_refuse_value(job, element, key, "a finite number");
    return fallback;
}

float xml_number(import_job *job, const xml_element *element, const char *key, float fallback) {
    return (float)xml_precise_number(job, element, key, fallback);
}

uint32_t xml_whole(import_job *job, const xml_element *element, const char *key, uint32_t fallback,
                   uint32_t most) {
    const char *text = xml_attribute(element, key, "");
    if (!*text) return fallback;
    char *end = NULL;
    const long long number = strtoll(text, &end, strpbrk(text, "xX") ? 16 : 10);
    // Writers print a mask with its top bit set as a negative number.
    if (end != text && !*skip_spaces(end) && number >= INT32_MIN && number <= UINT32_MAX &&
        (uint32_t)number <= most)
        return (uint32_t)number;
    xml_refuse_value(job, element, key, "a whole number in range");
    return fallback;
}

uint32_t xml_choice(const xml_element *element, const char *key, const char *const *choices,
                    uint32_t fallback) {
    const char *text = xml_attribute(element, key, NULL);
    for (uint32_t i = 0; text && choices[i]; i++)
        if (same_word(text, choices[i])) return i;
    return fallback;
}

bool xml_flag(const xml_element *element, const char *key, bool fallback) {
    static const char *const words[] = {"false", "true",   "no",      "yes", "0",
                                        "1",     "hidden", "visible", NULL};
    return xml_choice(element, key, words, fallback) % 2;
}

size_t xml_list_length(const xml_element *element, const char *key) {
    size_t count = 0;
    for (const char *at = skip_spaces(xml_attribute(element, key, "")); *at; count++)
        at = skip_spaces(at + strcspn(at, " "));
    return count;
}

bool xml_list(import_job *job, const xml_element *element, const char *key, void *floats,
              size_t count) {
    const char *text = xml_attribute(element, key, NULL);
    if (!text || !job_ok(job)) return false;
    for (size_t i = 0; i < count; i++) {
        const char *end = NULL;
        const float number = (float)ettin_parse_number(text, &end);
        if (end == text || isnan(number))
            return xml_refuse_value(job, element, key, "enough numbers");
        memcpy((char *)floats + i * sizeof number, &number, sizeof number);
        text = end;
    }
    return !*skip_spaces(text) || xml_refuse_value(job, element, key, "the right list of numbers");
}

ettin_vec3 xml_vec3(import_job *job, const xml_element *element, ettin_vec3 fallback) {
    return (ettin_vec3){xml_number(job, element, "x", fallback.x),
                        xml_number(job, element, "y", fallback.y),
                        xml_number(job, element, "z", fallback.z)};
}

ettin_vec3d xml_vec3d(import_job *job, const xml_element *element) {
    return (ettin_vec3d){xml_precise_number(job, element, "x", 0),
                         xml_precise_number(job, element, "y", 0),
                         xml_precise_number(job, element, "z", 0)};
}

ettin_color xml_color(import_job *job, const xml_element *element, ettin_color fallback) {
    if (!element) return fallback;
    return color_from_srgb(
        (ettin_color){xml_number(job, element, "r", 0), xml_number(job, element, "g", 0),
                      xml_number(job, element, "b", 0), xml_number(job, element, "a", 1)});
}
