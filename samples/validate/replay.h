// What --replay does.
#ifndef VALIDATE_REPLAY_H
#define VALIDATE_REPLAY_H

#include "testbed.h"

// Takes the file's steps in this process and with no time limit, for a debugger's sake, and prints
// how they went.
bool replay(const subject *tested, const char *path);

#endif
