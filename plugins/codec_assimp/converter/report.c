// Tells the plugin of warnings and failures, of which running out of memory is one.
#include "converter.h"

#include <stdarg.h>
#include <string.h>

void say(line_mark mark, const char *format, ...) {
    char line[ETTIN_MAX_PATH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    printf("%c%.*s\n", mark, (int)strcspn(line, "\r\n"), line);
    fflush(stdout);
}

void *allocate(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    need_memory(block);
    return block;
}
