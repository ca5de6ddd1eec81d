// Small operations on words and paths.
#ifndef IMPORTING_TEXT_H
#define IMPORTING_TEXT_H

#include <stdbool.h>

// Whatever the case of their ASCII letters, and whatever the host's locale.
static inline bool same_word(const char *a, const char *b) {
    for (; *a && *b; a++, b++)
        if (*a != *b && ((*a ^ *b) != 'a' - 'A' || (*a | *b) < 'a' || (*a | *b) > 'z'))
            return false;
    return *a == *b;
}

static inline const char *path_file_name(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\') name = path + 1;
    return name;
}

#endif
