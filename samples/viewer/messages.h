// What the viewer has to tell a person: on standard error, and for a while in the window.
#ifndef VIEWER_MESSAGES_H
#define VIEWER_MESSAGES_H

#include <ettin/ettin.h>

typedef struct {
    char latest[1024];
    bool is_trouble;
    double written_ms;
    uint32_t error_count;
} message_log;

// Takes a root's warnings and errors.
ettin_logger messages_logger(message_log *log);

// News for the window alone.
void messages_show(message_log *log, const char *format, ...) ETTIN_PRINTF(2, 3);

// The latest message, or NULL once there has been time to read it.
const char *messages_current(const message_log *log);

#endif
