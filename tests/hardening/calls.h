// Every public call, with sound arguments, and each way that one of them can be spoilt.
#ifndef TESTS_HARDENING_CALLS_H
#define TESTS_HARDENING_CALLS_H

#include "stage.h"

enum { NONE = -1 };

typedef struct attempt attempt;
struct attempt {
    int number;   // of the call to make, from zero
    int spoiler;  // which of its spoilt arguments to pass, or NONE
    long refusal; // which of its allocations to refuse, or NONE
    // If given, decides from `text` and `edits`; the calls that need an importer are then left out.
    bool (*is_wanted)(const attempt *a);
    // It then leaves the last error alone, which may be another thread's, and whose lock would
    // order it after what that thread did.
    bool among_threads;

    const char *text; // the call as it is written
    bool edits;       // it is to be refused inside a callback
    bool spoilt;      // false once `spoiler` is past its last
    bool answered;    // it gave what a sound call gives
    ettin_error error;
    ettin_status due; // what a spoilt call must record; ETTIN_OK if it has nowhere or nothing to
};

// Fills in the rest of the attempt. False if its number is past the last.
bool make_call(stage *s, attempt *a);

#endif
