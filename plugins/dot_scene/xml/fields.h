// Struct members that are stored as attributes. One table serves both reading and writing, so the
// two cannot drift apart.
#ifndef DOT_SCENE_XML_FIELDS_H
#define DOT_SCENE_XML_FIELDS_H

#include "xml/values.h"
#include "xml/writer.h"

typedef enum { XML_FLOATS, XML_FLAG, XML_WHOLE, XML_CHOICE } xml_field_type;

// A table ends with a zeroed field.
typedef struct {
    const char *key;
    xml_field_type type;
    size_t offset, size;
    const char *const *choices; // by the value of an enum; ends with NULL
} xml_field;

#define XML_FIELD(owner, member, key, type, choices)                                               \
    { key, type, offsetof(owner, member), sizeof((owner *)0)->member, choices }

// Leaves alone the members whose attributes are absent.
void xml_read_fields(import_job *job, const xml_element *element, const xml_field *fields,
                     void *record);
bool xml_fields_match(const xml_field *fields, const void *record, const void *other);
// Leaves out the members that are as in `usual`, which may be NULL.
void xml_put_fields(xml_writer *writer, const xml_field *fields, const void *record,
                    const void *usual);

#endif
