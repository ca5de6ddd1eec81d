// What the viewer has to tell a person: on standard error, and for a while in the window.
#include "messages.h"

#include "stopwatch.h"

#include <stdarg.h>
#include <stdio.h>

enum { NEWS_MS = 4000, TROUBLE_MS = 10000 };

static void post(message_log *log, message next) {
    next.written_ms = now_ms();
    pthread_mutex_lock(&log->lock);
    log->latest = next;
    pthread_mutex_unlock(&log->lock);
}

void messages_show(message_log *log, const char *format, ...) {
    message news = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(news.text, sizeof news.text, format, arguments);
    va_end(arguments);
    post(log, news);
}

static void write_message(void *user, ettin_log_level level, const char *text) {
    if (level == ETTIN_LOG_INFO) return;

    message_log *log = user;
    const bool is_error = level == ETTIN_LOG_ERROR;
    fprintf(stderr, "ettin-viewer: %s%s\n", is_error ? "" : "warning: ", text);
    message trouble = {.is_trouble = true};
    snprintf(trouble.text, sizeof trouble.text, "%s", text);
    post(log, trouble);
    if (pthread_equal(pthread_self(), log->main_thread)) log->error_count += is_error;
}

ettin_logger messages_logger(message_log *log) {
    *log = (message_log){PTHREAD_MUTEX_INITIALIZER, .main_thread = pthread_self()};
    return (ettin_logger){write_message, log};
}

message messages_current(message_log *log) {
    pthread_mutex_lock(&log->lock);
    const message latest = log->latest;
    pthread_mutex_unlock(&log->lock);
    const bool is_fresh = now_ms() - latest.written_ms < (latest.is_trouble ? TROUBLE_MS : NEWS_MS);
    return is_fresh ? latest : (message){0};
}
