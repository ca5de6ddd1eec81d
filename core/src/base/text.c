// Small jobs on text that must not depend on the host's locale.
#include "base/text.h"

#include "base/path.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static int lower_case(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

const char *ettin_after_prefix(const char *text, const char *prefix) {
    for (; *prefix; text++, prefix++)
        if (lower_case(*text) != lower_case(*prefix)) return NULL;
    return text;
}

bool ettin_same_word(const char *a, const char *b) {
    const char *rest = ettin_after_prefix(a, b);
    return rest && !*rest;
}

void ettin_name_list_add(ettin_name_list *list, const char *name) {
    const size_t used = strlen(list->text), room = sizeof list->text - used;
    if ((size_t)snprintf(list->text + used, room, "%s%s", used ? ", " : "", name) >= room)
        memcpy(list->text + sizeof list->text - sizeof "...", "...", sizeof "...");
}

const char *ettin_name_list_text(const ettin_name_list *list) {
    return list->text[0] ? list->text : "none";
}

char *ettin_take_word(char **text) {
    char *word = *text;
    while (ettin_is_space(*word)) word++;
    char *end = word;
    while (*end && !ettin_is_space(*end)) end++;
    *text = *end ? end + 1 : end;
    *end = 0;
    return word;
}

bool ettin_path_format(ettin_path *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    if ((size_t)length < sizeof path->text) return true;
    errno = ENAMETOOLONG;
    return false;
}
