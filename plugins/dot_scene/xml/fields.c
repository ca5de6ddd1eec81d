// Struct members that are stored as attributes.
#include "xml/fields.h"

#include <string.h>

static uint32_t get_whole(const void *member, size_t size) {
    if (size == 1) return *(const uint8_t *)member;
    return size == 2 ? *(const uint16_t *)member : *(const uint32_t *)member;
}

static void set_whole(void *member, size_t size, uint32_t value) {
    if (size == 1) *(uint8_t *)member = (uint8_t)value;
    if (size == 2) *(uint16_t *)member = (uint16_t)value;
    if (size == 4) *(uint32_t *)member = value;
}

static uint32_t read_whole(import_job *job, const xml_element *element, const xml_field *field,
                           uint32_t fallback) {
    if (field->type == XML_FLAG) return xml_flag(element, field->key, fallback);
    if (field->type == XML_CHOICE) return xml_choice(element, field->key, field->choices, fallback);
    return xml_whole(job, element, field->key, fallback, UINT32_MAX >> (32 - field->size * 8));
}

void xml_read_fields(import_job *job, const xml_element *element, const xml_field *fields,
                     void *record) {
    for (const xml_field *field = fields; field->key; field++) {
        void *member = (char *)record + field->offset;
        if (field->type == XML_FLOATS)
            xml_list(job, element, field->key, member, field->size / sizeof(float));
        else
            set_whole(member, field->size,
                      read_whole(job, element, field, get_whole(member, field->size)));
    }
}

static void put_field(xml_writer *writer, const xml_field *field, const void *member) {
    if (field->type == XML_FLOATS) {
        xml_put_list(writer, field->key, member, field->size / sizeof(float));
        return;
    }
    const uint32_t value = get_whole(member, field->size);
    if (field->type == XML_FLAG) xml_put_text(writer, field->key, value ? "true" : "false");
    if (field->type == XML_CHOICE) xml_put_text(writer, field->key, field->choices[value]);
    if (field->type == XML_WHOLE) xml_put_whole(writer, field->key, value);
}

static bool field_matches(const xml_field *field, const void *record, const void *other) {
    return memcmp((const char *)record + field->offset, (const char *)other + field->offset,
                  field->size) == 0;
}

bool xml_fields_match(const xml_field *fields, const void *record, const void *other) {
    while (fields->key && field_matches(fields, record, other)) fields++;
    return !fields->key;
}

void xml_put_fields(xml_writer *writer, const xml_field *fields, const void *record,
                    const void *usual) {
    for (const xml_field *field = fields; field->key; field++)
        if (!usual || !field_matches(field, record, usual))
            put_field(writer, field, (const char *)record + field->offset);
}
