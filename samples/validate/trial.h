// Runs a plugin's code in a process of its own, so that a crash or a hang is only a finding.
#ifndef VALIDATE_TRIAL_H
#define VALIDATE_TRIAL_H

#include "testbed.h"

typedef struct {
    finding finding;
    uint32_t steps_begun;
} outcome;

typedef struct {
    subject subject;
    double patience; // in seconds, for each step; 0: no limit
    bool silent;     // drop what the plugin prints, and take no backtrace
} trial;

typedef void trial_job(const trial *terms, const void *input, outcome *result);

outcome trial_run_apart(const trial *terms, trial_job *job, const void *input);

// Zeroed memory in which a job can leave more than its outcome.
void *trial_share(size_t size);

// A job whose input is a script.
void trial_play(const trial *terms, const void *steps, outcome *result);

// Starts the clock anew. A job calls this before each thing that might hang.
void trial_begin_step(const trial *terms);

// Cuts a script that fails down to a short one that fails in the same way, and updates `result`.
void trial_shrink(const trial *terms, script *steps, outcome *result);

double seconds_now(void);

#endif
