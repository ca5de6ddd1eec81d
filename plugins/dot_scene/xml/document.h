// An XML file as one flat array of elements in document order, so that depth costs no stack.
// Every accessor takes NULL for an element, and then finds nothing.
#ifndef DOT_SCENE_XML_DOCUMENT_H
#define DOT_SCENE_XML_DOCUMENT_H

#include "importing/buffer.h"

typedef struct {
    union {
        size_t offset;    // while the text still moves
        const char *name; // then pairs of key and value, an empty key, and the element's text
    };
    uint32_t line;
    uint32_t to_parent; // how many elements back it is; 0 for the root
    uint32_t extent;    // itself and its descendants
    uint32_t mark;      // the caller's; at first 0
} xml_element;

typedef struct {
    xml_element *elements;
    uint32_t count, capacity;
    byte_buffer text;
} xml_document;

// Reports progress up to `share`. A root element with the attribute `escape_flag` says that values
// were written by xml_append_escaped. Release the document in either case.
bool xml_parse(import_job *job, ettin_bytes file, const char *escape_flag, float share,
               xml_document *document);
void xml_release(import_job *job, xml_document *document);

bool xml_is(const xml_element *element, const char *name);
const xml_element *xml_parent(const xml_element *element);
// The first child, or the next sibling, with this name; with any if `name` is NULL.
const xml_element *xml_child(const xml_element *parent, const char *name);
const xml_element *xml_next(const xml_element *element, const char *name);
uint32_t xml_count(const xml_element *parent, const char *name);
const char *xml_attribute(const xml_element *element, const char *key, const char *fallback);
// The text before its first child, less the white space that it starts with.
const char *xml_content(const xml_element *element);

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is a name to declare
#define XML_EACH(child, parent, name)                                                              \
    for (const xml_element *child = xml_child(parent, name); child; child = xml_next(child, name))
// NOLINTEND(bugprone-macro-parentheses)

#endif
