// Compares a search's answer with brute force over every slot.
#ifndef VALIDATE_JUDGE_H
#define VALIDATE_JUDGE_H

#include "brute_force.h"
#include "testbed.h"

// Room for every object twice, so that one which is repeated is seen.
enum { MAX_HITS = 2 * SLOT_COUNT };

typedef struct {
    const char *search; // "the ray"
    expectation (*expect)(const void *shape, ettin_box box);
    const void *shape;
    uint32_t mask;
    uint32_t wanted; // it stops once it has this many of the nearest; 0: it finds all
    bool takes_any;  // whichever it finds first, and not the nearest

    ettin_hit hits[MAX_HITS];
    uint32_t count;
} answer;

// The bounds of a slot's object, or an empty box if a search with this mask should pass it over.
ettin_box findable_bounds(const testbed *bed, uint32_t index, uint32_t mask);

// Each returns false when it has reported a fault.
bool judge_answer(const testbed *bed, const answer *given, finding *out);
bool judge_pairs(const testbed *bed, uint32_t mask, const ettin_pair *pairs, uint32_t listed,
                 uint32_t count, finding *out);
bool report_object(const testbed *bed, uint32_t index, const char *search, const char *verb,
                   finding *out);

// Equal for answers with the same objects, or with the same distances where ties leave a choice.
uint64_t answer_digest(const testbed *bed, const answer *given);

#endif
