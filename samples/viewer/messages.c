// What the viewer has to tell a person: on standard error, and for a while in the window.
#include "messages.h"

#include "stopwatch.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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

static void keep_warning(message_log *log, const char *text) {
    pthread_mutex_lock(&log->lock);
    if (log->warning_count < MAX_WARNINGS)
        snprintf(log->warnings[log->warning_count], MESSAGE_SIZE, "%s", text);
    log->warning_count++;
    pthread_mutex_unlock(&log->lock);
}

static void write_message(void *user, ettin_log_level level, const char *text) {
    if (level == ETTIN_LOG_INFO) return;

    message_log *log = user;
    const bool is_error = level == ETTIN_LOG_ERROR;
    fprintf(stderr, "ettin-viewer: %s%s\n", is_error ? "" : "warning: ", text);
    if (!is_error) {
        keep_warning(log, text);
        return;
    }
    message trouble = {.is_trouble = true};
    snprintf(trouble.text, sizeof trouble.text, "%s", text);
    post(log, trouble);
    if (pthread_equal(pthread_self(), log->main_thread)) log->error_count++;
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

static uint32_t count_from_first_shown(const message_log *log) {
    const uint32_t kept = log->warning_count < MAX_WARNINGS ? log->warning_count : MAX_WARNINGS;
    return kept - log->first_shown;
}

warning_page messages_page(message_log *log) {
    pthread_mutex_lock(&log->lock);
    warning_page page = {.first = log->first_shown, .total = log->warning_count};
    const uint32_t left = log->is_list_closed ? 0 : count_from_first_shown(log);
    page.count = left < WARNINGS_A_PAGE ? left : WARNINGS_A_PAGE;
    memcpy(page.lines, log->warnings[page.first], page.count * sizeof page.lines[0]);
    pthread_mutex_unlock(&log->lock);
    return page;
}

void messages_turn_page(message_log *log) {
    pthread_mutex_lock(&log->lock);
    const bool has_more = !log->is_list_closed && count_from_first_shown(log) > WARNINGS_A_PAGE;
    log->first_shown = has_more ? log->first_shown + WARNINGS_A_PAGE : 0;
    log->is_list_closed = !log->is_list_closed && !has_more && log->warning_count > 0;
    pthread_mutex_unlock(&log->lock);
}

void messages_forget_warnings(message_log *log) {
    pthread_mutex_lock(&log->lock);
    log->warning_count = log->first_shown = 0;
    log->is_list_closed = false;
    pthread_mutex_unlock(&log->lock);
}
