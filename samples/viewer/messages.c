// What the viewer has to tell a person: on standard error, and for a while in the window.
#include "messages.h"

#include "stopwatch.h"

#include <stdarg.h>
#include <stdio.h>

enum { NEWS_MS = 4000, TROUBLE_MS = 10000 };

void messages_show(message_log *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(log->latest, sizeof log->latest, format, arguments);
    va_end(arguments);
    log->is_trouble = false;
    log->written_ms = now_ms();
}

static void write_message(void *user, ettin_log_level level, const char *message) {
    if (level == ETTIN_LOG_INFO) return;

    message_log *log = user;
    const bool is_error = level == ETTIN_LOG_ERROR;
    fprintf(stderr, "ettin-viewer: %s%s\n", is_error ? "" : "warning: ", message);
    messages_show(log, "%s", message);
    log->is_trouble = true;
    log->error_count += is_error;
}

ettin_logger messages_logger(message_log *log) { return (ettin_logger){write_message, log}; }

const char *messages_current(const message_log *log) {
    const bool is_fresh = now_ms() - log->written_ms < (log->is_trouble ? TROUBLE_MS : NEWS_MS);
    return is_fresh && log->latest[0] ? log->latest : NULL;
}
