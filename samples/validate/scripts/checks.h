// The checks of the suite. Each is a recipe for random scripts.
#ifndef VALIDATE_CHECKS_H
#define VALIDATE_CHECKS_H

#include "random.h"
#include "survey.h"

// Where things are put, and how large they are.
typedef enum {
    TERRAIN_OPEN,    // spread out, of mixed sizes
    TERRAIN_TOWN,    // close together on the ground, so that occluders hide much
    TERRAIN_LATTICE, // on round numbers, where cells tend to meet, and on top of each other
    TERRAIN_EXTREME, // tiny, vast, flat, empty and infinite, near and very far
    TERRAIN_COUNT,
} terrain;

typedef struct {
    const char *name, *summary;
    terrain terrain;
    uint32_t step_count;
    // A bit for each step_kind that it draws from. With no edits, it asks each question once.
    uint64_t edits, questions;
    bool in_a_world; // its steps are moved to the world's places, and scaled to its rooms
} check;

enum { CHECK_COUNT = 26 };
extern const check checks[CHECK_COUNT];

// `world` is needed only for a check that is in one.
void check_write_script(const check *recipe, uint64_t seed, const survey *world, script *out);
step random_step(step_kind kind, terrain land, random_source *source);

#endif
