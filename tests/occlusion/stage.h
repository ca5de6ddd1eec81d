// Random arrangements of occluders, most of them chosen to be awkward.
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "random.h"
#include "ray_caster.h"

enum { MOST_PROPS = 48, MOST_SHEETS = 6 * MOST_PROPS };

// The occluders stand within about ten units of the floor node, whose y = 0 is the ground.
typedef struct {
    random_source random;
    ettin_scene *scene;
    ettin_node floor;
    float unit;
    ettin_object props[MOST_PROPS];
    int prop_count;
} stage;

static inline bool one_in(stage *s, uint32_t times) { return !random_below(&s->random, times); }

// Evenly spread over the orders of magnitude between these two, with either sign.
float any_size(stage *s, float least, float most);

void set_stage(stage *s);
// Moves, hides, masks and destroys a few, and puts some back as they were.
void disturb_stage(stage *s);
// What the library has been told, for a camera at `eye` with a mask of 1.
int list_sheets(const stage *s, point eye, sheet *sheets);

#endif
