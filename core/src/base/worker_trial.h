// Finds out whether the host's workers speed up a job that recurs. They may not: their cores may be
// busy, or share no cache with the caller's, and then passing data costs more than it saves.
#ifndef ETTIN_BASE_WORKER_TRIAL_H
#define ETTIN_BASE_WORKER_TRIAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t runs;
    double started;
    double least_cost[2]; // seconds for a unit of work, alone and with workers
} ettin_worker_trial;

// Whether this run should use the workers. Its result must not depend on that.
bool ettin_worker_trial_begin(ettin_worker_trial *trial);
void ettin_worker_trial_end(ettin_worker_trial *trial, size_t units_done);

#endif
