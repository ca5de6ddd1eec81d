// The log, the record of the last failure, and what each thread is in the middle of.
#include "base/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

ETTIN_QUICK_THREAD_LOCAL ettin_callback_stack ettin_callbacks;
static _Thread_local bool logging;
static _Thread_local ettin_failure_scope *innermost_scope;
static _Thread_local unsigned failure_count;

unsigned ettin_thread_failure_count(void) { return failure_count; }

static void write_log(ettin_root *root, ettin_log_level level, const char *message) {
    // A logger that makes a failing call would otherwise be called again for ever.
    if (logging) return;
    logging = true;
    ettin_callback_enter(root);
    root->logger.write(root->logger.user, level, message);
    ettin_callback_leave(root);
    logging = false;
}

void ettin_log(ettin_root *root, ettin_log_level level, const char *format, ...) {
    if (!root || !format) return;
    char message[sizeof root->last_error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    write_log(root, level, message);
}

void ettin_failure_scope_enter(ettin_failure_scope *scope) {
    scope->outer = innermost_scope;
    innermost_scope = scope;
}

void ettin_failure_scope_leave(const ettin_failure_scope *scope) { innermost_scope = scope->outer; }

static void name_subject(ettin_error *error) {
    const char *subject = innermost_scope ? innermost_scope->subject : NULL;
    if (!subject || strstr(error->message, subject)) return;
    const ettin_error plain = *error;
    snprintf(error->message, sizeof error->message, "%.400s: %.620s", subject, plain.message);
}

ettin_status ettin_fail(ettin_root *root, ettin_status status, const char *format, ...) {
    if (!root || !format) return status;
    ettin_error error = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);

    name_subject(&error);
    failure_count++;
    write_log(root, ETTIN_LOG_ERROR, error.message);
    for (ettin_failure_scope *scope = innermost_scope; scope; scope = scope->outer)
        if (scope->root == root) scope->latest = error;
    pthread_mutex_lock(&root->error_lock);
    root->last_error = error;
    pthread_mutex_unlock(&root->error_lock);
    return status;
}

ettin_error ettin_root_last_error(ettin_root *root) {
    if (!root) return (ettin_error){ETTIN_INVALID, "the root is NULL"};
    if (innermost_scope && innermost_scope->root == root && innermost_scope->latest.message[0])
        return innermost_scope->latest;
    pthread_mutex_lock(&root->error_lock);
    const ettin_error error = root->last_error;
    pthread_mutex_unlock(&root->error_lock);
    return error;
}
