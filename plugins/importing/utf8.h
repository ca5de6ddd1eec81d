// Telling well-formed UTF-8 from other bytes.
#ifndef IMPORTING_UTF8_H
#define IMPORTING_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The length of the well-formed character at `text`, or 0.
size_t utf8_decode(const char *text, uint32_t *character);
// Up to the first zero byte.
bool is_utf8(const char *text);

#endif
