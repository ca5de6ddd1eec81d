// What the viewer has to tell a person: on standard error, and for a while in the window.
#ifndef VIEWER_MESSAGES_H
#define VIEWER_MESSAGES_H

#include <ettin/ettin.h>
#include <pthread.h>

enum { MESSAGE_SIZE = 1024, MAX_WARNINGS = 256, WARNINGS_A_PAGE = 8 };

typedef struct {
    char text[MESSAGE_SIZE];
    bool is_trouble;
    double written_ms;
} message;

typedef struct {
    pthread_mutex_t lock; // loader threads write messages too
    message latest;       // news, or an error
    char warnings[MAX_WARNINGS][MESSAGE_SIZE];
    uint32_t warning_count; // those that were not kept too
    uint32_t first_shown;
    bool is_list_closed;
    pthread_t main_thread;
    uint32_t error_count; // on that thread
} message_log;

typedef struct {
    char lines[WARNINGS_A_PAGE][MESSAGE_SIZE];
    uint32_t first, count, total; // `count` is zero while the list is closed
} warning_page;

// Takes a root's warnings and errors.
ettin_logger messages_logger(message_log *log);

// News for the window alone.
void messages_show(message_log *log, const char *format, ...) ETTIN_PRINTF(2, 3);

// The latest message, or an empty one once there has been time to read it.
message messages_current(message_log *log);

// Warnings gather until they are forgotten, and show a page at a time. After the last page the list
// is closed, and after that it starts again.
warning_page messages_page(message_log *log);
void messages_turn_page(message_log *log);
void messages_forget_warnings(message_log *log);

#endif
