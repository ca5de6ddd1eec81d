// Times a manager beside `flat`.
#ifndef VALIDATE_TIMINGS_H
#define VALIDATE_TIMINGS_H

#include "trial.h"

// A job that prints a table. It takes no input.
void print_timings(const trial *terms, const void *input, outcome *result);

#endif
