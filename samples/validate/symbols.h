// Turns addresses into names and lines, as far as each library has them.
#ifndef VALIDATE_SYMBOLS_H
#define VALIDATE_SYMBOLS_H

#include "finding.h"

// For a signal's handler. Adds a line to the message for each call that was interrupted, from the
// innermost out to where this program called the core.
void append_backtrace(finding *out);

// Adds the name of the variable that the finding blames, if it blames one.
void append_variable_name(finding *out);

#endif
