// Typed attributes. One that is absent or empty gives the fallback; one that cannot be read fails
// the job, and names its line.
#ifndef DOT_SCENE_XML_VALUES_H
#define DOT_SCENE_XML_VALUES_H

#include "xml/document.h"

bool xml_refuse_value(import_job *job, const xml_element *element, const char *key,
                      const char *expected);

// One that a float could hold too.
double xml_precise_number(import_job *job, const xml_element *element, const char *key,
                          double fallback);
float xml_number(import_job *job, const xml_element *element, const char *key, float fallback);
// Decimal, or hexadecimal after 0x.
uint32_t xml_whole(import_job *job, const xml_element *element, const char *key, uint32_t fallback,
                   uint32_t most);
bool xml_flag(const xml_element *element, const char *key, bool fallback);
// The place of the value among `choices`, which end with NULL. Letter case does not matter.
uint32_t xml_choice(const xml_element *element, const char *key, const char *const *choices,
                    uint32_t fallback);

// Lists of numbers with spaces between. These may be infinite.
size_t xml_list_length(const xml_element *element, const char *key);
// False, and no failure, if the attribute is absent.
bool xml_list(import_job *job, const xml_element *element, const char *key, void *floats,
              size_t count);

// From the attributes x, y and z.
ettin_vec3 xml_vec3(import_job *job, const xml_element *element, ettin_vec3 fallback);
ettin_vec3d xml_vec3d(import_job *job, const xml_element *element);
// From r, g, b and a, which are sRGB, to linear.
ettin_color xml_color(import_job *job, const xml_element *element, ettin_color fallback);

#endif
