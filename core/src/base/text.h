// Small jobs on text that must not depend on the host's locale.
#ifndef ETTIN_BASE_TEXT_H
#define ETTIN_BASE_TEXT_H

#include "ettin/base.h"

static inline bool ettin_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool ettin_is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Both ignore the case of ASCII letters. The first gives what follows `prefix`, or else NULL.
const char *ettin_after_prefix(const char *text, const char *prefix);
bool ettin_same_word(const char *a, const char *b);

// Cuts the next word from `text`, and moves past it; "" at the end.
char *ettin_take_word(char **text);

// Names for a message, with commas between. A list that overflows ends in "...".
typedef struct {
    char text[640];
} ettin_name_list;

void ettin_name_list_add(ettin_name_list *list, const char *name);
// "none" if it is empty.
const char *ettin_name_list_text(const ettin_name_list *list);

#endif
