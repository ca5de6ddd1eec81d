// What the viewer has to tell a person: on standard error, and for a while in the window.
#ifndef VIEWER_MESSAGES_H
#define VIEWER_MESSAGES_H

#include <ettin/ettin.h>
#include <pthread.h>

typedef struct {
    char text[1024];
    bool is_trouble;
    double written_ms;
} message;

typedef struct {
    pthread_mutex_t lock; // loader threads write messages too
    message latest;
    pthread_t main_thread;
    uint32_t error_count; // on that thread
} message_log;

// Takes a root's warnings and errors.
ettin_logger messages_logger(message_log *log);

// News for the window alone.
void messages_show(message_log *log, const char *format, ...) ETTIN_PRINTF(2, 3);

// The latest message, or an empty one once there has been time to read it.
message messages_current(message_log *log);

#endif
