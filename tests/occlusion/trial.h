// One scene of the occlusion property test.
//
// It aims sight lines just past edges, through slits and at random, and casts them. On each it puts
// a speck that must be seen: just short of what stops the line, or far away. A speck that is not
// queued is lost.
#ifndef TESTS_TRIAL_H
#define TESTS_TRIAL_H

#include <ettin/ettin.h>

typedef struct {
    uint64_t seen, lost;       // specks that a sight line reaches, and those of them not queued
    uint64_t covered, dropped; // boxes put behind an occluder, and those of them not queued
    uint64_t fingerprint;      // of all that was queued
} tally;

// Odd seeds have entities that occlude.
// With `blind`, the judge is not told of one occluder, so that the library seems to lose things.
void run_trial(ettin_root *root, const char *manager, uint64_t seed, bool blind, tally *total);

#endif
