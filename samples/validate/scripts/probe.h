// Reads chosen parts of this process's memory again and again, to find scratch space that two jobs
// share. It sees nothing except on Linux.
//
// Let the jobs take turns, A B A B. A word that they both use for scratch is left as x y x y. One
// that only one of them writes goes x x x x once it has settled, as does a table that is filled on
// first use, and a counter never comes back to a value.
#ifndef VALIDATE_PROBE_H
#define VALIDATE_PROBE_H

#include "ledger.h"

enum { PROBE_TURNS = 4 };

typedef struct {
    const char *start;
    size_t size;
    const void *variable; // the static one that points here, if that is how it was found
    uint64_t serial;      // if it is a ledger's block
    uint32_t *words[PROBE_TURNS];
} probe_area;

// A zeroed one is empty.
typedef struct {
    probe_area *areas;
    size_t count, capacity;
} probe;

// The writable data of the library that holds `address`, and the first bytes of all that it points
// to. Thread-local data is elsewhere.
void probe_add_statics(probe *self, const void *address);
void probe_add_blocks(probe *self, const ledger *account);

void probe_read(probe *self, int turn);

typedef struct {
    const probe_area *area; // NULL: there is none
    size_t offset;
} shared_word;

// The first, in an area that has lasted through all the turns.
shared_word probe_find_shared(const probe *self, const ledger *account);

void probe_release(probe *self);

#endif
