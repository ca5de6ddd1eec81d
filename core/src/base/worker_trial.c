// Every so often a few runs are timed each way, and the rest follow the winner.
#include "base/worker_trial.h"

#include <time.h>

// The first run each way pays for moving data between cores, so the best of several counts.
enum { RUNS_EACH_WAY = 3, PERIOD = 1024 };

// Workers take processor time from the host, and leave the next reader some cache misses.
#define WORTHWHILE 0.85

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

bool ettin_worker_trial_begin(ettin_worker_trial *trial) {
    if (trial->runs >= 2 * RUNS_EACH_WAY)
        return trial->least_cost[true] < WORTHWHILE * trial->least_cost[false];
    trial->started = seconds_now();
    return trial->runs < RUNS_EACH_WAY;
}

void ettin_worker_trial_end(ettin_worker_trial *trial, size_t units_done) {
    if (trial->runs < 2 * RUNS_EACH_WAY) {
        const double cost = (seconds_now() - trial->started) / (double)units_done;
        double *least = &trial->least_cost[trial->runs < RUNS_EACH_WAY];
        if (trial->runs % RUNS_EACH_WAY == 0 || cost < *least) *least = cost;
    }
    trial->runs = (trial->runs + 1) % PERIOD;
}
