// Writes indented XML into a buffer.
#include "xml/writer.h"

#include "importing/shading.h"
#include "xml/escape.h"

#include <stdio.h>
#include <string.h>

// Without a limit, a long chain of nodes would take space by the square of its length.
enum { DEEPEST_INDENT = 32 };

static void put(xml_writer *writer, const char *text) { buffer_append_text(&writer->text, text); }

static void finish_tag(xml_writer *writer) {
    if (writer->in_tag) put(writer, ">\n");
    writer->in_tag = false;
}

static void indent(xml_writer *writer) {
    for (uint32_t i = 0; i < writer->depth && i < DEEPEST_INDENT; i++) put(writer, "  ");
}

void xml_begin(xml_writer *writer, const char *name) {
    finish_tag(writer);
    indent(writer);
    put(writer, "<");
    put(writer, name);
    writer->in_tag = true;
    writer->depth++;
}

void xml_end(xml_writer *writer, const char *name) {
    writer->depth--;
    if (writer->in_tag) {
        put(writer, "/");
    } else {
        indent(writer);
        put(writer, "</");
        put(writer, name);
    }
    put(writer, ">\n");
    writer->in_tag = false;
}

void xml_insert(xml_writer *writer, const xml_writer *other) {
    finish_tag(writer);
    buffer_append(&writer->text, other->text.data, other->text.size);
}

static void begin_value(xml_writer *writer, const char *key) {
    put(writer, " ");
    put(writer, key);
    put(writer, "=\"");
}

void xml_put_text(xml_writer *writer, const char *key, const char *text) {
    if (!text || !*text) return;
    begin_value(writer, key);
    xml_append_escaped(&writer->text, text);
    put(writer, "\"");
}

void xml_put_whole(xml_writer *writer, const char *key, uint32_t value) {
    char text[sizeof "4294967295"];
    snprintf(text, sizeof text, "%u", value);
    xml_put_text(writer, key, text);
}

void xml_put_number(xml_writer *writer, const char *key, float value) {
    xml_put_list(writer, key, &value, 1);
}

void xml_put_list(xml_writer *writer, const char *key, const void *floats, size_t count) {
    begin_value(writer, key);
    for (size_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, (const char *)floats + i * sizeof value, sizeof value);
        if (i) put(writer, " ");
        put(writer, ettin_format_number(value).text);
    }
    put(writer, "\"");
}

void xml_write_vec3(xml_writer *writer, const char *name, ettin_vec3 vector) {
    xml_begin(writer, name);
    xml_put_number(writer, "x", vector.x);
    xml_put_number(writer, "y", vector.y);
    xml_put_number(writer, "z", vector.z);
    xml_end(writer, name);
}

// The shortest text of a float is not that of the double that it equals, so these are marked.
void xml_write_vec3d(xml_writer *writer, const char *name, ettin_vec3d vector) {
    xml_begin(writer, name);
    xml_put_text(writer, "x", ettin_format_precise_number(vector.x).text);
    xml_put_text(writer, "y", ettin_format_precise_number(vector.y).text);
    xml_put_text(writer, "z", ettin_format_precise_number(vector.z).text);
    xml_put_text(writer, "precise", "true");
    xml_end(writer, name);
}

void xml_write_color(xml_writer *writer, const char *name, ettin_color color) {
    color = color_to_srgb(color);
    xml_begin(writer, name);
    xml_put_number(writer, "r", color.r);
    xml_put_number(writer, "g", color.g);
    xml_put_number(writer, "b", color.b);
    if (color.a != 1) xml_put_number(writer, "a", color.a);
    xml_end(writer, name);
}
