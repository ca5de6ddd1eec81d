// Times a manager beside another.
#ifndef VALIDATE_TIMINGS_H
#define VALIDATE_TIMINGS_H

#include "trial.h"

// A job that prints a table. Its input is the other's type name, with any options.
void print_timings(const trial *terms, const void *rival_name, outcome *result);

#endif
