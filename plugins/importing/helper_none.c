// For a system without posix_spawn: no helper program starts.
#include "importing/helper.h"

bool helper_start(import_helper *helper, import_job *job, const char *plugin, const char *program,
                  const char *argument) {
    (void)helper, (void)argument;
    return job_fail(job, ETTIN_UNSUPPORTED, "%s cannot run %s on this system", plugin, program);
}

void helper_send(const import_helper *helper, const void *bytes, size_t size) {
    (void)helper, (void)bytes, (void)size;
}

bool helper_read(const import_helper *helper, void *bytes, size_t capacity, size_t *count) {
    (void)helper, (void)bytes, (void)capacity;
    *count = 0;
    return false;
}

void helper_stop(import_helper *helper) { (void)helper; }
