// Text that XML cannot hold. ettin's names are any bytes, but XML has no way to write most control
// characters or broken UTF-8, so each such byte is saved as a private-use character.
#ifndef DOT_SCENE_XML_ESCAPE_H
#define DOT_SCENE_XML_ESCAPE_H

#include "importing/buffer.h"

// Appends `text` as the value of an attribute in double quotes.
void xml_append_escaped(byte_buffer *buffer, const char *text);
// Turns the private-use characters back into bytes, in place, and returns the new length.
size_t xml_restore_bytes(char *text);

#endif
