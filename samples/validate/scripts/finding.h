// What a run found wrong.
#ifndef VALIDATE_FINDING_H
#define VALIDATE_FINDING_H

#include <ettin/base.h>
#include <stdarg.h>
#include <stdio.h>

typedef enum {
    NO_FAULT,
    FAULT_REFUSAL,
    FAULT_ANSWER,
    FAULT_LEAK,
    FAULT_SHARING,
    FAULT_CRASH,
    FAULT_HANG
} fault;

typedef struct {
    fault fault;
    char message[2400];
    const void *variable; // a static one that is to blame, in the process that found it
    size_t site;          // of a crash: the offset of the innermost call in a plugin, or zero
} finding;

// Returns false, for a failing caller to pass on.
ETTIN_PRINTF(3, 4) static inline bool report(finding *out, fault kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    out->fault = kind;
    vsnprintf(out->message, sizeof out->message, format, arguments);
    va_end(arguments);
    return false;
}

#endif
