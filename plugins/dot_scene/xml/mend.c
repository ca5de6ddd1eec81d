// Makes XML of what Ogre's parser takes for it.
#include "xml/mend.h"

#include <string.h>

#define WHITE_SPACE " \t\r\n"

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *after(const char *text, const char *end) {
    const char *found = strstr(text, end);
    return found ? found + strlen(end) : strchr(text, '\0');
}

static void keep_line_ends(byte_buffer *out, const char *from, const char *to) {
    for (; from < to; from++)
        if (*from == '\n' || *from == '\r') buffer_append(out, from, 1);
}

static bool is_reference(const char *text) {
    static const char *const names[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (starts_with(text, names[i])) return true;
    return starts_with(text, "&#") && text[2 + strspn(text + 2, "x0123456789abcdefABCDEF")] == ';';
}

static void mend_text(byte_buffer *out, const char *from, const char *to) {
    for (; from < to; from++) {
        if (*from == '&' && !is_reference(from))
            buffer_append_text(out, "&amp;");
        else if (*from == '<' || *from == '>')
            buffer_append_text(out, *from == '<' ? "&lt;" : "&gt;");
        else
            buffer_append(out, (uint8_t)*from < ' ' && !strchr(WHITE_SPACE, *from) ? " " : from, 1);
    }
}

// Of two with one key, Ogre takes the first. Returns what follows the last.
static const char *mend_attributes(byte_buffer *out, const char *at) {
    enum { MOST_COMPARED = 64 };
    const char *keys[MOST_COMPARED];
    for (size_t count = 0;;) {
        const char *key = at + strspn(at, WHITE_SPACE);
        const size_t length = strcspn(key, "=<>/" WHITE_SPACE);
        const char *quote = key + length + strspn(key + length, "=" WHITE_SPACE);
        const char *end = *quote == '"' || *quote == '\'' ? strchr(quote + 1, *quote) : NULL;
        if (!end) return at;
        bool is_new = true;
        for (size_t i = 0; i < count; i++)
            is_new &=
                strncmp(keys[i], key, length) != 0 || !strchr("=" WHITE_SPACE, keys[i][length]);
        if (is_new) {
            if (count < MOST_COMPARED) keys[count++] = key;
            buffer_append_text(out, " ");
            buffer_append(out, at, (size_t)(quote + 1 - at));
            mend_text(out, quote + 1, end);
            buffer_append(out, end, 1);
        } else {
            keep_line_ends(out, at, end);
        }
        at = end + 1;
    }
}

static const char *mend_tag(byte_buffer *out, const char *tag, int *depth) {
    const bool closes = tag[1] == '/';
    const char *name_end = tag + 1 + closes + strcspn(tag + 1 + closes, "<>/" WHITE_SPACE);
    buffer_append(out, tag, (size_t)(name_end - tag));
    const char *rest = mend_attributes(out, name_end), *end = after(rest, ">");
    buffer_append(out, rest, (size_t)(end - rest));
    *depth += closes ? -1 : end - tag < 2 || end[-2] != '/';
    return end;
}

void xml_mend(byte_buffer *mended, const char *text) {
    int depth = 0;
    for (const char *end = text; *text && job_ok(mended->job); text = end) {
        if (*text != '<') {
            end = text + strcspn(text, "<");
            (depth ? mend_text : keep_line_ends)(mended, text, end);
        } else if (starts_with(text, "<!--") || starts_with(text, "<?")) {
            end = text[1] == '?' ? after(text, "?>") : after(text + strlen("<!--"), "-->");
            keep_line_ends(mended, text, end);
        } else if (text[1] == '!') {
            end = after(text, starts_with(text, "<![CDATA[") ? "]]>" : ">");
            buffer_append(mended, text, (size_t)(end - text));
        } else {
            end = mend_tag(mended, text, &depth);
            if (depth <= 0) break;
        }
    }
    buffer_append(mended, "", 1);
}
