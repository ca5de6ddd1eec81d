// Text that XML cannot hold.
#include "xml/escape.h"

#include "importing/utf8.h"

#include <string.h>

// Byte b stands as U+10FE00 + b.
enum { STAND_INS = 0x10FE00 };

static bool is_stand_in(uint32_t character) { return character >> 8 == STAND_INS >> 8; }

// A parser would turn the three kinds of white space into plain spaces.
static const char *entity_for(char character) {
    switch (character) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '\t':
        return "&#9;";
    case '\n':
        return "&#10;";
    case '\r':
        return "&#13;";
    default:
        return NULL;
    }
}

void xml_append_escaped(byte_buffer *buffer, const char *text) {
    while (*text) {
        uint32_t character = 0;
        const size_t length = utf8_decode(text, &character);
        if (entity_for(*text)) {
            buffer_append_text(buffer, entity_for(*text++));
        } else if (length && character >= ' ' && character != 0xFFFE && character != 0xFFFF &&
                   !is_stand_in(character)) {
            buffer_append(buffer, text, length);
            text += length;
        } else {
            const uint8_t byte = (uint8_t)*text++;
            const uint8_t stand_in[] = {0xF4, 0x8F, 0xB8 | byte >> 6, 0x80 | (byte & 0x3F)};
            buffer_append(buffer, stand_in, sizeof stand_in);
        }
    }
}

size_t xml_restore_bytes(char *text) {
    size_t size = 0;
    for (const char *from = text; *from;) {
        uint32_t character = 0;
        const bool stands_in =
            utf8_decode(from, &character) && is_stand_in(character) && character & 0xFF;
        text[size++] = (char)(stands_in ? (int)(character & 0xFF) : *from);
        from += stands_in ? 4 : 1;
    }
    text[size] = '\0';
    return size;
}
