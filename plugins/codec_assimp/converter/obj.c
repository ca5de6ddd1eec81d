// Hands assimp an OBJ file, and its MTL files, in the one spelling that it reads well.
//
// It passes over a line that is indented. The plugin has made the text UTF-8, with no mark.
// It cuts an object's name at the first space, and looks for it among all those before, which
// merges objects and takes quadratic time. A group has neither fault and also becomes a node, so
// `o` is read as `g`.
#include "converter.h"

#include <string.h>

static bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

// The length of an `o` line without its comment. The name itself may start with a hash sign.
static size_t length_before_comment(const char *line, size_t length) {
    for (size_t i = strlen("o #"); i < length; i++)
        if (line[i] == '#' && is_blank(line[i - 1])) return i;
    return length;
}

size_t tidy_obj(char *text, size_t size) {
    char *out = text;
    char *line = text;
    for (bool continued = false; line < text + size;) {
        if (!continued) line += strspn(line, " \t");
        size_t length = strcspn(line, "\r\n");
        char *next = line + length + (strncmp(line + length, "\r\n", 2) == 0 ? 2 : 1);
        if (line[0] == 'o' && is_blank(line[1])) {
            line[0] = 'g';
            length = length_before_comment(line, length);
        }
        while (length && is_blank(line[length - 1])) length--;
        continued = length && line[length - 1] == '\\';
        memmove(out, line, length);
        out += length;
        *out++ = '\n';
        line = next;
    }
    return (size_t)(out - text);
}
