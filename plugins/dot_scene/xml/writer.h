// Writes indented XML into a buffer.
#ifndef DOT_SCENE_XML_WRITER_H
#define DOT_SCENE_XML_WRITER_H

#include "importing/buffer.h"

// Start with `text.job` set.
typedef struct {
    byte_buffer text;
    uint32_t depth;
    bool in_tag; // attributes may still be added
} xml_writer;

void xml_begin(xml_writer *writer, const char *name);
void xml_end(xml_writer *writer, const char *name);
// Adds the elements of another writer, which has ended them all.
void xml_insert(xml_writer *writer, const xml_writer *other);

// Attributes of the element begun last.
void xml_put_text(xml_writer *writer, const char *key, const char *text); // none if it is empty
void xml_put_whole(xml_writer *writer, const char *key, uint32_t value);
void xml_put_number(xml_writer *writer, const char *key, float value);
void xml_put_list(xml_writer *writer, const char *key, const void *floats, size_t count);

// Whole elements, in the forms that xml/values.h reads.
void xml_write_vec3(xml_writer *writer, const char *name, ettin_vec3 vector);
void xml_write_vec3d(xml_writer *writer, const char *name, ettin_vec3d vector);
void xml_write_color(xml_writer *writer, const char *name, ettin_color color);

#endif
