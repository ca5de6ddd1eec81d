// What a load leaves out, gathered into one line for each file.
#include "importing/job.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { ITEM_SIZE = 160, LIST_SIZE = 640 };

typedef struct {
    char text[LIST_SIZE];
    uint32_t unlisted; // for want of room
} omission_list;

static omission_list *list_of(import_job *job, const char *path) {
    const table_entry *known = table_find(&job->omissions_by_file, path);
    if (known) return known->value;
    omission_list *list = job_allocate(job, 1, sizeof *list);
    return list && job_remember(job, &job->omissions_by_file, path, list) ? list : NULL;
}

void job_leave_out_of(import_job *job, const char *path, uint32_t line, const char *format, ...) {
    omission_list *list = job_ok(job) ? list_of(job, path) : NULL;
    if (!list) return;
    char item[ITEM_SIZE], key[ITEM_SIZE + 32], place[32] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item, sizeof item, format, arguments);
    va_end(arguments);
    snprintf(key, sizeof key, "%p %s", (void *)list, item);
    if (table_find(&job->omissions, key) || !job_remember(job, &job->omissions, key, NULL)) return;

    if (line) snprintf(place, sizeof place, " (line %u)", line);
    const size_t length = strlen(list->text), room = sizeof list->text - length;
    if ((size_t)snprintf(list->text + length, room, "%s%s%s", length ? "; " : "", item, place) <
        room)
        return;
    list->text[length] = '\0';
    list->unlisted++;
}

void job_report_omissions(import_job *job) {
    for (uint32_t i = 0; job_ok(job) && i < job->omissions_by_file.count; i++) {
        const table_entry *file = &job->omissions_by_file.entries[i];
        const omission_list *list = file->value;
        char more[32] = "";
        if (list->unlisted) snprintf(more, sizeof more, "; and %u more", list->unlisted);
        ettin_log(job->root, ETTIN_LOG_WARNING, "%s: left out: %s%s", file->key, list->text, more);
    }
    table_release(job->root, &job->omissions);
    table_release(job->root, &job->omissions_by_file);
}
