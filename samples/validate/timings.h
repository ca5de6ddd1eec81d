// Times a manager beside another.
#ifndef VALIDATE_TIMINGS_H
#define VALIDATE_TIMINGS_H

#include "survey.h"
#include "trial.h"

typedef struct {
    const char *rival;   // a type name and its options
    const survey *world; // NULL: they race on a plain
} race;

// A job that prints a table. Its input is a race.
void print_timings(const trial *terms, const void *input, outcome *result);

#endif
