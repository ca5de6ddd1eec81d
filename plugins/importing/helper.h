// A program that works for an importer in a process of its own, where a library that crashes or
// takes too much memory harms nobody. Its standard input and output are one socket.
#ifndef IMPORTING_HELPER_H
#define IMPORTING_HELPER_H

#include "importing/job.h"

// Zero is one that is not running.
typedef struct {
    import_job *job;
    int process, socket;
} import_helper;

// Runs a program that is installed beside a plugin. `plugin` is the very pointer that the plugin
// gave as its name, and `argument` may be NULL.
bool helper_start(import_helper *helper, import_job *job, const char *plugin, const char *program,
                  const char *argument);
// If the helper has died, the next read finds that out.
void helper_send(const import_helper *helper, const void *bytes, size_t size);
// Waits a moment for bytes, and gives how many came, which may be none. False at the end of them.
bool helper_read(const import_helper *helper, void *bytes, size_t capacity, size_t *count);
void helper_stop(import_helper *helper);

#endif
