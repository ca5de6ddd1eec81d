// Runs the checks, and prints how each went.
#ifndef VALIDATE_SUITE_H
#define VALIDATE_SUITE_H

#include "survey.h"
#include "trial.h"

typedef struct {
    uint32_t seed, rounds;
    const char *only_check; // NULL: all
    const survey *world;    // NULL if there is none
} suite_plan;

bool run_suite(const trial *terms, const suite_plan *plan);

#endif
