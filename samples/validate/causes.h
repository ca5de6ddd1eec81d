// Tells a new fault from one that has been reported, by experiment. A shrunk script shows which
// action sets its fault off. If a later script stops failing once that action is left out of it,
// the two are taken to have one cause.
#ifndef VALIDATE_CAUSES_H
#define VALIDATE_CAUSES_H

#include "step.h"

// What a step has a manager do, as bits, from the commonest to the rarest.
typedef uint32_t actions;

// The rarest action of a shrunk script.
actions script_trigger(const script *steps);

// Drops the steps that do any of `unwanted`, and says whether there were some.
bool script_leave_out(script *steps, actions unwanted);

#endif
