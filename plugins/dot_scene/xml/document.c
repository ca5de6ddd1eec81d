// Finds things in a document.
#include "xml/document.h"

#include <string.h>

bool xml_is(const xml_element *element, const char *name) {
    return element && (!name || (*element->name == *name && strcmp(element->name, name) == 0));
}

const xml_element *xml_parent(const xml_element *element) {
    return element && element->to_parent ? element - element->to_parent : NULL;
}

static const xml_element *search(const xml_element *parent, const xml_element *from,
                                 const char *name) {
    for (; from < parent + parent->extent; from += from->extent)
        if (xml_is(from, name)) return from;
    return NULL;
}

const xml_element *xml_child(const xml_element *parent, const char *name) {
    return parent ? search(parent, parent + 1, name) : NULL;
}

const xml_element *xml_next(const xml_element *element, const char *name) {
    const xml_element *parent = xml_parent(element);
    return parent ? search(parent, element + element->extent, name) : NULL;
}

uint32_t xml_count(const xml_element *parent, const char *name) {
    uint32_t count = 0;
    XML_EACH (child, parent, name) count++;
    return count;
}

static const char *after(const char *string) { return string + strlen(string) + 1; }

const char *xml_attribute(const xml_element *element, const char *key, const char *fallback) {
    if (!element) return fallback;
    for (const char *at = after(element->name); *at; at = after(after(at)))
        if (*at == *key && strcmp(at, key) == 0) return after(at);
    return fallback;
}

const char *xml_content(const xml_element *element) {
    if (!element) return "";
    const char *at = after(element->name);
    while (*at) at = after(after(at));
    return at + 1;
}
