// Hands assimp an OBJ file, and its MTL files, in the one spelling that it reads well.
//
// It cannot read UTF-16, and passes over a line that is indented or follows a byte order mark.
// It cuts an object's name at the first space, and looks for it among all those before, which
// merges objects and takes quadratic time. A group has neither fault and also becomes a node, so
// `o` is read as `g`.
#include "converter.h"

#include <iconv.h>
#include <string.h>

static bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

// The length of an `o` line without its comment. The name itself may start with a hash sign.
static size_t length_before_comment(const char *line, size_t length) {
    for (size_t i = strlen("o #"); i < length; i++)
        if (line[i] == '#' && is_blank(line[i - 1])) return i;
    return length;
}

// In place. Returns the new size, which may be one more, for a last line with no ending.
static size_t tidy(char *text, size_t size) {
    char *out = text;
    char *line = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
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

// Takes over `wide`.
static ettin_bytes from_utf16(ettin_bytes wide, const char *name) {
    size_t room = wide.size * 2;
    char *const text = allocate(room + 2, 1);
    char *in = wide.data;
    char *out = text;
    iconv_t conversion = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)conversion == -1 || iconv(conversion, &in, &wide.size, &out, &room) == (size_t)-1)
        GIVE_UP(MARK_BAD_FILE, "the UTF-16 text of %s cannot be read", name);
    iconv_close(conversion);
    free(wide.data);
    return (ettin_bytes){text, (size_t)(out - text)};
}

ettin_bytes tidy_obj(ettin_bytes text, const char *name) {
    if (strncmp(text.data, "\xFF\xFE", 2) == 0 || strncmp(text.data, "\xFE\xFF", 2) == 0)
        text = from_utf16(text, name);
    text.size = tidy(text.data, text.size);
    return text;
}
